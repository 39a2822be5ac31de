package guide

import (
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

const (
	// A terminal that has not answered this long after the start is taken to answer nothing.
	firstReplyTime = 2 * time.Second
	// One that does answer is waited for through a stalled link.
	stallTime = time.Minute
)

// fence keeps keys that were typed before a plan was on the user's screen from agreeing to it.
// On a slow link they arrive after heeler has drawn it. So heeler puts a question to the terminal
// along with the plan: the reply queues up behind all that was typed until then.
type fence struct {
	started time.Time
	// raised is zero once the reply has come.
	raised time.Time
	// answers: the terminal has been heard from.
	answers bool
}

// start finds out whether the terminal answers at all, by a question whose reply cannot be taken for the other's.
func (f *fence) start() tea.Cmd {
	f.started = time.Now()
	return tea.RequestCursorPosition
}

func (f *fence) raise() tea.Cmd {
	f.raised = time.Now()
	return tea.Raw(ansi.RequestPrimaryDeviceAttributes)
}

func (f *fence) lower() { f.raised, f.answers = time.Time{}, true }

func (f *fence) isUp() bool {
	return time.Since(f.raised) < stallTime && (f.answers || time.Since(f.started) < firstReplyTime)
}
