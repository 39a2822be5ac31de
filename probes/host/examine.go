// Package host says whether the machine that heeler runs on is fit to be a node.
package host

import (
	"context"
	"maps"
	"slices"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// patience bounds the wait for a call that never returns, as on a dead NFS mount.
const patience = 8 * time.Second

// A topic is checks that share one line on the screen when they all pass.
type topic struct {
	id     string
	checks []func(*exam)
}

// topicsFor puts the disk last, so that the other lines need not wait for its timing.
func topicsFor(n *node) []topic {
	if n.awaitsCoreOS() {
		return []topic{{"hardware", []func(*exam){checkArchitecture, checkCPU, checkMemory, checkDiskSize}}}
	}
	topics := []topic{
		{"system", []func(*exam){checkArchitecture, checkInit, checkKernel, checkCPU, checkMemory}},
		{"kernel", []func(*exam){checkCgroups, checkModules, checkForwarding, checkHardening, checkSwap}},
		{"identity", []func(*exam){checkName, checkClock}},
		{"network", []func(*exam){checkRoutes, checkResolvers, checkProxy, checkNetworkManager, checkCloudSetup}},
		{"security", []func(*exam){checkSELinux, checkFirewalls, checkIptables}},
		{"occupancy", []func(*exam){checkLeftovers, checkPorts}},
	}
	if n.distribution == rke1 {
		topics = append(topics, topic{"docker", []func(*exam){checkDocker}})
	}
	return append(topics, topic{"disk", []func(*exam){checkDiskSize, checkSpace, checkFileSystem, checkSyncLatency}})
}

// Examine checks this machine against what its distribution and role need.
func Examine(ctx context.Context, env probes.Env, report *probes.Report) {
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

	setup := &exam{ctx: ctx, node: &node{env: env}}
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
	setup.announce(report)
	setup.tell(report, "setup")

	topics := topicsFor(setup.node)
	denied := setup.denied
	for i, done := range start(ctx, setup.node, topics) {
		if e, inTime := await(ctx, done); inTime {
			e.tell(report, topics[i].id)
			denied = denied || e.denied
		} else {
			report.Check(probes.CouldNotCheck, msg.HostTimedOut(topics[i].id))
		}
	}
	if denied {
		report.Check(probes.CouldNotCheck, msg.HostNeedsRoot)
	}
}

// start runs the topics side by side. Each has its own exam, so they share nothing that changes.
func start(ctx context.Context, n *node, topics []topic) []chan *exam {
	var pending []chan *exam
	for _, topic := range topics {
		done := make(chan *exam, 1)
		pending = append(pending, done)
		go func() {
			e := &exam{ctx: ctx, node: n, shown: content.Values{}}
			for _, check := range topic.checks {
				if ctx.Err() != nil {
					return
				}
				check(e)
			}
			done <- e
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
	report.Offer(key.Distribution, options(rke2, k3s, rke1, openShift))
	report.Offer(key.Role, options("server", "agent"))
}

var optionNotes = map[string]content.Message{
	rke2:             msg.HostOptionRKE2,
	k3s:              msg.HostOptionK3s,
	rke1:             msg.HostOptionRKE1,
	openShift:        msg.HostOptionOpenshift,
	key.RoleIsServer: msg.HostOptionServer,
	key.RoleIsAgent:  msg.HostOptionAgent,
}

func options(values ...string) []probes.Option {
	var offered []probes.Option
	for _, value := range values {
		offered = append(offered, probes.Option{Value: value, Note: optionNotes[value]})
	}
	return offered
}

// tell gives a topic its one line only if all of it was seen and is well.
func (e *exam) tell(report *probes.Report, id string) {
	switch {
	case len(e.unread) > 0:
		report.Check(probes.CouldNotCheck, content.Message{ID: "host." + id + "-unread"}.With(key.Paths, firstFew(e.unread)))
	case e.shown != nil && len(e.findings) == 0 && !slices.ContainsFunc(e.remarks, isUnchecked):
		report.Check(probes.Pass, content.Message{ID: "host." + id + "-fit", Values: e.shown})
	}
	for _, remark := range e.remarks {
		report.Check(remark.Status, remark.Message)
	}
	for _, finding := range e.findings {
		values := e.adviceValues()
		maps.Copy(values, finding.Values)
		finding.Values = values
		report.Find(finding)
	}
}

func isUnchecked(check probes.Check) bool { return check.Status == probes.CouldNotCheck }

// adviceValues aim every fix at this node, in the two roles that the catalogue knows.
func (n *node) adviceValues() content.Values {
	values := content.Values{key.Distribution: n.distribution, key.Role: key.RoleIsAgent}
	if n.isServer() {
		values[key.Role] = key.RoleIsServer
	}
	if !n.wasNode() {
		values[key.NotInstalled] = content.Yes
	}
	return values
}
