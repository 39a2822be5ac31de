package gather

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/evidence"
)

// PodSubject is a pod under its workload. A Deployment is known by the name of its ReplicaSet, and a static pod stands for itself.
func PodSubject(pod corev1.Pod) evidence.Subject {
	workload := probes.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}
	affected := workload
	affected.Host = pod.Spec.NodeName
	if owner := metav1.GetControllerOf(&pod); owner != nil && owner.Kind != probes.NodeKind {
		workload.Kind, workload.Name = owner.Kind, owner.Name
		if deployment, hashed := strings.CutSuffix(owner.Name, "-"+pod.Labels["pod-template-hash"]); hashed && owner.Kind == "ReplicaSet" {
			workload.Kind, workload.Name = "Deployment", deployment
		}
	}
	return evidence.Subject{Object: workload, Affected: affected}
}

// NotReady has a finding for each workload with pods that are not ready.
func NotReady(pods []corev1.Pod) []probes.Finding {
	var findings []probes.Finding
	for _, pod := range pods {
		if subject := PodSubject(pod); !Ready(pod) {
			findings = append(findings, probes.Finding{Cause: cause.ClusterPodNotReady, Object: subject.Object, Affects: []probes.Ref{subject.Affected},
				Values:   content.Values{key.Pod: pod.Name, key.Namespace: pod.Namespace},
				Evidence: []probes.Evidence{{Subject: pod.Namespace + "/" + pod.Name, Text: State(pod)}}})
		}
	}
	return evidence.ByObject(findings)
}

// Ready reports a pod that runs with all its containers ready, or has finished well.
func Ready(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodRunning &&
		!slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool { return !status.Ready })
}

// State is a pod's state in a word, as kubectl shows it.
func State(pod corev1.Pod) string {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := status.State.Waiting; waiting != nil && waiting.Reason != "" {
			return waiting.Reason
		}
	}
	return string(pod.Status.Phase)
}
