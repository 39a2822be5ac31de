package rke2

import (
	"context"
	"time"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/internal/service"
	"heeler/probes/machine"
)

// changedAt is when a file that the service reads at its start was last written.
func (n *node) changedAt(m machine.Machine) time.Time {
	paths, _ := m.Glob(n.data("agent/images/*.tar*"))
	paths = append(paths, n.registriesPath(), n.etc(registryCAName))
	for _, source := range n.sources {
		paths = append(paths, source.path)
	}
	var latest time.Time
	for _, path := range paths {
		if info, err := m.Stat(path); err == nil && info.ModTime().After(latest) && info.ModTime().Before(m.Now()) {
			latest = info.ModTime()
		}
	}
	return latest
}

// Start is what the service still needs.
type Start struct {
	Unit                   string
	Enable, Start, Restart bool
	// Live: the node is at work in a cluster.
	Live bool
}

// PlanStart restarts a service only if its files have changed since it started.
func PlanStart(ctx context.Context, env probes.Env) (Start, []probes.Finding) {
	n, trouble := inspect(ctx, env)
	if trouble != nil {
		return Start{}, []probes.Finding{*trouble}
	}
	start := Start{Unit: n.unitOf(n.kind()), Live: n.liveKind != ""}
	u, err := service.Show(ctx, env.Machine, start.Unit)
	if err != nil {
		return start, []probes.Finding{{Cause: cause.RKE2NoSystemd, Object: probes.ThisHost(), Evidence: []probes.Evidence{{Subject: "systemctl", Text: err.Error()}}}}
	}
	start.Enable, start.Start = !u.Enabled, u.State != "active" && u.State != "activating"
	start.Restart = !start.Start && n.changedAt(env.Machine).Truncate(time.Second).After(u.Started)
	return start, nil
}
