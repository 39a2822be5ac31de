package host

import (
	"cmp"
	"net/netip"
	"slices"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

const resolvedUpstream = "/run/systemd/resolve/resolv.conf"

// resolvers are the DNS servers that a pod could reach, and the loopback ones of the first file that pods may be given.
type resolvers struct {
	file               string
	upstream, loopback []netip.Addr
}

func (in *inspector) resolvers() resolvers {
	files := []string{"/etc/resolv.conf", resolvedUpstream}
	if chosen := cmp.Or(in.config.kubeletArg("resolv-conf"), in.config.Value("resolv-conf")); chosen != "" {
		files = []string{chosen}
	}
	r := resolvers{file: files[0]}
	for _, file := range files {
		for row := range rows(in.read(file), 2) {
			switch server, err := netip.ParseAddr(row[1]); {
			case row[0] != "nameserver" || err != nil:
			case !server.IsLoopback():
				r.upstream = append(r.upstream, server)
			case file == r.file:
				r.loopback = append(r.loopback, server)
			}
		}
		if r.upstream != nil {
			break
		}
	}
	return r
}

func (a *analysis) checkResolvers(r resolvers) {
	switch {
	case r.upstream != nil || slices.Contains(a.unread, r.file) || slices.Contains(a.unread, resolvedUpstream):
	case r.loopback != nil:
		// RKE2 and K3s start all the same, with a public server in its place.
		finding := probes.Finding{Cause: cause.DNSLoopbackResolver, Severity: failIf(a.distribution == rke1),
			Evidence: cite(r.file, "nameserver "+joined(r.loopback, ", "))}
		if a.isEngine() {
			finding.Detail = detail(msg.HostPublicFallback)
		}
		a.find(finding)
	case a.distribution == openShift:
		a.find(probes.Finding{Cause: cause.OCPNodeNoNameserver, Evidence: cite(r.file, "")})
	default:
		a.find(probes.Finding{Cause: cause.DNSNoResolver, Evidence: cite(r.file, "")})
	}
}
