package restore

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/wizard/internal/change"
)

const run = "20260101-000000-abcd"

type scratch struct {
	*testing.T
	root, state string
	attempts    int
}

func newScratch(t *testing.T) *scratch { return &scratch{T: t, root: t.TempDir(), state: t.TempDir()} }

func (s *scratch) must(errs ...error) {
	s.Helper()
	if err := errors.Join(errs...); err != nil {
		s.Fatal(err)
	}
}

func (s *scratch) path(name string) string { return filepath.Join(s.root, name) }

func (s *scratch) write(name, text string, mode fs.FileMode) {
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o750), os.WriteFile(s.path(name), []byte(text), mode))
}

func (s *scratch) apply(id string, plan *change.Plan) []string {
	s.attempts++
	attempt := change.Attempt{Plan: plan, Record: &change.Record{}, Folder: filepath.Join(s.state, "backups", id, strconv.Itoa(s.attempts)),
		Checkpoint: func() {}, Progress: func(content.Message, int64, int64) {}}
	s.must(attempt.Run(s.Context()))
	return attempt.Record.Errors
}

func (s *scratch) change(name, text string) {
	plan := &change.Plan{}
	plan.AddFiles(machine.Local(), content.Message{}, change.File{Path: s.path(name), Text: text, Private: true})
	if errs := s.apply(run, plan); errs != nil {
		s.Fatal(errs)
	}
}

func (s *scratch) plan() *change.Plan {
	return Plan(s.Context(), probes.Env{State: s.state, Values: content.Values{key.Run: run}}, nil)
}

func (s *scratch) restore() []string { return s.apply("20260101-000001-abcd", s.plan()) }

func (s *scratch) tree() map[string]string {
	tree := map[string]string{}
	s.must(filepath.Walk(s.root, func(path string, info fs.FileInfo, err error) error {
		text, _ := os.ReadFile(path)
		target, _ := os.Readlink(path)
		tree[path] = info.Mode().String() + target + string(text)
		return err
	}))
	return tree
}

func TestWrittenAndDeletedFilesComeBackAsTheyWere(t *testing.T) {
	s := newScratch(t)
	s.write("config.yaml", "\ufeffold\r\n", 0o640)
	s.write("real.yaml", "behind a link\n", 0o644)
	s.write("data/db/snapshot", "\x00binary", 0o400)
	s.must(os.Symlink("real.yaml", s.path("linked.yaml")), os.Symlink("../real.yaml", s.path("data/link")))
	before := s.tree()

	s.change("config.yaml", "first\n")
	s.change("config.yaml", "second\n")
	s.change("linked.yaml", "new\n")
	s.change("made.yaml", "new\n")
	removal := &change.Plan{}
	removal.Add(content.Message{}, change.Action{Saves: []string{s.path("data")}, Do: func(context.Context) error { return os.RemoveAll(s.path("data")) }})
	s.apply(run, removal)

	if errs, after := s.restore(), s.tree(); errs != nil || !maps.Equal(before, after) {
		t.Fatalf("want %q, got %q and the errors %q", before, after, errs)
	}
	if stages := s.plan().Stages; len(stages) > 0 {
		t.Fatalf("a second restore would do %v", stages)
	}
}

func TestNewerFilesAreNeverOverwritten(t *testing.T) {
	s := newScratch(t)
	s.write("edited", "old\n", 0o644)
	s.write("edited-late", "old\n", 0o644)
	for _, name := range []string{"edited", "edited-late", "made"} {
		s.change(name, "heeler's\n")
	}
	s.write("edited", "mine\n", 0)
	s.write("made", "mine\n", 0)
	plan := s.plan()
	s.write("edited-late", "mine\n", 0)
	before := s.tree()
	if errs, after := s.apply("20260101-000001-abcd", plan), s.tree(); len(errs) != 1 || !maps.Equal(before, after) {
		t.Fatalf("want %q and one error, got %q and %q", before, after, errs)
	}
}

func TestADamagedCopyIsNotPutBack(t *testing.T) {
	s := newScratch(t)
	s.write("config.yaml", "old\n", 0o644)
	s.change("config.yaml", "new\n")
	s.must(os.Truncate(filepath.Join(s.state, "backups", run, "1/files/0/config.yaml"), 1))
	before := s.tree()
	if errs, after := s.restore(), s.tree(); len(errs) != 1 || !maps.Equal(before, after) {
		t.Fatalf("want %q and one error, got %q and %q", before, after, errs)
	}
}

func TestOldFilesAreNotMixedIntoANewInstall(t *testing.T) {
	s := newScratch(t)
	for _, name := range []string{"db/state.db", "db/state.db-wal", "db/snapshots/1"} {
		s.write(name, "old", 0o600)
	}
	removal := &change.Plan{}
	removal.Add(content.Message{}, change.Action{Saves: []string{s.path("db")}, Do: func(context.Context) error { return os.RemoveAll(s.path("db")) }})
	s.apply(run, removal)
	s.write("db/state.db", "new", 0o600)

	errs, after := s.restore(), s.tree()
	if errs != nil || after[s.path("db/state.db-wal")] != "" || after[s.path("db/snapshots/1")] != "-rw-------old" {
		t.Fatalf("got %q and the errors %q", after, errs)
	}
}
