package triage

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func node(name string, ready corev1.ConditionStatus) corev1.Node {
	return corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: corev1.NodeStatus{Conditions: []corev1.NodeCondition{
		{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse}, {Type: corev1.NodeReady, Status: ready}}}}
}

func pod(namespace string, phase corev1.PodPhase) corev1.Pod {
	return corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "p"}, Status: corev1.PodStatus{Phase: phase}}
}

func TestAClustersStateGivesAFindingForEachObject(t *testing.T) {
	for name, test := range map[string]struct {
		state              clusterState
		want               []string
		passes, complaints int
	}{
		"healthy": {state: clusterState{nodesListed: true, podsListed: true, nodes: []corev1.Node{node("a", "True")},
			pods: []corev1.Pod{pod("kube-system", "Running"), pod("shop", "Pending")}}, passes: 2},
		"nothing listed": {},
		"two nodes": {state: clusterState{nodesListed: true, nodes: []corev1.Node{node("a", "False"), node("b", "True"), node("c", "Unknown")}},
			want: []string{"cluster.node-not-ready a", "cluster.node-not-ready c"}, complaints: 2},
		"a system pod": {state: clusterState{podsListed: true, pods: []corev1.Pod{pod("cattle-system", "Pending")}}, want: []string{"cluster.pod-not-ready p"}},
	} {
		result := test.state.analyze()
		var got []string
		for _, finding := range result.Findings {
			got = append(got, finding.Cause.String()+" "+finding.Object.Name)
		}
		if !slices.Equal(got, test.want) || len(result.Checks) != test.passes || len(test.state.complaints()) != test.complaints {
			t.Errorf("%s: got %q, %v and %v", name, got, result.Checks, test.state.complaints())
		}
	}
}
