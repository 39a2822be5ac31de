package endpoint

import (
	"errors"
	"net/netip"
	"syscall"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

func (w *walk) judgeTCP() verdict {
	if w.proxy != nil {
		if !w.tunnelOpened() {
			return verdict{}
		}
		return checked(probes.Pass, msg.EndpointTunnelOpen(w.server.String()))
	}
	var open []netip.Addr
	refused, unreachable := w.fault(cause.NetRefused), w.fault(cause.NetUnreachable)
	for _, v := range w.visits {
		subject := hostPort{v.address.String(), w.server.port}.String()
		switch {
		case v.ping.stage >= connected:
			open = append(open, v.address)
		case errors.Is(v.ping.err, syscall.ECONNREFUSED):
			refused.Evidence = append(refused.Evidence, errorEvidence(subject, v.ping.err))
		default:
			unreachable.Evidence = append(unreachable.Evidence, errorEvidence(subject, v.ping.err))
		}
	}
	var result verdict
	if open != nil {
		result = checked(probes.Pass, msg.EndpointPortOpen(listed(open), w.server.port))
	}
	for _, found := range []fault{refused, unreachable} {
		switch {
		case found.Evidence == nil:
		case open == nil:
			result = result.and(found.fails())
		default:
			// A client that cannot connect goes on to the next address.
			result = result.and(found.because(msg.EndpointOtherAddressWorks).warns())
		}
	}
	return result
}
