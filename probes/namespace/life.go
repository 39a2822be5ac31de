package namespace

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Rancher's leader holds its lease for 45 s; this is used when the lease does not say.
const defaultLeaseSeconds = 45

// life is the evidence that a controller still runs.
type life struct {
	signs []Sign
	err   error
}

// Sign is a pod, a Deployment or a leader lock that shows a controller alive.
type Sign struct {
	Namespace string
	UID       types.UID
	// Images is empty for a lock.
	Images []string
	probes.Evidence
}

func (j *Judge) lifeOf(ctx context.Context, owner *content.Controller) *life {
	if owner == nil || owner.Workloads == nil {
		return &life{}
	}
	if j.owners[owner] == nil {
		found := &life{}
		for _, look := range []func(context.Context, *content.Controller) ([]Sign, error){j.runningPods, j.wantedDeployments, j.freshLease} {
			signs, err := look(ctx, owner)
			found.signs, found.err = append(found.signs, signs...), errors.Join(found.err, err)
		}
		j.owners[owner] = found
	}
	return j.owners[owner]
}

func (j *Judge) runningPods(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	candidates, err := cluster.List[corev1.Pod](ctx, j.client, pods, "",
		metav1.ListOptions{LabelSelector: "app in (" + strings.Join(owner.Workloads, ",") + ")"})
	if err == nil && owner.PodLabel != "" {
		var labelled []corev1.Pod
		labelled, err = cluster.List[corev1.Pod](ctx, j.client, pods, "",
			metav1.ListOptions{LabelSelector: owner.PodLabel + ",app notin (" + strings.Join(owner.Workloads, ",") + ")"})
		candidates = append(candidates, labelled...)
	}
	if err == nil && owner.Images != nil {
		// The label follows the Helm release's name; the image does not.
		var atHome []corev1.Pod
		atHome, err = cluster.List[corev1.Pod](ctx, j.client, pods, "cattle-system", metav1.ListOptions{})
		candidates = append(candidates, slices.DeleteFunc(atHome, func(pod corev1.Pod) bool {
			return slices.Contains(owner.Workloads, pod.Labels["app"]) ||
				!slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return owner.Images.MatchString(c.Image) })
		})...)
	}
	var signs []Sign
	for _, pod := range candidates {
		if pod.Status.Phase == corev1.PodRunning && !stopped(&pod) && !j.nodeIsDead(ctx, pod.Spec.NodeName) {
			signs = append(signs, newSign("Pod", &pod.ObjectMeta, msg.NamespaceSignRunning, pod.Spec.Containers...))
		}
	}
	return signs, err
}

// wantedDeployments counts one without a ready pod too, if it can still start one.
func (j *Judge) wantedDeployments(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	var signs []Sign
	for _, name := range owner.Workloads {
		deployments, err := cluster.List[appsv1.Deployment](ctx, j.client, appsv1.SchemeGroupVersion.WithResource("deployments"), "",
			metav1.ListOptions{FieldSelector: "metadata.name=" + name})
		if err != nil {
			return signs, err
		}
		for _, deployment := range deployments {
			switch {
			case deployment.DeletionTimestamp != nil || ptr.Deref(deployment.Spec.Replicas, 1) == 0:
			case deployment.Status.ReadyReplicas+deployment.Status.AvailableReplicas > 0:
				signs = append(signs, newSign("Deployment", &deployment.ObjectMeta, msg.NamespaceSignRunning, deployment.Spec.Template.Spec.Containers...))
			case deployment.Namespace != j.doomed && !j.isGoing(ctx, deployment.Namespace):
				signs = append(signs, newSign("Deployment", &deployment.ObjectMeta, msg.NamespaceSignStarting, deployment.Spec.Template.Spec.Containers...))
			}
		}
	}
	return signs, nil
}

func (j *Judge) freshLease(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	if owner.Lease == "" {
		return nil, nil
	}
	kind, meta, renewal, err := j.readLease(ctx, owner.Lease)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil || renewal.RenewTime == nil || ptr.Deref(renewal.HolderIdentity, "") == "" {
		return nil, err
	}
	lasts := time.Duration(ptr.Deref(renewal.LeaseDurationSeconds, defaultLeaseSeconds)) * time.Second
	if j.client.Now().After(renewal.RenewTime.Add(lasts)) {
		return nil, nil
	}
	return []Sign{newSign(kind, meta, msg.NamespaceSignLease)}, nil
}

// readLease also reads the ConfigMap in which older releases keep their lock.
func (j *Judge) readLease(ctx context.Context, name string) (string, *metav1.ObjectMeta, coordinationv1.LeaseSpec, error) {
	lease, err := cluster.Get[coordinationv1.Lease](ctx, j.client, coordinationv1.SchemeGroupVersion.WithResource("leases"), metav1.NamespaceSystem, name)
	if err == nil {
		return "Lease", &lease.ObjectMeta, lease.Spec, nil
	}
	if !apierrors.IsNotFound(err) {
		return "", nil, coordinationv1.LeaseSpec{}, err
	}
	lock, err := cluster.Get[corev1.ConfigMap](ctx, j.client, corev1.SchemeGroupVersion.WithResource("configmaps"), metav1.NamespaceSystem, name)
	if err != nil {
		return "", nil, coordinationv1.LeaseSpec{}, err
	}
	var record struct {
		HolderIdentity       *string
		LeaseDurationSeconds *int32
		RenewTime            time.Time
	}
	// A lock without a readable record has no holder.
	_ = json.Unmarshal([]byte(lock.Annotations["control-plane.alpha.kubernetes.io/leader"]), &record)
	return "ConfigMap", &lock.ObjectMeta, coordinationv1.LeaseSpec{HolderIdentity: record.HolderIdentity,
		LeaseDurationSeconds: record.LeaseDurationSeconds, RenewTime: &metav1.MicroTime{Time: record.RenewTime}}, nil
}

// isGoing reports a namespace in which no pod can start any more.
func (j *Judge) isGoing(ctx context.Context, name string) bool {
	namespace, err := cluster.Get[corev1.Namespace](ctx, j.client, Namespaces, "", name)
	return apierrors.IsNotFound(err) || err == nil && namespace.DeletionTimestamp != nil
}

func newSign(kind string, meta *metav1.ObjectMeta, note content.Message, containers ...corev1.Container) Sign {
	var images []string
	for _, container := range containers {
		images = append(images, container.Image)
	}
	return Sign{meta.Namespace, meta.UID, images, probes.Evidence{Subject: kind + "/" + meta.Name, Text: "-n " + meta.Namespace, Note: note}}
}
