package change

import (
	"context"
	"strings"

	"heeler/content"
	"heeler/probes/command"
)

// Program is an outside program that a fix runs. No shell stands between.
type Program command.Command

// Action runs the program, and gives the same command to run by hand.
func (p Program) Action(subject string) Action {
	typed := p.Command()
	return Action{Subject: subject, Command: typed, UID: digestOf(typed), Do: p.Run}
}

// Command is the program as one would type it.
func (p Program) Command() string {
	var words []string
	for _, setting := range p.Env {
		name, value, _ := strings.Cut(setting, "=")
		words = append(words, name+"="+content.Quote(value))
	}
	for _, word := range append([]string{p.Path}, p.Arguments...) {
		words = append(words, content.Quote(word))
	}
	return strings.Join(words, " ")
}

// Run puts the end of the program's output into its error.
func (p Program) Run(ctx context.Context) error { return command.Run(ctx, command.Command(p)) }
