package removal

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

func TestAClaimsProtectionIsFoundAfterEarlierFinalizersWent(t *testing.T) {
	claim, other := &cluster.Object{Name: "claim", UID: "1"}, &cluster.Object{Name: "other"}
	earlier := []namespace.Hold{{Object: other, Index: 0}, {Object: claim, Index: 0}, {Object: claim, Index: 2}}
	w := &Writer{Name: (*cluster.Object).String, stripped: map[types.UID][]string{}}
	command := w.Strip(AfterRemovalOf(earlier, []namespace.Hold{{Object: claim, Index: 1, Finalizer: "keep"}}))[0].Command
	want := `[{"op":"test","path":"/metadata/uid","value":"1"},{"op":"test","path":"/metadata/finalizers/0","value":"keep"},{"op":"remove","path":"/metadata/finalizers/0"}]`
	if !strings.Contains(command, want) {
		t.Errorf("got %s", command)
	}
}
