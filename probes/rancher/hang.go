package rancher

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/gather"
)

// Rancher often restarts once or twice while its first replicas set the cluster up.
const tooManyRestarts = 3

// conclude reports the outcome if there is one yet. On the last look there always is.
func (r rollout) conclude(ctx context.Context, env probes.Env, report *probes.Report, last bool) bool {
	if len(r.deployments) == 0 {
		report.Find(probes.Finding{Cause: cause.RancherNotInstalled, Evidence: []probes.Evidence{{Subject: r.name}}})
		return true
	}
	faults := slices.Concat(r.refusals(), r.unscheduled(), r.missingSecrets(ctx))
	unwell := slices.DeleteFunc(slices.Clone(r.pods), gather.Ready)
	stuck := slices.ContainsFunc(unwell, func(pod corev1.Pod) bool { return cannotPull(pod) || restarts(pod) >= tooManyRestarts })
	switch {
	case r.done() && !stuck:
		report.Check(probes.Pass, msg.RancherRolledOut(r.name))
		return true
	case len(faults) == 0 && !stuck && !last:
		return false
	}
	for _, fault := range faults {
		report.Find(fault)
	}
	if len(faults) == 0 || stuck {
		r.explain(ctx, env, unwell, report)
	}
	return true
}

// explain reads the pods' states, events and logs.
func (r rollout) explain(ctx context.Context, env probes.Env, unwell []corev1.Pod, report *probes.Report) {
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	g.Pods(ctx, r.client, unwell)
	g.EventsOfWaiting(ctx, r.client, r.deployments[0].Namespace, unwell)
	g.ReportCauses(env.Values, report)
	late := probes.Finding{Cause: cause.ClusterPodNotReady, Severity: content.Fail, Values: content.Values{key.Namespace: r.deployments[0].Namespace}}
	for _, pod := range unwell {
		late.Values[key.Pod] = pod.Name
		late.Evidence = append(late.Evidence, probes.Evidence{Subject: pod.Name, Text: gather.State(pod)})
		if restarts(pod) >= tooManyRestarts {
			late.Cause = cause.RancherCrashing
		}
	}
	if len(unwell) == 0 {
		late.Cause = cause.RancherPodsNotMade
	}
	report.Find(late)
	g.Account(report)
}

func (r rollout) refusals() []probes.Finding {
	for _, d := range r.deployments {
		if refused := first(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue
		}); refused != nil {
			return []probes.Finding{{Cause: cause.RancherPodsNotMade, Values: content.Values{key.Namespace: d.Namespace},
				Evidence: []probes.Evidence{{Subject: "Deployment/" + d.Name, Text: refused.Message}}}}
		}
	}
	return nil
}

func (r rollout) unscheduled() []probes.Finding {
	for _, pod := range r.pods {
		if waiting := first(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable
		}); waiting != nil {
			return []probes.Finding{{Cause: cause.RancherUnschedulable, Evidence: []probes.Evidence{{Subject: pod.Name, Text: waiting.Message}}}}
		}
	}
	return nil
}

// missingSecrets asks for them rather than trust an event, which outlives its cause.
func (r rollout) missingSecrets(ctx context.Context) []probes.Finding {
	if r.namespace != Namespace {
		return nil
	}
	for _, volume := range r.deployments[0].Spec.Template.Spec.Volumes {
		if source := volume.Secret; source != nil && (source.Optional == nil || !*source.Optional) {
			if _, err := cluster.Get[corev1.Secret](ctx, r.client, Secrets, Namespace, source.SecretName); apierrors.IsNotFound(err) {
				return []probes.Finding{{Cause: cause.HelmTLSSecretMissing,
					Evidence: []probes.Evidence{{Subject: "Secret/" + source.SecretName, Note: msg.RancherSecretAbsent}}}}
			}
		}
	}
	return nil
}

func cannotPull(pod corev1.Pod) bool {
	return slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"}, gather.State(pod))
}

func restarts(pod corev1.Pod) (count int) {
	for _, status := range pod.Status.ContainerStatuses {
		count += int(status.RestartCount)
	}
	return count
}
