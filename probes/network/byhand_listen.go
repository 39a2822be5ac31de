package network

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/network/internal/wire"
	"heeler/probes/poll"
)

// Without SSH the two ends share no secret, and only the test traffic itself can tell the listener anything.
// So a nonce starts with its port, and a last one ends the test: over@ADDRESS@NUMBER-OF-PORTS.
const (
	byHandToken = "by-hand"
	farewell    = "over@"
)

// Listen holds this machine's ports open until Reach has tested them from another, or the wait is over.
func Listen(ctx context.Context, env probes.Env, report *probes.Report) {
	wait, err := time.ParseDuration(env.Values[key.ListenFor])
	if err != nil {
		report.Block(*unusable("listen-for", env.Values[key.ListenFor]))
		return
	}
	here := &node{info: host.Describe(ctx, env, "")}
	here.setRole(cmp.Or(here.info.Role, "server"))
	here.address = cmp.Or(here.info.NodeIP, here.info.MainAddress)
	f := &fleet{env: env, report: report, distribution: cmp.Or(here.info.Distribution, "rke2")}
	if trouble := f.chooseRules(here.info.CNI); trouble != nil {
		report.Block(*trouble)
		return
	}
	report.Check(probes.Skipped, msg.NetworkListenTarget(f.cni, f.needs.Name, here.role))
	rules := where(f.rules, func(r *rule) bool { return r.ServedBy(here.duties) && r.UsedBy(host.Duties(env.Values[key.PeerRole])) })
	listener, opened := wire.Listen(env.Machine, netip.Addr{}, byHandToken, distinct(rules, (*rule).wire))
	defer listener.Close()
	listening, announced := f.announce(here, rules, opened)

	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	peer, tried := awaitFarewell(ctx, listener)
	if !peer.IsValid() {
		report.Check(probes.CouldNotCheck, msg.NetworkNoTestCame)
		report.Block(probes.Finding{Cause: cause.NetworkNoTest})
		return
	}
	heard := sortedKeys(listener.Heard())
	listener.Close()
	here.label, here.wall = here.address.String(), firewall.Read(context.WithoutCancel(ctx), env.Machine, here.info.Firewall)
	there := &node{label: peer.String(), address: peer}
	for _, r := range listening {
		p := &path{pair: pair{there, here}, rule: r, Result: wire.Result{Outcome: wire.Dropped}}
		if slices.ContainsFunc(heard, func(nonce string) bool { return strings.HasPrefix(nonce, word(r)+"@") }) {
			p.Outcome = wire.Arrived
		} else if tried < announced {
			p.Outcome, p.state = wire.Untried, wire.Listening
		}
		f.paths = append(f.paths, p)
	}
	f.reportByHand()
}

// word is a port as Reach takes it.
func word(r *rule) string {
	return strconv.Itoa(r.Number) + strings.TrimSuffix("/"+r.Protocol(), "/tcp")
}

// announce gives the command for the other machine, and returns the ports whose tests the listener will see.
func (f *fleet) announce(here *node, rules []*rule, opened []wire.Opened) (listening []*rule, announced int) {
	var testable []*rule
	for i, r := range rules {
		switch state := opened[i].State; {
		case state == wire.Listening && (!r.Ingress || !here.info.Started):
			listening, testable = append(listening, r), append(testable, r)
		case !r.UDP && (state == wire.Held || state == wire.Listening):
			testable = append(testable, r)
		default:
			f.report.Check(probes.CouldNotCheck, whyUnknown[state](here.info.Name, r.String()))
		}
	}
	address := "ADDRESS"
	if here.address.IsValid() {
		address = here.address.String()
	}
	f.report.Fact(key.NodeNames, here.info.Name)
	f.report.Check(probes.Pass, msg.NetworkListening)
	f.report.HandOver("heeler reach " + address + " " + strings.Join(distinct(testable, word), " "))
	return listening, len(testable)
}

func awaitFarewell(ctx context.Context, listener *wire.Listener) (peer netip.Addr, ports int) {
	// Once cancelled, there is no peer.
	_ = poll.Until(ctx, poll.Forever, poll.Every(100*time.Millisecond), func() bool {
		for nonce := range listener.Heard() {
			address, number, _ := strings.Cut(strings.TrimPrefix(nonce, farewell), "@")
			if sender, err := netip.ParseAddr(address); err == nil {
				peer = sender
				ports, _ = strconv.Atoi(number) // Without it, no port is blamed.
				return true
			}
		}
		return false
	})
	return peer, ports
}

// reportByHand accounts for the one direction that was tested.
func (f *fleet) reportByHand() {
	if open := where(f.paths, func(p *path) bool { return p.status() == probes.Pass }); len(open) > 0 {
		f.report.Check(probes.Pass, msg.NetworkOpenOneWay(open[0].from.label, portList(distinct(open, (*path).port)), open[0].to.label))
	}
	f.reportUnknown()
	f.reportFaults(f.faults())
}
