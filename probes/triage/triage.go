// Package triage finds the logs of whatever is installed, and explains them.
package triage

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/health"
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

const (
	rancherHome   = "cattle-system"
	agentPatience = 10 * time.Second
)

// Cluster judges a snapshot of every namespace, or of the one that is asked for.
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
	env.Values = maps.Clone(env.Values)
	maps.Copy(env.Values, connection.Facts)
	// Rancher's agent counts as ready even while it fails to connect, so its log is always read.
	var agents []corev1.Pod
	var both sync.WaitGroup
	signatures := g.Reader.Fresh()
	both.Go(func() {
		if only := env.Values[key.OnlyNamespace]; only == "" || only == rancherHome {
			ctx, cancel := context.WithTimeout(ctx, agentPatience)
			defer cancel()
			agents, _ = cluster.List[corev1.Pod](ctx, client, corev1.SchemeGroupVersion.WithResource("pods"), rancherHome,
				metav1.ListOptions{LabelSelector: "app=cattle-cluster-agent"}) // The snapshot says if pods cannot be listed.
			g.Pods(ctx, client, agents)
		}
	})
	snapshot, found, err := health.Examine(ctx, env, client, signatures, report)
	if both.Wait(); err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	reportFacts(snapshot, connection.Facts, report)
	var ofAgent probes.Report
	g.ReportDownstream(connection.Facts, &ofAgent)
	report.Adopt(ofAgent.Result())
	ownNode, explained := service.NodeName(env.Machine, installed.Detect(env.Machine)), g.Failures(connection.Facts) != nil
	for _, finding := range found {
		if explained && finding.Object.Namespace == rancherHome && finding.Object.Name == "cattle-cluster-agent" {
			continue
		}
		// The path to Rancher is fixed on Rancher's own cluster.
		if agents != nil && env.Catalogue.Cause(finding.Cause).Flow == "endpoint" {
			maps.Copy(finding.Values, content.Values{key.Kubeconfig: "", key.Context: ""})
		}
		report.Find(onOwnNode(finding, ownNode))
	}
	g.Account(report)
	// An account that may list neither learns nothing of the cluster.
	if !snapshot.Pods.Known && !snapshot.Nodes.Known && env.Values[key.MachineRead] == "" {
		report.Block(probes.Finding{Cause: cause.TriageNothingRead})
	}
}

func reportFacts(snapshot *cluster.Snapshot, connection content.Values, report *probes.Report) {
	var names []string
	for _, node := range snapshot.Nodes.Items {
		names = append(names, node.Name)
	}
	report.Fact(key.NodeNames, strings.Join(names, " ")) // For a summary to alias.
	for i := range snapshot.Pods.Items {
		if pod := &snapshot.Pods.Items[i]; pod.Namespace == rancherHome && pod.Labels["app"] == "rancher" {
			report.Fact(key.LocalCluster, connection[key.KubernetesVersion])
			return
		}
	}
}

// onOwnNode has this machine's logs and the cluster's conditions tell of one object, whatever the node is called.
func onOwnNode(finding probes.Finding, name string) probes.Finding {
	if own := probes.Node(name); finding.Object == own && finding.Cause.Family() == "node" {
		finding.Object, finding.Affects = probes.ThisHost(), append([]probes.Ref{own}, finding.Affects...)
	}
	return finding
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
