package rke2

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/installed"
)

// Look finds the distribution and role that this machine suggests.
func Look(ctx context.Context, env probes.Env, report *probes.Report) {
	found := installed.Detect(env.Machine)
	here := ""
	for _, id := range []string{key.DistributionIsK3s, key.DistributionIsRKE2} {
		if found.Distribution() == id || here == "" && exists(env.Machine, "/etc/rancher/"+id+"/config.yaml") {
			here = id
		}
	}
	report.Fact(key.FoundDistribution, cmp.Or(here, key.DistributionIsRKE2))
	if !env.Machine.IsRoot() {
		report.Check(probes.Warn, msg.RKE2NotRoot)
	}
	found.ReportHidden(report)
	env.Values = withValues(env.Values, content.Values{key.Distribution: cmp.Or(env.Values[key.Distribution], here, key.DistributionIsRKE2)})
	n, _ := inspect(ctx, env) // The next probe reports what could not be read.
	report.Fact(key.FoundRole, n.likelyRole(found))
	report.Flag(key.NodeLive, n.liveKind != "")
	if n.liveKind != "" {
		report.Check(probes.Pass, msg.RKE2Live(n.needs.Name, n.certifiedName, n.liveKind))
	}
}

func (n *node) likelyRole(found installed.Found) string {
	configured := n.config.Value("server")
	plannedAgent := !n.hasDatabase && slices.Contains(n.names(key.AgentNames), cmp.Or(n.values[key.NodeName], n.config.Value("node-name"), n.hostName))
	switch {
	case n.liveKind == key.RoleIsAgent || n.liveKind == "" && found.Has(installed.Role(n.id+"-agent")) || plannedAgent && n.values[key.JoinAddress] != "":
		return key.NodeRoleIsAgent
	case configured != "" && !n.isItself(configured):
		return key.NodeRoleIsServer
	case n.hasDatabase || n.values[key.JoinAddress] == "":
		return key.NodeRoleIsFirst
	case n.values[key.ServerNames] == "" || len(n.unusedNames(key.ServerNames)) > 0:
		return key.NodeRoleIsServer
	}
	return key.NodeRoleIsAgent
}

// Existing checks the configuration that is there already.
var Existing = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	n.judgeExisting(n.readRegistries(ctx, env.Machine), report)
})

func (n *node) judgeExisting(file registries, report *probes.Report) {
	report.About(n.id + " " + n.role)
	report.Fact(key.Role, n.kind())
	report.Fact(key.DistributionName, n.needs.Name)
	if kind := n.liveKind; kind != "" && kind != n.kind() || n.role == key.NodeRoleIsAgent && n.hasDatabase {
		report.Block(fixed("node-role", cmp.Or(kind, key.RoleIsServer), n.kind()))
		return
	}
	if cni := n.values[key.CNI]; n.id == key.DistributionIsK3s && cni != "" && cni != n.needs.DefaultCNI {
		report.Block(unusable("cni", cni, msg.RKE2K3sHasFlannel))
		return
	}
	report.Fact(key.FoundCNI, n.configuredCNI())
	if configured := n.config.Value("server"); !n.isItself(configured) {
		report.Fact(key.FoundJoinAddress, configured)
	}
	report.Flag(key.JoinsWithOwnKey, n.configuredToken("token") != "")
	report.Flag(key.NodeSettled, n.settled())
	report.Flag(key.NodeManaged, n.managed)
	report.Flag(key.ConfigBroken, n.broken)
	if n.managed {
		report.Check(probes.Warn, msg.RKE2Managed)
	}
	report.Flag(key.Configured, n.reportFiles(file, report))
}

// Written checks the configuration again, and that it now says what was planned.
var Written = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	report.About(n.id + " " + n.role)
	n.reportFiles(n.readRegistries(ctx, env.Machine), report)
	if next := n.values[key.IngressController]; n.role == key.NodeRoleIsAgent || n.id != key.DistributionIsRKE2 {
		report.Fact(key.NextIngress, next)
	} else {
		report.Fact(key.NextIngress, cmp.Or(strings.Join(n.config.Values(ingressKey), ","), unset))
	}
	pending := probes.Finding{Cause: cause.RKE2StepNotDone, Object: probes.ThisHost()}
	files, obstacles := PlanFiles(ctx, env)
	for _, file := range files {
		pending.Evidence = append(pending.Evidence, probes.Evidence{Subject: file.Path, Note: msg.RKE2NotAsPlanned})
	}
	if files != nil || obstacles != nil {
		report.Find(pending)
	}
})

// reportFiles is false if there are none.
func (n *node) reportFiles(file registries, report *probes.Report) bool {
	faults := n.configFaults()
	if n.configured() && len(faults) == 0 {
		report.Check(probes.Pass, msg.RKE2ConfigSound(len(n.config.Entries())))
	}
	if file.text != "" && file.faults == nil {
		report.Check(probes.Pass, msg.RKE2RegistriesSound)
	}
	faults = slices.Concat(faults, perFile(probes.Finding{Cause: cause.RKE2ConfigMisplaced, Severity: content.Warn}, file.misplaced), file.faults)
	for _, fault := range faults {
		// Advice on a name has to point at the file, and a service that never ran needs no restart.
		fault.Values = withValues(fault.Values, content.Values{key.NameOverridden: content.Yes, key.NotInstalled: content.Yes})
		report.Find(fault)
	}
	return n.configured() || file.text != "" || len(faults) > 0
}

func withValues(values, more content.Values) content.Values {
	all := content.Values{}
	maps.Copy(all, values)
	maps.Copy(all, more)
	return all
}
