// Package host says whether the machine that heeler runs on meets the requirements of a node.
package host

import (
	"context"
	"time"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// patience bounds the wait for a call that never returns, as on a dead NFS mount.
const patience = 8 * time.Second

// Examine checks this machine against what its distribution and role need.
func Examine(ctx context.Context, env probes.Env, report *probes.Report) {
	examine(ctx, env, report, func(setup *inspector) []topic {
		setup.announce(report)
		config := analysis{coverage: setup.coverage}
		config.checkConfig()
		config.report(report, msg.HostSetupUnread)
		return topicsFor(setup.node)
	})
}

// examine identifies the machine, and runs the topics that are then chosen.
func examine(ctx context.Context, env probes.Env, report *probes.Report, choose func(setup *inspector) []topic) {
	if system := env.Machine.OS(); system == "" {
		report.Block(probes.Unreadable("/", machine.ErrNotCollected))
		return
	} else if system != "linux" {
		report.Check(probes.CouldNotCheck, msg.HostNotLinux(system))
		report.Block(probes.Finding{Cause: cause.HostNotLinux})
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	setup := newInspector(ctx, env, &node{})
	// Even this may hang, since it looks into the data folder.
	identified := make(chan *probes.Finding, 1)
	go func() { identified <- setup.identify() }()
	switch trouble, inTime := await(ctx, identified); {
	case !inTime:
		report.Block(probes.Finding{Cause: cause.HostNoAnswer})
		return
	case trouble != nil:
		report.Block(*trouble)
		return
	}
	topics := choose(setup)
	denied := setup.denied
	for i, done := range start(ctx, env, setup.node, topics) {
		if a, inTime := await(ctx, done); inTime {
			a.report(report, topics[i].unread)
			denied = denied || a.denied
		} else {
			report.Check(probes.CouldNotCheck, msg.HostTimedOut(topics[i].id))
		}
	}
	if denied {
		report.Check(probes.CouldNotCheck, msg.HostNeedsRoot)
	}
}

// start runs the topics side by side. Each has its own inspector, so they share nothing that changes.
func start(ctx context.Context, env probes.Env, n *node, topics []topic) []chan *analysis {
	var pending []chan *analysis
	for _, topic := range topics {
		done := make(chan *analysis, 1)
		pending = append(pending, done)
		go func() {
			in := newInspector(ctx, env, n)
			a := &analysis{coverage: in.coverage}
			a.summary = topic.examine(in, a)
			done <- a
		}()
	}
	return pending
}

// await still takes a result that was ready when time ran out.
func await[T any](ctx context.Context, done chan T) (result T, inTime bool) {
	select {
	case result = <-done:
		return result, true
	case <-ctx.Done():
		if len(done) > 0 {
			return <-done, true
		}
		return result, false
	}
}

// announce says what the machine is checked as, and offers the alternatives.
func (n *node) announce(report *probes.Report) {
	// The host's name is left out, since changing it is one of the fixes.
	report.About(n.distribution + " " + n.role)
	target := msg.HostTarget
	if n.assumed {
		target = msg.HostTargetAssumed
	}
	report.Check(probes.Skipped, target(n.needs.Name, n.role))
	if n.awaitsCoreOS() {
		report.Check(probes.Skipped, msg.HostHardwareOnly)
	}
	report.Fact(key.CheckedDistribution, n.distribution)
	report.Fact(key.CheckedRole, n.role)
	report.Flag(key.NodeRunning, n.running())
	report.Offer(key.Distribution, []probes.Option{{Value: rke2, Note: msg.HostOptionRKE2}, {Value: k3s, Note: msg.HostOptionK3s},
		{Value: rke1, Note: msg.HostOptionRKE1}, {Value: openShift, Note: msg.HostOptionOpenshift}})
	report.Offer(key.Role, []probes.Option{{Value: key.RoleIsServer, Note: msg.HostOptionServer}, {Value: key.RoleIsAgent, Note: msg.HostOptionAgent}})
}
