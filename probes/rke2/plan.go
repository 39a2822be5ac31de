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
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/internal/chart"
)

var numbered = regexp.MustCompile(`^([^.]*?)(\d{1,6})?(\..*)?$`)

// suggestServers counts on from this node's name, so that node-01 gives node-02 and node-03.
func (n *node) suggestServers(report *probes.Report) {
	parts := numbered.FindStringSubmatch(n.answer("node-name"))
	stem, digits := parts[1], parts[2]
	if digits == "" {
		stem, digits = stem+"-", "1"
	}
	number, _ := strconv.Atoi(digits)
	after := func(steps int) string { return fmt.Sprintf("%s%0*d%s", stem, len(digits), number+steps, parts[3]) }
	report.Fact("suggested-servers", after(1)+","+after(2))
	if n.answer("server-names") == "" {
		report.Fact("suggested-count", "1")
	} else {
		report.Fact("suggested-count", "3")
	}
}

// Plan checks the plan of a new cluster, and draws it.
func Plan(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About("plan")
	servers, agents := []string{n.answer("node-name")}, env.Names("agent-names")
	if n.answer("servers") != "1" {
		servers = union(servers, env.Names("server-names"))
		if len(servers)%2 == 0 || len(servers) == 1 {
			report.Find(unusable("server-names", strings.Join(servers, ", "), content.Msg("rke2.servers-even")))
		}
		if n.answer("fixed-address") == "" {
			report.Check(probes.Warn, content.Msg("rke2.no-fixed-address"))
		}
	}
	grid, all := probes.Grid{Title: content.Msg("rke2.plan-title"), Columns: []content.Message{content.Msg("rke2.column-role")}}, slices.Concat(servers, agents)
	for i, name := range all {
		if usable := host.UsableName(ctx, env, name); usable != name {
			report.Find(unusable("server-names, agent-names", name, content.Msg("rke2.name-unusable", "name", usable)))
		} else if slices.Index(all, name) < i {
			report.Find(unusable("agent-names", name, content.Msg("rke2.name-twice")))
		}
		role := "rke2.role-agent"
		if i == 0 {
			role = "rke2.role-first"
		} else if i < len(servers) {
			role = "rke2.role-server"
		}
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(name), Cells: []probes.Cell{{Text: content.Msg(role)}}})
	}
	report.Draw(grid)
	n.reportNames(report)
	report.Fact("planned-servers", strings.Join(servers, ","))
	if address := n.nextJoinAddress(ctx); address != "" {
		report.Fact("next-join-address", address)
		report.Check(probes.Pass, content.Msg("rke2.plan-join", "address", address, "port", n.JoinPort, "cni", n.answer("cni")))
	}
	if limit, known := n.rancherLimit(report); known && limit.Newest() != "" {
		report.Check(probes.Pass, content.Msg("rke2.rancher-allows", "rancher", n.answer("rancher-version"), "newest", limit.Newest()))
	}
}

// rancherLimit is false if no Rancher is planned, or one that the table lacks.
func (n *node) rancherLimit(report *probes.Report) (chart.Limit, bool) {
	rancher := n.answer("rancher-version")
	limit, err := chart.Kubernetes(n.env.Catalogue, rancher)
	if rancher != "" && err != nil {
		report.Check(probes.CouldNotCheck, content.Msg("rke2.rancher-unknown", "rancher", rancher))
	}
	return limit, err == nil
}

// nextJoinAddress is where the next node should join.
func (n *node) nextJoinAddress(ctx context.Context) string {
	return cmp.Or(slices.Concat([]string{n.answer("join-address")}, n.env.Names("fixed-address"),
		[]string{n.answer("node-ip")}, n.config.Values("node-ip"), []string{n.mainAddress(ctx)})...)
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
	env.Values = withValues(env.Values, content.Values{"server": "", "version": env.Values["known-release"]})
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
		case finding.Cause != "rke2.config-syntax": // The step after this one mends it.
			report.Find(finding)
		}
	}
	addresses := host.Addresses(ctx, env)
	if ip, err := netip.ParseAddr(env.Values["node-ip"]); env.Values["node-ip"] != "" && (err != nil || ip.Is4() && !slices.Contains(addresses, ip)) {
		report.Find(unusable("node-ip", env.Values["node-ip"], content.Msg("rke2.address-foreign", "addresses", fmt.Sprint(addresses))))
	}
}
