package host

import (
	"cmp"
	"encoding/hex"
	"math/bits"
	"net/netip"
	"regexp"
	"slices"
	"strconv"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

const routeTable = "/proc/net/route"

var (
	// clusterDevice matches the interfaces that network plugins make. "*" is a blackhole route's.
	clusterDevice = regexp.MustCompile(`^(\*|lo|cni0|tun0|br-int)$|^(flannel|cali|tunl|vxlan|cilium|lxc|kube-|nodelocaldns|wireguard\.cali|wg-v6|ovn-|weave|veth)`)
	localAddress  = regexp.MustCompile(`\|-- (\S+)\s+/32 host LOCAL`)
)

type route struct {
	to     netip.Prefix
	device string
	// gateway is unspecified if the network is attached.
	gateway netip.Addr
}

func (r route) onLink() bool { return r.gateway.IsUnspecified() }

func (r route) isDefault() bool { return r.to.Bits() == 0 }

func (r route) within(network netip.Prefix) bool {
	return r.to.Overlaps(network) && r.to.Bits() >= network.Bits()
}

// link is an IPv4 address of this machine, with the route of its network.
type link struct {
	address netip.Addr
	route
}

// network leaves out the cluster's own routes.
type network struct {
	read   bool
	routes []route
	links  []link
}

func (in *inspector) network() (n network) {
	var table string
	table, n.read = in.require(routeTable)
	for row := range rows(table, 8) {
		mask, _ := strconv.ParseUint(row[7], 16, 32)
		n.routes = append(n.routes, route{netip.PrefixFrom(hexAddress(row[1]), bits.OnesCount64(mask)), row[0], hexAddress(row[2])})
	}
	for row := range rows(in.read("/proc/net/ipv6_route"), 10) {
		length, _ := strconv.ParseUint(row[1], 16, 8)
		n.routes = append(n.routes, route{netip.PrefixFrom(hexAddress(row[0]), int(length)), row[9], hexAddress(row[4])})
	}
	n.routes = slices.DeleteFunc(n.routes, func(r route) bool {
		// A VPN's tun0 has the same name as OpenShift SDN's, and may carry the default route.
		return !r.to.IsValid() || clusterDevice.MatchString(r.device) && (r.device != "tun0" || in.distribution == openShift)
	})
	for _, match := range localAddress.FindAllStringSubmatch(in.read("/proc/net/fib_trie"), -1) {
		local, _ := netip.ParseAddr(match[1])
		for _, r := range n.routes {
			if r.attaches(local) {
				n.links = append(n.links, link{local, r})
			}
		}
	}
	return n
}

func (r route) attaches(address netip.Addr) bool {
	return r.onLink() && !r.isDefault() && r.to.Contains(address)
}

func hexAddress(text string) netip.Addr {
	raw, _ := hex.DecodeString(text) // The heading's words give no valid address.
	if len(raw) == 4 {
		slices.Reverse(raw) // The kernel prints IPv4 in the CPU's byte order.
	}
	address, _ := netip.AddrFromSlice(raw)
	return address
}

// first gives the zero value if no item is wanted.
func first[T any](items []T, wanted func(T) bool) (none T) {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return items[i]
	}
	return none
}

// mainLink is the one on the default route's interface, or else any.
func (n network) mainLink() link {
	device := first(n.routes, route.isDefault).device
	return cmp.Or(first(n.links, func(l link) bool { return l.device == device }), cmp.Or(n.links...))
}

// linkOf is where other nodes reach this one.
func (n network) linkOf(nodeIPs []string) link {
	address := n.mainLink().address
	for _, text := range slices.Backward(nodeIPs) {
		if given, _ := netip.ParseAddr(text); given.Is4() {
			address = given
		}
	}
	return link{address, cmp.Or(first(n.routes, func(r route) bool { return r.attaches(address) }), route{device: first(n.routes, route.isDefault).device})}
}

func (a *analysis) checkRoutes(n network, nameservers []netip.Addr) {
	if !n.read {
		return
	}
	if !slices.ContainsFunc(n.routes, route.isDefault) {
		a.find(probes.Finding{Cause: cause.NetNoDefaultRoute})
	}
	var clashes []probes.Evidence
	certain := false
	clash := func(subject string, with netip.Prefix, sure bool) {
		clashes = append(clashes, probes.Evidence{Subject: subject, Note: msg.HostOverlaps(with.String())})
		certain = certain || sure
	}
	for _, ours := range a.clusterRanges() {
		for _, r := range n.routes {
			if !r.isDefault() && a.competes(r, ours) {
				clash(r.to.String()+" dev "+r.device, ours, r.onLink() && r.within(ours) || ours.Contains(n.mainLink().address))
			}
		}
		for _, server := range nameservers {
			// A node may use the cluster's own DNS service on purpose.
			if ours.Contains(server) && !a.wasNode() {
				clash("nameserver "+server.String(), ours, true)
			}
		}
	}
	for _, pods := range a.pods {
		if i := slices.IndexFunc(a.services, pods.Overlaps); i >= 0 {
			clash("cluster-cidr "+pods.String(), a.services[i], true)
		}
	}
	if clashes == nil {
		return
	}
	finding := probes.Finding{Cause: cause.NetCIDROverlap, Severity: failIf(certain), Evidence: clashes}
	// The ranges may be settled somewhere that this machine cannot see.
	if !a.rangesGiven && (a.configHidden || !a.isServer() || !a.isEngine() || a.server != "") {
		finding.Severity, finding.Detail = content.Warn, detail(msg.HostRangesGuessed)
	}
	a.find(finding)
}

// competes lets two routes through a gateway pass: a wide one, which is a kind
// of default, and on a node a narrow one, which leads to another node's pods.
func (n *node) competes(r route, ours netip.Prefix) bool {
	return r.to.Overlaps(ours) && (r.onLink() || r.within(ours) && !n.wasNode())
}
