package guide

import (
	"context"
	"io"
	"sync"

	tea "charm.land/bubbletea/v2"
)

// lender leaves the full screen while another program talks to the user.
type lender struct {
	ctx     context.Context
	program *tea.Program
	mutex   sync.Mutex
}

func (l *lender) Lend(use func() error) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	returned := make(chan error, 1)
	l.program.Send(deferred(func() tea.Cmd {
		return tea.Exec(loan(use), func(err error) tea.Msg {
			returned <- err
			return nil
		})
	}))
	select {
	case err := <-returned:
		return err
	case <-l.ctx.Done():
		return l.ctx.Err()
	}
}

// loan opens the terminal by itself, as ssh and sudo do.
type loan func() error

func (l loan) Run() error        { return l() }
func (loan) SetStdin(io.Reader)  {}
func (loan) SetStdout(io.Writer) {}
func (loan) SetStderr(io.Writer) {}
