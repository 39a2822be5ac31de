package host

import (
	"encoding/hex"
	"math/bits"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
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
	// onLink: the network is attached, not behind a gateway.
	onLink bool
}

func (r route) isDefault() bool { return r.to.Bits() == 0 }

func (r route) within(network netip.Prefix) bool {
	return r.to.Overlaps(network) && r.to.Bits() >= network.Bits()
}

// routes leaves out the cluster's own.
func (e *exam) routes() (routes []route, ok bool) {
	table, ok := e.require(routeTable)
	for row := range rows(table, 8) {
		mask, _ := strconv.ParseUint(row[7], 16, 32)
		to := hexAddress(row[1])
		slices.Reverse(to) // The kernel prints IPv4 in the CPU's byte order.
		routes = append(routes, newRoute(to, bits.OnesCount64(mask), row[0], row[2]))
	}
	for row := range rows(e.read("/proc/net/ipv6_route"), 10) {
		length, _ := strconv.ParseUint(row[1], 16, 8)
		routes = append(routes, newRoute(hexAddress(row[0]), int(length), row[9], row[4]))
	}
	return slices.DeleteFunc(routes, func(r route) bool {
		// A VPN's tun0 has the same name as OpenShift SDN's, and may carry the default route.
		return !r.to.IsValid() || clusterDevice.MatchString(r.device) && (r.device != "tun0" || e.distribution == openShift)
	}), ok
}

func hexAddress(text string) []byte {
	address, _ := hex.DecodeString(text) // The heading's words give no valid address.
	return address
}

func newRoute(to []byte, length int, device, gateway string) route {
	address, _ := netip.AddrFromSlice(to)
	return route{netip.PrefixFrom(address, length), device, strings.Trim(gateway, "0") == ""}
}

// mainAddress is the IPv4 address on the default route's interface, or else on any, with its network.
func (e *exam) mainAddress() (address netip.Addr, network netip.Prefix) {
	routes, _ := e.routes()
	main := slices.IndexFunc(routes, route.isDefault)
	for _, match := range localAddress.FindAllStringSubmatch(e.read("/proc/net/fib_trie"), -1) {
		local, _ := netip.ParseAddr(match[1])
		for _, r := range routes {
			if !r.onLink || r.isDefault() || !r.to.Contains(local) {
				continue
			}
			if main >= 0 && r.device == routes[main].device {
				return local, r.to
			}
			if !address.IsValid() {
				address, network = local, r.to
			}
		}
	}
	return address, network
}

// nodeLink is the IPv4 address at which other nodes reach this one, with the route of its network.
func (e *exam) nodeLink() (netip.Addr, route) {
	address, _ := e.mainAddress()
	for _, text := range slices.Backward(append(e.env.Names(key.NodeIP), e.config.Values("node-ip")...)) {
		if given, _ := netip.ParseAddr(text); given.Is4() {
			address = given
		}
	}
	routes, _ := e.routes()
	if i := slices.IndexFunc(routes, func(r route) bool { return r.onLink && !r.isDefault() && r.to.Contains(address) }); i >= 0 {
		return address, routes[i]
	}
	if i := slices.IndexFunc(routes, route.isDefault); i >= 0 {
		return address, route{device: routes[i].device}
	}
	return address, route{}
}

func checkRoutes(e *exam) {
	routes, ok := e.routes()
	if !ok {
		return
	}
	if !slices.ContainsFunc(routes, route.isDefault) {
		e.find(probes.Finding{Cause: cause.NetNoDefaultRoute})
	}
	e.checkOverlap(slices.DeleteFunc(routes, route.isDefault))
}

func (e *exam) checkOverlap(routes []route) {
	var clashes []probes.Evidence
	certain := false
	clash := func(subject string, with netip.Prefix, sure bool) {
		clashes = append(clashes, probes.Evidence{Subject: subject, Note: msg.HostOverlaps(with.String())})
		certain = certain || sure
	}
	address, _ := e.mainAddress()
	for _, ours := range e.clusterRanges() {
		for _, r := range routes {
			if e.competes(r, ours) {
				clash(r.to.String()+" dev "+r.device, ours, r.onLink && r.within(ours) || ours.Contains(address))
			}
		}
		for _, server := range e.upstreamResolvers() {
			// A node may use the cluster's own DNS service on purpose.
			if ours.Contains(server) && !e.wasNode() {
				clash("nameserver "+server.String(), ours, true)
			}
		}
	}
	for _, pods := range e.pods {
		if i := slices.IndexFunc(e.services, pods.Overlaps); i >= 0 {
			clash("cluster-cidr "+pods.String(), e.services[i], true)
		}
	}
	if clashes == nil {
		return
	}
	finding := probes.Finding{Cause: cause.NetCIDROverlap, Severity: failIf(certain), Evidence: clashes}
	if e.rangesGuessed() {
		finding.Severity, finding.Detail = content.Warn, detail(msg.HostRangesGuessed)
	}
	e.find(finding)
}

// competes lets two routes through a gateway pass: a wide one, which is a kind
// of default, and on a node a narrow one, which leads to another node's pods.
func (n *node) competes(r route, ours netip.Prefix) bool {
	return r.to.Overlaps(ours) && (r.onLink || r.within(ours) && !n.wasNode())
}

// rangesGuessed: the ranges are settled somewhere that this machine cannot see.
func (n *node) rangesGuessed() bool {
	told := n.answer(key.ClusterCIDR)+n.answer(key.ServiceCIDR) != "" || n.config.Value("cluster-cidr")+n.config.Value("service-cidr") != ""
	return !told && (n.configHidden || !n.isServer() || !n.isEngine() || n.answer(key.Server) != "")
}
