package host

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"

	"heeler/probes"
)

// Addresses are this machine's on its attached IPv4 networks. The first is the one that a node takes unless told otherwise.
func Addresses(ctx context.Context, env probes.Env) []netip.Addr {
	network := newInspector(ctx, env, &node{}).network()
	var addresses []netip.Addr
	if main := network.mainLink(); main.address.IsValid() {
		addresses = append(addresses, main.address)
	}
	for _, l := range network.links {
		if l.device != "docker0" && l.device != "virbr0" && !slices.Contains(addresses, l.address) {
			addresses = append(addresses, l.address)
		}
	}
	return addresses
}

// UsableName is name in lower case if a node may have it, and otherwise the nearest that it may.
func UsableName(ctx context.Context, env probes.Env, name string) string {
	if name = strings.ToLower(name); validName(name) && !localhostName.MatchString(name) {
		return name
	}
	return cmp.Or(correctedName(name), nameFromAddress(ctx, env))
}
