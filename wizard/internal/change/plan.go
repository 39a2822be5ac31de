// Package change carries out a plan: back up, then apply stage by stage, with a journal.
package change

import (
	"context"
	"errors"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes"
)

// ErrLeftAlone is returned by an action whose precondition no longer held.
var ErrLeftAlone = errors.New("changed since the plan was made, and left alone")

// Planner looks afresh and says what it would do. It changes nothing.
type Planner func(ctx context.Context, env probes.Env, progress func(done, total int64)) *Plan

// Plan is everything that a fix will do.
type Plan struct {
	// Confirm is the name that the user types to agree. A plan that destroys nothing has none, and is agreed to by a choice.
	Confirm string
	Stages  []Stage
	// Warnings are consequences that no action names.
	Warnings []Warning
	// Obstacles keep the plan from being applied.
	Obstacles []probes.Finding
	// Backup saves the cluster's objects that will change or go, as ObjectsName. Files are saved through Action.Saves.
	Backup func(ctx context.Context, folder string) error `json:"-"`
	// Outdated: the plan is empty because the diagnosis before it no longer holds. Any other empty plan is a job done.
	Outdated bool
	// Recurs: new work keeps arriving, so any number of different plans may follow each other.
	Recurs bool
	// Unstoppable plans run to their end when the terminal is lost, so every action needs a deadline.
	Unstoppable bool
}

// Warning is a consequence, with the things it concerns.
type Warning struct {
	Host    string
	Message content.Message
	Items   []probes.Evidence
}

// Stage is a set of actions that may run side by side.
type Stage struct {
	// Host is empty for this machine.
	Host    string
	Title   content.Message
	Actions []Action
	// Waits marks a stage that only watches.
	Waits bool
}

// Action is one step that can be repeated without harm.
type Action struct {
	Subject, Detail string
	// Command does the same by hand, and pins the same object.
	Command string
	// UID tells two objects of one name apart.
	UID string
	// Diff is shown under the subject.
	Diff string
	// Saves are the files and folders to back up. Leaves is the digest of what the action writes there.
	Saves  []string
	Leaves string
	// SavesLate are written to until an earlier stage stops their program, so they are backed up just before this stage.
	SavesLate []string
	Do        func(ctx context.Context) error `json:"-"`
}

// Add appends a stage unless it is empty.
func (p *Plan) Add(title content.Message, actions ...Action) {
	if len(actions) > 0 {
		p.Stages = append(p.Stages, Stage{Title: title, Actions: actions})
	}
}

// AddWait appends a stage that only watches.
func (p *Plan) AddWait(title content.Message, action Action) {
	p.Stages = append(p.Stages, Stage{Title: title, Actions: []Action{action}, Waits: true})
}

// Warn appends a warning unless it concerns nothing.
func (p *Plan) Warn(message content.Message, items []probes.Evidence) {
	if len(items) > 0 {
		p.Warnings = append(p.Warnings, Warning{Message: message, Items: items})
	}
}

// Include adds one host's plan to a plan that is only shown: each host applies its own.
func (p *Plan) Include(host string, part *Plan) {
	for _, stage := range part.Stages {
		stage.Host = host
		p.Stages = append(p.Stages, stage)
	}
	for _, warning := range part.Warnings {
		warning.Host = host
		p.Warnings = append(p.Warnings, warning)
	}
	if part.Backup != nil {
		p.Backup = part.Backup
	}
	if part.Confirm != "" && part.Confirm != p.Confirm {
		p.Confirm = strings.TrimPrefix(p.Confirm+","+part.Confirm, ",")
	}
	p.Outdated, p.Recurs = p.Outdated || part.Outdated, p.Recurs || part.Recurs
}

// SavesAnything is false for a plan that only runs programs.
func (p *Plan) SavesAnything() bool {
	return p.Backup != nil || slices.ContainsFunc(p.Stages, func(stage Stage) bool {
		return slices.ContainsFunc(stage.Actions, func(action Action) bool { return len(action.Saves)+len(action.SavesLate) > 0 })
	})
}

// OnlyFiles reports a plan that does nothing but write or remove files on this machine.
func (p *Plan) OnlyFiles() bool {
	return p.Backup == nil && !slices.ContainsFunc(p.Stages, func(stage Stage) bool {
		return slices.ContainsFunc(stage.Actions, func(action Action) bool { return len(action.Saves) == 0 })
	})
}

// Covers reports whether agreeing to p is also agreeing to other.
func (p *Plan) Covers(other *Plan) bool {
	agreed := p.effects()
	for effect := range other.effects() {
		if !agreed[effect] {
			return false
		}
	}
	return true
}

type effect struct{ host, kind, subject, detail, uid string }

func (p *Plan) effects() map[effect]bool {
	effects := map[effect]bool{}
	for _, stage := range p.Stages {
		for _, action := range stage.Actions {
			effects[effect{stage.Host, stage.Title.ID, action.Subject, action.Detail, action.UID}] = true
		}
	}
	for _, warning := range p.Warnings {
		for _, item := range warning.Items {
			effects[effect{warning.Host, warning.Message.ID, item.Subject, item.Text, item.Note.ID}] = true
		}
	}
	return effects
}
