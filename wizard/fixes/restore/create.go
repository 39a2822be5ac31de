package restore

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/poll"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// A new CRD's kind is served only after a moment.
const servingLag = 30 * time.Second

// tier is an object's place in the order of creation, unless an owner of it comes later.
type tier int

const (
	containers tier = iota
	contents
	workloads
	hooks
)

var tierTitles = []content.Message{msg.RestoreCreateContainers, msg.RestoreCreateContents, msg.RestoreCreateWorkloads, msg.RestoreCreateHooks}

// place sorts by tier, then by how many of an object's owners stand above it in that tier.
type place struct {
	tier  tier
	depth int
}

func (p place) compare(other place) int {
	return slices.Compare([]int{int(p.tier), p.depth}, []int{int(other.tier), other.depth})
}

func (t *target) planCreation(absent []*unstructured.Unstructured) {
	coming := map[types.UID]*unstructured.Unstructured{}
	absent = slices.DeleteFunc(absent, func(object *unstructured.Unstructured) bool { return !t.canComeBack(object) })
	for _, object := range absent {
		coming[object.GetUID()] = object
	}
	stages, places := map[place][]change.Action{}, map[types.UID]place{}
	for _, object := range absent {
		at := placeOf(object, coming, nil)
		stages[at], places[object.GetUID()] = append(stages[at], t.create(object)), at
	}
	for _, at := range slices.SortedFunc(maps.Keys(stages), place.compare) {
		title := tierTitles[at.tier]
		if at.depth > 0 {
			title = msg.RestoreCreateDependents
		}
		t.plan.Add(title, stages[at]...)
	}
	t.planOwners(places)
}

// canComeBack notes the reason when it cannot.
func (t *target) canComeBack(object *unstructured.Unstructured) bool {
	name, home := objects.Name(object), objectKey{namespaceKind, "", object.GetNamespace()}
	_, kindExists := t.kinds[keyOf(object).GroupKind]
	reason := neverBack[keyOf(object).String()]
	switch {
	case !reason.IsZero():
	case !kindExists:
		reason = msg.RestoreKindGone
	case home.name != "" && t.live[home] == nil && t.saved.keys[home] == nil:
		reason = msg.RestoreNamespaceGone
	case t.live[home] != nil && t.going[t.live[home].GetUID()]:
		reason = msg.RestoreNamespaceGoing
	default:
		return onRequest(object) == "" || t.allows(onRequest(object), probes.Evidence{Subject: name})
	}
	t.lost = append(t.lost, note(name, reason))
	return false
}

// placeOf takes the objects below it, because ownership may run in a circle.
func placeOf(object *unstructured.Unstructured, coming map[types.UID]*unstructured.Unstructured, below []types.UID) place {
	at := place{tier: contents}
	switch kind := keyOf(object).GroupKind; {
	case kind == namespaceKind || kind == crdKind:
		// All else needs them, so they do not wait for an owner.
		return place{tier: containers}
	case onRequest(object) != "":
		at.tier = hooks
	case isWorkload(object):
		at.tier = workloads
	case isAccountToken(object):
		// Kubernetes deletes one whose account is not there yet.
		at.depth = 1
	}
	below = append(slices.Clone(below), object.GetUID())
	for _, reference := range object.GetOwnerReferences() {
		if owner := coming[reference.UID]; owner != nil && !slices.Contains(below, reference.UID) {
			if above := placeOf(owner, coming, below); above.compare(at) >= 0 {
				at = place{above.tier, above.depth + 1}
			}
		}
	}
	return at
}

func (t *target) create(saved *unstructured.Unstructured) change.Action {
	object := t.asNew(saved)
	object.Object = objects.Merged(object.Object, t.requestedParts(object, saved))
	return change.Action{Subject: objects.Name(saved), UID: string(saved.GetUID()), Do: func(ctx context.Context) error {
		references, err := t.remapOwners(ctx, saved)
		if err != nil {
			return err
		}
		object.SetOwnerReferences(references)
		return t.send(ctx, object)
	}}
}

func (t *target) send(ctx context.Context, object *unstructured.Unstructured) error {
	var (
		created *unstructured.Unstructured
		err     error
	)
	_ = poll.Until(ctx, servingLag, poll.Every(200*time.Millisecond), func() bool {
		created, err = t.client(object).Create(ctx, object, metav1.CreateOptions{})
		return !apierrors.IsNotFound(err) && !apierrors.IsMethodNotSupported(err)
	}) // The last attempt's error says more than the deadline's.
	switch {
	case apierrors.IsAlreadyExists(err) && isDefaultAccount(object):
		return t.patchCurrent(ctx, object, func(live *unstructured.Unstructured) objects.Fields { return missingOfAccount(live, object) })
	case apierrors.IsAlreadyExists(err):
		return nil // A controller was quicker. What is there is never overwritten.
	case err != nil || !isCustom(keyOf(object).Group) || !has(object, "status") || has(created, "status"):
		return err
	}
	// A custom resource's status may be its only record of something, and a subresource takes it apart.
	created.Object["status"] = object.Object["status"]
	if _, err = t.client(object).UpdateStatus(ctx, created, metav1.UpdateOptions{}); apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}

func isCustom(group string) bool {
	return strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io")
}
