// Package stage has what the stages share: the plan's facts, waiting and reporting.
package stage

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/plan"
)

// Open gives a flow the plan's facts. Without a plan it does nothing.
func Open(_ context.Context, env probes.Env, report *probes.Report) {
	if env.Values[key.Plan] == "" {
		return
	}
	p := plan.Load(env, report)
	if p == nil {
		return
	}
	var nodes []string
	for _, node := range p.NodesOf(plan.Master, plan.Worker) {
		nodes = append(nodes, node.Name+"="+node.Address.String())
	}
	for name, value := range (content.Values{
		key.ClusterDomain: p.ClusterDomain(), key.InstallFolder: p.InstallFolder,
		key.PlannedNodes: strings.Join(nodes, ","), key.UsualExport: p.Helper.String() + ":/export/registry",
		key.MachineRange: p.Network.Machines.String(), key.BootstrapAddress: p.NodesOf(plan.Bootstrap)[0].Address.String(),
	}) {
		report.Fact(name, value)
	}
	// KUBECONFIG may well be another cluster's.
	if env.Values[key.Kubeconfig] == "" {
		report.Fact(key.Kubeconfig, p.Kubeconfig())
	}
}

// Patience is the answer "wait".
func Patience(env probes.Env) time.Duration {
	limit, _ := time.ParseDuration(env.Values[key.Wait]) // The answer's format has been checked.
	return limit
}

// Pace is quick at first, and then easy on a cluster that is busy installing itself.
func Pace(waited time.Duration) time.Duration { return min(time.Second+waited/20, 5*time.Second) }

// Readiness is a node's state on a board.
func Readiness(node *corev1.Node) probes.Cell {
	switch {
	case node == nil:
		return probes.Cell{Status: probes.Skipped, Text: msg.CSRCellAbsent}
	case slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}):
		return probes.Cell{Status: probes.Pass, Text: probes.Verbatim("Ready")}
	}
	return probes.Cell{Status: probes.Warn, Text: probes.Verbatim("NotReady")}
}
