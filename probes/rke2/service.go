package rke2

import (
	"context"
	"time"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/internal/service"
)

// liveKind is server or agent if the machine is at work as that in a cluster, and otherwise "".
func (n *node) liveKind(ctx context.Context) string {
	if n.registeredName(ctx) == "" {
		return ""
	}
	for _, kind := range []string{server, agent} {
		if u, _ := service.Show(ctx, n.env.Machine, n.unitOf(kind)); u.State == "active" {
			return kind
		}
	}
	return ""
}

// registeredName is the name that the cluster knows this machine by. One that it would refuse does not count.
func (n *node) registeredName(ctx context.Context) string {
	if name := n.certifiedName(); host.UsableName(ctx, n.env, name) == name {
		return name
	}
	return ""
}

// changedAt is when a file that the service reads at its start was last written.
func (n *node) changedAt() time.Time {
	paths, _ := n.env.Machine.Glob(n.data("agent/images/*.tar*"))
	paths = append(paths, n.registriesPath(), n.etc(registryCAName))
	for _, source := range n.sources {
		paths = append(paths, source.path)
	}
	var latest time.Time
	for _, path := range paths {
		if info, err := n.env.Machine.Stat(path); err == nil && info.ModTime().After(latest) && info.ModTime().Before(n.env.Machine.Now()) {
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
	n, trouble := load(env)
	if trouble != nil {
		return Start{}, []probes.Finding{*trouble}
	}
	start := Start{Unit: n.unitOf(n.kind()), Live: n.liveKind(ctx) != ""}
	u, err := service.Show(ctx, env.Machine, start.Unit)
	if err != nil {
		return start, []probes.Finding{{Cause: cause.RKE2NoSystemd, Evidence: []probes.Evidence{{Subject: "systemctl", Text: err.Error()}}}}
	}
	start.Enable, start.Start = !u.Enabled, u.State != "active" && u.State != "activating"
	start.Restart = !start.Start && n.changedAt().Truncate(time.Second).After(u.Started)
	return start, nil
}
