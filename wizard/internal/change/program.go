package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"heeler/content"
)

const (
	defaultProgramLimit = 10 * time.Minute
	// tailBytes of a program's output are enough for its reason to fail.
	tailBytes = 2000
)

// Program is an outside program that a fix runs. No shell stands between.
type Program struct {
	Path      string
	Arguments []string
	// Env is added to heeler's own, as NAME=value.
	Env []string
	// Input is its standard input. Command does not show it.
	Input string
	// Limit is ten minutes unless set.
	Limit time.Duration
}

// Action runs the program, and gives the same command to run by hand.
func (p Program) Action(subject string) Action {
	command := p.Command()
	return Action{Subject: subject, Command: command, UID: digestOf(command), Do: p.Run}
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
func (p Program) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(p.Limit, defaultProgramLimit))
	defer cancel()
	var output tail
	command := exec.CommandContext(ctx, p.Path, p.Arguments...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), p.Env...), &output, &output
	if p.Input != "" {
		command.Stdin = strings.NewReader(p.Input)
	}
	// In a session of its own it cannot draw on the terminal, and is not hung up on with it.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	command.WaitDelay = 5 * time.Second
	// ErrWaitDelay: it succeeded, and left a daemon that holds its output open.
	if err := command.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%w: %s", cmp.Or(ctx.Err(), err), strings.TrimSpace(string(output)))
	}
	return nil
}

type tail []byte

func (t *tail) Write(more []byte) (int, error) {
	*t = append(*t, more...)
	*t = (*t)[max(0, len(*t)-tailBytes):]
	return len(more), nil
}
