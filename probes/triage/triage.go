// Package triage finds the logs of whatever is installed, and explains them.
package triage

import (
	"context"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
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
		g.Working = node.Working(env.Machine)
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

// systemNamespace holds the cluster's and Rancher's own pods. The user's workloads are not heeler's business.
var systemNamespace = regexp.MustCompile(`^(?:kube-system|cert-manager|ingress-nginx|calico-system|tigera-operator|(?:cattle|fleet|openshift)-.*)$`)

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
	look := clusterLook{g, client, report}
	notReady, listedNodes := look.nodes(ctx)
	symptoms := slices.Concat(notReady, look.namespaces(ctx))
	pods, unready := look.pods(ctx)
	g.Events(ctx, client, "", pods)
	runs := func(app string) bool {
		return slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.Namespace == "cattle-system" && pod.Labels["app"] == app })
	}
	if runs("rancher") {
		report.Fact(key.LocalCluster, connection.Facts[key.KubernetesVersion])
	}
	if runs("cattle-cluster-agent") {
		g.ReportDownstream(connection.Facts, report)
	} else {
		g.ReportCauses(connection.Facts, report)
	}
	for _, symptom := range append(symptoms, unready...) {
		report.Find(symptom)
	}
	g.Account(report)
	// An account that may list neither learns nothing of the cluster.
	if len(pods) == 0 && !listedNodes && env.Values[key.MachineRead] == "" {
		report.Block(probes.Finding{Cause: cause.TriageNothingRead})
	}
}

type clusterLook struct {
	*gather.Gathering
	client *cluster.Client
	report *probes.Report
}

func list[T any](ctx context.Context, look clusterLook, resource string) ([]T, bool) {
	all, err := cluster.List[T](ctx, look.client, corev1.SchemeGroupVersion.WithResource(resource), "", metav1.ListOptions{})
	if err != nil {
		look.report.Check(probes.CouldNotCheck, msg.LogsUnread(err.Error(), resource))
	}
	return all, err == nil
}

func (look clusterLook) nodes(ctx context.Context) (_ []probes.Finding, listed bool) {
	nodes, listed := list[corev1.Node](ctx, look, "nodes")
	finding := probes.Finding{Cause: cause.ClusterNodeNotReady}
	var statements, names []string
	for _, node := range nodes {
		names = append(names, node.Name)
		for _, condition := range node.Status.Conditions {
			isReady, holds := condition.Type == corev1.NodeReady, condition.Status == corev1.ConditionTrue
			if isReady != holds {
				statements = append(statements, node.Name+" "+condition.Reason+": "+condition.Message)
			}
			if isReady && !holds {
				finding.Values = content.Values{key.Node: node.Name}
				finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: "Node/" + node.Name, Text: condition.Message})
			}
		}
	}
	look.report.Fact(key.NodeNames, strings.Join(names, " ")) // For a summary to alias.
	look.Statements(ctx, "nodes", statements)
	if len(finding.Evidence) > 0 {
		return []probes.Finding{finding}, listed
	}
	if listed {
		look.report.Check(probes.Pass, msg.TriageNodesReady(len(nodes)))
	}
	return nil, listed
}

func (look clusterLook) namespaces(ctx context.Context) []probes.Finding {
	all, _ := list[corev1.Namespace](ctx, look, "namespaces")
	finding := probes.Finding{Cause: cause.NamespaceTerminating}
	for _, stuck := range slices.Backward(all) {
		if stuck.DeletionTimestamp != nil {
			finding.Values = content.Values{key.Namespace: stuck.Name}
			finding.Evidence = slices.Insert(finding.Evidence, 0, probes.Evidence{Subject: "Namespace/" + stuck.Name, Text: string(stuck.Status.Phase)})
		}
	}
	if len(finding.Evidence) == 0 {
		return nil
	}
	return []probes.Finding{finding}
}

func (look clusterLook) pods(ctx context.Context) ([]corev1.Pod, []probes.Finding) {
	all, listed := list[corev1.Pod](ctx, look, "pods")
	finding := probes.Finding{Cause: cause.ClusterPodNotReady}
	var unwell []corev1.Pod
	for _, pod := range all {
		// Rancher's agent counts as ready even while it fails to connect.
		if ready := gather.Ready(pod); systemNamespace.MatchString(pod.Namespace) && (!ready || pod.Labels["app"] == "cattle-cluster-agent") {
			if unwell = append(unwell, pod); !ready {
				finding.Values = content.Values{key.Pod: pod.Name, key.Namespace: pod.Namespace}
				finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: pod.Namespace + "/" + pod.Name, Text: gather.State(pod)})
			}
		}
	}
	look.Pods(ctx, look.client, unwell)
	if len(finding.Evidence) > 0 {
		return all, []probes.Finding{finding}
	}
	if listed {
		look.report.Check(probes.Pass, msg.TriagePodsReady)
	}
	return all, nil
}
