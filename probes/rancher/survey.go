package rancher

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/chart"
	"heeler/probes/triage"
)

// leastMemory is a 4 GB machine, less what its kernel keeps.
var leastMemory = resource.MustParse("3500Mi")

// Survey sees whether the cluster is fit for Rancher or has it already, and finds defaults for the questions.
func Survey(ctx context.Context, env probes.Env, report *probes.Report) {
	s := look(ctx, env, report)
	if s == nil {
		return
	}
	triage.Health(ctx, env, s.client, report)
	s.judgeNodes(report)
	s.Ingress.judgeController(report)
	s.suggestFromSurroundings(env, report)
	report.Fact("found-replicas", strconv.Itoa(min(3, max(1, len(s.workers())))))
	if s.judgeLeftovers(ctx, env, report) {
		return
	}
	if s.Deployment == nil {
		report.Check(probes.Pass, content.Msg("rancher.not-installed-yet"))
		return
	}
	installed := s.installed()
	installed.suggest(report)
	report.Fact("https-port", s.httpsPort(env.Values))
	report.Fact("installed-version", installed.version)
	report.Check(probes.Pass, content.Msg("rancher.installed", "version", installed.version))
}

func (s *State) judgeNodes(report *probes.Report) {
	workers := s.workers()
	roomy := func(node corev1.Node) bool {
		memory := node.Status.Capacity.Memory()
		return memory.IsZero() || memory.Cmp(leastMemory) >= 0
	}
	if len(workers) == 0 {
		report.Find(probes.Finding{Cause: "rancher.unschedulable", Detail: []content.Message{content.Msg("rancher.no-workers")}})
	} else if !slices.ContainsFunc(workers, roomy) {
		report.Check(probes.Warn, content.Msg("rancher.little-memory"))
	}
}

func (s *State) suggestFromSurroundings(env probes.Env, report *probes.Report) {
	registry := env.Values["registry"]
	for _, deployment := range s.system {
		registry = cmp.Or(registry, imageRegistry(deployment.Spec.Template.Spec.Containers[0].Image))
	}
	archive := findChart(env.Machine.UserPath("."), chartName)
	// "source" is how the cluster itself was installed, if that was in this run.
	if archive != "" || env.Values["rancher-chart"] != "" || env.Values["source"] == "offline" {
		report.Fact("found-source", "offline")
	}
	report.Fact("found-chart", archive)
	report.Fact("found-registry", registry)
	report.Fact("found-proxy", withoutPassword(machineProxy(env.Machine)))
}

// findChart is the newest archive of that chart in a folder.
func findChart(folder, name string) (path string) {
	var newest chart.Chart
	for _, file := range filesIn(folder, ".tgz") {
		if found, err := chart.Read(file); err == nil && found.Name == name && (path == "" || chart.AtLeast(found.Version, newest.Version)) {
			path, newest = file, found
		}
	}
	return path
}
