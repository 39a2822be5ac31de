package health

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// jobsRemembered is how long a Job's failure is news.
const jobsRemembered = 24 * time.Hour

// workload is a Deployment, StatefulSet or DaemonSet.
type workload struct {
	probes.Ref
	object       metav1.Object
	template     *corev1.PodTemplateSpec
	wanted, made int32
}

func (a *analysis) indexWorkloads() {
	a.workloads, a.owners = map[string][]workload{}, map[probes.Ref]probes.Ref{}
	add := func(kind string, object metav1.Object, template *corev1.PodTemplateSpec, wanted, made int32) {
		a.workloads[object.GetNamespace()] = append(a.workloads[object.GetNamespace()], workload{refOf(kind, object), object, template, wanted, made})
	}
	for d := range each(a.Deployments) {
		add("Deployment", d, &d.Spec.Template, ptr.Deref(d.Spec.Replicas, 1), d.Status.Replicas)
	}
	for s := range each(a.StatefulSets) {
		add("StatefulSet", s, &s.Spec.Template, ptr.Deref(s.Spec.Replicas, 1), s.Status.Replicas)
	}
	for d := range each(a.DaemonSets) {
		add("DaemonSet", d, &d.Spec.Template, d.Status.DesiredNumberScheduled, d.Status.CurrentNumberScheduled)
	}
	for set := range each(a.ReplicaSets) {
		a.owners[refOf("ReplicaSet", set)] = a.topOwner("ReplicaSet", set)
	}
	for job := range each(a.Jobs) {
		if owner := a.topOwner("Job", job); owner.Kind == "CronJob" {
			a.owners[refOf("Job", job)] = owner
		}
	}
}

// topOwner is the object that a user would edit. A static pod's is the pod.
func (a *analysis) topOwner(kind string, object metav1.Object) probes.Ref {
	controller := metav1.GetControllerOfNoCopy(object)
	if controller == nil || controller.Kind == probes.NodeKind {
		return refOf(kind, object)
	}
	owner := probes.Ref{Kind: controller.Kind, Namespace: object.GetNamespace(), Name: controller.Name}
	return cmp.Or(a.owners[owner], owner)
}

func (a *analysis) allWorkloads() (all []workload) {
	for _, namespace := range slices.Sorted(maps.Keys(a.workloads)) {
		all = append(all, a.workloads[namespace]...)
	}
	return all
}

// checkWorkloads finds those whose pods are refused.
func (a *analysis) checkWorkloads() {
	for set := range each(a.ReplicaSets) {
		for _, condition := range set.Status.Conditions {
			if condition.Type == appsv1.ReplicaSetReplicaFailure && condition.Status == corev1.ConditionTrue && set.DeletionTimestamp == nil {
				// The condition keeps its first message.
				a.findRefusal(a.topOwner("ReplicaSet", set), cmp.Or(messageOf(a.warning("ReplicaSet", set, "FailedCreate")), condition.Message), condition.LastTransitionTime)
			}
		}
	}
	for _, w := range a.allWorkloads() {
		if refused := a.warning(w.Kind, w.object, "FailedCreate"); refused != nil && w.made < w.wanted {
			a.findRefusal(w.Ref, refused.Message, w.object.GetCreationTimestamp())
		}
	}
}

var (
	quota        = regexp.MustCompile(`exceeded quota: ([^,]+), requested: (\S+), used: (\S+), limited: (\S+)`)
	webhookName  = regexp.MustCompile(`webhook "([^"]+)"`)
	refusalWords = []phrase{{"exceeded quota", cause.WorkloadQuotaExceeded}, {"failed quota", cause.WorkloadQuotaExceeded},
		{"error looking up service account", cause.WorkloadServiceAccountMissing}, {"violates podsecurity", cause.ClusterPodSecurityDenies},
		{"security context constraint", cause.ClusterPodSecurityDenies}, {"podsecuritypolicy", cause.ClusterPodSecurityDenies},
		{"denied the request", cause.WebhookDenied}, {"x509:", cause.WebhookCABundleStale}, {"failed calling webhook", cause.WebhookUnreachable}}
)

