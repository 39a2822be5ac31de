package machine

import (
	"path/filepath"
	"strings"
)

// Glob is like filepath.Glob, but does not take a folder that it could not read for an empty one:
// it returns the matches that it found, and the first such error.
func (m Machine) Glob(pattern string) ([]string, error) {
	if filepath.IsAbs(pattern) {
		return m.GlobIn("/", pattern)
	}
	return m.GlobIn(".", pattern)
}

// GlobIn is Glob below a folder whose own name is taken literally, whatever it holds.
func (m Machine) GlobIn(folder, pattern string) (matches []string, failure error) {
	parts := strings.FieldsFunc(pattern, func(r rune) bool { return r == '/' })
	for _, part := range parts {
		if _, err := filepath.Match(part, ""); err != nil {
			return nil, pathError("glob", pattern, err)
		}
	}
	if pattern == "" {
		return nil, nil
	}
	note := func(err error) {
		if failure == nil && !IsAbsent(err) {
			failure = err
		}
	}
	var descend func(path string, parts []string, listed bool)
	descend = func(path string, parts []string, listed bool) {
		switch {
		case len(parts) == 0 && listed: // Not touched, since it may be a dead mount.
			matches = append(matches, path)
		case len(parts) == 0:
			_, err := m.Lstat(path)
			if note(err); err == nil {
				matches = append(matches, path)
			}
		case !strings.ContainsAny(parts[0], `*?[\`):
			descend(filepath.Join(path, parts[0]), parts[1:], false)
		default:
			entries, err := m.ReadDir(path)
			note(err)
			for _, entry := range entries {
				matched, err := filepath.Match(parts[0], entry.Name())
				if note(err); matched {
					descend(filepath.Join(path, entry.Name()), parts[1:], true)
				}
			}
		}
	}
	descend(folder, parts, false)
	return matches, failure
}
