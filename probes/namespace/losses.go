package namespace

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/probes/cluster"
)

// Loss is something that no backup of objects brings back: a bound claim, or a downstream cluster.
type Loss struct {
	Object *cluster.Object
	// Stake is shared by the records of one cluster.
	*Stake
	// VolumeName is set for a claim, and Volume if that could be read.
	VolumeName string
	Volume     *corev1.PersistentVolume
}

// DeletesVolume reports whether the volume goes with its claim. One that cannot be read may.
func (l Loss) DeletesVolume() bool {
	return l.VolumeName != "" && (l.Volume == nil || l.Volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRetain)
}

func (s *State) going() []*cluster.Object { return slices.Concat(s.Contents.Objects, s.Fallout.Taken) }

func (s *State) readLosses(ctx context.Context, r *Reader) error {
	bound, err := r.ClaimsAmong(ctx, s.going(), s.Name)
	s.judgeLosses(bound)
	for _, loss := range s.Losses {
		r.lifeOf(ctx, s.managerOf(loss.Object))
	}
	return err
}

func (s *State) judgeLosses(bound []Loss) {
	clusters := map[string]*Stake{}
	for _, object := range s.going() {
		// "local" is the cluster that Rancher itself runs on.
		if s.managerOf(object) != nil && object.Name != "local" {
			path := cmp.Or(object.Namespace, "cluster") + "/" + object.Name
			clusters[path] = cmp.Or(clusters[path], NewStake("cluster", object.Name, path))
			s.Losses = append(s.Losses, Loss{Object: object, Stake: clusters[path]})
		}
	}
	s.Losses = append(s.Losses, bound...)
	var stakes []*Stake
	for _, loss := range s.Losses {
		stakes = append(stakes, loss.Stake)
	}
	s.ambiguous = Settle(s.AcceptLoss, stakes)
}

// managerOf is nil for an object that does not stand for a cluster.
func (s *State) managerOf(object *cluster.Object) *content.Controller {
	return s.Owners.OfCluster(object.Resource.GroupResource().String())
}

// endangered are the clusters that a running controller would tear down if their record were deleted.
func (s *State) endangered(owner *content.Controller) []Loss {
	return Filter(s.Losses, func(loss Loss) bool {
		return s.managerOf(loss.Object) == owner && !loss.Object.Deleting && (len(s.lives[owner].signs) > 0 || s.lives[owner].err != nil)
	})
}

// ClaimsAmong picks the bound claims. Those in the namespace home are suggested by their bare names.
func (r *Reader) ClaimsAmong(ctx context.Context, objects []*cluster.Object, home string) ([]Loss, error) {
	wanted := map[types.UID]*cluster.Object{}
	var namespaces []string
	for _, object := range objects {
		if object.Resource == claims {
			wanted[object.UID], namespaces = object, append(namespaces, object.Namespace)
		}
	}
	var losses []Loss
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(namespaces))) {
		listed, err := cluster.List[corev1.PersistentVolumeClaim](ctx, r.client, claims, namespace, metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		for _, claim := range listed {
			if wanted[claim.UID] == nil || claim.Spec.VolumeName == "" && claim.Status.Phase != corev1.ClaimBound {
				continue
			}
			names := []string{namespace + "/" + claim.Name, claim.Name}
			if namespace == home {
				slices.Reverse(names)
			}
			loss := Loss{Object: wanted[claim.UID], Stake: NewStake("pvc", names...), VolumeName: claim.Spec.VolumeName}
			if volume, err := cluster.Get[corev1.PersistentVolume](ctx, r.client, Volumes, "", claim.Spec.VolumeName); err == nil {
				loss.Volume = volume
			}
			losses = append(losses, loss)
		}
	}
	return losses, nil
}

func (s *State) lossAccepted(object *cluster.Object) bool {
	return slices.ContainsFunc(s.Losses, func(loss Loss) bool { return loss.Accepted && loss.Object.UID == object.UID })
}