func (a *analysis) findRefusal(owner probes.Ref, text string, since metav1.Time) {
	if hasAny(text, "because it is being terminated") {
		return
	}
	// A chart's account and webhook come a moment after its workload.
	finding := probes.Finding{Cause: causeIn(text, refusalWords, cause.WorkloadPodsRefused), Object: owner, Severity: warnIf(a.since(since) < schedulingGrace), Evidence: quote(owner, text)}
	if named := webhookName.FindStringSubmatch(text); named != nil && finding.Cause == cause.WebhookUnreachable && a.about[webhookNamed(named[1])] != nil {
		a.about[owner] = a.about[webhookNamed(named[1])]
		affect(a.about[owner], owner)
		return
	}
	if parts := quota.FindStringSubmatch(text); parts != nil {
		finding.Detail = detail(msg.HealthQuota(parts[4], parts[1], parts[2], parts[3]))
	}
	a.find(finding)
}

func (a *analysis) checkJobs() {
	succeeded := map[probes.Ref]time.Time{}
	for job := range each(a.Jobs) {
		if owner, done := a.topOwner("Job", job), job.Status.CompletionTime; done != nil && done.After(succeeded[owner]) {
			succeeded[owner] = done.Time
		}
	}
	for job := range each(a.Jobs) {
		owner := cmp.Or(a.owners[refOf("Job", job)], refOf("Job", job))
		i := slices.IndexFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return c.Type == batchv1.JobFailed && c.Status == corev1.ConditionTrue
		})
		if refused := a.warning("Job", job, "FailedCreate"); i < 0 && refused != nil && job.Status.Active == 0 && job.Status.CompletionTime == nil {
			a.findRefusal(owner, refused.Message, job.CreationTimestamp)
		}
		if i < 0 {
			continue
		}
		if failed := job.Status.Conditions[i]; a.since(failed.LastTransitionTime) < jobsRemembered && failed.LastTransitionTime.After(succeeded[a.topOwner("Job", job)]) {
			a.find(probes.Finding{Cause: cause.WorkloadJobFailed, Object: owner, Values: content.Values{key.Name: job.Name}, Evidence: quote(refOf("Job", job), failed.Message)})
		}
	}
}

// checkBudgets finds those that hold a pod on a node which is being drained.
func (a *analysis) checkBudgets() {
	for budget := range each(a.Budgets) {
		selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
		if err != nil || budget.Status.DisruptionsAllowed > 0 {
			continue
		}
		for _, pod := range a.pods[budget.Namespace] {
			node := a.nodes[pod.Spec.NodeName]
			if node != nil && node.Spec.Unschedulable && !finished(pod) && a.topOwner("Pod", pod).Kind != "DaemonSet" && selector.Matches(labels.Set(pod.Labels)) {
				a.find(probes.Finding{Cause: cause.WorkloadDrainBlocked, Object: refOf("PodDisruptionBudget", budget), Evidence: quote(podRef(pod), node.Name),
					Detail: detail(msg.HealthBudget(budget.Status.CurrentHealthy, budget.Status.DesiredHealthy))}, probes.Node(node.Name))
			}
		}
	}
}

// checkReleases reads Helm's records from the labels of its Secrets.
func (a *analysis) checkReleases() {
	latest := map[cluster.Name]*metav1.PartialObjectMetadata{}
	revision := func(record *metav1.PartialObjectMetadata) int {
		number, _ := strconv.Atoi(record.Labels["version"]) // Without one it is the oldest.
		return number
	}
	for secret := range each(a.Secrets) {
		if release := (cluster.Name{Namespace: secret.Namespace, Name: secret.Labels["name"]}); secret.Labels["owner"] == "helm" && (latest[release] == nil || revision(secret) > revision(latest[release])) {
			latest[release] = secret
		}
	}
	for secret := range each(a.Secrets) {
		name, status := secret.Labels["name"], secret.Labels["status"]
		if latest[cluster.Name{Namespace: secret.Namespace, Name: name}] == secret && (status == "failed" || strings.HasPrefix(status, "pending") && a.since(secret.CreationTimestamp) > recently) {
			release := probes.Ref{Kind: "Release", Namespace: secret.Namespace, Name: name}
			a.find(probes.Finding{Cause: cause.HelmReleaseStuck, Object: release, Severity: content.Warn, Evidence: quote(release, "v"+secret.Labels["version"]+" "+status)})
		}
	}
}
