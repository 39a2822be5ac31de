package network

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/wire"
)

const (
	defaultPeers = 32
	// mostServers is more than a cluster has. Nodes whose roles were not given all count as servers.
	mostServers = 9
	mostPorts   = 64
)

// rule is a port that must be open between some nodes.
type rule struct {
	content.Port
	tunnel bool
	// spare is any free UDP port. It need not be open, and serves to measure the MTU where the tunnel's cannot.
	spare bool
}

func (r *rule) wire() wire.Port { return wire.Port{Number: r.Number, UDP: r.UDP, Tunnel: r.tunnel} }

// chooseRules takes the plugin from the answers, else the one given, else the distribution's own.
func (f *fleet) chooseRules(configured string) *probes.Finding {
	table, err := f.env.Catalogue.Requirements()
	if f.needs = table.Distributions[f.distribution]; err != nil || f.needs.Name == "" {
		return unusable("distribution", f.distribution)
	}
	f.cni = cmp.Or(f.env.Values[key.CNI], configured, f.needs.DefaultCNI)
	plugin, known := f.needs.CNIs[f.cni]
	if !known {
		f.report.Check(probes.CouldNotCheck, msg.NetworkPluginUnknown(f.cni, f.needs.Name))
	}
	extra, trouble := parsePorts(f.env)
	for _, port := range plugin.Ports {
		f.addRule(&rule{Port: port, tunnel: port.UDP})
	}
	for _, port := range slices.Concat(f.needs.Ports, f.needs.Ranges, extra) {
		f.addRule(&rule{Port: port})
	}
	return trouble
}

func (f *fleet) addRule(added *rule) {
	if !added.Local && !slices.ContainsFunc(f.rules, func(r *rule) bool { return r.Number == added.Number && r.UDP == added.UDP }) {
		f.rules = append(f.rules, added)
	}
}

func unusable(key, value string) *probes.Finding {
	return &probes.Finding{Cause: cause.NetworkAnswerInvalid, Evidence: []probes.Evidence{{Subject: key, Text: content.Excerpt(value, 80, "…")}}}
}

// parsePorts reads the answer "ports", such as 179,51820/udp.
func parsePorts(env probes.Env) (ports []content.Port, trouble *probes.Finding) {
	for _, text := range env.Names(key.Ports) {
		digits, protocol, _ := strings.Cut(text, "/")
		number, err := strconv.ParseUint(digits, 10, 16)
		if err != nil || number == 0 || len(ports) == mostPorts {
			return nil, unusable("ports", text)
		}
		ports = append(ports, content.Port{Number: int(number), UDP: protocol == "udp"})
	}
	return ports, nil
}

func (f *fleet) peers() int {
	if peers, err := strconv.Atoi(f.env.Values[key.Peers]); err == nil && peers > 0 {
		return peers
	}
	return defaultPeers
}

// plan lists the paths to test. Each node tests the servers, and so many peers spread evenly
// round the list. Thus each is also tested by as many, and the work grows in step with the nodes.
func plan(nodes []*node, rules []*rule, peers int) []*path {
	servers := where(nodes, (*node).isServer)
	servers = servers[:min(len(servers), mostServers)]
	others := len(nodes) - 1
	peers = min(peers, others)
	var paths []*path
	for i, from := range nodes {
		var targets []*node
		for k := range peers {
			targets = append(targets, nodes[(i+1+k*others/peers)%len(nodes)])
		}
		for _, to := range distinct(append(targets, servers...), func(n *node) *node { return n }) {
			for _, r := range rules {
				if to != from && r.UsedBy(from.duties) && r.ServedBy(to.duties) && (!r.BeforeJoining || !from.info.Started) {
					paths = append(paths, &path{pair: pair{from, to}, rule: r})
				}
			}
		}
	}
	return paths
}

func portList(rules []*rule) string {
	return strings.Join(distinct(rules, func(r *rule) string { return r.String() }), " ")
}
