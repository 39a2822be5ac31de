package plain

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"heeler/tui/internal/receipt"
)

const (
	// A terminal that answers nothing is delayed by replyTime at the first menu, and at each plan.
	replyTime = 2 * time.Second
	// One that does answer is waited for through a stalled link.
	stallTime = time.Minute

	ctrlC = 3
)

// The two replies differ, so that a late one to the greeting cannot be taken for the plan's.
var (
	greetingReply = regexp.MustCompile(`\x1b\[\d+;\d+R`)
	planReply     = regexp.MustCompile(`\x1b\[\?([\d;]*)c`)
)

// greet finds out, before the first menu, whether the terminal answers questions. Lines typed meanwhile are kept.
func (v *View) greet(ctx context.Context) {
	in, isFile := v.In.(*os.File)
	if !isFile || v.Dumb || v.greeted || v.reader().Buffered() > 0 || isReadable(in, 0) {
		return
	}
	v.greeted = true
	typed := strings.ReplaceAll(v.await(ctx, ansi.RequestCursorPositionReport, replyTime, func() bool { return v.answers }), "\r", "\n")
	v.lines = bufio.NewReader(io.MultiReader(strings.NewReader(typed[:strings.LastIndex(typed, "\n")+1]), v.In))
}

// dropTypeahead throws away what is typed until a plan's receipt comes. The times only say when it stops waiting: they prove nothing.
func (v *View) dropTypeahead(ctx context.Context) {
	question, patience := receipt.Question, replyTime
	switch {
	case v.Dumb:
		// It would print the question.
		question, patience = "", time.Second
	case v.answers:
		patience = stallTime
	}
	v.Receipt.Asked()
	v.await(ctx, question, patience, func() bool { return !v.Receipt.Awaited() })
}

// await gives what was typed until the reply came or patience ran out, and forgets what was read before.
func (v *View) await(ctx context.Context, question string, patience time.Duration, replied func() bool) string {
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
	for next := make([]byte, 1); ctx.Err() == nil && !replied(); {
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
		if start := bytes.LastIndexByte(typed, ansi.ESC); start >= 0 {
			typed = append(typed[:start], v.withoutReplies(string(typed[start:]))...)
		}
	}
	return string(typed)
}

// withoutReplies also notes that the terminal has been heard from.
func (v *View) withoutReplies(typed string) string {
	for _, reply := range planReply.FindAllStringSubmatch(typed, -1) {
		var attributes []int
		for number := range strings.SplitSeq(reply[1], ";") {
			attribute, _ := strconv.Atoi(number) // An empty one is zero.
			attributes = append(attributes, attribute)
		}
		v.Receipt.Heard(attributes)
	}
	rest := planReply.ReplaceAllString(greetingReply.ReplaceAllString(typed, ""), "")
	v.answers = v.answers || rest != typed
	return rest
}

func isReadable(file *os.File, patience time.Duration) bool {
	// An error is a signal that came between.
	ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}, int(patience.Milliseconds()))
	return ready > 0
}
