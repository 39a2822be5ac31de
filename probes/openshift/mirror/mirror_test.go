package mirror

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine/machinetest"
	"heeler/probes/openshift/plan/plantest"
)

func TestWhatIsStillToBeAsked(t *testing.T) {
	const planned = "mirror: {registry: mirror.example.test}\nnodes:"
	for _, c := range []struct{ nodes, version, release, want string }{
		{"nodes:", "4.16.20", "", key.MirrorStateIsNone},
		{planned, "4.16.20", "", key.MirrorStateIsPlanned},
		{planned, "4.16", "", key.MirrorStateIsNeedsRelease},
		{planned, "4.16", "v4.16.3", key.MirrorStateIsPlanned},
		{planned, "4.1", "4.16.3", key.MirrorStateIsNeedsRelease},
	} {
		m, report := machinetest.New(map[string]string{"/srv/plan.yaml": plantest.Text("nodes:", c.nodes, "4.16.20", c.version)}), &probes.Report{}
		Settle(t.Context(), probes.Env{Machine: m, Values: content.Values{key.Plan: "/srv/plan.yaml", key.Release: c.release}}, report)
		if got := report.Result().Facts[key.MirrorState]; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestWhereTheComponentsAre(t *testing.T) {
	for address, want := range map[string]string{"m.example.test": defaultRepository, "m.example.test/ocp": "ocp", "m.example.test/openshift/release-images": "openshift/release"} {
		if m, _ := read(probes.Env{Values: content.Values{key.Registry: address}}, &probes.Report{}); m.Components != want {
			t.Errorf("%s: got %q", address, m.Components)
		}
	}
}

func TestARealReleaseNamesEveryComponentByDigest(t *testing.T) {
	for image, want := range map[string]int{"quay.io/ocp/art@sha256:" + strings.Repeat("a", 64): 1, "quay.io/ocp/art:latest": 0} {
		var stream imageStream
		if err := json.Unmarshal(fmt.Appendf(nil, `{"spec": {"tags": [{"name": "installer", "from": {"name": %q}}]}}`, image), &stream); err != nil {
			t.Fatal(err)
		}
		if got := stream.components(nil, "ocp"); len(got) != want {
			t.Errorf("%s: got %v", image, got)
		}
	}
}
