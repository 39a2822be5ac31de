// Package plain shows a run as lines, and asks its questions line by line.
package plain

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"heeler/tui/internal/receipt"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// View prints what is new on each screen.
type View struct {
	render.Renderer
	Out io.Writer
	// In is only read when the session has a prompt.
	In io.Reader
	// Dumb terminals take no control sequence.
	Dumb bool
	// Receipt starts with what the environment says of the terminal.
	Receipt receipt.Receipt
	// ReadSecret reads a line without showing it.
	ReadSecret func() (string, error)

	lines   *bufio.Reader
	printed map[string]bool
	// answers: the terminal has been heard from.
	greeted, answers bool
}

// Run drives the session until it ends or the user leaves.
func (v *View) Run(ctx context.Context, session *wizard.Session) (wizard.Screen, error) {
	for {
		v.printed = map[string]bool{}
		screen, err := session.Advance(ctx, v.watch)
		if err != nil {
			return screen, err
		}
		v.Show(screen)
		if screen.Done || ctx.Err() != nil || !v.ask(ctx, session, screen) {
			return screen, nil
		}
	}
}

// watch prints checks as they arrive. Findings wait, since a later one may fold an earlier.
func (v *View) watch(screen wizard.Screen) {
	if screen.Working == nil {
		v.Show(screen)
		return
	}
	v.heading(screen)
	v.once(append(v.Checks(screen), v.Command(strings.Join(screen.Commands, "\n")))...)
}

// Show prints a screen, less what has been printed since the last question.
func (v *View) Show(screen wizard.Screen) {
	v.heading(screen)
	v.once(v.Account(screen)...)
	if plan := screen.Plan; plan != nil {
		target := append(render.Block{""}, v.Target(screen)...)
		v.once(append(target, v.Plan(plan)...), append(render.Block{""}, v.PlanCommands(plan)...), v.paragraph(plan.Closing))
	}
	if screen.Text != "" {
		v.once(v.paragraph(screen.Text))
	}
	v.once(v.Command(strings.Join(screen.Commands, "\n")))
}

func (v *View) paragraph(text string) render.Block {
	return append(render.Block{""}, v.Hang("", render.Normal, text)...)
}

func (v *View) heading(screen wizard.Screen) {
	v.once(render.Block{"heeler " + v.Symbol("›", ">") + " " + screen.Title})
}

func (v *View) once(blocks ...render.Block) {
	if v.printed == nil {
		v.printed = map[string]bool{}
	}
	for _, block := range blocks {
		if text := strings.Join(block, "\n"); text != "" && !v.printed[text] {
			v.printed[text] = true
			v.print(text)
		}
	}
}

// print has nowhere to report a failure to; a closed pipe ends the program by its signal.
func (v *View) print(lines ...string) {
	_, _ = fmt.Fprintln(v.Out, strings.Join(lines, "\n"))
}
