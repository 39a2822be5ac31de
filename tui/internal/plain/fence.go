package plain

import (
	"bytes"
	"io"
	"os"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// replyTime also delays each plan on a terminal that answers nothing.
const replyTime = 5 * time.Second

// dropTypeahead throws away what was typed before a plan was on the user's screen.
// The terminal's reply to a question queues up behind all of that, however slow the link.
func (v *View) dropTypeahead() {
	in, isFile := v.In.(*os.File)
	if !isFile {
		return
	}
	cooked, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return
	}
	defer func() { _ = term.Restore(int(in.Fd()), cooked) }()
	v.lines = nil
	deadline := time.Now().Add(time.Second)
	// A dumb terminal would print the question.
	if !v.Dumb {
		deadline = time.Now().Add(replyTime)
		_, _ = io.WriteString(v.Out, ansi.RequestPrimaryDeviceAttributes)
	}
	var typed []byte
	for next := make([]byte, 1); !endsInReply(typed) && isReadable(in, deadline); typed = append(typed, next[0]) {
		if _, err := in.Read(next); err != nil {
			return
		}
	}
}

func endsInReply(typed []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(bytes.TrimSuffix(typed, []byte("c")), "0123456789;"), []byte("\x1b[?")) && typed[len(typed)-1] == 'c'
}

func isReadable(file *os.File, deadline time.Time) bool {
	for time.Now().Before(deadline) {
		// An error is a signal that came between.
		if ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}, int(time.Until(deadline).Milliseconds())+1); ready > 0 {
			return true
		}
	}
	return false
}
