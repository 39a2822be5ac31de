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
	e := &exam{ctx: ctx, node: &node{env: env}}
	routes, _ := e.routes()
	var addresses []netip.Addr
	if main, _ := e.mainAddress(); main.IsValid() {
		addresses = append(addresses, main)
	}
	for _, match := range localAddress.FindAllStringSubmatch(e.read("/proc/net/fib_trie"), -1) {
		local, _ := netip.ParseAddr(match[1])
		attached := slices.ContainsFunc(routes, func(r route) bool {
			return r.onLink && !r.isDefault() && r.to.Contains(local) && r.device != "docker0" && r.device != "virbr0"
		})
		if attached && !slices.Contains(addresses, local) {
			addresses = append(addresses, local)
		}
	}
	return addresses
}

// UsableName is name in lower case if a node may have it, and otherwise the nearest that it may.
func UsableName(ctx context.Context, env probes.Env, name string) string {
	if name = strings.ToLower(name); validName(name) && !localhostName.MatchString(name) {
		return name
	}
	return cmp.Or(mendedName(name), (&exam{ctx: ctx, node: &node{env: env}}).nameFromAddress())
}
