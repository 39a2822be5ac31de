package plain

import (
	"sync"

	"heeler/content"
	"heeler/tui/internal/password"
	"heeler/wizard"
)

// Terminal is one that shows only lines, so that lending it takes no more than waiting one's turn.
type Terminal struct {
	*wizard.Wizard
	mutex sync.Mutex
}

// Lend runs use once no other loan is running.
func (t *Terminal) Lend(use func() error) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return use()
}

// Password asks in its turn.
func (t *Terminal) Password(question content.Message) (string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return password.Read(t.Say(question))
}
