package network

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/host"
)

// describe settles the distribution, the plugin, and each node's role and address. An answer overrules what the nodes say.
func (f *fleet) describe(ctx context.Context) *probes.Finding {
	f.report.Doing(msg.NetworkExamining)
	named := cmp.Or(f.env.Values[key.Distribution], commonest(f.live(), func(n *node) string { return n.remote.Survey()[key.Distribution] }))
	f.distribution = cmp.Or(named, "rke2")
	salt := rand.Text()
	f.each(f.live(), func(n *node) {
		n.info = describeTask.On(ctx, n.remote, describeRequest{f.valuesFor(n), salt})
		n.setRole(cmp.Or(n.role, n.info.Role, "server"))
		n.address = cmp.Or(n.Address, n.info.NodeIP, n.remote.Address(), n.info.MainAddress)
		n.readClock(ctx)
	})
	if trouble := f.chooseRules(commonest(f.live(), func(n *node) string { return n.info.CNI })); trouble != nil {
		return trouble
	}
	target := msg.NetworkTarget
	if named == "" {
		target = msg.NetworkTargetAssumed
	}
	f.report.Check(probes.Skipped, target(f.cni, f.needs.Name))
	return nil
}

func (n *node) setRole(role string) {
	n.role = role
	for name := range strings.SplitSeq(role, ",") {
		n.duties = append(n.duties, host.Duties(name)...)
	}
	n.duties = where(n.duties, func(duty content.Duty) bool { return duty != content.EtcdDuty || !n.info.ExternalStore })
}

// valuesFor are the answers of the host and endpoint checks on that node.
func (f *fleet) valuesFor(n *node) content.Values {
	values := content.Values{key.Distribution: f.distribution, key.Role: n.role, key.CNI: f.cni}
	for _, key := range []key.ID{key.Server, key.CAChecksum, key.ClusterCIDR, key.ServiceCIDR} {
		values[key] = f.env.Values[key]
	}
	if len(f.testable()) > 1 {
		values[key.PortsMeasured] = content.Yes
	}
	return values
}

// readClock keeps the quickest of several readings, whose error is the smallest.
func (n *node) readClock(ctx context.Context) {
	for reading := range 3 {
		before := time.Now()
		theirs := clockTask.On(ctx, n.remote, struct{}{})
		if half := time.Since(before) / 2; reading == 0 || half < n.slack {
			n.offset, n.slack = theirs.Sub(before.Add(half)), half
		}
	}
}

func (f *fleet) examine(ctx context.Context) {
	f.each(f.live(), func(n *node) {
		var both sync.WaitGroup
		both.Go(func() { n.host = n.remote.Run(ctx, "host.examine", f.valuesFor(n)) })
		if f.env.Values[key.Server] != "" {
			both.Go(func() { n.endpoint = n.remote.Run(ctx, "endpoint.walk", f.valuesFor(n)) })
		}
		both.Wait()
	})
}

func (f *fleet) reportExams() {
	if f.env.Values[key.Server] != "" {
		f.reportExam("endpoint", func(n *node) probes.Result { return n.endpoint })
	}
	f.reportExam("host", func(n *node) probes.Result { return n.host })
}

var exams = map[string]struct {
	well            func(count, total int) content.Message
	seenBy, partial func(nodes string) content.Message
}{
	"host":     {msg.NetworkHostWell, msg.NetworkSeenByHost, msg.NetworkHostPartial},
	"endpoint": {msg.NetworkEndpointWell, msg.NetworkSeenByEndpoint, msg.NetworkEndpointPartial},
}

// sighting is a finding on one node.
type sighting struct {
	*node
	probes.Finding
}

