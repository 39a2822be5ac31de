package namespace

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/probes/cluster"
)

// Loss is something in the namespace that no backup of objects brings back:
// a bound claim, or a downstream cluster.
type Loss struct {
	Object   *cluster.Object
	Accepted bool
	// VolumeName is set for a claim, and Volume if that could be read.
	VolumeName string
	Volume     *corev1.PersistentVolume
}

// DeletesVolume reports whether the volume goes with its claim. One that cannot be read may.
func (l Loss) DeletesVolume() bool {
	return l.VolumeName != "" && (l.Volume == nil || l.Volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRetain)
}

func (s *State) findLosses(ctx context.Context) error {
	for _, object := range s.Contents.Objects {
		// "local" is the cluster that Rancher itself runs on.
		if object.Name != "local" && slices.Contains(s.env.Catalogue.Owners.ClusterResources, object.Resource.GroupResource().String()) {
			s.Losses = append(s.Losses, Loss{Object: object, Accepted: s.Accepts(s.Name, object.Name, "cluster")})
		}
	}
	if !s.holdsAny(claims.GroupResource()) {
		return nil
	}
	bound, err := s.ClaimsIn(ctx, s.Name)
	s.Losses = append(s.Losses, bound...)
	return err
}

// ClaimsIn lists the bound claims of a namespace.
func (j *Judge) ClaimsIn(ctx context.Context, namespace string) ([]Loss, error) {
	var losses []Loss
	listed, err := cluster.List[corev1.PersistentVolumeClaim](ctx, j.client, claims, namespace, metav1.ListOptions{})
	for _, claim := range listed {
		if claim.Spec.VolumeName == "" && claim.Status.Phase != corev1.ClaimBound {
			continue
		}
		loss := Loss{Object: cluster.NewObject(claims, "PersistentVolumeClaim", &claim.ObjectMeta),
			Accepted: j.Accepts(namespace, claim.Name, "pvc", "persistentvolumeclaim"), VolumeName: claim.Spec.VolumeName}
		if volume, err := cluster.Get[corev1.PersistentVolume](ctx, j.client, volumes, "", claim.Spec.VolumeName); err == nil {
			loss.Volume = volume
		}
		losses = append(losses, loss)
	}
	return losses, err
}

// Accepts finds a name in accept-loss: bare, or after its namespace or kind as kubectl prints it.
func (j *Judge) Accepts(namespace, name string, kinds ...string) bool {
	return slices.ContainsFunc(j.env.Names("accept-loss"), func(given string) bool {
		qualifier, rest, qualified := strings.Cut(strings.ToLower(given), "/")
		return !qualified && qualifier == name || rest == name && (qualifier == namespace || slices.Contains(kinds, qualifier))
	})
}

func (s *State) lossAccepted(object *cluster.Object) bool {
	return slices.ContainsFunc(s.Losses, func(loss Loss) bool { return loss.Accepted && loss.Object.UID == object.UID })
}
