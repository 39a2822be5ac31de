package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
	"heeler/wizard"
)

const schema = 1

// document is the JSON of a run. Scripts depend on its names: add, never rename.
type document struct {
	Schema   int              `json:"schema"`
	Run      string           `json:"run"`
	Flow     string           `json:"flow,omitempty"`
	Context  string           `json:"context,omitempty"`
	Server   string           `json:"server,omitempty"`
	Findings []finding        `json:"findings"`
	Checks   []wizard.Check   `json:"checks"`
	Path     []wizard.Check   `json:"path,omitempty"`
	Grids    []wizard.Grid    `json:"grids,omitempty"`
	Listings []wizard.Listing `json:"listings,omitempty"`
	Earlier  *earlier         `json:"earlier,omitempty"`
	Plan     *wizard.Plan     `json:"plan,omitempty"`
	Plans    []*wizard.Plan   `json:"plans,omitempty"`
	Changes  []wizard.Change  `json:"changes,omitempty"`
	Notices  []string         `json:"notices,omitempty"`
	Error    string           `json:"error,omitempty"`
}

// earlier is what a flow of several stages saw before its last one.
type earlier struct {
	Findings []finding      `json:"findings"`
	Checks   []wizard.Check `json:"checks"`
	Grids    []wizard.Grid  `json:"grids,omitempty"`
}

type finding struct {
	ID        cause.ID          `json:"id"`
	Severity  content.Severity  `json:"severity"`
	Object    probes.Ref        `json:"object,omitzero"`
	Affects   []probes.Ref      `json:"affects"`
	Title     string            `json:"title"`
	Detail    string            `json:"detail,omitempty"`
	Why       string            `json:"why"`
	Evidence  []wizard.Evidence `json:"evidence"`
	Count     int               `json:"count"`
	First     string            `json:"first,omitempty"`
	Last      string            `json:"last,omitempty"`
	Fix       string            `json:"fix"`
	Commands  []string          `json:"commands,omitempty"`
	Files     []string          `json:"files,omitempty"`
	Verify    string            `json:"verify,omitempty"`
	Resolved  bool              `json:"resolved"`
	SymptomOf cause.ID          `json:"symptom_of,omitzero"`
}

func newDocument(screen wizard.Screen, err error) document {
	d := document{Schema: schema, Run: screen.Run, Flow: screen.Flow, Context: screen.Target, Server: screen.Server,
		Findings: newFindings(screen.Findings), Checks: append([]wizard.Check{}, screen.Checks...),
		Path: screen.Path, Grids: screen.Grids, Listings: screen.Listings,
		Plan: screen.Plan, Plans: screen.Unapplied, Changes: screen.Changes, Notices: screen.Notices}
	if before := screen.Earlier; before != nil && len(before.Findings)+len(before.Checks) > 0 {
		d.Earlier = &earlier{newFindings(before.Findings), append([]wizard.Check{}, before.Checks...), before.Grids}
	}
	if err != nil {
		d.Error = err.Error()
	}
	return d
}

func newFindings(found []wizard.Finding) []finding {
	findings := []finding{}
	for _, f := range found {
		entry := finding{ID: f.ID, Severity: f.Severity, Object: f.Object, Affects: append([]probes.Ref{}, f.Affects...), Title: f.Title, Detail: strings.Join(f.Detail, " "), Why: f.Why,
			Evidence: append([]wizard.Evidence{}, f.Evidence...), Count: f.Count, First: f.First, Last: f.Last,
			Fix: adviceText(f.Fix...), Verify: adviceText(f.Verify), Resolved: f.Resolved, SymptomOf: f.SymptomOf}
		for _, advice := range f.Fix {
			if advice.File {
				entry.Files = append(entry.Files, advice.Command)
			} else if advice.Command != "" {
				entry.Commands = append(entry.Commands, advice.Command)
			}
		}
		findings = append(findings, entry)
	}
	return findings
}

func adviceText(advice ...wizard.Advice) string {
	var lines []string
	for _, step := range advice {
		lines = append(lines, strings.TrimSpace(step.Text+"\n"+step.Command))
	}
	return strings.Join(lines, "\n")
}

// writeJSON masks secrets, since a run's document quotes outside text.
func (a *app) writeJSON(screen wizard.Screen, failure error) error {
	a.wroteJSON = true
	var encoded bytes.Buffer
	if err := encodeJSON(&encoded, newDocument(screen, failure)); err != nil {
		return err
	}
	_, err := a.Stdout.Write(screen.MaskJSON(encoded.Bytes()))
	return err
}

func encodeJSON[T any](to io.Writer, value T) error {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
