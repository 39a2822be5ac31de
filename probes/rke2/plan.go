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
	parts := numbered.FindStringSubmatch(n.answer(key.NodeName))
	stem, digits := parts[1], parts[2]
	if digits == "" {
		stem, digits = stem+"-", "1"
	}
	number, _ := strconv.Atoi(digits)
	after := func(steps int) string { return fmt.Sprintf("%s%0*d%s", stem, len(digits), number+steps, parts[3]) }
	report.Fact(key.SuggestedServers, after(1)+","+after(2))
	if n.answer(key.ServerNames) == "" {
		report.Fact(key.SuggestedCount, "1")
	} else {
		report.Fact(key.SuggestedCount, "3")
	}
}

// Plan checks the plan of a new cluster, and draws it.
func Plan(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About("plan")
	servers, agents := []string{n.answer(key.NodeName)}, env.Names(key.AgentNames)
	if n.answer(key.Servers) != "1" {
		servers = union(servers, env.Names(key.ServerNames))
		if len(servers)%2 == 0 || len(servers) == 1 {
			report.Find(unusable("server-names", strings.Join(servers, ", "), msg.RKE2ServersEven))
		}
		if n.answer(key.FixedAddress) == "" {
			report.Check(probes.Warn, msg.RKE2NoFixedAddress)
		}
	}
	grid, all := probes.Grid{Title: msg.RKE2PlanTitle, Columns: []content.Message{msg.RKE2ColumnRole}}, slices.Concat(servers, agents)
	for i, name := range all {
		if usable := host.UsableName(ctx, env, name); usable != name {
			report.Find(unusable("server-names, agent-names", name, msg.RKE2NameUnusable(usable)))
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
	if address := n.nextJoinAddress(ctx); address != "" {
		report.Fact(key.NextJoinAddress, address)
		report.Check(probes.Pass, msg.RKE2PlanJoin(address, n.answer(key.CNI), n.JoinPort))
	}
	if limit, known := n.rancherLimit(report); known && limit.Newest() != "" {
		report.Check(probes.Pass, msg.RKE2RancherAllows(limit.Newest(), n.answer(key.RancherVersion)))
	}
}

// rancherLimit is false if no Rancher is planned, or one that the table lacks.
func (n *node) rancherLimit(report *probes.Report) (chart.Limit, bool) {
	rancher := n.answer(key.RancherVersion)
	limit, err := chart.Kubernetes(n.env.Catalogue, rancher)
	if rancher != "" && err != nil {
		report.Check(probes.CouldNotCheck, msg.RKE2RancherUnknown(rancher))
	}
	return limit, err == nil
}

// nextJoinAddress is where the next node should join.
func (n *node) nextJoinAddress(ctx context.Context) string {
	return cmp.Or(slices.Concat([]string{n.answer(key.JoinAddress)}, n.env.Names(key.FixedAddress),
		[]string{n.answer(key.NodeIP)}, n.config.Values("node-ip"), []string{n.mainAddress(ctx)})...)
}

// mainAddress is the one that the node takes unless told otherwise, or "".
func (n *node) mainAddress(ctx context.Context) string {
	if addresses := host.Addresses(ctx, n.env); len(addresses) > 0 {
		return addresses[0].String()
	}
	return ""
}

// Host is the host flow's check, for the release, name and network that were planned.
func Host(ctx context.Context, env probes.Env, report *probes.Report) {
	env.Values = withValues(env.Values, content.Values{key.Server: "", key.Version: env.Values[key.KnownRelease]})
	var examined probes.Report
	host.Examine(ctx, env, &examined)
	result := examined.Result()
	report.About(result.Subject)
	for _, check := range result.Checks {
		report.Check(check.Status, check.Message)
	}
	for _, finding := range result.Findings {
		switch {
		case result.Blocked:
			report.Block(finding)
		case finding.Cause != cause.RKE2ConfigSyntax: // The step after this one mends it.
			report.Find(finding)
		}
	}
	addresses := host.Addresses(ctx, env)
	if ip, err := netip.ParseAddr(env.Values[key.NodeIP]); env.Values[key.NodeIP] != "" && (err != nil || ip.Is4() && !slices.Contains(addresses, ip)) {
		report.Find(unusable("node-ip", env.Values[key.NodeIP], msg.RKE2AddressForeign(fmt.Sprint(addresses))))
	}
}
