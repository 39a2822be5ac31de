package restore

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/util/retry"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// repair gives an object that is there what a run took from it. It returns nil if nothing is missing.
func (t *target) repair(live, saved *unstructured.Unstructured) *change.Action {
	patch := t.requestedParts(live, saved)
	switch {
	case live.GetUID() == saved.GetUID():
		patch = objects.Merged(objects.Merged(t.undoneEdits(live, saved), missingMarks(live, saved)), patch)
		patch = objects.Merged(patch, t.released(live))
	case isDefaultAccount(saved):
		patch = objects.Merged(missingOfAccount(live, saved), patch)
	}
	if len(patch) == 0 {
		t.same++
		return nil
	}
	action := &change.Action{Subject: objects.Name(live), UID: string(live.GetUID())}
	if keyOf(live).GroupKind != secretKind {
		action.Diff = objects.Diff(objects.Cut(live.Object, patch), patch)
	}
	action.Do = func(ctx context.Context) error {
		// A controller may have written the status since, which is no reason to stop.
		unchanged := true
		err := t.patchCurrent(ctx, live, func(current *unstructured.Unstructured) objects.Fields {
			if unchanged = current.GetUID() == live.GetUID() && reflect.DeepEqual(objects.Cut(current.Object, patch), objects.Cut(live.Object, patch)); !unchanged {
				return nil
			}
			return patch
		})
		if !unchanged {
			return change.ErrLeftAlone
		}
		return err
	}
	return action
}

// patchCurrent works a merge patch out from the object as it is now, and again after a conflict.
func (t *target) patchCurrent(ctx context.Context, object *unstructured.Unstructured, patchFor func(*unstructured.Unstructured) objects.Fields) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current, err := t.client(object).Get(ctx, object.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		patch := patchFor(current)
		if len(patch) == 0 {
			return nil
		}
		pinned, _ := json.Marshal(objects.Merged(patch, metadata("resourceVersion", current.GetResourceVersion()))) // It was read from JSON.
		_, err = t.client(object).Patch(ctx, object.GetName(), types.MergePatchType, pinned, metav1.PatchOptions{})
		return err
	})
}

func metadata[T string | objects.Fields](field string, value T) objects.Fields {
	return objects.Fields{"metadata": objects.Fields{field: value}}
}

// missingMarks are Rancher's labels and annotations only: no run removes others, so the user did.
func missingMarks(live, saved *unstructured.Unstructured) objects.Fields {
	return missingMetadata(live, saved, "cattle.io/")
}

// missingMetadata are the labels and annotations that have part in their name.
func missingMetadata(live, saved *unstructured.Unstructured, part string) objects.Fields {
	patch := objects.Fields{}
	for _, field := range []string{"labels", "annotations"} {
		marks, _, _ := unstructured.NestedStringMap(saved.Object, "metadata", field)
		for name, value := range marks {
			if strings.Contains(name, part) && !has(live, "metadata", field, name) {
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
			t.newer = append(t.newer, note(objects.Name(live), msg.RestoreObjectChanged))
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
			patch["spec"] = conversionOf(saved)["spec"]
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

func conversionOf(crd *unstructured.Unstructured) objects.Fields {
	return objects.Cut(crd.Object, objects.Fields{"spec": objects.Fields{"conversion": nil}})
}

// nameOf is the name of an item in an object's list.
func nameOf(item any) string {
	fields, _ := item.(objects.Fields)
	name, _ := fields["name"].(string)
	return name
}
