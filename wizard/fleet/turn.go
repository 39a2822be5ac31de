package fleet

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"heeler/probes/poll"
)

// takeTurn locks the state folder. Only a change makes that folder, since a plan leaves nothing behind.
func takeTurn(ctx context.Context, state string, changes bool) (release func(), err error) {
	if changes {
		_ = os.MkdirAll(state, 0o700) // The backup will fail in its turn, and say why.
	}
	folder, err := os.Open(state)
	if err != nil {
		return func() {}, nil
	}
	release = func() { _ = folder.Close() }
	// Other errors mean a file system without locks.
	if err = poll.Until(ctx, poll.Forever, poll.Every(200*time.Millisecond), func() bool {
		return !errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
	}); err != nil {
		release()
	}
	return release, err
}
