package plain

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	// A terminal that answers nothing is delayed once by greetingTime, and at each plan by replyTime.
	greetingTime = 2 * time.Second
	replyTime    = 5 * time.Second
	// One that does answer is waited for through a stalled link.
	stallTime = time.Minute

	ctrlC = 3
)

// The two replies differ, so that a late one to the greeting cannot be taken for the plan's.
var (
	greetingReply = regexp.MustCompile(`\x1b\[\d+;\d+R`)
	planReply     = regexp.MustCompile(`\x1b\[\?[\d;]*c`)
)

// greet finds out, before the first menu, whether the terminal answers questions. Lines typed meanwhile are kept.
func (v *View) greet(ctx context.Context) {
	in, isFile := v.In.(*os.File)
	if !isFile || v.Dumb || v.greeted || v.reader().Buffered() > 0 || isReadable(in, 0) {
		return
	}
	v.greeted = true
	typed := strings.ReplaceAll(v.await(ctx, ansi.RequestCursorPositionReport, greetingReply, greetingTime), "\r", "\n")
	v.lines = bufio.NewReader(io.MultiReader(strings.NewReader(typed[:strings.LastIndex(typed, "\n")+1]), v.In))
}

// dropTypeahead throws away what was typed before a plan was on the user's screen.
// The terminal's reply to a question queues up behind all of that, however slow the link.
func (v *View) dropTypeahead(ctx context.Context) {
	question, patience := ansi.RequestPrimaryDeviceAttributes, replyTime
	switch {
	case v.Dumb:
		// It would print the question.
		question, patience = "", time.Second
	case v.answers:
		patience = stallTime
	}
	v.await(ctx, question, planReply, patience)
}

// await gives what was typed until the reply came or patience ran out, and forgets what was read before.
func (v *View) await(ctx context.Context, question string, reply *regexp.Regexp, patience time.Duration) string {
	in, isFile := v.In.(*os.File)
	if !isFile {
		return ""
	}
	cooked, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return ""
	}
	defer func() { _ = term.Restore(int(in.Fd()), cooked) }()
	v.lines = nil
	_, _ = io.WriteString(v.Out, question)
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var typed []byte
	for next := make([]byte, 1); ctx.Err() == nil && !reply.Match(typed[max(0, bytes.LastIndexByte(typed, ansi.ESC)):]); {
		if !isReadable(in, 100*time.Millisecond) {
			continue
		}
		if _, err := in.Read(next); err != nil {
			break
		}
		// A raw terminal sends no signal of its own.
		if typed = append(typed, next[0]); next[0] == ctrlC {
			_ = unix.Kill(os.Getpid(), unix.SIGINT)
			<-ctx.Done()
		}
	}
	return v.withoutReplies(string(typed))
}

// withoutReplies also notes that the terminal has been heard from.
func (v *View) withoutReplies(typed string) string {
	rest := planReply.ReplaceAllString(greetingReply.ReplaceAllString(typed, ""), "")
	v.answers = v.answers || rest != typed
	return rest
}

func isReadable(file *os.File, patience time.Duration) bool {
	// An error is a signal that came between.
	ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}, int(patience.Milliseconds()))
	return ready > 0
}
