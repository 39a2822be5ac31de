package host

import (
	"context"
	"net/netip"

	"heeler/probes"
)

// Subnet is the IPv4 network that this machine is on. What could not be found out is zero.
type Subnet struct {
	Address, Gateway netip.Addr
	Network          netip.Prefix
	Resolvers        []netip.Addr
	// Domain is the first that the resolver searches.
	Domain string
}

// ReadSubnet looks for the defaults of a cluster that is to stand beside this machine.
func ReadSubnet(ctx context.Context, env probes.Env) Subnet {
	in := newInspector(ctx, env, &node{})
	network := in.network()
	own := network.mainLink()
	s := Subnet{Address: own.address, Network: own.to, Resolvers: in.resolvers().upstream,
		Gateway: first(network.routes, func(r route) bool { return r.isDefault() && own.to.Contains(r.gateway) }).gateway}
	for row := range rows(in.read("/etc/resolv.conf"), 2) {
		if row[0] == "search" || row[0] == "domain" {
			s.Domain = row[1]
		}
	}
	return s
}
