package command

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
)

// reasonBytes of a program's output are enough for its reason to fail.
const reasonBytes = 2000

var (
	// ErrNotFound is for a program that is not in PATH.
	ErrNotFound = exec.ErrNotFound
	// ErrTooMuchOutput keeps a part of the output from being taken for the whole.
	ErrTooMuchOutput = errors.New("too much output")
)

// ExitError is a program's own report of failure.
type ExitError struct{ Code int }

func (e ExitError) Error() string { return "exit status " + strconv.Itoa(e.Code) }

// WithReason adds the end of a program's output to its error, if it has one.
func WithReason(err error, output []byte) error {
	reason := bytes.TrimSpace(output[max(0, len(output)-reasonBytes):])
	if err == nil || len(reason) == 0 {
		return err
	}
	return fmt.Errorf("%w: %s", err, bytes.ToValidUTF8(reason, nil))
}
