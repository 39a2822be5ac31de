package machine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"heeler/probes/command"
)

// Result is a recorded run of a command.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

// Output runs a program that only reads, and gives its standard output, also when it fails.
func (m Machine) Output(ctx context.Context, program string, arguments ...string) ([]byte, error) {
	output, err := m.Capture(ctx, command.Command{Path: program, Arguments: arguments})
	return output.Stdout, err
}

// Capture is Output with variables, input or a time limit of its own, and with standard error.
func (m Machine) Capture(ctx context.Context, c command.Command) (command.Output, error) {
	if m.host != nil {
		c.Path = m.host.locateProgram(c.Path)
		return command.Capture(ctx, c)
	}
	var stdout bytes.Buffer
	stderr, err := m.Stream(ctx, c, &stdout)
	return command.Output{Stdout: stdout.Bytes(), Stderr: stderr}, err
}

// Stream is Capture for output of any size, written as it comes.
func (m Machine) Stream(ctx context.Context, c command.Command, stdout io.Writer) (stderr []byte, err error) {
	if m.host != nil {
		c.Path = m.host.locateProgram(c.Path)
		return command.Stream(ctx, c, stdout)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result, err := m.recording.result(c)
	if err != nil {
		return nil, err
	}
	if _, err = io.WriteString(stdout, result.Stdout); err == nil && result.ExitCode != 0 {
		err = command.ExitError{Code: result.ExitCode}
	}
	return []byte(result.Stderr), command.WithReason(err, []byte(result.Stderr))
}

func (r Recording) result(c command.Command) (Result, error) {
	if path, listed := r.Programs[c.Path]; listed && path == "" {
		return Result{}, notFound(c.Path)
	}
	line := func(program string) string { return strings.Join(append([]string{program}, c.Arguments...), " ") }
	result, recorded := r.Commands[line(c.Path)]
	if name := filepath.Base(c.Path); !recorded && r.Programs[name] == c.Path {
		result, recorded = r.Commands[line(name)]
	}
	// A recording does not say what a command was fed.
	if !recorded || c.Input != "" {
		return Result{}, notCollected(line(c.Path))
	}
	return result, nil
}

// LookPath finds a program in PATH or else in the folders, such as /usr/sbin, which not every PATH has.
// A name with a slash is a path. Only command.ErrNotFound shows that it is not installed.
func (m Machine) LookPath(name string, folders ...string) (string, error) {
	candidates := []string{name}
	for _, folder := range folders {
		candidates = append(candidates, filepath.Join(folder, name))
	}
	var failure error
	for _, candidate := range candidates {
		path, err := m.lookPath(candidate)
		if err == nil {
			return path, nil
		}
		if failure == nil && !IsAbsent(err) && !errors.Is(err, command.ErrNotFound) {
			failure = err
		}
	}
	if failure != nil {
		return "", failure
	}
	return "", notFound(name)
}

func (m Machine) lookPath(name string) (string, error) {
	if m.host != nil {
		return exec.LookPath(m.host.locateProgram(name))
	}
	for _, key := range []string{name, filepath.Base(name)} {
		switch path, listed := m.recording.Programs[key]; {
		case listed && path == "":
			return "", notFound(name)
		case listed && (key == name || path == name):
			return path, nil
		}
	}
	for line := range m.recording.Commands {
		if strings.HasPrefix(line+" ", name+" ") {
			return name, nil
		}
	}
	if !strings.Contains(name, "/") {
		return "", notCollected(name)
	}
	info, err := m.Stat(name)
	if err == nil && (info.IsDir() || info.Mode()&0o111 == 0) {
		err = pathError("exec", name, fs.ErrPermission)
	}
	return name, err
}

// locateProgram lets a rooted machine run what it has found in this host's PATH.
func (h *host) locateProgram(path string) string {
	if h.locate(path) == path {
		return path
	}
	if _, err := h.Lstat(path); err != nil && slices.Contains(filepath.SplitList(h.getenv("PATH")), filepath.Dir(path)) {
		return path
	}
	return h.locate(path)
}

func notFound(name string) error { return &exec.Error{Name: name, Err: command.ErrNotFound} }
