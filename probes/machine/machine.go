// Package machine is all that a probe may know of a host: its files, its read-only commands, and who and when it is.
// The host is this one, or a recording of one.
//
// Methods take ordinary paths, absolute or relative to the working folder, and their errors name those paths.
// Only an error for which IsAbsent holds shows that something is not there. Any other is could-not-check.
package machine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// ErrNotCollected is for a question that a recording cannot answer. It is never fs.ErrNotExist.
var ErrNotCollected = errors.New("not collected")

// IsAbsent reports an error which shows that a path is not there.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Machine is a host. The zero value is one of which nothing was collected.
type Machine struct {
	// host is nil for a recording.
	host      *host
	recording Recording
}

// IsLocal holds for Local alone, whose files, processes and kernel all belong together.
func (m Machine) IsLocal() bool { return m.host != nil && m.host.root == "" }

// Now is when a recording was made. Use it to judge ages and expiry, and the time package to measure a wait.
func (m Machine) Now() time.Time {
	if m.host == nil {
		return m.recording.Time
	}
	return time.Now()
}

// OS is in the words of runtime.GOOS.
func (m Machine) OS() string {
	if m.host == nil {
		return m.recording.OS
	}
	return runtime.GOOS
}

// Architecture is in the words of runtime.GOARCH.
func (m Machine) Architecture() string {
	if m.host == nil {
		return m.recording.Architecture
	}
	return runtime.GOARCH
}

// IsRoot reports whether the machine is read as root.
func (m Machine) IsRoot() bool {
	if m.host == nil {
		return m.recording.IsRoot
	}
	return os.Geteuid() == 0
}

// Hostname is the kernel's.
func (m Machine) Hostname() (string, error) {
	switch {
	case m.host != nil:
		return os.Hostname()
	case m.recording.Hostname == "":
		return "", notCollected("host name")
	}
	return m.recording.Hostname, nil
}

// PID is heeler's own. In a recording it is -1, which no process has.
func (m Machine) PID() int {
	if m.host == nil {
		return -1
	}
	return os.Getpid()
}

// Executable is the path of heeler itself.
func (m Machine) Executable() (string, error) {
	if m.host == nil {
		return "", notCollected("heeler's own path")
	}
	return os.Executable()
}

// Getenv is empty for a variable that is unset or was not collected. Environ tells the two apart.
func (m Machine) Getenv(name string) string {
	if m.host == nil {
		return m.recording.Env[name]
	}
	return m.host.getenv(name)
}

// Environ is every variable, as NAME=value.
func (m Machine) Environ() ([]string, error) {
	switch {
	case m.host != nil:
		return os.Environ(), nil
	case m.recording.Env == nil:
		return nil, notCollected("environment")
	}
	var variables []string
	for _, name := range slices.Sorted(maps.Keys(m.recording.Env)) {
		variables = append(variables, name+"="+m.recording.Env[name])
	}
	return variables, nil
}

var inQuotes = regexp.MustCompile(`^["'“‘](.+)["'”’]$`)

// UserPath makes a typed path absolute. No shell has expanded its ~ when it
// comes from a question or follows "--flag=". A file dragged into the
// terminal, or copied as a path, comes in quotes.
func (m Machine) UserPath(path string) string {
	path = inQuotes.ReplaceAllString(path, "$1")
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		return filepath.Join(m.Getenv("HOME"), rest)
	}
	if m.host == nil {
		return filepath.Clean(m.recording.absolute(path))
	}
	absolute, _ := filepath.Abs(path) // The working folder may be gone.
	return cmp.Or(absolute, path)
}

func notCollected(what string) error { return fmt.Errorf("%s: %w", what, ErrNotCollected) }

// pathError names the path as the caller gave it.
func pathError(op, path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, has := errors.AsType[*fs.PathError](err); has {
		err = inner.Err
	}
	return &fs.PathError{Op: op, Path: path, Err: err}
}

func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, filepath.Clean(folder)) })
}
