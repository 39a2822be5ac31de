package restore

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// planOwners gives back the ownerReferences that a removal took, or that could not be set at creation.
// places has the objects that are about to be created.
func (t *target) planOwners(places map[types.UID]place) {
	var actions []change.Action
	for _, object := range t.saved.objects {
		live := t.live[keyOf(object)]
		at, coming := places[object.GetUID()]
		if !coming && (live == nil || t.going[live.GetUID()] || t.isMadeAgain(object) || !t.isBack(live, object)) {
			continue
		}
		late := false
		for _, reference := range object.GetOwnerReferences() {
			owner := t.saved.byUID[reference.UID]
			if owner == nil {
				continue
			}
			ownersPlace, ownerComing := places[reference.UID]
			switch there := t.live[keyOf(owner)]; {
			case ownerComing:
				late = late || !coming || ownersPlace.compare(at) >= 0
			case there == nil || t.going[there.GetUID()]:
				t.lost = append(t.lost, probes.Evidence{Subject: objects.Name(object), Note: msg.RestoreOwnerGone(objects.Name(owner))})
			case !coming:
				late = late || !slices.ContainsFunc(live.GetOwnerReferences(), func(has metav1.OwnerReference) bool { return has.UID == there.GetUID() })
			}
		}
		if late {
			actions = append(actions, change.Action{Subject: objects.Name(object), UID: string(object.GetUID()),
				Do: func(ctx context.Context) error { return t.relink(ctx, object) }})
		}
	}
	t.plan.Add(msg.RestoreRelink, actions...)
}

func (t *target) relink(ctx context.Context, saved *unstructured.Unstructured) error {
	references, err := t.remapOwners(ctx, saved)
	if err != nil {
		return err
	}
	return t.patchCurrent(ctx, saved, func(live *unstructured.Unstructured) objects.Fields {
		all := live.GetOwnerReferences()
		for _, reference := range references {
			all = slices.DeleteFunc(all, func(has metav1.OwnerReference) bool { return has.Kind == reference.Kind && has.Name == reference.Name })
			// There can be one controller only, and another may have adopted the object.
			if slices.ContainsFunc(all, func(has metav1.OwnerReference) bool { return ptr.Deref(has.Controller, false) }) {
				reference.Controller = nil
			}
			all = append(all, reference)
		}
		patch := unstructured.Unstructured{Object: objects.Fields{}}
		patch.SetOwnerReferences(all)
		return patch.Object
	})
}

// remapOwners points references at the owners' present UIDs, and drops those whose owner is gone.
// A stale one would have the garbage collector delete the object again.
func (t *target) remapOwners(ctx context.Context, saved *unstructured.Unstructured) ([]metav1.OwnerReference, error) {
	var references []metav1.OwnerReference
	for _, reference := range saved.GetOwnerReferences() {
		uid, err := t.ownerUID(ctx, schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind), saved.GetNamespace(), reference.Name)
		if err != nil {
			return nil, err
		}
		if reference.UID = uid; uid != "" && !t.going[uid] {
			references = append(references, reference)
		}
	}
	return references, nil
}

func (t *target) ownerUID(ctx context.Context, of schema.GroupVersionKind, namespace, name string) (types.UID, error) {
	kind, exists := t.kinds[of.GroupKind()]
	if !exists || kind.Namespaced && namespace == "" {
		return "", nil
	}
	if !kind.Namespaced {
		namespace = ""
	}
	if uid, known := t.owners.Load(objectKey{of.GroupKind(), namespace, name}); known {
		return uid.(types.UID), nil
	}
	owner, err := t.writer.Resource(kind.WithVersion(of.Version)).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && owner.GetDeletionTimestamp() != nil {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	t.owners.Store(objectKey{of.GroupKind(), namespace, name}, owner.GetUID())
	return owner.GetUID(), nil
}
