package probes

import (
	"path/filepath"
	"regexp"
	"strings"
)

// Machine is the host that heeler runs on.
type Machine struct {
	// Root is put before every system path; it is "/" outside tests.
	Root   string
	Getenv func(string) string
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
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Path is a system path on this machine.
func (m Machine) Path(path string) string { return filepath.Join(m.Root, path) }
