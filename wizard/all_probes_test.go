package wizard

import (
	"context"
	"maps"
	"slices"
	"testing"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
)

// blindProbes read nothing of the machine, or nothing before they contact a host.
var blindProbes = []string{
	// These judge answers, or read heeler's own backups.
	"finish.password", "images.settings", "network.list", "network.plugins", "ocp.draft", "rancher.command", "rancher.refusal", "rancher.registry",
	"register.checksum", "register.command", "register.registry", "restore.compare", "restore.list", "restore.locate", "restore.read",
	// These use the network.
	"endpoint.walk", "finish.nfs", "images.check", "network.check", "network.listen", "network.reach",
	"rancher.choice", "rancher.entrance", "rancher.name", "rancher.repository",
}

// unreadCauses say that something could not be read, and nothing of what is there.
var unreadCauses = []cause.ID{
	cause.HeelerFileUnreadable, cause.ClusterKubeconfigUnreadable, cause.ExplainUnreadable, cause.ResetnodeNotHere, cause.TriageNothingRead, cause.TriageLogs,
}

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
			env := probes.Env{Catalogue: catalogue, State: t.TempDir(), Paths: []string{"/var/log/messages"}, Values: content.Values{
				key.Distribution: "rke2", key.Plan: "/srv/plan.yaml", key.Nodes: "worker-0=127.0.0.1", key.Wait: "0s",
				key.InstalledVersion: "2.9.3",
			}}
			var report probes.Report
			allProbes[name](ctx, env, &report)
			result := report.Result()
			if result.Complete() && len(result.Findings) == 0 {
				t.Errorf("claims to be complete: %+v", result)
			}
			for _, check := range result.Checks {
				if check.Status == probes.Pass {
					t.Errorf("passes %s", check.Message.ID)
				}
			}
			for _, finding := range result.Findings {
				if !slices.Contains(unreadCauses, finding.Cause) {
					t.Errorf("finds %s", finding.Cause)
				}
			}
		})
	}
}
