package content

import (
	"cmp"
	"reflect"
	"strings"
)

// writtenFlow is a flow as its file has it; docs/flows.md is the reference. Loading expands it into plain steps.
type writtenFlow struct {
	Flow  `yaml:",inline"`
	Steps []writtenStep `yaml:"steps"`
}

type writtenStep struct {
	Step `yaml:",inline"`
	// Stage is nil to carry over.
	Stage *int `yaml:"stage"`
	// When skips the step unless it holds.
	When *Condition `yaml:"when"`
	// Ask also holds a menu's question.
	Ask  Ask             `yaml:",inline"`
	Menu []writtenChoice `yaml:"menu"`
	// Retry is the menu for a probe's trouble.
	Retry *writtenStep    `yaml:"retry"`
	Next  writtenBranches `yaml:"next"`
}

// repeats reports a step that puts the flow's own question for its key again.
func (w *writtenStep) repeats() bool { return !w.Ask.Key.IsZero() && w.Ask.Question == Text{} }

// id comes from what the step does, unless it is given.
func (w *writtenStep) id() string {
	if w.repeats() {
		return cmp.Or(w.ID, "other-"+w.Ask.Key.String())
	}
	task := cmp.Or(w.Probe, w.Fix)
	return cmp.Or(w.ID, w.Ask.Key.String(), w.Call, task[strings.LastIndex(task, ".")+1:])
}

type writtenBranches []Branch

// UnmarshalText takes a step's id for the only branch.
func (b *writtenBranches) UnmarshalText(id []byte) error {
	*b = writtenBranches{{Goto: string(id)}}
	return nil
}

// writtenChoice may hold the step that it leads to. When is then the choice's, not the step's.
type writtenChoice struct {
	writtenStep `yaml:",inline"`
	Label       Text   `yaml:"label"`
	Goto        string `yaml:"goto"`
	// Do names a standard choice, or is allLeads.
	Do string `yaml:"do"`
	// Lead offers a flow when a finding leads there.
	Lead       string `yaml:"lead"`
	Unattended *bool  `yaml:"unattended"`
}

// allLeads stands for a lead to each flow that a cause names, except those for which the menu has its own.
const allLeads = "leads"

// UnmarshalText takes a bare name for its Do.
func (w *writtenChoice) UnmarshalText(name []byte) error {
	w.Do = string(name)
	return nil
}

func (w *writtenChoice) holdsStep() bool {
	step := w.writtenStep
	step.When = nil
	return !reflect.ValueOf(step).IsZero()
}

// standardChoice is an entry of common/choices.yaml.
type standardChoice struct {
	Label      Text     `yaml:"label"`
	Shortcut   Shortcut `yaml:"shortcut"`
	Goto       string   `yaml:"goto"`
	Unattended bool     `yaml:"unattended"`
}
