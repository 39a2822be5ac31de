package resetnode

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/installed"
)

// Identify notes what the node is and is called, which the reset itself wipes out.
func Identify(ctx context.Context, env probes.Env, report *probes.Report) {
	node, trouble := Inspect(ctx, env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	var ids []string
	distribution, role := "", cmp.Or(installed.Detect(env.Machine).Facts()[key.Role], key.RoleIsServer)
	named := map[string]folders{}
	for _, p := range node.parts {
		named[p.ID] = p.folders
		if ids = append(ids, p.ID); p.Kubelet {
			distribution = cmp.Or(distribution, p.ID)
		}
	}
	isServers := func(container Container) bool { return container.Name == "etcd" || container.Name == "kube-apiserver" }
	if distribution == key.DistributionIsRKE1 && !slices.ContainsFunc(node.Containers, isServers) {
		role = "worker"
	}
	report.Fact(key.ResetParts, strings.Join(ids, ","))
	encoded, _ := json.Marshal(named) // Lists of strings cannot fail.
	report.Fact(key.ResetFolders, string(encoded))
	report.Fact(key.NodeName, node.name)
	report.Fact(key.ResetDistribution, distribution)
	report.Fact(key.ResetRole, role)
}

// Look shows what is there, before a reset and after it.
func Look(ctx context.Context, env probes.Env, report *probes.Report) {
	node, trouble := Inspect(ctx, env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	node.analyze(report)
}

func (n *Node) analyze(report *probes.Report) {
	// A warning from before the reset has come true, and must not show as resolved.
	report.About(strconv.FormatBool(n.IsClean()))
	report.Flag(key.ResetClean, n.IsClean() && len(n.gateways) == 0)
	report.Flag(key.ResetPossible, !n.IsClean() && len(n.Obstacles) == 0)
	for _, path := range n.toBeEmptied() {
		if !slices.Contains(n.emptied, path) {
			report.Check(probes.Warn, msg.ResetnodeNotEmptied(path))
		}
	}
	switch {
	case len(n.parts) == 0 && !n.IsClean():
		report.Adopt(probes.Result{Findings: n.Obstacles})
	case len(n.parts) == 0:
		report.Check(probes.Pass, msg.ResetnodeNothingHere)
		return
	case n.IsClean():
		n.reportAftermath(report)
	default:
		n.reportInventory(report)
	}
	n.reportGateways(report)
	if len(n.Kept) > 0 {
		report.List(probes.Listing{Title: msg.ResetnodeStays, Items: n.Kept})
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
		report.Check(probes.Pass, msg.ResetnodeFoundRemnants)
	} else {
		report.Check(probes.Pass, msg.ResetnodeFound(n.name, strings.Join(names, ", ")))
	}
	report.Check(probes.Pass, msg.ResetnodeCounts(strconv.Itoa(len(n.Interfaces)), strconv.Itoa(len(n.Mounts)), strconv.Itoa(len(n.Targets)), strconv.Itoa(len(n.Processes))))
	if len(n.Containers) > 0 {
		report.Check(probes.Pass, msg.ResetnodeContainers(len(n.Containers)))
	}
	if len(n.refusals) > 0 {
		unfinished := probes.Finding{Cause: cause.ResetnodeUnfinished, Object: probes.ThisHost()}
		for _, refusal := range n.refusals {
			unfinished.Evidence = append(unfinished.Evidence, probes.Evidence{Text: refusal})
		}
		report.Find(unfinished)
	}
	report.Adopt(probes.Result{Findings: slices.Concat(n.Obstacles, n.Cautions)})
}

func (n *Node) reportAftermath(report *probes.Report) {
	if len(n.gateways) == 0 {
		report.Check(probes.Pass, msg.ResetnodeClean)
	}
	for _, firewall := range n.Firewalls {
		n.keep(firewall.Name, msg.ResetnodeKeptUntilReboot)
	}
	values := content.Values{key.Node: n.name, key.Distribution: n.answers[key.ResetDistribution]}
	if slices.ContainsFunc(n.parts, func(p part) bool { return p.ID == "system-agent" || p.ID == "rke1" }) {
		values[key.Managed] = content.Yes
	}
	report.Find(probes.Finding{Cause: cause.ResetnodeServerSide, Object: probes.Node(n.name), Values: values})
}

// reportGateways fails only once nothing else is left, since until then the user has a choice to make.
func (n *Node) reportGateways(report *probes.Report) {
	finding := probes.Finding{Cause: cause.ResetnodeDataElsewhere, Object: probes.ThisHost()}
	var options []probes.Option
	all := slices.Compact(slices.Sorted(slices.Values(n.emptied)))
	for _, path := range all {
		options = append(options, probes.Option{Value: path})
	}
	for _, gateway := range n.gateways {
		note := msg.ResetnodeLeadsTo(gateway.leadsTo)
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: gateway.path, Note: note})
		options, all = append(options, probes.Option{Value: gateway.path, Note: note}), append(all, gateway.path)
	}
	report.Offer(key.AlsoEmpty, options)
	if finding.Values = (content.Values{key.Folders: strings.Join(all, ",")}); n.IsClean() {
		finding.Severity = content.Fail
	}
	if len(n.gateways) > 0 {
		report.Find(finding)
	}
}
