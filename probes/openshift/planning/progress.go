package planning

import (
	"context"
	"net"
	"path/filepath"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

// Progress proposes the stage to start at, from the files that the earlier ones leave and from the machines.
func Progress(ctx context.Context, env probes.Env, report *probes.Report) {
	var p *plan.Plan
	// What is wrong with the plan is for its own stage to say.
	if _, faults := plan.Open(env); faults == nil {
		p = plan.Load(env, report)
	}
	if p == nil {
		if path := env.Values[key.Plan]; path != "" {
			_, err := env.Machine.Exists(path)
			report.Unchecked(err)
		}
		report.Fact(key.OCPNextStage, key.StageIsPlan)
		return
	}
	describe(p, report)
	report.Flag(key.OCPPlanUsable, true)
	report.Check(probes.Pass, msg.OCPProgressPlan(p.ClusterDomain(), p.Version))
	next := lastPrepared(env.Machine, p, report)
	first := p.NodesOf(plan.Bootstrap)[0]
	switch {
	case installer.ClusterRuns(ctx, env, p):
		report.Check(probes.Pass, msg.BootstrapComplete)
		next = key.StageIsWorkers
		if balanced, _ := helper.Balances(ctx, env, first); balanced {
			next = key.StageIsBootstrap
		}
	case next == key.StageIsBoot && isBooted(ctx, env.Machine, p, first):
		report.Check(probes.Pass, msg.OCPProgressBooted)
		next = key.StageIsBootstrap
	}
	report.Fact(key.OCPNextStage, next)
}

// lastPrepared is the last stage that has left files. It is done again, since it ends with a check.
func lastPrepared(m machine.Machine, p *plan.Plan, report *probes.Report) string {
	last := key.StageIsPlan
	if exists(m, helper.Folder(p)) {
		last = key.StageIsHelper
		report.Check(probes.Pass, msg.OCPProgressHelper(helper.Folder(p)))
	}
	if exists(m, installconfig.KeptCopy(p)) {
		last = key.StageIsConfig
	}
	if _, err := m.Exists(filepath.Join(p.InstallFolder, installer.State)); report.Unchecked(err) {
		return last
	}
	if phase := installconfig.PhaseOf(m, p); phase != installconfig.Empty {
		report.Check(probes.Pass, phase.Made(p.InstallFolder))
		if last = key.StageIsConfig; phase == installconfig.Ignition {
			last = key.StageIsBoot
		}
	}
	return last
}

// isBooted also asks for the published file, since the machine may still run from an earlier try.
func isBooted(ctx context.Context, m machine.Machine, p *plan.Plan, node plan.Node) bool {
	files, _ := ignition.Read(m, p, node.Role)
	if files == nil || files[node.Role].Expiry(m.Now()) != nil || helper.Connect(ctx, net.JoinHostPort(node.Address.String(), "22")) != nil {
		return false
	}
	fault, _ := ignition.Misserved(ctx, p, node.Role, files[node.Role])
	return fault == nil
}
