package namespace

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"heeler/content/msg"
	"heeler/probes/cluster"
)

// A healthy kubelet confirms a pod's end within moments of its grace period.
const kubeletPatience = 2 * time.Minute

// Pod is one that stays until its node confirms that it has stopped.
type Pod struct {
	Object   *cluster.Object
	Node     string
	NodeDead bool
	// Running: its program may act at any moment.
	Running bool
	// Overdue: a live node should have confirmed by now.
	Overdue bool
}

func (s *State) readPods(ctx context.Context, r *Reader) (err error) {
	if slices.ContainsFunc(s.Contents.Objects, func(object *cluster.Object) bool { return object.Is("pods") }) {
		s.Pods, err = r.PodsIn(ctx, s.Name)
	}
	return err
}

// PodsIn lists the pods of a namespace that wait for a node.
func (r *Reader) PodsIn(ctx context.Context, namespace string) ([]Pod, error) {
	var found []Pod
	listed, err := cluster.List[corev1.Pod](ctx, r.client, pods, namespace, metav1.ListOptions{})
	for _, pod := range listed {
		if pod.Spec.NodeName == "" || stopped(&pod) {
			continue
		}
		dead := r.nodeIsDead(ctx, pod.Spec.NodeName)
		found = append(found, Pod{
			Object: cluster.NewObject(pods, "Pod", &pod.ObjectMeta), Node: pod.Spec.NodeName, NodeDead: dead,
			Running: !dead && pod.Status.Phase == corev1.PodRunning,
			Overdue: !dead && pod.DeletionTimestamp != nil && r.client.Now().Sub(pod.DeletionTimestamp.Time) > kubeletPatience,
		})
	}
	return found, err
}

// stopped pods wait for no node; at most a finalizer keeps their record.
func stopped(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && ptr.Deref(pod.DeletionGracePeriodSeconds, 0) == 0
}

// nodeIsDead takes a node that cannot be read for alive, so that nothing is forced on a guess.
func (r *Reader) nodeIsDead(ctx context.Context, name string) bool {
	if dead, known := r.deadNodes[name]; known || name == "" {
		return dead
	}
	node, err := cluster.Get[corev1.Node](ctx, r.client, nodes, "", name)
	switch {
	case err == nil:
		r.deadNodes[name] = !slices.ContainsFunc(node.Status.Conditions, func(condition corev1.NodeCondition) bool {
			return condition.Type == corev1.NodeReady && condition.Status == corev1.ConditionTrue
		})
	case apierrors.IsNotFound(err):
		r.deadNodes[name] = true
	default:
		r.deadNodes[name] = false
		r.unread = append(r.unread, msg.NamespaceNodeUnread(err.Error(), name))
	}
	return r.deadNodes[name]
}
