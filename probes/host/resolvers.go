package host

import (
	"cmp"
	"net/netip"
	"slices"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

func (e *exam) resolversIn(file string) []netip.Addr {
	var servers []netip.Addr
	for row := range rows(e.read(file), 2) {
		if server, err := netip.ParseAddr(row[1]); row[0] == "nameserver" && err == nil {
			servers = append(servers, server)
		}
	}
	return servers
}

// resolverFiles are those that pods may be given, in the order tried.
func (n *node) resolverFiles() []string {
	if chosen := cmp.Or(n.config.kubeletArg("resolv-conf"), n.config.Value("resolv-conf")); chosen != "" {
		return []string{chosen}
	}
	return []string{"/etc/resolv.conf", "/run/systemd/resolve/resolv.conf"}
}

// upstreamResolvers are the servers that a pod could reach.
func (e *exam) upstreamResolvers() []netip.Addr {
	for _, file := range e.resolverFiles() {
		if servers := slices.DeleteFunc(e.resolversIn(file), netip.Addr.IsLoopback); len(servers) > 0 {
			return servers
		}
	}
	return nil
}

func checkResolvers(e *exam) {
	if len(e.upstreamResolvers()) > 0 {
		return
	}
	file := e.resolverFiles()[0]
	switch loopback := e.resolversIn(file); {
	case slices.Contains(e.unread, file):
	case len(loopback) > 0:
		// RKE2 and K3s start all the same, with a public server in its place.
		finding := probes.Finding{Cause: cause.DNSLoopbackResolver, Severity: failIf(e.distribution == rke1),
			Evidence: cite(file, "nameserver "+joined(loopback, ", "))}
		if e.isEngine() {
			finding.Detail = detail(msg.HostPublicFallback)
		}
		e.find(finding)
	case e.distribution == openShift:
		e.find(probes.Finding{Cause: cause.OCPNodeNoNameserver, Evidence: cite(file, "")})
	default:
		e.find(probes.Finding{Cause: cause.DNSNoResolver, Evidence: cite(file, "")})
	}
}
