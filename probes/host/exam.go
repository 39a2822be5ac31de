package host

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/machine"
)

// exam gathers what one topic's checks see. Files are read through it,
// so that whatever could not be read keeps the topic from passing.
type exam struct {
	*node
	ctx context.Context

	findings []probes.Finding
	remarks  []probes.Check
	// shown fills the topic's line.
	shown  content.Values
	unread []string
	// denied: root would have seen more.
	denied bool
}

func (e *exam) find(finding probes.Finding) { e.findings = append(e.findings, finding) }

func (e *exam) remark(status probes.Status, message content.Message) {
	e.remarks = append(e.remarks, probes.Check{Status: status, Message: message})
}

func (e *exam) couldNotRead(name string, err error) {
	e.denied = e.denied || errors.Is(err, fs.ErrPermission)
	if !slices.Contains(e.unread, name) {
		e.unread = append(e.unread, name)
	}
}

// misses reports whether look met something that it could not read.
func (e *exam) misses(look func()) bool {
	before := len(e.unread)
	look()
	return len(e.unread) > before
}

// present reports success, and notes any failure other than absence.
func (e *exam) present(name string, err error) bool {
	if err != nil && !machine.IsAbsent(err) {
		e.couldNotRead(name, err)
	}
	return err == nil
}

// require reads a file that every Linux has.
func (e *exam) require(name string) (string, bool) {
	data, err := e.env.Machine.ReadFile(name)
	if err != nil {
		e.couldNotRead(name, err)
	}
	return strings.TrimSpace(string(data)), err == nil
}

// read returns nothing for a file that is not there.
func (e *exam) read(name string) string {
	data, err := e.env.Machine.ReadFile(name)
	e.present(name, err)
	return strings.TrimRight(strings.TrimPrefix(string(data), "\uFEFF"), " \t\r\n")
}

func (e *exam) exists(name string) bool {
	_, err := e.env.Machine.Lstat(name)
	return e.present(name, err)
}

// glob takes a pattern in the last element only. Unlike filepath.Glob, it notices a closed folder.
func (e *exam) glob(pattern string) []string {
	folder, wanted := path.Split(pattern)
	entries, err := e.env.Machine.ReadDir(folder)
	e.present(path.Clean(folder), err)
	var names []string
	for _, entry := range entries {
		if matched, _ := path.Match(wanted, entry.Name()); matched {
			names = append(names, folder+entry.Name())
		}
	}
	return names
}

// dropIns lists files as systemd applies them: by name, an earlier folder hiding a later one's namesake.
func (e *exam) dropIns(folders ...string) []string {
	var names []string
	for _, folder := range folders {
		names = append(names, e.glob(folder+"/*.conf")...)
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(path.Base(a), path.Base(b)) })
	return slices.CompactFunc(names, func(a, b string) bool { return path.Base(a) == path.Base(b) })
}

func (e *exam) hasProgram(name string) bool {
	folders := []string{"/usr/sbin", "/usr/bin", "/sbin", "/bin", "/usr/local/sbin", "/usr/local/bin"}
	return slices.ContainsFunc(folders, func(folder string) bool { return e.exists(folder + "/" + name) })
}

func detail(message content.Message) []content.Message {
	return []content.Message{message}
}

func cite(subject, text string) []probes.Evidence {
	return []probes.Evidence{{Subject: subject, Text: text}}
}

func failIf(certain bool) content.Severity {
	if certain {
		return content.Fail
	}
	return content.Warn
}

// command hands over shell text whose values are already quoted.
func command(title content.Message, text string) probes.Handout {
	return probes.Handout{Title: title, Text: text, Shell: true}
}
