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
	probes.Ref
	UID types.UID
	// Images is empty for a lock.
	Images []string
	probes.Evidence
}

func (r *Reader) lifeOf(ctx context.Context, owner *content.Controller) life {
	if owner == nil || owner.Workloads == nil {
		return life{}
	}
	if _, known := r.lives[owner]; !known {
		var found life
		for _, look := range []func(context.Context, *content.Controller) ([]Sign, error){r.runningPods, r.wantedDeployments, r.freshLease} {
			signs, err := look(ctx, owner)
			found.signs, found.err = append(found.signs, signs...), errors.Join(found.err, err)
		}
		r.lives[owner] = found
	}
	return r.lives[owner]
}

func (r *Reader) runningPods(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	candidates, err := cluster.List[corev1.Pod](ctx, r.client, pods, "",
		metav1.ListOptions{LabelSelector: "app in (" + strings.Join(owner.Workloads, ",") + ")"})
	if err == nil && owner.PodLabel != "" {
		var labelled []corev1.Pod
		labelled, err = cluster.List[corev1.Pod](ctx, r.client, pods, "",
			metav1.ListOptions{LabelSelector: owner.PodLabel + ",app notin (" + strings.Join(owner.Workloads, ",") + ")"})
		candidates = append(candidates, labelled...)
	}
	if err == nil && owner.Images != nil {
		// The label follows the Helm release's name; the image does not.
		var atHome []corev1.Pod
		atHome, err = cluster.List[corev1.Pod](ctx, r.client, pods, rancherHome, metav1.ListOptions{})
		candidates = append(candidates, slices.DeleteFunc(atHome, func(pod corev1.Pod) bool {
			return slices.Contains(owner.Workloads, pod.Labels["app"]) ||
				!slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return owner.Images.MatchString(c.Image) })
		})...)
	}
	var signs []Sign
	for _, pod := range candidates {
		if pod.Status.Phase == corev1.PodRunning && !stopped(&pod) && !r.nodeIsDead(ctx, pod.Spec.NodeName) {
			signs = append(signs, newSign("Pod", &pod.ObjectMeta, msg.NamespaceSignRunning, pod.Spec.Containers...))
		}
	}
	return signs, err
}

// wantedDeployments counts one without a ready pod too, if it can still start one.
func (r *Reader) wantedDeployments(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	var signs []Sign
	for _, name := range owner.Workloads {
		deployments, err := cluster.List[appsv1.Deployment](ctx, r.client, appsv1.SchemeGroupVersion.WithResource("deployments"), "",
			metav1.ListOptions{FieldSelector: "metadata.name=" + name})
		if err != nil {
			return signs, err
		}
		for _, deployment := range deployments {
			switch {
			case deployment.DeletionTimestamp != nil || ptr.Deref(deployment.Spec.Replicas, 1) == 0:
			case deployment.Status.ReadyReplicas+deployment.Status.AvailableReplicas > 0:
				signs = append(signs, newSign("Deployment", &deployment.ObjectMeta, msg.NamespaceSignRunning, deployment.Spec.Template.Spec.Containers...))
			case deployment.Namespace != r.doomed && !r.isGoing(ctx, deployment.Namespace):
				signs = append(signs, newSign("Deployment", &deployment.ObjectMeta, msg.NamespaceSignStarting, deployment.Spec.Template.Spec.Containers...))
			}
		}
	}
	return signs, nil
}

func (r *Reader) freshLease(ctx context.Context, owner *content.Controller) ([]Sign, error) {
	if owner.Lease == "" {
		return nil, nil
	}
	kind, meta, renewal, err := r.readLease(ctx, owner.Lease)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil || !isHeld(renewal, r.client.Now()) {
		return nil, err
	}
	return []Sign{newSign(kind, meta, msg.NamespaceSignLease)}, nil
}

func isHeld(lease coordinationv1.LeaseSpec, now time.Time) bool {
	lasts := time.Duration(ptr.Deref(lease.LeaseDurationSeconds, defaultLeaseSeconds)) * time.Second
	return lease.RenewTime != nil && ptr.Deref(lease.HolderIdentity, "") != "" && !now.After(lease.RenewTime.Add(lasts))
}

// readLease also reads the ConfigMap in which older releases keep their lock.
func (r *Reader) readLease(ctx context.Context, name string) (string, *metav1.ObjectMeta, coordinationv1.LeaseSpec, error) {
	lease, err := cluster.Get[coordinationv1.Lease](ctx, r.client, coordinationv1.SchemeGroupVersion.WithResource("leases"), metav1.NamespaceSystem, name)
	if err == nil {
		return "Lease", &lease.ObjectMeta, lease.Spec, nil
	}
	if !apierrors.IsNotFound(err) {
		return "", nil, coordinationv1.LeaseSpec{}, err
	}
	lock, err := cluster.Get[corev1.ConfigMap](ctx, r.client, corev1.SchemeGroupVersion.WithResource("configmaps"), metav1.NamespaceSystem, name)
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
func (r *Reader) isGoing(ctx context.Context, name string) bool {
	namespace, err := cluster.Get[corev1.Namespace](ctx, r.client, Namespaces, "", name)
	return apierrors.IsNotFound(err) || err == nil && namespace.DeletionTimestamp != nil
}

func newSign(kind string, meta *metav1.ObjectMeta, note content.Message, containers ...corev1.Container) Sign {
	var images []string
	for _, container := range containers {
		images = append(images, container.Image)
	}
	return Sign{probes.Ref{Kind: kind, Namespace: meta.Namespace, Name: meta.Name}, meta.UID, images, probes.Evidence{Subject: kind + "/" + meta.Name, Text: "-n " + meta.Namespace, Note: note}}
}

// Workload is the Deployment among the signs, which outlasts its pods, or else the first of them.
func Workload(signs []Sign) probes.Ref {
	return signs[max(0, slices.IndexFunc(signs, func(sign Sign) bool { return sign.Kind == "Deployment" }))].Ref
}

// EvidenceOf lists the signs.
func EvidenceOf(signs []Sign) (evidence []probes.Evidence) {
	for _, sign := range signs {
		evidence = append(evidence, sign.Evidence)
	}
	return evidence
}
