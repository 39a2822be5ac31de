package wizard

import (
	"context"
	"maps"
	"slices"
	"testing"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
)

// blindProbes read nothing of the machine: they judge answers, or ask the network.
var blindProbes = []string{"endpoint.walk", "images.check", "network.check", "network.listen", "network.reach", "rancher.repository", "rancher.name", "rancher.entrance"}

func TestNoProbeJudgesAMachineOfWhichNothingWasCollected(t *testing.T) {
	catalogue, err := content.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range blindProbes {
		if allProbes[name] == nil {
			t.Errorf("%s is no probe", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(allProbes)) {
		if slices.Contains(blindProbes, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			defer cancel()
			// No answer names a host, so there is nobody to contact.
			env := probes.Env{Catalogue: catalogue, State: t.TempDir(), Values: content.Values{
				key.Distribution: "rke2", key.Plan: "/srv/plan.yaml",
			}}
			var report probes.Report
			allProbes[name](ctx, env, &report)
			result := report.Result()
			if result.Complete() {
				t.Errorf("claims to be complete: %+v", result)
			}
			for _, check := range result.Checks {
				if check.Status == probes.Pass {
					t.Errorf("passes %s", check.Message.ID)
				}
			}
			for _, finding := range result.Findings {
				t.Log(finding.Cause)
			}
		})
	}
}
