package rancher

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/chart"
	"heeler/probes/machine"
	"heeler/probes/triage"
)

// leastMemory is a 4 GB machine, less what its kernel keeps.
var leastMemory = resource.MustParse("3500Mi")

// Survey sees whether the cluster is ready for Rancher or has it already, and finds defaults for the questions.
var Survey = onCluster(func(ctx context.Context, env probes.Env, s *State, report *probes.Report) {
	triage.Health(ctx, env, s.client, report)
	s.judgeNodes(report)
	s.Ingress.judgeController(report)
	s.suggestDefaults(env, report)
	report.Fact(key.FoundReplicas, strconv.Itoa(min(3, max(1, len(s.workers())))))
	if find(report, s.inTheWay()) {
		return
	}
	if s.Deployment == nil {
		if left, err := readLeftovers(ctx, s.client); err != nil {
			report.Block(cluster.Trouble(env, err))
		} else if !find(report, left.judge()) {
			report.Check(probes.Pass, msg.RancherNotInstalledYet)
		}
		return
	}
	installed := s.installed()
	installed.suggest(report)
	report.Fact(key.HTTPSPort, s.httpsPort(env.Values))
	report.Fact(key.InstalledVersion, installed.version)
	report.Check(probes.Pass, msg.RancherInstalled(installed.version))
})

func (s *State) judgeNodes(report *probes.Report) {
	workers := s.workers()
	roomy := func(node corev1.Node) bool {
		memory := node.Status.Capacity.Memory()
		return memory.IsZero() || memory.Cmp(leastMemory) >= 0
	}
	if len(workers) == 0 {
		report.Find(probes.Finding{Cause: cause.RancherUnschedulable, Detail: []content.Message{msg.RancherNoWorkers}})
	} else if !slices.ContainsFunc(workers, roomy) {
		report.Check(probes.Warn, msg.RancherLittleMemory)
	}
}

func (s *State) suggestDefaults(env probes.Env, report *probes.Report) {
	registry := env.Values[key.Registry]
	for _, deployment := range s.system {
		registry = cmp.Or(registry, imageRegistry(deployment.Spec.Template.Spec.Containers[0].Image))
	}
	archive := findChart(env.Machine, env.Machine.UserPath("."), chartName)
	// "source" is how the cluster itself was installed, if that was in this run.
	if archive != "" || env.Values[key.RancherChart] != "" || env.Values[key.Source] == key.SourceIsOffline {
		report.Fact(key.FoundSource, key.RancherSourceIsOffline)
	}
	report.Fact(key.FoundChart, archive)
	report.Fact(key.FoundRegistry, registry)
	report.Fact(key.FoundProxy, withoutPassword(machineProxy(env.Machine)))
}

// findChart is the newest archive of that chart in a folder.
func findChart(m machine.Machine, folder, name string) (path string) {
	var newest chart.Chart
	for _, file := range filesIn(m, folder, ".tgz") {
		if found, err := chart.Read(m, file); err == nil && found.Name == name && (path == "" || chart.AtLeast(found.Version, newest.Version)) {
			path, newest = file, found
		}
	}
	return path
}
