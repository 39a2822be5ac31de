package guide

import (
	"io"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"heeler/tui/internal/receipt"
)

const (
	// A terminal that has not answered this long after the start is taken to answer nothing.
	firstReplyTime = 2 * time.Second
	// One that does answer is waited for through a stalled link.
	stallTime = time.Minute
)

// fence drops the keys that come between a plan and its receipt. The times only say when it stops waiting: they prove nothing.
type fence struct {
	receipt.Receipt
	out             *output
	started, raised time.Time
	// answers: the terminal has been heard from.
	answers bool
}

// start finds out whether the terminal answers at all, by a question whose reply cannot be taken for a receipt.
func (f *fence) start() tea.Cmd {
	f.started = time.Now()
	return tea.RequestCursorPosition
}

// raise asks a turn later, when the renderer has the plan, and has it drawn again in case it has been already.
func (f *fence) raise() tea.Cmd {
	f.raised = time.Now()
	f.Asked()
	return func() tea.Msg {
		return deferred(func() tea.Cmd {
			f.out.asking.Store(true)
			return tea.ClearScreen
		})
	}
}

func (f *fence) isUp() bool {
	return f.Awaited() && time.Since(f.raised) < stallTime && (f.answers || time.Since(f.started) < firstReplyTime)
}

// terminalFile is what Bubble Tea takes for a terminal.
type terminalFile interface {
	io.ReadWriteCloser
	Fd() uintptr
}

// output can put the question behind the next frame. tea.Raw would put it before.
type output struct {
	terminalFile
	asking atomic.Bool
}

func (o *output) Write(frame []byte) (int, error) {
	asks := o.asking.Swap(false)
	written, err := o.terminalFile.Write(frame)
	if asks && err == nil {
		_, err = io.WriteString(o.terminalFile, receipt.Question)
	}
	return written, err
}
