package rancher

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/chart"
	"heeler/probes/internal/gather"
	"heeler/probes/machine"
)

// oldestHelm is the first with --create-namespace.
const oldestHelm = "3.2"

// Helm finds the program.
func Helm(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("helm")
	// sudo leaves /usr/local/bin out of PATH on Red Hat's systems.
	candidates := []string{"helm", "/usr/local/bin/helm"}
	if named := env.Values[key.Helm]; named != "" {
		candidates = []string{named}
	}
	missing := probes.Finding{Cause: cause.HelmNotInstalled, Object: probes.ThisHost()}
	for _, candidate := range candidates {
		path, err := env.Machine.LookPath(candidate)
		var output []byte
		if err == nil {
			output, err = env.Machine.Output(ctx, path, "version", "--short")
		}
		version, _, _ := strings.Cut(strings.TrimSpace(string(output)), "+")
		if err == nil && chart.AtLeast(version, oldestHelm) {
			if filepath.IsAbs(candidate) {
				candidate = path
			}
			report.Fact(key.HelmProgram, candidate)
			report.Check(probes.Pass, msg.RancherHelmFound(version))
			return
		}
		if errors.Is(err, machine.ErrNotCollected) {
			report.Block(probes.Unreadable(candidate, err))
			return
		}
		if err != nil {
			version = err.Error()
		}
		missing.Evidence = append(missing.Evidence, probes.Evidence{Subject: candidate, Text: version})
	}
	report.Find(missing)
}

// Refusal names the causes in what Helm said when it failed.
func Refusal(ctx context.Context, env probes.Env, report *probes.Report) {
	g, err := gather.New(env)
	if err == nil {
		err = g.Read(ctx, "helm", strings.NewReader(strings.Join(env.Refusals, "\n")))
	}
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	g.ReportCauses(env.Values, report)
}
