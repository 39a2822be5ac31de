package rke2

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
)

// Look finds the distribution and role that this machine suggests.
func Look(ctx context.Context, env probes.Env, report *probes.Report) {
	found := installed.Detect(env.Machine)
	here := ""
	for _, id := range []string{"k3s", "rke2"} {
		if found.Distribution() == id || here == "" && exists(env.Machine, "/etc/rancher/"+id+"/config.yaml") {
			here = id
		}
	}
	report.Fact(key.FoundDistribution, cmp.Or(here, "rke2"))
	if !env.Machine.IsRoot() {
		report.Check(probes.Warn, msg.RKE2NotRoot)
	}
	found.ReportHidden(report)
	env.Values = withValues(env.Values, content.Values{key.Distribution: cmp.Or(env.Values[key.Distribution], here, "rke2")})
	n, _ := load(env) // The next probe tells what could not be read.
	live := n.liveKind(ctx)
	report.Fact(key.FoundRole, n.likelyRole(ctx, found, live))
	report.Flag(key.NodeLive, live != "")
	if live != "" {
		report.Check(probes.Pass, msg.RKE2Live(n.needs.Name, n.certifiedName(), live))
	}
}

func (n *node) likelyRole(ctx context.Context, found installed.Found, live string) string {
	configured := n.config.Value("server")
	plannedAgent := !n.hasDatabase() && slices.Contains(n.env.Names(key.AgentNames), cmp.Or(n.answer(key.NodeName), n.config.Value("node-name"), n.hostName()))
	switch {
	case live == agent || live == "" && found.Has(installed.Role(n.id+"-agent")) || plannedAgent && n.answer(key.JoinAddress) != "":
		return agent
	case configured != "" && !n.isItself(ctx, configured):
		return server
	case n.hasDatabase() || n.answer(key.JoinAddress) == "":
		return first
	case n.answer(key.ServerNames) == "" || len(n.unusedNames(key.ServerNames)) > 0:
		return server
	}
	return agent
}

// Existing checks the configuration that is there already.
func Existing(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About(n.id + " " + n.role)
	report.Fact(key.Role, n.kind())
	report.Fact(key.DistributionName, n.needs.Name)
	if kind := n.liveKind(ctx); kind != "" && kind != n.kind() || n.role == agent && n.hasDatabase() {
		report.Block(fixed("node-role", cmp.Or(kind, server), n.kind()))
		return
	}
	if cni := n.answer(key.CNI); n.id == "k3s" && cni != "" && cni != n.needs.DefaultCNI {
		report.Block(unusable("cni", cni, msg.RKE2K3sHasFlannel))
		return
	}
	report.Fact(key.FoundCNI, n.configuredCNI())
	if configured := n.config.Value("server"); !n.isItself(ctx, configured) {
		report.Fact(key.FoundJoinAddress, configured)
	}
	report.Flag(key.JoinsWithOwnKey, n.configuredToken("token") != "")
	report.Flag(key.NodeSettled, n.settled())
	report.Flag(key.NodeManaged, n.managed())
	report.Flag(key.ConfigBroken, n.broken)
	if n.managed() {
		report.Check(probes.Warn, msg.RKE2Managed)
	}
	report.Flag(key.Configured, n.reportFiles(ctx, report))
}

// Written checks the configuration again, and that it now says what was planned.
func Written(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About(n.id + " " + n.role)
	n.reportFiles(ctx, report)
	if next := n.answer(key.IngressController); n.role == agent || n.id != "rke2" {
		report.Fact(key.NextIngress, next)
	} else {
		report.Fact(key.NextIngress, cmp.Or(strings.Join(n.config.Values(ingressKey), ","), unset))
	}
	pending := probes.Finding{Cause: cause.RKE2StepNotDone}
	files, obstacles := PlanFiles(ctx, env)
	for _, file := range files {
		pending.Evidence = append(pending.Evidence, probes.Evidence{Subject: file.Path, Note: msg.RKE2NotAsPlanned})
	}
	if files != nil || obstacles != nil {
		report.Find(pending)
	}
}

// reportFiles is false if there are none.
func (n *node) reportFiles(ctx context.Context, report *probes.Report) bool {
	faults := n.configFaults(ctx)
	if n.configured() && len(faults) == 0 {
		report.Check(probes.Pass, msg.RKE2ConfigSound(len(n.config.Entries())))
	}
	for _, name := range []string{"config.yml", "registries.yml", "registry.yaml", "config.yaml.txt", "../config.yaml"} {
		if exists(n.env.Machine, n.etc(name)) {
			faults = append(faults, probes.Finding{Cause: cause.RKE2ConfigMisplaced, Severity: content.Warn, Evidence: []probes.Evidence{{Subject: n.etc(name)}}})
		}
	}
	text, err := n.env.Machine.ReadText(n.registriesPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		faults = append(faults, probes.Unreadable(n.registriesPath(), err))
	} else if found := n.registriesFaults(ctx, text); found != nil {
		faults = append(faults, found...)
	} else if text != "" {
		report.Check(probes.Pass, msg.RKE2RegistriesSound)
	}
	for _, fault := range faults {
		// Advice on a name has to point at the file, and a service that never ran needs no restart.
		fault.Values = withValues(fault.Values, content.Values{key.NameOverridden: content.Yes, key.NotInstalled: content.Yes})
		report.Find(fault)
	}
	return n.configured() || text != "" || len(faults) > 0
}

func (n *node) registriesFaults(ctx context.Context, text string) []probes.Finding {
	if text == "" {
		return nil
	}
	reader, err := evidence.NewReader(n.env.Catalogue)
	if err == nil {
		err = reader.Read(ctx, n.registriesPath(), strings.NewReader(text))
	}
	if err != nil {
		return []probes.Finding{gather.Unreadable(err)}
	}
	var report probes.Report
	reader.ReportCauses(content.Values{key.Distribution: n.id, key.Role: n.kind()}, &report)
	return report.Result().Findings
}

func withValues(values, more content.Values) content.Values {
	all := content.Values{}
	maps.Copy(all, values)
	maps.Copy(all, more)
	return all
}
