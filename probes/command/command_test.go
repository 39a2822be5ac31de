package command

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(script string) Command { return Command{Path: "sh", Arguments: []string{"-c", script}} }

func TestCapture(t *testing.T) {
	for name, c := range map[string]struct {
		command         Command
		stdout, message string
		err             error
	}{
		"input and variables": {command: Command{Path: "sh", Arguments: []string{"-c", "cat; echo $A"}, Env: []string{"A=b"}, Input: "a"}, stdout: "ab\n"},
		"failure":             {shell("echo secret; echo why >&2; exit 3"), "secret\n", "exit status 3: why", ExitError{3}},
		"silent failure":      {shell("exit 1"), "", "exit status 1", ExitError{1}},
		"not installed":       {command: Command{Path: "heeler-no-such-program"}, err: ErrNotFound},
		"too slow":            {command: Command{Path: "sleep", Arguments: []string{"5"}, Limit: 20 * time.Millisecond}, err: context.DeadlineExceeded},
	} {
		output, err := Capture(t.Context(), c.command)
		if string(output.Stdout) != c.stdout || !errors.Is(err, c.err) || c.message != "" && err.Error() != c.message {
			t.Errorf("%s: %q, %v", name, output.Stdout, err)
		}
	}
}

func TestRunReportsTheEndOfAllOutput(t *testing.T) {
	err := Run(t.Context(), shell("seq 9000; echo why >&2; exit 1"))
	if err == nil || !strings.HasSuffix(err.Error(), "9000\nwhy") || len(err.Error()) > reasonBytes+20 {
		t.Error(err)
	}
}

func TestEndlessOutputIsAnError(t *testing.T) {
	if _, err := Stream(t.Context(), Command{Path: "yes"}, &bounded{to: io.Discard, room: 1 << 20}); !errors.Is(err, ErrTooMuchOutput) {
		t.Error(err)
	}
}

func TestADaemonLeftBehindIsNoFailure(t *testing.T) {
	t.Parallel()
	if err := Run(t.Context(), shell("sleep 6 &")); err != nil {
		t.Error(err)
	}
}

func TestCancellingEndsAChildThatIgnoresTheSignal(t *testing.T) {
	t.Parallel()
	// The pipe stays open for as long as the child lives.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		_, err := Capture(ctx, shell("(trap '' TERM; exec sleep 20 >'"+pipe+"') & wait"))
		ended <- err
	}()
	held, err := os.Open(pipe)
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = held.Close() }()
	began := time.Now()
	_, _ = io.ReadAll(held)
	if err := <-ended; !errors.Is(err, context.Canceled) || time.Since(began) > 10*time.Second {
		t.Errorf("%v after %s", err, time.Since(began))
	}
}

func TestALogOnStandardErrorIsKeptWhole(t *testing.T) {
	if output, err := Capture(t.Context(), shell("seq 100000 >&2")); err != nil || !strings.HasPrefix(string(output.Stderr), "1\n2\n") {
		t.Errorf("%.20q, %v", output.Stderr, err)
	}
}
