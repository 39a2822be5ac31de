// Package command runs outside programs. Fixes call it directly; probes go through their Machine.
package command

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	runLimit     = 10 * time.Minute
	captureLimit = 15 * time.Second
	// A program that changes something gets longer to clean up than one that only reads.
	runGrace     = 5 * time.Second
	captureGrace = time.Second
)

// Command is a program and what it is given. No shell stands between.
type Command struct {
	// Path is looked up in PATH if it has no slash.
	Path      string
	Arguments []string
	// Env is added to heeler's own, as NAME=value.
	Env []string
	// Input is its standard input.
	Input string
	// Limit is ten minutes for Run and 15 seconds for Capture and Stream, unless set.
	Limit time.Duration
}

// Output is what a program printed, also when it failed. Of a long Stderr it has the end.
type Output struct{ Stdout, Stderr []byte }

// Run runs a program for its effect. The end of all that it printed goes into the error.
func Run(ctx context.Context, c Command) error {
	output := &tail{size: reasonBytes}
	err := c.run(ctx, cmp.Or(c.Limit, runLimit), runGrace, output, output)
	// It succeeded, and left a daemon that holds its output open.
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return WithReason(err, output.data)
}

// Capture runs a program for its output. Only standard error goes into the error, since the rest may hold secrets.
func Capture(ctx context.Context, c Command) (Output, error) {
	var stdout bytes.Buffer
	stderr, err := Stream(ctx, c, &bounded{to: &stdout, room: maxStdoutBytes})
	return Output{Stdout: stdout.Bytes(), Stderr: stderr}, err
}

// Stream is Capture for output of any size, written as it comes. A failed write ends the program.
func Stream(ctx context.Context, c Command, stdout io.Writer) (stderr []byte, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	output, complaint := &watched{to: stdout, failed: cancel}, &tail{size: maxStderrBytes}
	err = c.run(ctx, cmp.Or(c.Limit, captureLimit), captureGrace, output, complaint)
	return complaint.data, WithReason(cmp.Or(output.err, err), complaint.data)
}

func (c Command) run(ctx context.Context, limit, grace time.Duration, stdout, stderr io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	process := exec.CommandContext(ctx, c.Path, c.Arguments...)
	process.Env, process.Stdout, process.Stderr = append(os.Environ(), c.Env...), stdout, stderr
	if c.Input != "" {
		process.Stdin = strings.NewReader(c.Input)
	}
	// In a session of its own it cannot draw on the terminal, and is not hung up on with it.
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	process.WaitDelay = grace
	stopped := false
	process.Cancel = func() error {
		if err := syscall.Kill(-process.Process.Pid, syscall.SIGTERM); !errors.Is(err, syscall.ESRCH) {
			stopped = true
			return err
		}
		return os.ErrProcessDone
	}
	err := process.Run()
	if stopped {
		// After the grace, exec kills the program alone and not its children.
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
		return ctx.Err()
	}
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.Exited() {
		return ExitError{Code: exit.ExitCode()}
	}
	return err
}
