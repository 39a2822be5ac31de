package uninstall

import (
	"os"
	"path/filepath"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/machine"
)

func TestTheProofsOfAFormat1JournalBecomeDoubts(t *testing.T) {
	item := &Item{Object: &cluster.Object{Name: "fleet-tracker"}}
	s := &Survey{env: probes.Env{Machine: machine.Local(), State: t.TempDir()}, byUID: map[types.UID]*Item{"1": item}}
	if err := os.Mkdir(filepath.Dir(s.JournalPath()), 0o700); err != nil {
		t.Fatal(err)
	}
	const saved = `{"format":1,"objects":{"1":{"name":"local/Deployment/fleet-tracker","evidence":{"id":"uninstall.why-exact-name"},"proven":true}}}`
	if err := os.WriteFile(s.JournalPath(), []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	err := s.readJournal()
	if s.adoptJournal(); err != nil || item.proven || !item.isDoubtful() {
		t.Errorf("got %+v (%v)", item, err)
	}
}
