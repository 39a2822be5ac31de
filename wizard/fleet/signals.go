package fleet

import (
	"os"
	"os/signal"
	"syscall"
)

// outlastTheLink keeps a lost SSH session from ending the program before release is called.
func outlastTheLink() (release func()) {
	// Caught, not ignored: a hang-up must still end the program once the plan has run.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGPIPE)
	// logind follows a lost session with SIGTERM, which as the second signal would end the program at once.
	terminations := make(chan os.Signal, 1)
	signal.Notify(terminations, syscall.SIGTERM)
	return func() { signal.Stop(terminations) }
}