// reportExam makes one finding of a cause that several nodes have.
func (f *fleet) reportExam(flow string, resultOf func(*node) probes.Result) {
	var sightings []sighting
	for _, n := range f.live() {
		for _, finding := range resultOf(n).Findings {
			sightings = append(sightings, sighting{n, finding})
		}
	}
	if well := where(f.live(), func(n *node) bool { return f.statusOf(resultOf(n)) == probes.Pass }); len(well) > 0 {
		f.report.Check(probes.Pass, exams[flow].well(len(well), len(f.nodes)))
	}
	f.reportUnseen(flow, resultOf)
	for _, same := range grouped(sightings, func(s sighting) string { return s.Cause.String() + " " + string(s.Severity) }) {
		finding := merged(flow, same)
		// A node's own path to Rancher does not cross the pod network.
		finding.Measured = flow == "endpoint" && (finding.Cause.Family() == "net" || finding.Cause.Family() == "dns")
		f.report.Find(finding)
	}
}

func merged(flow string, same []sighting) probes.Finding {
	finding, nodes := same[0].Finding, distinct(same, func(s sighting) *node { return s.node })
	finding.Detail = append([]content.Message{exams[flow].seenBy(labels(nodes))}, finding.Detail...)
	alike := func(parts func(sighting) any) bool {
		return len(grouped(same, func(s sighting) string {
			text, _ := json.Marshal(parts(s)) // They came as JSON.
			return string(text)
		})) == 1
	}
	if !alike(func(s sighting) any { return []any{adviceValues(s.Values), s.Handouts, s.Detail} }) {
		finding.Detail = append(finding.Detail, msg.NetworkAdviceFor(flow, nodes[0].label))
	}
	if !alike(func(s sighting) any { return s.Evidence }) {
		finding.Evidence, finding.Count = nil, 0
		for _, s := range same {
			for _, item := range s.Evidence {
				item.Subject = strings.TrimSpace(s.label + " " + item.Subject)
				finding.Evidence = append(finding.Evidence, item)
			}
		}
	}
	return concerning(finding, nodes)
}

// adviceValues leaves out the role, which differs between any server and agent and changes no more than a service's name.
func adviceValues(values content.Values) content.Values {
	values = maps.Clone(values)
	delete(values, key.Role)
	return values
}

// reportUnseen gives the reasons why a node's own check was not complete.
func (f *fleet) reportUnseen(flow string, resultOf func(*node) probes.Result) {
	var rootless, partial []*node
	var reasons []probes.Check
	for _, n := range f.live() {
		result := resultOf(n)
		unseen := where(result.Checks, func(check probes.Check) bool { return check.Status == probes.CouldNotCheck })
		switch {
		case slices.ContainsFunc(unseen, func(check probes.Check) bool { return check.Message.ID == msg.HostNeedsRoot.ID }):
			rootless = append(rootless, n)
		// What lies beyond a broken link goes without saying.
		case len(unseen) > 0 && (flow == "host" || f.statusOf(result) != probes.Fail):
			partial, reasons = append(partial, n), append(reasons, unseen...)
		}
	}
	if rootless != nil {
		f.report.Check(probes.CouldNotCheck, msg.NetworkWithoutRoot(labels(rootless)))
	}
	if partial != nil {
		f.report.Check(probes.CouldNotCheck, exams[flow].partial(labels(partial)))
	}
	for _, same := range grouped(reasons, func(check probes.Check) string { return check.Message.ID }) {
		f.report.Check(probes.CouldNotCheck, same[0].Message)
	}
}

func (f *fleet) statusOf(result probes.Result) probes.Status {
	status := probes.Pass
	if !result.Complete() {
		status = probes.CouldNotCheck
	}
	for _, finding := range result.Findings {
		severity := finding.Severity
		// A node's own heeler may be of another release, with other causes.
		if cause := f.env.Catalogue.Cause(finding.Cause); cause != nil {
			severity = cmp.Or(severity, cause.Severity)
		}
		if severity != content.Info {
			status = worse(status, probes.Status(severity))
		}
	}
	return status
}

var statusOrder = []probes.Status{"", probes.Pass, probes.CouldNotCheck, probes.Warn, probes.Fail}

func worse(a, b probes.Status) probes.Status {
	return statusOrder[max(slices.Index(statusOrder, a), slices.Index(statusOrder, b), 0)]
}

func sortedKeys[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }
