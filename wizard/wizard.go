// Package wizard walks a flow: it asks, probes, branches, fixes and saves the run.
// Its fixes are the only code that changes a user's system. It has no terminal code.
package wizard

import (
	"cmp"
	"fmt"
	"path/filepath"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/wizard/fleet"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/store"
)

// Wizard starts and finds runs.
type Wizard struct {
	Catalogue *content.Catalogue
	// Lang may be changed between calls.
	Lang content.Lang
	// Terminal is lent to programs that put questions of their own. It is nil when there is none.
	Terminal fleet.Terminal

	version string
	machine machine.Machine
	store   store.Store
	probes  map[string]probes.Probe
	fixes   map[string]change.Planner
}

// New loads the content and checks that the program implements all that it declares.
func New(m machine.Machine, lang content.Lang, version string) (*Wizard, error) {
	w, err := NewOutline(m, lang, version)
	if err != nil {
		return nil, err
	}
	return w, w.Complete()
}

// NewOutline is quicker than New. Until Complete is called, it can only Say and show Home.
func NewOutline(m machine.Machine, lang content.Lang, version string) (*Wizard, error) {
	catalogue, err := content.Outline()
	if err != nil {
		return nil, err
	}
	state := cmp.Or(m.Getenv("XDG_STATE_HOME"), filepath.Join(m.Getenv("HOME"), ".local", "state"))
	return &Wizard{
		Catalogue: catalogue, Lang: lang, version: version, machine: m, probes: allProbes, fixes: allFixes,
		store: store.Store{Folder: m.UserPath(filepath.Join(state, "heeler"))},
	}, nil
}

// Complete loads the rest of the content, unless it is there.
func (w *Wizard) Complete() error {
	if w.Catalogue.Probes != nil {
		return nil
	}
	catalogue, err := content.Load()
	if err != nil {
		return err
	}
	w.Catalogue = catalogue
	return cmp.Or(implemented(catalogue.Probes, w.probes), implemented(catalogue.Fixes, w.fixes), checksImplemented(catalogue))
}

func implemented[T any](declared map[string]content.Task, code map[string]T) error {
	for id := range declared {
		if _, exists := code[id]; !exists {
			return fmt.Errorf("content declares %s, which the program lacks", id)
		}
	}
	return nil
}

// Say words a message in the current language.
func (w *Wizard) Say(message content.Message) string {
	if message.IsZero() {
		return ""
	}
	return w.Catalogue.Say(w.Lang, message)
}

// refusal is an error already put into the user's language.
type refusal string

func (r refusal) Error() string { return string(r) }

// Refuse makes an error of a message from the content.
func (w *Wizard) Refuse(message content.Message) error {
	return refusal(w.Say(message))
}
