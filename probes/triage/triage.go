// Package triage finds the logs of whatever is installed, and explains them.
package triage

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/service"
)

// Machine reads this machine's logs, and sees whether there is a cluster to ask as well.
func Machine(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("machine")
	found := installed.Detect(env.Machine)
	found.Report(report)
	node := service.Look(ctx, env, found)
	g, err := gather.New(env)
	if err == nil {
		g.Working = node.Working(env.Machine.Now())
		err = g.Machine(ctx, found)
	}
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	if g.Working != nil {
		report.Check(probes.Pass, msg.TriageNodeReady(node.Record.Name, node.Unit.Name))
	}
	g.Report(found.Facts(), report)
	explained := len(g.Failures(found.Facts())) > 0
	down := node.Down(explained)
	report.Adopt(probes.Result{Findings: down})
	g.Account(report)
	learnt := g.SawLog || g.Working != nil || explained || down != nil
	report.Flag(key.MachineRead, learnt)

	// Having no kubeconfig is normal on an agent, and no fault here.
	var search probes.Report
	cluster.Find(ctx, env, &search)
	kubeconfig := search.Result()
	if absent := kubeconfig.Blocked && kubeconfig.Findings[0].Cause == cause.ClusterNoKubeconfig; !absent || env.Values[key.Kubeconfig] != "" {
		report.Adopt(kubeconfig)
		report.Flag(key.HasCluster, !kubeconfig.Blocked)
	} else if len(g.Places)+len(found.Roles)+len(found.Hidden) == 0 {
		report.Block(probes.Finding{Cause: cause.TriageNothingHere})
		return
	}
	if kubeconfig.Blocked && !learnt {
		report.Block(probes.Finding{Cause: cause.TriageNothingRead})
	}
}

// Cluster reads the nodes' conditions, the warnings, and the logs of system pods that are not ready.
func Cluster(ctx context.Context, env probes.Env, report *probes.Report) {
	// A dead API server is a finding of the triage, not the end of it.
	var attempt probes.Report
	cluster.Connect(ctx, env, &attempt)
	connection := attempt.Result()
	report.About(connection.Subject)
	report.Adopt(connection)
	if connection.Blocked {
		return
	}
	client, err := cluster.Open(env)
	if err != nil {
		report.Find(cluster.Trouble(env, err))
		return
	}
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	g.OwnNode = service.NodeName(env.Machine, installed.Detect(env.Machine))
	state := inspect(ctx, g, client, report)
	state.namespaces, _ = list[corev1.Namespace](ctx, client, report, "namespaces")
	g.Events(ctx, client, "", state.pods)
	runs := func(app string) bool {
		return slices.ContainsFunc(state.pods, func(pod corev1.Pod) bool { return pod.Namespace == "cattle-system" && pod.Labels["app"] == app })
	}
	if runs("rancher") {
		report.Fact(key.LocalCluster, connection.Facts[key.KubernetesVersion])
	}
	if runs("cattle-cluster-agent") {
		g.ReportDownstream(connection.Facts, report)
	} else {
		g.ReportCauses(connection.Facts, report)
	}
	report.Adopt(state.analyze())
	g.Account(report)
	// An account that may list neither learns nothing of the cluster.
	if len(state.pods) == 0 && !state.nodesListed && env.Values[key.MachineRead] == "" {
		report.Block(probes.Finding{Cause: cause.TriageNothingRead})
	}
}

// Health reports the nodes and system pods that are not ready, with the causes that their logs show.
func Health(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) {
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	state := inspect(ctx, g, client, report)
	g.ReportCauses(env.Values, report)
	report.Adopt(state.analyze())
}
