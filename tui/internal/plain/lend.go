package plain

import "sync"

// Terminal is one that shows only lines, so that lending it takes no more than waiting one's turn.
type Terminal struct{ mutex sync.Mutex }

// Lend runs use once no other loan is running.
func (t *Terminal) Lend(use func() error) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return use()
}
