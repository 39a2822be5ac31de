package rke2

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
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
		if found.Distribution() == id || here == "" && exists(env.Machine.Path("/etc/rancher/"+id+"/config.yaml")) {
			here = id
		}
	}
	report.Fact("found-distribution", cmp.Or(here, "rke2"))
	if os.Geteuid() != 0 {
		report.Check(probes.Warn, content.Msg("rke2.not-root"))
	}
	env.Values = withValues(env.Values, content.Values{"distribution": cmp.Or(env.Values["distribution"], here, "rke2")})
	n, _ := load(env) // The next probe tells what could not be read.
	live := n.liveKind(ctx)
	report.Fact("found-role", n.likelyRole(ctx, found, live))
	report.Flag("node-live", live != "")
	if live != "" {
		report.Check(probes.Pass, content.Msg("rke2.live", "distribution", n.needs.Name, "role", live, "name", n.certifiedName()))
	}
}

func (n *node) likelyRole(ctx context.Context, found installed.Found, live string) string {
	configured := n.config.Value("server")
	plannedAgent := !n.hasDatabase() && slices.Contains(n.env.Names("agent-names"), cmp.Or(n.answer("node-name"), n.config.Value("node-name"), n.hostName()))
	switch {
	case live == agent || live == "" && found.Has(installed.Role(n.id+"-agent")) || plannedAgent && n.answer("join-address") != "":
		return agent
	case configured != "" && !n.isItself(ctx, configured):
		return server
	case n.hasDatabase() || n.answer("join-address") == "":
		return first
	case n.answer("server-names") == "" || len(n.unusedNames("server-names")) > 0:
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
	report.Fact("role", n.kind())
	report.Fact("distribution-name", n.needs.Name)
	if kind := n.liveKind(ctx); kind != "" && kind != n.kind() || n.role == agent && n.hasDatabase() {
		report.Block(fixed("node-role", cmp.Or(kind, server), n.kind()))
		return
	}
	if cni := n.answer("cni"); n.id == "k3s" && cni != "" && cni != n.needs.DefaultCNI {
		report.Block(unusable("cni", cni, content.Msg("rke2.k3s-has-flannel")))
		return
	}
	report.Fact("found-cni", n.configuredCNI())
	if configured := n.config.Value("server"); !n.isItself(ctx, configured) {
		report.Fact("found-join-address", configured)
	}
	report.Flag("joins-with-own-key", n.configuredToken("token") != "")
	report.Flag("node-settled", n.settled())
	report.Flag("node-managed", n.managed())
	report.Flag("config-broken", n.broken)
	if n.managed() {
		report.Check(probes.Warn, content.Msg("rke2.managed"))
	}
	report.Flag("configured", n.reportFiles(ctx, report))
}

// Written checks the configuration again, and that it now says what was planned.
func Written(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About(n.id + " " + n.role)
	n.reportFiles(ctx, report)
	if next := n.answer(ingressKey); n.role == agent || n.id != "rke2" {
		report.Fact("next-ingress", next)
	} else {
		report.Fact("next-ingress", cmp.Or(strings.Join(n.config.Values(ingressKey), ","), unset))
	}
	pending := probes.Finding{Cause: "rke2.step-not-done"}
	files, obstacles := PlanFiles(ctx, env)
	for _, file := range files {
		pending.Evidence = append(pending.Evidence, probes.Evidence{Subject: file.Path, Note: content.Msg("rke2.not-as-planned")})
	}
	if files != nil || obstacles != nil {
		report.Find(pending)
	}
}

// reportFiles is false if there are none.
func (n *node) reportFiles(ctx context.Context, report *probes.Report) bool {
	faults := n.configFaults(ctx)
	if n.configured() && len(faults) == 0 {
		report.Check(probes.Pass, content.Msg("rke2.config-sound", "count", strconv.Itoa(len(n.config.Entries()))))
	}
	for _, name := range []string{"config.yml", "registries.yml", "registry.yaml", "config.yaml.txt", "../config.yaml"} {
		if exists(n.etc(name)) {
			faults = append(faults, probes.Finding{Cause: "rke2.config-misplaced", Severity: content.Warn, Evidence: []probes.Evidence{{Subject: n.etc(name)}}})
		}
	}
	text, err := probes.ReadText(n.registriesPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		faults = append(faults, probes.Unreadable(n.registriesPath(), err))
	} else if found := n.registriesFaults(ctx, text); found != nil {
		faults = append(faults, found...)
	} else if text != "" {
		report.Check(probes.Pass, content.Msg("rke2.registries-sound"))
	}
	for _, fault := range faults {
		// Advice on a name has to point at the file, and a service that never ran needs no restart.
		fault.Values = withValues(fault.Values, content.Values{"name-overridden": "yes", "not-installed": "yes"})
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
	reader.ReportCauses(content.Values{"distribution": n.id, "role": n.kind()}, &report)
	return report.Result().Findings
}

func withValues(values, more content.Values) content.Values {
	all := content.Values{}
	maps.Copy(all, values)
	maps.Copy(all, more)
	return all
}
