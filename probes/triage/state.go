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
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/service"
)

// systemNamespace holds the cluster's and Rancher's own pods.
var systemNamespace = regexp.MustCompile(`^(?:kube-system|cert-manager|ingress-nginx|calico-system|tigera-operator|(?:cattle|fleet|openshift)-.*)$`)

// clusterState is what Health looks at.
type clusterState struct {
	nodes                   []corev1.Node
	pods                    []corev1.Pod
	nodesListed, podsListed bool
}

// inspect also gives the gathering what the nodes and the suspect pods have to say.
func inspect(ctx context.Context, g *gather.Gathering, client *cluster.Client, report *probes.Report) (s clusterState) {
	s.nodes, s.nodesListed = list[corev1.Node](ctx, client, report, "nodes")
	s.pods, s.podsListed = list[corev1.Pod](ctx, client, report, "pods")
	g.Statements("nodes", s.complaints())
	g.Pods(ctx, client, s.suspects())
	return s
}

func list[T any](ctx context.Context, client *cluster.Client, report *probes.Report, resource string) ([]T, bool) {
	all, err := cluster.List[T](ctx, client, corev1.SchemeGroupVersion.WithResource(resource), "", metav1.ListOptions{})
	if err != nil {
		report.Check(probes.CouldNotCheck, msg.LogsUnread(err.Error(), resource))
	}
	return all, err == nil
}

// complaints are the nodes' conditions that are not as they should be.
func (s clusterState) complaints() (statements []evidence.Statement) {
	for _, node := range s.nodes {
		for _, condition := range node.Status.Conditions {
			if (condition.Type == corev1.NodeReady) != (condition.Status == corev1.ConditionTrue) {
				statements = append(statements, evidence.Statement{Subject: evidence.Subject{Object: probes.Node(node.Name)},
					Text: node.Name + " " + condition.Reason + ": " + condition.Message})
			}
		}
	}
	return statements
}

// suspects include Rancher's agent, which counts as ready even while it fails to connect.
func (s clusterState) suspects() []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(s.pods), func(pod corev1.Pod) bool {
		return !systemNamespace.MatchString(pod.Namespace) || gather.Ready(pod) && pod.Labels["app"] != "cattle-cluster-agent"
	})
}

func (s clusterState) analyze() probes.Result {
	var found []probes.Finding
	var names []string
	for _, node := range s.nodes {
		names = append(names, node.Name)
		if ready := service.Readiness(&node); ready.Type != "" && ready.Status != corev1.ConditionTrue {
			found = append(found, probes.Finding{Cause: cause.ClusterNodeNotReady, Object: probes.Node(node.Name), Values: content.Values{key.Node: node.Name},
				Evidence: []probes.Evidence{{Subject: "Node/" + node.Name, Text: ready.Message}}})
		}
	}
	result := probes.Result{Facts: content.Values{key.NodeNames: strings.Join(names, " ")}} // For a summary to alias.
	if s.nodesListed && found == nil {
		result.Checks = append(result.Checks, probes.Check{Status: probes.Pass, Message: msg.TriageNodesReady(len(s.nodes))})
	}
	unready := gather.NotReady(s.suspects())
	if s.podsListed && unready == nil {
		result.Checks = append(result.Checks, probes.Check{Status: probes.Pass, Message: msg.TriagePodsReady})
	}
	result.Findings = append(evidence.ByObject(found), unready...)
	return result
}
