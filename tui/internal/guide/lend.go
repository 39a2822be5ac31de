package guide

import (
	"context"
	"fmt"
	"io"
	"sync"

	tea "charm.land/bubbletea/v2"

	"heeler/content/msg"
	"heeler/wizard"
)

// lender leaves the full screen while another program talks to the user.
type lender struct {
	ctx     context.Context
	program *tea.Program
	wizard  *wizard.Wizard
	mutex   sync.Mutex
}

// Lend never returns while use is running, and use never starts once Lend has returned.
func (l *lender) Lend(use func() error) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var turn sync.Once
	returned := make(chan error, 1)
	l.program.Send(deferred(func() tea.Cmd {
		return tea.Exec(&loan{use: func() (err error) {
			turn.Do(func() { err = use() })
			return err
		}, notice: l.wizard.Say(msg.GuideLent)}, func(err error) tea.Msg {
			returned <- err
			return nil
		})
	}))
	select {
	case err := <-returned:
		return err
	case <-l.ctx.Done():
		turn.Do(func() {})
		return l.ctx.Err()
	}
}

// loan only says why the screen has gone. The borrower opens the terminal by itself, as ssh and sudo do.
type loan struct {
	use    func() error
	notice string
	out    io.Writer
}

func (l *loan) Run() error {
	if _, err := fmt.Fprintln(l.out, l.notice); err != nil {
		return err
	}
	return l.use()
}

func (l *loan) SetStdout(out io.Writer) { l.out = out }
func (*loan) SetStdin(io.Reader)        {}
func (*loan) SetStderr(io.Writer)       {}
