package network

import (
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/firewall"
)

// mostHandouts keeps the advice for a large fleet readable. The rest follow once these are fixed.
const mostHandouts = 10

func (f *fleet) readFirewalls(ctx context.Context, faults []fault) {
	var ends []*node
	for _, fault := range faults {
		ends = append(append(ends, fault.node()), fault.peers()...)
	}
	f.each(distinct(ends, func(n *node) *node { return n }), func(n *node) { n.wall = firewallTask.On(ctx, n.remote, n.info.Firewall) })
}

func (f *fleet) reportFaults(faults []fault) {
	for _, same := range grouped(faults, func(f fault) string { return f.cause().String() + string(f.severity()) }) {
		first := same[0]
		finding := probes.Finding{Cause: first.cause(), Severity: first.severity(), Measured: true, Values: content.Values{
			key.Host: first.pairs[0].to.address.String(), key.Port: strconv.Itoa(first.rules[0].Number), key.Distribution: f.distribution,
			key.Measured: content.Yes, key.Walked: content.Yes}}
		for _, fault := range same {
			finding.Evidence = append(finding.Evidence, fault.evidence())
		}
		if finding.Cause != cause.NetworkIntercepted {
			if finding.Severity == content.Warn {
				finding.Detail = []content.Message{msg.NetworkOnlyIngress}
			}
			finding.Handouts = remedies(same)
		}
		f.report.Find(concerning(finding, distinct(same, fault.node)))
	}
}

// remedy is what one node's firewall must let pass.
type remedy struct {
	node     *node
	openings []firewall.Opening
	blamed   bool
}

// remedies give the commands for both ends, since either may hold the rule. Nodes that need the same share them.
func remedies(faults []fault) (handouts []probes.Handout) {
	var parts []remedy
	for _, f := range faults {
		ports := make([]content.Port, len(f.rules))
		for i, r := range f.rules {
			ports[i] = r.Port
		}
		parts = append(parts, remedy{f.node(), openings(ports, f.node(), f.peers(), f.outgoing), true})
		// Where one node fails with everyone, the others have shown that they can do their part.
		for _, peer := range where(f.peers(), func(*node) bool { return !f.everyone }) {
			parts = append(parts, remedy{peer, openings(ports, peer, []*node{f.node()}, !f.outgoing), false})
		}
	}
	commands := map[*node]string{}
	for _, own := range grouped(parts, func(r remedy) *node { return r.node }) {
		var all []firewall.Opening
		for _, part := range own {
			all = append(all, part.openings...)
		}
		commands[own[0].node] = strings.Join(distinct(own[0].node.wall.Commands(all), func(line string) string { return line }), "\n")
	}
	nodes := distinct(where(parts, func(r remedy) bool { return r.blamed || commands[r.node] != "" }), func(r remedy) *node { return r.node })
	for _, same := range grouped(nodes, func(n *node) string { return commands[n] + strconv.FormatBool(n.wall.Unread) }) {
		handout := probes.Handout{Title: msg.NetworkRunOn(labels(same)), Text: commands[same[0]], Shell: true}
		switch wall := same[0].wall; {
		case handout.Text != "" && wall.Manager == "":
			handout.Title = msg.NetworkUntilReboot(labels(same))
		case handout.Text != "":
		case wall.Elsewhere:
			handout.Title = msg.NetworkSeeListener(labels(same))
		case wall.Unread:
			handout.Title, handout.Text = msg.NetworkRulesUnread(labels(same)), "sudo nft list ruleset; sudo iptables -S"
		default:
			handout.Title = msg.NetworkNoFirewall(labels(same))
		}
		handouts = append(handouts, handout)
	}
	if len(handouts) > mostHandouts {
		return append(handouts[:mostHandouts], probes.Handout{Title: msg.NetworkMoreRemedies})
	}
	return handouts
}

// openings never open a port to the world: the pod network has no authentication. Several peers in
// the node's own network are named by that network, which also covers those that were not sampled.
func openings(ports []content.Port, n *node, peers []*node, out bool) (all []firewall.Opening) {
	neighbours := where(peers, func(peer *node) bool { return n.network.Contains(peer.address) })
	for _, network := range distinct(peers, func(peer *node) netip.Prefix {
		if len(neighbours) > 1 && slices.Contains(neighbours, peer) {
			return n.network
		}
		return netip.PrefixFrom(peer.address, peer.address.BitLen())
	}) {
		all = append(all, firewall.Opening{Ports: ports, Peer: network, Out: out})
	}
	return all
}
