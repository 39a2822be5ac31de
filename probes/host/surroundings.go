package host

import (
	"context"
	"net/netip"
	"slices"

	"heeler/probes"
)

// Surroundings is the IPv4 network that this machine is on. What could not be found out is zero.
type Surroundings struct {
	Address, Gateway netip.Addr
	Network          netip.Prefix
	Resolvers        []netip.Addr
	// Domain is the first that the resolver searches.
	Domain string
}

// Surround looks for the defaults of a cluster that is to stand beside this machine.
func Surround(ctx context.Context, env probes.Env) Surroundings {
	e := &exam{ctx: ctx, node: &node{env: env}}
	s := Surroundings{Resolvers: e.upstreamResolvers()}
	s.Address, s.Network = e.mainAddress()
	for row := range rows(e.read(routeTable), 8) {
		via := hexAddress(row[2])
		slices.Reverse(via)
		if gateway, _ := netip.AddrFromSlice(via); row[7] == "00000000" && s.Network.Contains(gateway) && !s.Gateway.IsValid() {
			s.Gateway = gateway
		}
	}
	for row := range rows(e.read("/etc/resolv.conf"), 2) {
		if row[0] == "search" || row[0] == "domain" {
			s.Domain = row[1]
		}
	}
	return s
}
