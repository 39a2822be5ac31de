package network

import (
	"context"
	"crypto/rand"
	"net"
	"net/netip"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/network/internal/wire"
)

// Reach tests the ports of a machine on which Listen runs.
func Reach(ctx context.Context, env probes.Env, report *probes.Report) {
	ports, trouble := parsePorts(env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	between, err := ends(ctx, env.Values[key.Peer])
	if err != nil {
		report.Block(*unusable("peer", err.Error()))
		return
	}
	report.About(between.to.label)
	f := &fleet{env: env, report: report}
	table, _ := env.Catalogue.Requirements() // Without it, every port counts as a plain one.
	for _, port := range ports {
		f.addRule(recognised(table, port))
	}
	for _, r := range f.rules {
		f.paths = append(f.paths, &path{pair: between, rule: r, state: wire.Listening, trial: wire.Trial{To: netip.AddrPortFrom(between.to.address, uint16(r.Number)),
			UDP: r.UDP, Token: byHandToken, Nonce: word(r) + "@" + rand.Text(), Measure: r.UDP && !slices.ContainsFunc(f.paths, func(p *path) bool { return p.rule.UDP })}})
	}
	for i, result := range wire.Try(ctx, env.Machine, distinct(f.paths, func(p *path) wire.Trial { return p.trial })) {
		// The listener names ports that a running program holds too.
		if f.paths[i].Result = result; result.Outcome == wire.Accepted {
			f.paths[i].trial.Token = ""
		}
	}
	answered := where(f.paths, func(p *path) bool { return p.Outcome == wire.Arrived })
	if len(answered) > 0 {
		last := answered[0].trial
		last.Nonce, last.Measure = farewell+between.from.label+"@"+count(f.rules), false
		wire.Try(ctx, env.Machine, []wire.Trial{last})
	} else {
		// With nobody listening, a refusal or an unanswered datagram says nothing about the network.
		f.paths = where(f.paths, func(p *path) bool { return !p.rule.UDP && p.Outcome != wire.Refused })
		if !slices.ContainsFunc(f.paths, (*path).failed) {
			report.Block(probes.Finding{Cause: cause.NetworkNoTest})
			return
		}
		report.Check(probes.CouldNotCheck, msg.NetworkNoListener)
	}
	between.from.wall = firewall.Read(ctx, env.Machine, "")
	f.reportByHand()
	f.reportMTU()
}

// recognised gives a port the meaning that some distribution has for it.
func recognised(table content.Requirements, port content.Port) *rule {
	same := func(other content.Port) bool { return other.Number == port.Number && other.UDP == port.UDP }
	for _, name := range sortedKeys(table.Distributions) {
		needs := table.Distributions[name]
		if known := where(slices.Concat(needs.Ports, needs.Ranges), same); len(known) > 0 && !known[0].Local {
			return &rule{Port: known[0]}
		}
		for _, plugin := range needs.CNIs {
			if port.UDP && slices.ContainsFunc(plugin.Ports, same) {
				return &rule{Port: port, tunnel: true}
			}
		}
	}
	return &rule{Port: port}
}

// ends finds the peer's address, and the one by which this machine would reach it. It sends nothing to the peer.
func ends(ctx context.Context, name string) (pair, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "udp", net.JoinHostPort(strings.Trim(name, "[]"), "9"))
	if err != nil {
		return pair{}, err
	}
	defer func() { _ = socket.Close() }()
	own, peer := socket.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap(), socket.RemoteAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
	return pair{&node{label: own.String(), address: own}, &node{label: peer.String(), address: peer, wall: firewall.Wall{Elsewhere: true}}}, nil
}
