package restore

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// addCopy keeps the first object of each name, and brings it up to date with its own later copies.
func (b *backup) addCopy(object *unstructured.Unstructured) {
	switch first := b.keys[keyOf(object)]; {
	case first == nil:
		b.keys[keyOf(object)], b.byUID[object.GetUID()] = object, object
		b.objects = append(b.objects, object)
	case first.GetAPIVersion() != object.GetAPIVersion(): // Read once conversion was off, it may lack fields.
	case first.GetUID() == object.GetUID() && len(b.edits(first.GetUID())) == 0:
		first.Object = withWhatWasTaken(object, first).Object
	}
}

// withWhatWasTaken is the later copy, with all that a removal had taken off the object by then.
func withWhatWasTaken(later, first *unstructured.Unstructured) *unstructured.Unstructured {
	whole := &unstructured.Unstructured{Object: objects.Merged(later.Object, missingMarks(later, first))}
	finalizers, references := first.GetFinalizers(), first.GetOwnerReferences()
	for _, finalizer := range later.GetFinalizers() {
		if !slices.Contains(finalizers, finalizer) {
			finalizers = append(finalizers, finalizer)
		}
	}
	for _, reference := range later.GetOwnerReferences() {
		if !slices.ContainsFunc(references, func(known metav1.OwnerReference) bool { return known.UID == reference.UID }) {
			references = append(references, reference)
		}
	}
	whole.SetFinalizers(finalizers)
	whole.SetOwnerReferences(references)
	switch kind := keyOf(first).GroupKind; {
	case kind == crdKind:
		whole.Object = objects.Merged(whole.Object, conversionOf(first))
	case onRequest(first) == webhooks:
		whole.Object["webhooks"] = first.Object["webhooks"]
	}
	return whole
}

// addChanged passes over a last line that a crash cut short. The write that it was saved for never came.
func (b *backup) addChanged(folder string) error {
	data, err := os.ReadFile(filepath.Join(folder, change.ChangedName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		object := &unstructured.Unstructured{}
		if err := object.UnmarshalJSON(line); err != nil {
			return err
		}
		b.addCopy(object)
	}
	return err
}
