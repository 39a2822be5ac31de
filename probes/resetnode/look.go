package resetnode

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/installed"
)

// Identify notes what the node is and is called, which the reset itself wipes out.
func Identify(ctx context.Context, env probes.Env, report *probes.Report) {
	node, trouble := Take(ctx, env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	var ids []string
	distribution, role := "", cmp.Or(installed.Detect(env.Machine).Facts()["role"], "server")
	named := map[string]folders{}
	for _, p := range node.parts {
		named[p.ID] = p.folders
		if ids = append(ids, p.ID); p.Kubelet {
			distribution = cmp.Or(distribution, p.ID)
		}
	}
	isServers := func(container Container) bool { return container.Name == "etcd" || container.Name == "kube-apiserver" }
	if distribution == "rke1" && !slices.ContainsFunc(node.Containers, isServers) {
		role = "worker"
	}
	report.Fact("reset-parts", strings.Join(ids, ","))
	encoded, _ := json.Marshal(named) // Lists of strings cannot fail.
	report.Fact("reset-folders", string(encoded))
	report.Fact("node-name", node.name)
	report.Fact("reset-distribution", distribution)
	report.Fact("reset-role", role)
}

// Look shows what is there, before a reset and after it.
func Look(ctx context.Context, env probes.Env, report *probes.Report) {
	node, trouble := Take(ctx, env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	// A warning from before the reset has come true, and must not show as resolved.
	report.About(strconv.FormatBool(node.IsClean()))
	report.Flag("reset-clean", node.IsClean() && len(node.gateways) == 0)
	report.Flag("reset-possible", !node.IsClean() && len(node.Obstacles) == 0)
	for _, path := range node.toBeEmptied() {
		if !slices.Contains(node.emptied, path) {
			report.Check(probes.Warn, content.Msg("resetnode.not-emptied", "path", path))
		}
	}
	switch {
	case len(node.parts) == 0 && !node.IsClean():
		for _, obstacle := range node.Obstacles {
			report.Find(obstacle)
		}
	case len(node.parts) == 0:
		report.Check(probes.Pass, content.Msg("resetnode.nothing-here"))
		return
	case node.IsClean():
		node.reportAftermath(report)
	default:
		node.reportInventory(report)
	}
	node.reportGateways(report)
	if len(node.Kept) > 0 {
		report.List(probes.Listing{Title: content.Msg("resetnode.stays"), Items: node.Kept})
	}
}

func (n *Node) reportInventory(report *probes.Report) {
	var names []string
	for _, p := range n.parts {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	if len(names) == 0 {
		report.Check(probes.Pass, content.Msg("resetnode.found-remnants"))
	} else {
		report.Check(probes.Pass, content.Msg("resetnode.found", "parts", strings.Join(names, ", "), "node", n.name))
	}
	report.Check(probes.Pass, content.Msg("resetnode.counts", "processes", strconv.Itoa(len(n.Processes)),
		"mounts", strconv.Itoa(len(n.Mounts)), "paths", strconv.Itoa(len(n.Targets)), "interfaces", strconv.Itoa(len(n.Interfaces))))
	if len(n.Containers) > 0 {
		report.Check(probes.Pass, content.Msg("resetnode.containers", "count", strconv.Itoa(len(n.Containers))))
	}
	if len(n.env.Refusals) > 0 {
		unfinished := probes.Finding{Cause: "resetnode.unfinished"}
		for _, refusal := range n.env.Refusals {
			unfinished.Evidence = append(unfinished.Evidence, probes.Evidence{Text: refusal})
		}
		report.Find(unfinished)
	}
	for _, finding := range slices.Concat(n.Obstacles, n.Cautions) {
		report.Find(finding)
	}
}

func (n *Node) reportAftermath(report *probes.Report) {
	if len(n.gateways) == 0 {
		report.Check(probes.Pass, content.Msg("resetnode.clean"))
	}
	for _, firewall := range n.Firewalls {
		n.keep(firewall.Name, content.Msg("resetnode.kept-until-reboot"))
	}
	values := content.Values{"node": n.name, "distribution": n.env.Values["reset-distribution"]}
	if slices.ContainsFunc(n.parts, func(p part) bool { return p.ID == "system-agent" || p.ID == "rke1" }) {
		values["managed"] = "yes"
	}
	report.Find(probes.Finding{Cause: "resetnode.server-side", Values: values})
}

// reportGateways fails only once nothing else is left, since until then the user has a choice to make.
func (n *Node) reportGateways(report *probes.Report) {
	finding := probes.Finding{Cause: "resetnode.data-elsewhere"}
	var options []probes.Option
	all := slices.Compact(slices.Sorted(slices.Values(n.emptied)))
	for _, path := range all {
		options = append(options, probes.Option{Value: path})
	}
	for _, gateway := range n.gateways {
		note := content.Msg("resetnode.leads-to", "path", gateway.leadsTo)
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: gateway.path, Note: note})
		options, all = append(options, probes.Option{Value: gateway.path, Note: note}), append(all, gateway.path)
	}
	report.Offer("also-empty", options)
	if finding.Values = (content.Values{"folders": strings.Join(all, ",")}); n.IsClean() {
		finding.Severity = content.Fail
	}
	if len(n.gateways) > 0 {
		report.Find(finding)
	}
}
