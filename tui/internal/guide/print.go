package guide

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"

	"heeler/content"
	"heeler/tui/internal/render"
)

// printPlainly leaves the full screen to print text whole. There the terminal wraps long lines
// itself, so a selection has no line breaks in it, and the text stays in the scrollback.
func (m *model) printPlainly(text string, closing content.Message, then deferred) tea.Cmd {
	return tea.Exec(&printout{ctx: m.ctx, text: "\n" + text + "\n\n" + m.prose(m.Say(closing)) + " "}, func(err error) tea.Msg {
		if err != nil || then == nil {
			return nil
		}
		return then
	})
}

// prose is wrapped for printing, with its paths left whole.
func (m *model) prose(text string) string {
	return strings.Join(render.Renderer{Width: m.Width}.Hang("", render.Normal, text), "\n")
}

type printout struct {
	ctx  context.Context
	text string
	in   io.Reader
	out  io.Writer
}

func (p *printout) SetStdin(in io.Reader)   { p.in = in }
func (p *printout) SetStdout(out io.Writer) { p.out = out }
func (p *printout) SetStderr(io.Writer)     {}

func (p *printout) Run() error {
	if _, err := fmt.Fprint(p.out, p.text); err != nil {
		return err
	}
	entered := make(chan error, 1)
	go func() {
		_, err := bufio.NewReader(p.in).ReadString('\n')
		entered <- err
	}()
	select {
	case err := <-entered:
		return err
	case <-p.ctx.Done():
		return p.ctx.Err()
	}
}
