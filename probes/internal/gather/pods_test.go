package gather

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/probes"
	"heeler/probes/internal/evidence"
)

func ownedPod(name, kind, owner string) corev1.Pod {
	return corev1.Pod{Spec: corev1.PodSpec{NodeName: "n1"}, ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, Labels: map[string]string{"pod-template-hash": "5d9"},
		OwnerReferences: []metav1.OwnerReference{{Kind: kind, Name: owner, Controller: new(true)}}}}
}

func TestPodsThatAreNotReadyAreFoundByWorkload(t *testing.T) {
	done := ownedPod("done", "Job", "install")
	done.Status.Phase = corev1.PodSucceeded
	var got []string
	for _, finding := range NotReady([]corev1.Pod{ownedPod("a", "ReplicaSet", "cart-5d9"), ownedPod("b", "DaemonSet", "canal"), ownedPod("c", "ReplicaSet", "cart-5d9"),
		ownedPod("d", "ReplicaSet", "bare"), ownedPod("etcd-n1", "Node", "n1"), done}) {
		got = append(got, fmt.Sprint(finding.Object.Kind, "/", finding.Object.Name, " ", len(finding.Affects), " on ", finding.Affects[0].Host))
	}
	if want := []string{"Deployment/cart 2 on n1", "DaemonSet/canal 1 on n1", "ReplicaSet/bare 1 on n1", "Pod/etcd-n1 1 on n1"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnEventIsAboutItsWorkloadOrNode(t *testing.T) {
	pod := ownedPod("a", "DaemonSet", "canal")
	for about, want := range map[corev1.ObjectReference]evidence.Subject{
		{Kind: "Pod", Namespace: "shop", Name: "a"}:      PodSubject(pod),
		{Kind: "Node", Namespace: "default", Name: "n2"}: {Object: probes.Node("n2")},
		{Kind: "Job", Namespace: "shop", Name: "a"}:      {Affected: probes.Ref{Kind: "Job", Namespace: "shop", Name: "a"}},
	} {
		if got := eventStatements([]corev1.Event{{InvolvedObject: about}}, []corev1.Pod{pod})[0].Subject; got != want {
			t.Errorf("%s: got %+v", about.Kind, got)
		}
	}
}
