package rancher

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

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

// Rancher often restarts once or twice while its first replicas set the cluster up.
const tooManyRestarts = 3

// conclude reports the outcome if there is one yet. On the last look there always is.
func (r rollout) conclude(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report, last bool) bool {
	over, needsLogs := r.judge(last, report)
	if !needsLogs {
		return over
	}
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return true
	}
	g.Pods(ctx, client, r.unready())
	g.EventsOfWaiting(ctx, client, r.deployments[0].Namespace, r.unready())
	g.ReportCauses(env.Values, report)
	report.Adopt(probes.Result{Findings: r.late()})
	g.Account(report)
	return true
}

func (r rollout) unready() []corev1.Pod { return slices.DeleteFunc(slices.Clone(r.pods), gather.Ready) }

// judge says whether the wait is over, and whether only the pods' events and logs can say why.
func (r rollout) judge(last bool, report *probes.Report) (over, needsLogs bool) {
	stuck := slices.ContainsFunc(r.unready(), func(pod corev1.Pod) bool { return cannotPull(pod) || restarts(pod) >= tooManyRestarts })
	switch {
	case len(r.deployments) == 0:
		report.Find(probes.Finding{Cause: cause.RancherNotInstalled, Evidence: []probes.Evidence{{Subject: r.name}}})
		return true, false
	case !stuck && !slices.ContainsFunc(r.deployments, isBehind):
		report.Check(probes.Pass, msg.RancherRolledOut(r.name))
		return true, false
	}
	faults := r.obstacles()
	report.Adopt(probes.Result{Findings: faults})
	return faults != nil || stuck || last, stuck || faults == nil && last
}

// obstacles keep pods from being made, scheduled or started.
func (r rollout) obstacles() (faults []probes.Finding) {
	for _, d := range r.deployments {
		if refused := first(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue
		}); refused != nil {
			faults = append(faults, probes.Finding{Cause: cause.RancherPodsNotMade, Object: deploymentRef(d), Values: content.Values{key.Namespace: d.Namespace},
				Evidence: []probes.Evidence{{Subject: "Deployment/" + d.Name, Text: refused.Message}}})
		}
	}
	for _, pod := range r.pods {
		if waiting := unschedulable(pod); waiting != nil {
			fault := r.podFault(cause.RancherUnschedulable, pod, waiting.Message)
			// The thing to change is then the node, whose own finding explains this one.
			if down := first(r.nodes, isDown); down != nil && strings.Contains(waiting.Message, "taint") {
				fault.Object = probes.Node(down.Name)
			}
			faults = append(faults, fault)
		}
	}
	for _, name := range r.absentSecrets {
		faults = append(faults, probes.Finding{Cause: cause.HelmTLSSecretMissing, Object: secretRef(name), Affects: []probes.Ref{deploymentRef(r.deployments[0])},
			Evidence: []probes.Evidence{{Subject: "Secret/" + name, Note: msg.RancherSecretAbsent}}})
	}
	return evidence.ByObject(faults)
}

// late has a finding for each owner of pods that are not ready.
func (r rollout) late() (faults []probes.Finding) {
	for _, pod := range r.unready() {
		fault := r.podFault(cause.ClusterPodNotReady, pod, gather.State(pod))
		fault.Severity = content.Fail
		if slices.ContainsFunc(r.unready(), func(other corev1.Pod) bool {
			return r.ownerOf(other) == fault.Object && restarts(other) >= tooManyRestarts
		}) {
			fault.Cause = cause.RancherCrashing
		}
		faults = append(faults, fault)
	}
	if d := first(r.deployments, isBehind); faults == nil && d != nil {
		return []probes.Finding{{Cause: cause.RancherPodsNotMade, Object: deploymentRef(*d), Severity: content.Fail, Values: content.Values{key.Namespace: d.Namespace}}}
	}
	return evidence.ByObject(faults)
}

func (r rollout) podFault(id cause.ID, pod corev1.Pod, text string) probes.Finding {
	return probes.Finding{Cause: id, Object: r.ownerOf(pod), Affects: []probes.Ref{gather.PodSubject(pod).Affected},
		Values: content.Values{key.Namespace: pod.Namespace, key.Pod: pod.Name}, Evidence: []probes.Evidence{{Subject: pod.Name, Text: text}}}
}

func (r rollout) ownerOf(pod corev1.Pod) probes.Ref {
	if d := r.deploymentOf(pod); d != nil {
		return deploymentRef(*d)
	}
	return gather.PodSubject(pod).Object
}

func unschedulable(pod corev1.Pod) *corev1.PodCondition {
	return first(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable
	})
}

func isDown(node corev1.Node) bool { return service.Readiness(&node).Status != corev1.ConditionTrue }

func cannotPull(pod corev1.Pod) bool {
	return slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"}, gather.State(pod))
}

func restarts(pod corev1.Pod) (count int) {
	for _, status := range pod.Status.ContainerStatuses {
		count += int(status.RestartCount)
	}
	return count
}
