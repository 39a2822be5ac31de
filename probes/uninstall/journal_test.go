package uninstall

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/machine/machinetest"
)

func TestTheProofsOfAFormat1JournalBecomeDoubts(t *testing.T) {
	item := &Item{Object: &cluster.Object{Name: "fleet-tracker"}}
	s := &Survey{byUID: map[types.UID]*Item{"1": item}}
	const saved = `{"format":1,"objects":{"1":{"name":"local/Deployment/fleet-tracker","evidence":{"id":"uninstall.why-exact-name"},"proven":true}}}`
	err := s.readJournal(probes.Env{State: "/state", Machine: machinetest.New(map[string]string{"/state/inventories/unknown.json": saved})})
	if s.adoptJournal(); err != nil || item.proven || !item.isDoubtful() {
		t.Errorf("got %+v (%v)", item, err)
	}
}
