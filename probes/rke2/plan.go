package rke2

import (
	"cmp"
	"context"
	"fmt"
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
	"heeler/probes/host"
	"heeler/probes/internal/chart"
)

var numbered = regexp.MustCompile(`^([^.]*?)(\d{1,6})?(\..*)?$`)

// suggestServers counts on from this node's name, so that node-01 gives node-02 and node-03.
func (n *node) suggestServers(report *probes.Report) {
	parts := numbered.FindStringSubmatch(n.values[key.NodeName])
	stem, digits := parts[1], parts[2]
	if digits == "" {
		stem, digits = stem+"-", "1"
	}
	number, _ := strconv.Atoi(digits)
	after := func(steps int) string { return fmt.Sprintf("%s%0*d%s", stem, len(digits), number+steps, parts[3]) }
	report.Fact(key.SuggestedServers, after(1)+","+after(2))
	if n.values[key.ServerNames] == "" {
		report.Fact(key.SuggestedCount, "1")
	} else {
		report.Fact(key.SuggestedCount, "3")
	}
}

// Plan checks the plan of a new cluster, and draws it.
var Plan = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	usable := map[string]string{}
	for _, name := range union([]string{n.values[key.NodeName]}, n.names(key.ServerNames), n.names(key.AgentNames)) {
		usable[name] = host.UsableName(ctx, env, name)
	}
	n.judgePlan(usable, report)
})

// judgePlan takes, for each planned name, the nearest that a node may have.
func (n *node) judgePlan(usable map[string]string, report *probes.Report) {
	report.About("plan")
	servers, agents := []string{n.values[key.NodeName]}, n.names(key.AgentNames)
	if n.values[key.Servers] != key.ServersIs1 {
		servers = union(servers, n.names(key.ServerNames))
		if len(servers)%2 == 0 || len(servers) == 1 {
			report.Find(unusable("server-names", strings.Join(servers, ", "), msg.RKE2ServersEven))
		}
		if n.values[key.FixedAddress] == "" {
			report.Check(probes.Warn, msg.RKE2NoFixedAddress)
		}
	}
	grid, all := probes.Grid{Title: msg.RKE2PlanTitle, Columns: []content.Message{msg.RKE2ColumnRole}}, slices.Concat(servers, agents)
	for i, name := range all {
		if usable[name] != name {
			report.Find(unusable("server-names, agent-names", name, msg.RKE2NameUnusable(usable[name])))
		} else if slices.Index(all, name) < i {
			report.Find(unusable("agent-names", name, msg.RKE2NameTwice))
		}
		role := msg.RKE2RoleAgent
		if i == 0 {
			role = msg.RKE2RoleFirst
		} else if i < len(servers) {
			role = msg.RKE2RoleServer
		}
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(name), Cells: []probes.Cell{{Text: role}}})
	}
	report.Draw(grid)
	n.reportNames(report)
	report.Fact(key.PlannedServers, strings.Join(servers, ","))
	if address := n.nextJoinAddress(); address != "" {
		report.Fact(key.NextJoinAddress, address)
		report.Check(probes.Pass, msg.RKE2PlanJoin(address, n.values[key.CNI], n.JoinPort))
	}
	if limit, known := n.rancherLimit(report); known && limit.Newest() != "" {
		report.Check(probes.Pass, msg.RKE2RancherAllows(limit.Newest(), n.values[key.RancherVersion]))
	}
}

// rancherLimit is false if no Rancher is planned, or one that the table lacks.
func (n *node) rancherLimit(report *probes.Report) (chart.Limit, bool) {
	rancher := n.values[key.RancherVersion]
	limit, err := chart.Kubernetes(n.catalogue, rancher)
	if rancher != "" && err != nil {
		report.Check(probes.CouldNotCheck, msg.RKE2RancherUnknown(rancher))
	}
	return limit, err == nil
}

// nextJoinAddress is where the next node should join.
func (n *node) nextJoinAddress() string {
	return cmp.Or(slices.Concat([]string{n.values[key.JoinAddress]}, n.names(key.FixedAddress),
		[]string{n.values[key.NodeIP]}, n.config.Values("node-ip"), []string{n.mainAddress()})...)
}

// mainAddress is the one that the node takes unless told otherwise, or "".
func (n *node) mainAddress() string {
	if len(n.addresses) > 0 {
		return n.addresses[0].String()
	}
	return ""
}

// Host is the host flow's check, for the release, name and network that were planned.
func Host(ctx context.Context, env probes.Env, report *probes.Report) {
	env.Values = withValues(env.Values, content.Values{key.Server: "", key.Version: env.Values[key.KnownRelease]})
	var examined probes.Report
	host.Examine(ctx, env, &examined)
	judgeHost(examined.Result(), env.Values[key.NodeIP], host.Addresses(ctx, env), report)
}

func judgeHost(result probes.Result, nodeIP string, addresses []netip.Addr, report *probes.Report) {
	report.About(result.Subject)
	report.Adopt(probes.Result{Checks: result.Checks})
	for _, finding := range result.Findings {
		switch {
		case result.Blocked:
			report.Block(finding)
		case finding.Cause != cause.RKE2ConfigSyntax: // The step after this one fixes it.
			report.Find(finding)
		}
	}
	if ip, err := netip.ParseAddr(nodeIP); nodeIP != "" && (err != nil || ip.Is4() && !slices.Contains(addresses, ip)) {
		report.Find(unusable("node-ip", nodeIP, msg.RKE2AddressForeign(fmt.Sprint(addresses))))
	}
}
