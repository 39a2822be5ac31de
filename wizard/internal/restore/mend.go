package restore

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// mend gives an object that is there what a run took from it. It returns nil if nothing is missing.
func (t *target) mend(live, saved *unstructured.Unstructured) *change.Action {
	patch := t.requestedParts(live, saved)
	if live.GetUID() == saved.GetUID() {
		patch = objects.Merged(objects.Merged(t.undoneEdits(live, saved), missingMarks(live, saved)), patch)
	}
	if len(patch) == 0 {
		t.same++
		return nil
	}
	action := &change.Action{Subject: objects.Name(live), UID: string(live.GetUID())}
	if keyOf(live).GroupKind != secretKind {
		action.Diff = objects.Diff(objects.Cut(live.Object, patch), patch)
	}
	pinned, _ := json.Marshal(objects.Merged(patch, metadata("resourceVersion", live.GetResourceVersion()))) // It was read from JSON.
	action.Do = func(ctx context.Context) error {
		_, err := t.client(live).Patch(ctx, live.GetName(), types.MergePatchType, pinned, metav1.PatchOptions{})
		if apierrors.IsConflict(err) {
			return change.ErrLeftAlone
		}
		return err
	}
	return action
}

func metadata[T string | objects.Fields](field string, value T) objects.Fields {
	return objects.Fields{"metadata": objects.Fields{field: value}}
}

// missingMarks are Rancher's labels and annotations only: no run removes others, so the user did.
func missingMarks(live, saved *unstructured.Unstructured) objects.Fields {
	patch := objects.Fields{}
	for _, field := range []string{"labels", "annotations"} {
		marks, _, _ := unstructured.NestedStringMap(saved.Object, "metadata", field)
		for name, value := range marks {
			if strings.Contains(name, "cattle.io/") && !has(live, "metadata", field, name) {
				patch = objects.Merged(patch, metadata(field, objects.Fields{name: value}))
			}
		}
	}
	return patch
}

// undoneEdits reverses a run's edits, unless somebody has changed the same fields since.
func (t *target) undoneEdits(live, saved *unstructured.Unstructured) objects.Fields {
	undo, now := objects.Fields{}, live.Object
	for _, edit := range t.saved.edits(saved.GetUID()) {
		var applied objects.Fields
		if kubejson.Unmarshal(edit, &applied) != nil {
			continue
		}
		before := objects.Cut(saved.Object, applied)
		switch current := objects.Cut(now, applied); {
		case reflect.DeepEqual(current, before):
		case reflect.DeepEqual(current, applied):
			undo, now = objects.Merged(undo, before), objects.Merged(now, before)
		default:
			t.newer = append(t.newer, note(objects.Name(live), "restore.object-changed"))
			return nil
		}
	}
	return undo
}

// requestedParts are the finalizers and webhooks that object lacks, as far as they were asked for.
func (t *target) requestedParts(object, saved *unstructured.Unstructured) objects.Fields {
	patch, name := objects.Fields{}, objects.Name(saved)
	all := object.GetFinalizers()
	for _, finalizer := range saved.GetFinalizers() {
		// Kubernetes puts its own back where they belong.
		owner := t.env.Catalogue.Owners.OfFinalizer(finalizer, keyOf(saved).Group)
		if (owner == nil || !owner.BuiltIn) && !slices.Contains(all, finalizer) && t.allows(finalizers, probes.Evidence{Subject: name, Text: finalizer}) {
			all = append(all, finalizer)
			holder := unstructured.Unstructured{Object: patch}
			holder.SetFinalizers(all)
		}
	}
	switch {
	case keyOf(saved).GroupKind == crdKind:
		strategy := []string{"spec", "conversion", "strategy"}
		if text(saved, strategy...) == "Webhook" && text(object, strategy...) != "Webhook" && t.allows(webhooks, probes.Evidence{Subject: name}) {
			patch["spec"] = objects.Cut(saved.Object, objects.Fields{"spec": objects.Fields{"conversion": nil}})["spec"]
		}
	case onRequest(saved) == webhooks:
		hooks, _, _ := unstructured.NestedSlice(object.Object, "webhooks")
		savedHooks, _, _ := unstructured.NestedSlice(saved.Object, "webhooks")
		for _, hook := range savedHooks {
			isSame := func(other any) bool { return nameOf(other) == nameOf(hook) }
			if !slices.ContainsFunc(hooks, isSame) && t.allows(webhooks, probes.Evidence{Subject: name, Text: nameOf(hook)}) {
				hooks = append(hooks, hook)
				patch["webhooks"] = hooks
			}
		}
	}
	return patch
}

// nameOf is the name of an item in an object's list.
func nameOf(item any) string {
	fields, _ := item.(objects.Fields)
	name, _ := fields["name"].(string)
	return name
}
