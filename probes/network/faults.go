package network

import (
	"fmt"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/wire"
)

// blame is failed pairs that have one node in common.
type blame struct {
	pairs []pair
	// outgoing: that node is the sender. everyone: it fails with every peer that was tried.
	outgoing, everyone bool
}

func (b blame) node() *node {
	if b.outgoing {
		return b.pairs[0].from
	}
	return b.pairs[0].to
}

func (b blame) peers() []*node {
	return distinct(b.pairs, func(p pair) *node {
		if b.outgoing {
			return p.to
		}
		return p.from
	})
}

// apportion first names the nodes that nobody reaches, then those that reach nobody, then the rest by receiver.
// A single pair cannot show which of its ends is at fault.
func apportion(failed, working []pair) (blames []blame) {
	receives, sends := map[*node]bool{}, map[*node]bool{}
	for _, p := range working {
		receives[p.to], sends[p.from] = true, true
	}
	var rest, scattered []pair
	for _, pairs := range grouped(failed, func(p pair) *node { return p.to }) {
		if len(pairs) > 1 && !receives[pairs[0].to] {
			blames = append(blames, blame{pairs: pairs, everyone: true})
		} else {
			rest = append(rest, pairs...)
		}
	}
	for _, pairs := range grouped(rest, func(p pair) *node { return p.from }) {
		if len(pairs) > 1 && !sends[pairs[0].from] {
			blames = append(blames, blame{pairs: pairs, outgoing: true, everyone: true})
		} else {
			scattered = append(scattered, pairs...)
		}
	}
	for _, pairs := range grouped(scattered, func(p pair) *node { return p.to }) {
		blames = append(blames, blame{pairs: pairs})
	}
	return blames
}

// fault is one statement, such as "node 12 drops UDP 8472 from everyone".
type fault struct {
	blame
	rules   []*rule
	outcome wire.Outcome
	// whole: no port passes. oneWay: yet something passes in the other direction.
	whole, oneWay bool
}

func (f *fleet) faults() []fault {
	decided := where(f.required(), func(p *path) bool { return !p.unknown() })
	var cut []*path
	var working []pair
	isCut, passes := map[pair]bool{}, map[pair]bool{}
	for _, paths := range grouped(decided, (*path).ends) {
		switch ends := paths[0].pair; {
		case slices.ContainsFunc(paths, func(p *path) bool { return !p.failed() || p.Outcome == wire.Accepted }):
			working, passes[ends] = append(working, ends), true
		case len(paths) > 1:
			cut, isCut[ends] = append(cut, paths...), true
		}
	}
	faults := faultsOf(cut, working)
	for i := range faults {
		faults[i].whole = true
		faults[i].oneWay = !slices.ContainsFunc(faults[i].pairs, func(p pair) bool { return !passes[pair{p.to, p.from}] })
	}
	for _, paths := range grouped(decided, (*path).port) {
		open := distinct(where(paths, func(p *path) bool { return !p.failed() }), (*path).ends)
		failed := where(paths, func(p *path) bool {
			// A TCP connection also times out when it is the way back that is cut.
			lostAnswer := isCut[pair{p.to, p.from}] && !p.rule.UDP && p.Outcome == wire.Dropped
			return p.failed() && !isCut[p.pair] && !lostAnswer
		})
		for _, alike := range grouped(failed, func(p *path) wire.Outcome { return p.Outcome }) {
			faults = append(faults, faultsOf(alike, open)...)
		}
	}
	return joinPorts(faults)
}

// faultsOf gives each fault the ports and the outcome of its own pairs.
func faultsOf(failed []*path, working []pair) (faults []fault) {
	pathsOf, withheld := map[pair][]*path{}, map[pair]bool{}
	for _, p := range failed {
		pathsOf[p.pair] = append(pathsOf[p.pair], p)
		withheld[p.pair] = withheld[p.pair] || p.Outcome == wire.Withheld
	}
	pairs := distinct(failed, (*path).ends)
	blames := apportion(where(pairs, func(p pair) bool { return !withheld[p] }), working)
	for _, own := range grouped(where(pairs, func(p pair) bool { return withheld[p] }), func(p pair) *node { return p.from }) {
		blames = append(blames, blame{pairs: own, outgoing: true})
	}
	for _, b := range blames {
		var paths []*path
		for _, p := range b.pairs {
			paths = append(paths, pathsOf[p]...)
		}
		faults = append(faults, fault{blame: b, rules: distinct(paths, (*path).port), outcome: commonest(paths, func(p *path) wire.Outcome { return p.Outcome })})
	}
	return faults
}

// joinPorts makes one fault of those that differ only in their port.
func joinPorts(faults []fault) (joined []fault) {
	for _, same := range grouped(faults, func(f fault) string { return fmt.Sprint(f.blame, f.outcome, f.whole, f.cause(), f.severity()) }) {
		for _, other := range same[1:] {
			same[0].rules = append(same[0].rules, other.rules...)
		}
		joined = append(joined, same[0])
	}
	return joined
}

func (f fault) cause() cause.ID {
	switch {
	case f.outcome == wire.Accepted:
		return cause.NetworkIntercepted
	case f.rules[0].tunnel && !f.whole:
		return cause.NetOverlayBlocked
	case f.outcome == wire.Refused:
		return cause.NetRefused
	}
	return cause.NetUnreachable
}

func (f fault) severity() content.Severity {
	if f.outcome == wire.Accepted || !slices.ContainsFunc(f.rules, func(r *rule) bool { return !r.Ingress }) {
		return content.Warn
	}
	return content.Fail
}

func (f fault) evidence() probes.Evidence {
	toSome, toEveryone := msg.NetworkInDropped, msg.NetworkInDroppedEveryone
	switch {
	case f.outcome == wire.Accepted:
		toSome, toEveryone = msg.NetworkInAccepted, msg.NetworkInAccepted
	case f.outgoing && f.whole:
		toSome, toEveryone = withoutPorts(msg.NetworkOutWhole), withoutPorts(msg.NetworkOutWholeEveryone)
	case f.outgoing:
		toSome, toEveryone = msg.NetworkOut, msg.NetworkOutEveryone
	case f.oneWay:
		toSome, toEveryone = withoutPorts(msg.NetworkInOneWay), withoutPorts(msg.NetworkInOneWayEveryone)
	case f.whole:
		toSome, toEveryone = withoutPorts(msg.NetworkInWhole), withoutPorts(msg.NetworkInWholeEveryone)
	case f.outcome == wire.Refused:
		toSome, toEveryone = msg.NetworkInRefused, msg.NetworkInRefusedEveryone
	case f.outcome == wire.NoRoute:
		toSome, toEveryone = msg.NetworkInNoRoute, msg.NetworkInNoRouteEveryone
	}
	message := toSome
	if f.everyone {
		message = toEveryone
	}
	return probes.Evidence{Subject: f.node().label, Note: message(labels(f.peers()), portList(f.rules))}
}

func withoutPorts(message func(peers string) content.Message) func(peers, ports string) content.Message {
	return func(peers, _ string) content.Message { return message(peers) }
}
