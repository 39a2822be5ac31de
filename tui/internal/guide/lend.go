package guide

import (
	"context"
	"fmt"
	"io"
	"sync"

	tea "charm.land/bubbletea/v2"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/password"
	"heeler/wizard"
)

// lender leaves the full screen while another program talks to the user.
type lender struct {
	ctx     context.Context
	program *tea.Program
	wizard  *wizard.Wizard
	mutex   sync.Mutex
}

func (l *lender) Lend(use func() error) error { return l.lend(msg.GuideLent, use) }

func (l *lender) Password(question content.Message) (typed string, err error) {
	err = l.lend(msg.FleetSudoWhy, func() (err error) {
		typed, err = password.Read(l.wizard.Say(question))
		return err
	})
	return typed, err
}

// lend never returns while use is running, and use never starts once lend has returned.
func (l *lender) lend(notice content.Message, use func() error) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var turn sync.Once
	returned := make(chan error, 1)
	l.program.Send(deferred(func() tea.Cmd {
		return tea.Exec(&loan{use: func() (err error) {
			turn.Do(func() { err = use() })
			return err
		}, notice: l.wizard.Say(notice)}, func(err error) tea.Msg {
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
