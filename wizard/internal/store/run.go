// Package store keeps runs and backups under the state folder.
package store

import (
	"slices"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/redact"
)

// Format is the version of a saved run. Raise it only together with a migration.
const Format = 1

// Status is how far a run has come.
type Status string

// The statuses.
const (
	Open     Status = "open"
	Finished Status = "finished"
	Blocked  Status = "blocked"
)

// Run is a walk through a flow. It holds no wording, so it opens in either language.
type Run struct {
	Format  int       `json:"format"`
	ID      string    `json:"id"`
	Flow    string    `json:"flow"`
	Heeler  string    `json:"heeler"`
	Started time.Time `json:"started"`
	Updated time.Time `json:"updated"`
	Status  Status    `json:"status"`
	// Glance: the user only opened the flow, so any other run is the likelier one to continue or report.
	Glance bool `json:"glance,omitempty"`
	// Machine is what the survey said of the host that began the run.
	Machine content.Values `json:"machine,omitempty"`
	// Answers are the user's own; defaults are not among them.
	Answers content.Values `json:"answers"`
	// Withheld are the answers that were not saved because they hold a secret.
	Withheld []key.ID `json:"withheld,omitempty"`
	// Trail leads from the first step to the current one, with loops cut out.
	Trail   []Visit         `json:"trail"`
	Changes []change.Record `json:"changes,omitempty"`
	// Names are those in the quoted lines that only the rest of their text showed to be names.
	Names redact.Names `json:"names,omitzero"`
	// Problem is the user's own sentence for the summary.
	Problem string `json:"problem,omitempty"`
}

// Fact is the last value that a probe gave to name.
func (r *Run) Fact(name key.ID) string {
	for _, visit := range slices.Backward(r.Trail) {
		if visit.Result != nil && visit.Result.Facts[name] != "" {
			return visit.Result.Facts[name]
		}
	}
	return ""
}

// ChangedHosts are the logins of the other machines on which it began a change.
func (r *Run) ChangedHosts() []string {
	var hosts []string
	for _, record := range r.Changes {
		if record.Host != "" && !slices.Contains(hosts, record.Host) {
			hosts = append(hosts, record.Host)
		}
	}
	return hosts
}

// Visit is one step on the trail.
type Visit struct {
	At Position `json:"at"`
	// Asked: the user was stopped here, so going back stops here too.
	Asked  bool           `json:"asked,omitempty"`
	Result *probes.Result `json:"result,omitempty"`
	// Retyped are keys that the user has answered since, over what this step found or passed on.
	Retyped []key.ID `json:"retyped,omitempty"`
	// ChangesBefore counts the run's changes when it first came here.
	ChangesBefore int `json:"changes_before,omitempty"`
}

// Position is a step, after the steps that called its flow.
type Position []Place

// Place is a step of a flow.
type Place struct {
	Flow string `json:"flow"`
	Step string `json:"step"`
}

// Place is the innermost one.
func (p Position) Place() Place { return p[len(p)-1] }

// Sibling is another step of the same flow.
func (p Position) Sibling(step string) Position {
	return append(slices.Clone(p[:len(p)-1]), Place{p.Place().Flow, step})
}
