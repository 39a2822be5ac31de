package restore

import (
	"k8s.io/apimachinery/pkg/types"

	"heeler/probes/cluster"
)

// stillGoing are the live objects that Kubernetes is deleting, or will: garbage collection outlasts the removal that set it off.
func (t *target) stillGoing() map[types.UID]bool {
	var all, roots []*cluster.Object
	going, there := map[types.UID]bool{}, map[types.UID]bool{}
	for _, live := range t.live {
		object := &cluster.Object{Resource: t.resource(live), Kind: live.GetKind(), Namespace: live.GetNamespace(), Name: live.GetName(), UID: live.GetUID()}
		for _, reference := range live.GetOwnerReferences() {
			object.Owners = append(object.Owners, reference.UID)
		}
		if all, there[object.UID] = append(all, object), true; live.GetDeletionTimestamp() != nil {
			roots, going[object.UID] = append(roots, object), true
		}
	}
	// An owner that was not listed has gone if the backup has it, and is otherwise none of the run's business.
	for _, object := range all {
		for _, uid := range object.Owners {
			if there[uid] {
				continue
			}
			owner := &cluster.Object{UID: uid}
			if all, there[uid] = append(all, owner), true; t.saved.byUID[uid] != nil && !t.isMadeAgain(t.saved.byUID[uid]) {
				roots = append(roots, owner)
			}
		}
	}
	for _, object := range cluster.NewGraph(all).Cascade(roots...) {
		going[object.UID] = true
	}
	return going
}
