package network

import (
	"context"
	"crypto/rand"
	"net/netip"
	"slices"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/wire"
)

type pair struct{ from, to *node }

// path is one port of one node, as another node finds it.
type path struct {
	pair
	rule *rule
	// state is that of the port, at the receiving end.
	state wire.State
	trial wire.Trial
	wire.Result
}

func (p *path) source() *node { return p.from }
func (p *path) target() *node { return p.to }
func (p *path) ends() pair    { return p.pair }
func (p *path) port() *rule   { return p.rule }

// unknown: what happened says nothing about the network.
func (p *path) unknown() bool {
	nobodyThere := p.state == wire.NeedsRoot || p.state == wire.Unusable
	return p.Outcome == "" || p.Outcome == wire.Untried || p.Outcome == wire.Refused && nobodyThere
}

func (p *path) failed() bool {
	return !p.unknown() && p.Outcome != wire.Arrived && (p.Outcome != wire.Accepted || p.trial.Token != "")
}

func (p *path) status() probes.Status {
	switch {
	case p.unknown():
		return probes.CouldNotCheck
	case p.failed() && (p.rule.Ingress || p.Outcome == wire.Accepted):
		return probes.Warn
	case p.failed():
		return probes.Fail
	}
	return probes.Pass
}

// required leaves out what was only tried for the MTU.
func (f *fleet) required() []*path {
	return where(f.paths, func(p *path) bool { return !p.rule.spare })
}

// testable leaves out a node that has no address, or the address of an earlier one.
func (f *fleet) testable() (nodes []*node) {
	for _, same := range grouped(f.live(), func(n *node) netip.Addr { return n.address }) {
		if same[0].address.IsValid() {
			nodes = append(nodes, same[0])
		}
	}
	return nodes
}

func byNode(paths []*path, end func(*path) *node) map[*node][]*path {
	of := map[*node][]*path{}
	for _, p := range paths {
		of[end(p)] = append(of[end(p)], p)
	}
	return of
}

func (f *fleet) testPaths(ctx context.Context) {
	f.report.Doing(msg.NetworkTesting)
	nodes := f.testable()
	f.paths = plan(nodes, append(f.rules, &rule{Port: content.Port{UDP: true}, spare: true}), f.peers())
	in := byNode(f.paths, (*path).target)
	f.each(nodes, func(n *node) { n.listen(ctx, in[n]) })
	f.tryPaths(nodes, func(n *node, out []*path) { n.try(ctx, out) })
	f.each(nodes, func(n *node) {
		heard := finishTask.On(ctx, n.remote, struct{}{})
		for _, p := range in[n] {
			if size, arrived := heard[p.trial.Nonce]; arrived && p.rule.UDP {
				p.Outcome, p.Largest = wire.Arrived, size
			}
		}
	})
	// A node that was lost meanwhile took its listeners with it.
	f.paths = where(f.paths, func(p *path) bool { return p.from.live() && p.to.live() })
}

func (f *fleet) tryPaths(nodes []*node, try func(from *node, out []*path)) {
	out := byNode(f.paths, (*path).source)
	f.each(nodes, func(n *node) { try(n, out[n]) })
	// A crowd's own traffic can make a busy server miss the deadline. A firewall drops the second try too.
	if len(nodes) > crowd {
		f.each(nodes, func(n *node) {
			try(n, where(out[n], func(p *path) bool { return p.Outcome == wire.Dropped || p.Outcome == wire.NoRoute }))
		})
	}
}

// listen opens the node's ports, and prepares the trials that can be made of them.
func (n *node) listen(ctx context.Context, in []*path) {
	rules, token := distinct(in, (*path).port), rand.Text()
	reply := listenTask.On(ctx, n.remote, listenRequest{n.address, token, distinct(rules, (*rule).wire)})
	if n.network = reply.Network; len(reply.Opened) != len(rules) {
		return
	}
	tunnel := slices.IndexFunc(rules, func(r *rule) bool { return r.tunnel })
	tunnelListens := tunnel >= 0 && reply.Opened[tunnel].State == wire.Listening
	for _, p := range in {
		opened := reply.Opened[slices.Index(rules, p.rule)]
		// Nothing is sent to another program's UDP port.
		if p.state = opened.State; p.rule.UDP && p.state != wire.Listening || p.rule.spare && tunnelListens {
			continue
		}
		p.trial = wire.Trial{To: netip.AddrPortFrom(n.address, uint16(opened.Number)), UDP: p.rule.UDP, Nonce: rand.Text(), Measure: p.rule.tunnel || p.rule.spare}
		// A running cluster leads its ingress and NodePorts past any listener.
		if diverted := p.rule.Ingress && n.info.Started && !p.rule.UDP; p.state == wire.Listening && !diverted {
			p.trial.Token = token
		}
	}
}

func (n *node) try(ctx context.Context, out []*path) {
	out = where(out, func(p *path) bool { return p.trial.To.IsValid() })
	results := tryTask.On(ctx, n.remote, distinct(out, func(p *path) wire.Trial { return p.trial }))
	for i, result := range results[:min(len(results), len(out))] {
		out[i].Result = result
	}
}

// reportPaths accounts for every path: as open, as not checked and why, or in a finding.
func (f *fleet) reportPaths(faults []fault) {
	paths, nodes := f.required(), f.testable()
	if len(nodes) < 2 {
		f.report.Check(probes.CouldNotCheck, msg.NetworkNoPair)
	}
	if unaddressed := where(f.live(), func(n *node) bool { return !n.address.IsValid() }); len(unaddressed) > 0 {
		f.report.Check(probes.CouldNotCheck, msg.NetworkNoAddress(labels(unaddressed)))
	}
	if dual := where(nodes, func(n *node) bool { return n.info.DualStack }); len(dual) > 0 {
		f.report.Check(probes.CouldNotCheck, msg.NetworkOneFamily(labels(dual)))
	}
	open := where(paths, func(p *path) bool { return p.status() == probes.Pass })
	if len(open) > 0 {
		f.report.Check(probes.Pass, msg.NetworkPathsOpen(len(open), len(paths)))
	}
	if len(nodes)-1 > f.peers() {
		f.report.Check(probes.Skipped, msg.NetworkSampled(len(grouped(paths, (*path).ends)), count(nodes[:f.peers()])))
	}
	if held := where(open, func(p *path) bool { return p.state == wire.Held }); len(held) > 0 {
		f.report.Check(probes.Skipped, about(msg.NetworkHeldTcp, held))
	}
	f.reportUnknown()
	f.reportFaults(faults)
}

func (f *fleet) reportUnknown() {
	for _, same := range grouped(where(f.required(), (*path).unknown), func(p *path) wire.State { return p.state }) {
		f.report.Check(probes.CouldNotCheck, about(whyUnknown[same[0].state], same))
	}
}

var whyUnknown = map[wire.State]func(nodes, ports string) content.Message{
	wire.Held:      msg.NetworkUnknownHeld,
	wire.Listening: msg.NetworkUnknownListening,
	wire.NeedsRoot: msg.NetworkUnknownNeedsRoot,
	wire.Unusable:  msg.NetworkUnknownUnusable,
}

func about(message func(nodes, ports string) content.Message, paths []*path) content.Message {
	return message(labels(distinct(paths, (*path).target)), portList(distinct(paths, (*path).port)))
}
