package endpoint

import (
	"net/netip"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

func (w *walk) judgeDNS() verdict {
	name, hosts, dns := w.firstHop().host, w.lookup.hosts, w.lookup.dns()
	unresolved := w.fault(cause.DNSUnresolved, w.lookupEvidence()...).with(key.Host, name)
	switch {
	case w.proxy != nil && (w.proxy.url == nil || w.lookup.fixed != nil):
		return checked(probes.Skipped, msg.EndpointDNSByProxy(w.server.host))
	case w.lookup.fixed != nil:
		return checked(probes.Skipped, msg.EndpointDNSNotNeeded(name))
	case w.lookup.err != nil:
		return unreadable(w.lookup.err)
	case hosts == nil && dns == nil && w.proxy != nil:
		return unresolved.because(msg.EndpointProxyUnresolved(name)).fails()
	case hosts == nil && dns == nil:
		return unresolved.because(msg.EndpointUnresolved(name)).fails()
	case dns == nil:
		return unresolved.because(msg.EndpointHostsOnly(name)).warns()
	case hosts != nil && !slices.ContainsFunc(hosts, func(address netip.Addr) bool { return slices.Contains(dns, address) }):
		return w.fault(cause.DNSHostsDisagree, w.lookupEvidence()...).with(key.Host, name).warns()
	}
	return checked(probes.Pass, msg.EndpointResolved(listed(w.lookup.addresses()), name))
}

func (w *walk) lookupEvidence() []probes.Evidence {
	var evidence []probes.Evidence
	if w.lookup.hosts != nil {
		evidence = append(evidence, probes.Evidence{Subject: hostsFile, Text: listed(w.lookup.hosts)})
	}
	for _, answer := range w.lookup.answers {
		subject := "DNS " + strings.TrimSuffix(answer.server, ":53")
		switch {
		case answer.err != nil:
			evidence = append(evidence, errorEvidence(subject, answer.err))
		case answer.addresses == nil:
			evidence = append(evidence, probes.Evidence{Subject: subject, Note: msg.EndpointNoSuchName})
		default:
			evidence = append(evidence, probes.Evidence{Subject: subject, Text: listed(answer.addresses)})
		}
	}
	switch {
	case w.lookup.answers != nil:
		return evidence
	case w.nameserver.host != "":
		return append(evidence, probes.Evidence{Subject: w.nameserver.host, Note: msg.EndpointNameserverUnresolved})
	}
	return append(evidence, probes.Evidence{Subject: "/etc/resolv.conf", Note: msg.EndpointNoNameserver})
}

func listed(addresses []netip.Addr) string {
	var texts []string
	for _, address := range addresses {
		texts = append(texts, address.String())
	}
	return strings.Join(texts, ", ")
}
