package rancher

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/gather"
	"heeler/probes/poll"
)

const pollInterval = time.Second

// workload is a program whose pods are watched.
type workload struct {
	name, namespace, labels string
	owns                    func(appsv1.Deployment) bool
}

var (
	rancherPods = workload{"Rancher", Namespace, "", func(d appsv1.Deployment) bool { return serverContainer(d) != nil }}
	// cert-manager may be in any namespace.
	certManagerPods = workload{"cert-manager", "", "app.kubernetes.io/name in (cert-manager,webhook,cainjector)", func(d appsv1.Deployment) bool {
		return strings.Contains(d.Spec.Template.Spec.Containers[0].Image, "cert-manager")
	}}
)

// rollout is one look at a workload.
type rollout struct {
	workload
	deployments []appsv1.Deployment
	pods        []corev1.Pod
	// nodes are read only if a pod cannot be scheduled. absentSecrets are those that Rancher's pods mount.
	nodes         []corev1.Node
	absentSecrets []string
}

// Rollout watches Rancher's pods until they are ready, a cause shows, or the wait is over.
func Rollout(ctx context.Context, env probes.Env, report *probes.Report) {
	watch(ctx, env, report, rancherPods)
}

func watch(ctx context.Context, env probes.Env, report *probes.Report, of workload) {
	report.About(env.Values[key.APIServer])
	patience, _ := time.ParseDuration(env.Values[key.RancherWait]) // The answer's format allows no other.
	client, err := cluster.Open(env)
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return
	}
	deadline := time.Now().Add(patience)
	// The check keeps its own deadline, and a cancelled watch has nothing to report.
	_ = poll.Until(ctx, poll.Forever, poll.Every(pollInterval), func() bool {
		r, err := readRollout(ctx, client, of)
		if err != nil {
			report.Block(cluster.Trouble(env, err))
			return true
		}
		report.Draw(r.board())
		return r.conclude(ctx, env, client, report, time.Now().After(deadline))
	})
}

func readRollout(ctx context.Context, client *cluster.Client, of workload) (rollout, error) {
	r, requests := rollout{workload: of}, &reading{ctx: ctx, client: client}
	list(requests, &r.deployments, Deployments, of.namespace, of.labels)
	list(requests, &r.pods, corev1.SchemeGroupVersion.WithResource("pods"), of.namespace, of.labels)
	err := requests.Wait()
	r.deployments = slices.DeleteFunc(r.deployments, func(d appsv1.Deployment) bool { return !of.owns(d) })
	r.pods = slices.DeleteFunc(r.pods, func(pod corev1.Pod) bool {
		// Rancher's helpers, such as its webhook, need their images too.
		matters := r.deploymentOf(pod) != nil || of.namespace == Namespace && cannotPull(pod)
		return !matters || pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed
	})
	if err != nil || len(r.deployments) == 0 {
		return r, err
	}
	if slices.ContainsFunc(r.pods, func(pod corev1.Pod) bool { return unschedulable(pod) != nil }) {
		list(requests, &r.nodes, corev1.SchemeGroupVersion.WithResource("nodes"), "", "")
	}
	// The secrets are asked for because an event outlives its cause.
	for _, volume := range r.deployments[0].Spec.Template.Spec.Volumes {
		if source := volume.Secret; of.namespace == Namespace && source != nil && (source.Optional == nil || !*source.Optional) {
			if _, err := cluster.Get[corev1.Secret](ctx, client, Secrets, Namespace, source.SecretName); apierrors.IsNotFound(err) {
				r.absentSecrets = append(r.absentSecrets, source.SecretName)
			}
		}
	}
	return r, requests.Wait()
}

func (r rollout) deploymentOf(pod corev1.Pod) *appsv1.Deployment {
	return first(r.deployments, func(d appsv1.Deployment) bool {
		selector, err := metav1.LabelSelectorAsSelector(d.Spec.Selector)
		return err == nil && d.Namespace == pod.Namespace && selector.Matches(labels.Set(pod.Labels))
	})
}

// isBehind is as "kubectl rollout status" has it: pods of an earlier revision do not count.
func isBehind(d appsv1.Deployment) bool {
	wanted, status := max(1, *d.Spec.Replicas), d.Status
	return status.ObservedGeneration < d.Generation || status.UpdatedReplicas < wanted || status.Replicas > status.UpdatedReplicas || status.AvailableReplicas < wanted
}

func (r rollout) board() probes.Grid {
	var ready, wanted int32
	for _, d := range r.deployments {
		ready, wanted = ready+d.Status.AvailableReplicas, wanted+*d.Spec.Replicas
	}
	grid := probes.Grid{Title: msg.RancherBoard(r.name, strconv.Itoa(int(ready)), strconv.Itoa(int(wanted))),
		Columns: []content.Message{msg.RancherBoardState, msg.RancherBoardRestarts}}
	for _, pod := range r.pods {
		state := probes.Cell{Text: probes.Verbatim(gather.State(pod))}
		if gather.Ready(pod) {
			state.Status = probes.Pass
		}
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(pod.Name), Cells: []probes.Cell{state, {Text: probes.Verbatim(strconv.Itoa(restarts(pod)))}}})
	}
	return grid
}
