package uninstall

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/probes"
)

// journalFormat is the version of a Journal. Raise it only together with a migration.
const journalFormat = 2

// Journal keeps the evidence on each object, because the removal destroys it.
// The user's choices are not in it: they hold for one run.
type Journal struct {
	Format int `json:"format"`
	// Objects are by UID, so that a later namesake is not mistaken for one.
	Objects map[types.UID]journalEntry `json:"objects"`
	// ForcedOut are the namespaces of which only orphans were left, by name.
	ForcedOut map[string]journalEntry `json:"forced_out,omitempty"`
}

type journalEntry struct {
	Name     string          `json:"name"`
	Evidence content.Message `json:"evidence"`
	Proven   bool            `json:"proven,omitempty"`
}

// readJournal may use Machine for heeler's own folder: a kubeconfig opens only on the machine that heeler runs on, never in a bundle.
func (s *Survey) readJournal(env probes.Env) error {
	name := "unknown"
	if system := s.namespaces[metav1.NamespaceSystem]; system != nil {
		name = string(system.UID)
	}
	s.JournalPath = filepath.Join(env.State, "inventories", filepath.Base(name)+".json")
	data, err := env.Machine.ReadFile(s.JournalPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var journal Journal
	if err == nil {
		err = json.Unmarshal(data, &journal)
	}
	if journal.Format == 1 {
		journal = journal.doubted()
	}
	if err == nil && journal.Format != journalFormat {
		err = fmt.Errorf("format %d", journal.Format)
	}
	if err == nil {
		s.journal = journal
	}
	return err
}

// doubted migrates format 1, which took a name's prefix for proof.
func (j Journal) doubted() Journal {
	for uid, entry := range j.Objects {
		entry.Proven = false
		j.Objects[uid] = entry
	}
	return Journal{Format: journalFormat, Objects: j.Objects}
}

func (s *Survey) adoptJournal() {
	for uid, entry := range s.journal.Objects {
		if item := s.byUID[uid]; item != nil && entry.Proven {
			item.prove(entry.Evidence)
		} else if item != nil {
			item.suspect(entry.Evidence)
		}
	}
	for name, entry := range s.journal.ForcedOut {
		if space := s.namespaces[name]; space != nil && space.forcedOut() {
			space.prove(entry.Evidence)
		}
	}
}

// Journal is the one to save before any change. It has what was adopted and is still there.
func (s *Survey) Journal() Journal {
	journal := Journal{Format: journalFormat, Objects: map[types.UID]journalEntry{}, ForcedOut: map[string]journalEntry{}}
	for _, item := range s.all() {
		if item.evidence.ID != "" && item.UID != "" {
			journal.Objects[item.UID] = journalEntry{item.Path(), item.evidence, item.proven}
		}
	}
	for _, space := range s.Namespaces {
		if space.proven && space.forcedOut() {
			journal.ForcedOut[space.Name] = journalEntry{space.Path(), space.evidence, true}
		}
	}
	return journal
}
