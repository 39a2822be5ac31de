// Package triage finds out what is wrong with a machine and its cluster.
package triage

import (
	"context"
	"maps"
	"slices"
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
	ownNode := service.NodeName(env.Machine, installed.Detect(env.Machine))
	reportFacts(snapshot, connection.Facts, ownNode, report)
	var ofAgent probes.Report
	g.ReportDownstream(connection.Facts, &ofAgent)
	report.Adopt(ofAgent.Result())
	explained := g.Failures(connection.Facts) != nil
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

func reportFacts(snapshot *cluster.Snapshot, connection content.Values, ownNode string, report *probes.Report) {
	var names []string
	var unready []probes.Option
	for _, node := range snapshot.Nodes.Items {
		names = append(names, node.Name)
		i := slices.IndexFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == corev1.NodeInternalIP })
		if i >= 0 && node.Name != ownNode && service.Readiness(&node).Status != corev1.ConditionTrue {
			unready = append(unready, probes.Option{Value: node.Status.Addresses[i].Address, Note: msg.TriageIsNotReady(node.Name)})
		}
	}
	report.Offer(key.Nodes, unready)
	report.Flag(key.UnreadyNodes, unready != nil)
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
	if own := probes.Node(name); finding.Object == own {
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
