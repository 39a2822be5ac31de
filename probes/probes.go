// Package probes defines what a probe is given and what it reports. The probes
// themselves are in its subpackages. They look and never change anything.
package probes

import (
	"context"
	"io"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes/machine"
)

// Probe examines one thing. Trouble is a result, so there is no error to return.
type Probe func(ctx context.Context, env Env, report *Report)

// Env is all that a probe may depend on.
type Env struct {
	Catalogue *content.Catalogue
	Machine   machine.Machine
	// Values are the answers so far and the facts of earlier probes.
	Values content.Values
	// Refusals are the errors of the last attempt at a fix. They show faults that reading cannot.
	Refusals []string
	// Paths and Stdin are the evidence given on the command line.
	Paths []string
	Stdin io.Reader
	// Fleet is nil on a machine that was itself reached by SSH.
	Fleet Fleet
	// State is the folder of heeler's runs and backups.
	State string
}

// Names splits an answer that lists names, however the user separated them.
func (e Env) Names(list key.ID) []string {
	return strings.Fields(strings.Join(Entries(e.Values[list]), " "))
}

// Entries splits a list whose entries may hold spaces, as paths do.
func Entries(list string) []string {
	var entries []string
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",，、;；\r\n", r) }) {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Status is the verdict of one check.
type Status string

// The verdicts. CouldNotCheck never counts as a pass.
const (
	Pass          Status = "pass"
	Warn          Status = "warn"
	Fail          Status = "fail"
	Skipped       Status = "skipped"
	CouldNotCheck Status = "could-not-check"
)

// Check is one line of a probe's account.
type Check struct {
	Status  Status          `json:"status"`
	Message content.Message `json:"message"`
	// Hosts are those of several that it is true of.
	Hosts []string `json:"hosts,omitempty"`
}

// Finding is a cause from the catalogue, seen on the user's system.
type Finding struct {
	Cause cause.ID `json:"cause"`
	// Object is the thing to change: for a pod, its top-level owner. Affects are the things that suffer from it.
	Object  Ref   `json:"object,omitzero"`
	Affects []Ref `json:"affects,omitempty"`
	// Severity replaces the cause's own when set.
	Severity content.Severity `json:"severity,omitempty"`
	// Detail says what the cause means in this case.
	Detail   []content.Message `json:"detail,omitempty"`
	Evidence []Evidence        `json:"evidence,omitempty"`
	// Count is how many things or lines show it; Evidence may hold fewer.
	Count int `json:"count,omitempty"`
	// First and Last are the times of its first and last line, as the log gives them.
	First string `json:"first,omitempty"`
	Last  string `json:"last,omitempty"`
	// Values fill the cause's fix.
	Values content.Values `json:"values,omitempty"`
	// Handouts are given after the cause's fix.
	Handouts []Handout `json:"handouts,omitempty"`
	// Measured marks what was tested by itself, so that it is never folded under another finding.
	Measured bool `json:"measured,omitempty"`
	// Resolved is set by the wizard, once the same probe no longer sees it.
	Resolved bool `json:"resolved,omitempty"`
}

// Persists reports that a later finding is the same fault. One that names no object may be about any.
func (f Finding) Persists(later Finding) bool {
	return f.Cause == later.Cause && (f.Object == later.Object || f.Object.IsZero() || later.Object.IsZero())
}

// Handout is text to copy, such as a corrected command or a piece of configuration.
type Handout struct {
	Title content.Message `json:"title"`
	Text  string          `json:"text"`
	// Shell marks a command, which may be folded to fit the screen; a file may not.
	Shell bool `json:"shell,omitempty"`
}

// Evidence is one thing that shows a finding.
type Evidence struct {
	// Subject is an object or a file.
	Subject string `json:"subject,omitempty"`
	// Line is the number of a quoted line.
	Line int `json:"line,omitempty"`
	// Text is quoted from outside; Note is heeler's remark on it.
	Text string          `json:"text,omitempty"`
	Note content.Message `json:"note,omitzero"`
}

// Option is a possible answer that a probe found.
type Option struct {
	Value string          `json:"value"`
	Note  content.Message `json:"note,omitzero"`
}

// Result is everything that one probe saw.
type Result struct {
	// Subject says what was examined. Only a result on the same subject can resolve a finding.
	Subject string  `json:"subject,omitempty"`
	Checks  []Check `json:"checks,omitempty"`
	// Path is a chain of links, drawn as a small picture. Each message is one short word.
	Path     []Check             `json:"path,omitempty"`
	Findings []Finding           `json:"findings,omitempty"`
	Facts    content.Values      `json:"facts,omitempty"`
	Options  map[key.ID][]Option `json:"options,omitempty"`
	Grids    []Grid              `json:"grids,omitempty"`
	// Listings may be too long to save; a resumed run probes again.
	Listings []Listing `json:"-"`
	// Doing replaces the words beside the spinner.
	Doing content.Message `json:"-"`
	// Suspects are causes that may turn out to be nothing. They are shown only while the probe runs.
	Suspects []cause.ID `json:"-"`
	// Command is for the user to run while the probe waits.
	Command string `json:"-"`
	// Blocked means that the probe could not do its job at all.
	Blocked bool `json:"blocked,omitempty"`
}

// Complete reports whether the absence of a finding means anything.
func (r Result) Complete() bool {
	return !r.Blocked && !slices.ContainsFunc(r.Checks, func(check Check) bool { return check.Status == CouldNotCheck })
}
