package restore

import (
	"maps"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"
)

func TestWhatGarbageCollectionHasNotReachedYetIsStillGoing(t *testing.T) {
	parse := func(kind, metadata string) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte("{apiVersion: v1, kind: "+kind+", metadata: {"+metadata+"}}"), object); err != nil {
			t.Fatal(err)
		}
		object.SetUID(types.UID(object.GetName()))
		return object
	}
	c := &target{live: map[objectKey]*unstructured.Unstructured{},
		saved: &backup{byUID: map[types.UID]*unstructured.Unstructured{"removed": parse("Namespace", "name: removed")}}}
	for _, object := range []*unstructured.Unstructured{
		parse("Namespace", "name: child, ownerReferences: [{uid: removed}]"), parse("Secret", "name: inside, namespace: child"),
		parse("Namespace", `name: held, deletionTimestamp: "2026-01-01T00:00:00Z"`), parse("Secret", "name: owned, namespace: shop, ownerReferences: [{uid: held}]"),
		parse("Secret", "name: shared, namespace: shop, ownerReferences: [{uid: held}, {uid: elsewhere}]"), parse("Secret", "name: orphan, namespace: removed"),
	} {
		c.live[keyOf(object)] = object
	}
	if got, want := slices.Sorted(maps.Keys(c.stillGoing())), []types.UID{"child", "held", "inside", "owned"}; !slices.Equal(got, want) {
		t.Errorf("want %v, got %v", want, got)
	}
}
