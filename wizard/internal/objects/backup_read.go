package objects

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/probes/cluster"
	"heeler/wizard/internal/change"
)

const (
	// Whole objects can be a megabyte each, so their pages are small.
	backupPage = 50
	// Beyond this many requests for one kind, listing all of that kind is cheaper.
	mostSources = 25
)

// readAll visits each object once. What the lists do not give is asked for by name.
func (b *Backup) readAll(ctx context.Context, visit func(*unstructured.Unstructured) error) error {
	wanted := map[identity]bool{}
	for _, object := range b.Objects {
		wanted[identity{object.Namespace, object.Name, object.UID}] = true
	}
	visitWanted := func(object *unstructured.Unstructured) error {
		id := identity{object.GetNamespace(), object.GetName(), object.GetUID()}
		if !wanted[id] {
			return nil
		}
		delete(wanted, id)
		return visit(object)
	}
	for _, source := range sourcesOf(b.Objects) {
		if err := b.list(ctx, source, visitWanted); err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("%s: %w", source.resource.GroupResource(), err)
		}
	}
	for _, object := range b.Objects {
		if !wanted[identity{object.Namespace, object.Name, object.UID}] {
			continue
		}
		whole, err := b.read(ctx, object)
		if err == nil {
			err = visitWanted(whole)
		}
		if err != nil && !errors.Is(err, ErrGone) && !errors.Is(err, change.ErrLeftAlone) {
			return fmt.Errorf("%s: %w", object.Path(), err)
		}
	}
	return nil
}

// backupSource is a list request that covers some of the objects to save.
type backupSource struct {
	resource        schema.GroupVersionResource
	namespace, name string
}

func sourcesOf(objects []*cluster.Object) []backupSource {
	var narrow, sources []backupSource
	seen, perKind := map[backupSource]bool{}, map[schema.GroupVersionResource]int{}
	for _, object := range objects {
		source := backupSource{resource: object.Resource, namespace: object.Namespace}
		if object.Namespace == "" {
			source.name = object.Name
		}
		if !seen[source] {
			seen[source], narrow = true, append(narrow, source)
			perKind[source.resource]++
		}
	}
	clear(seen)
	for _, source := range narrow {
		if perKind[source.resource] > mostSources {
			source = backupSource{resource: source.resource}
		}
		if !seen[source] {
			seen[source], sources = true, append(sources, source)
		}
	}
	return sources
}

func (b *Backup) list(ctx context.Context, source backupSource, visit func(*unstructured.Unstructured) error) error {
	options := metav1.ListOptions{Limit: backupPage}
	if source.name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", source.name).String()
	}
	return cluster.Each(ctx, b.Client.Resource(source.resource).Namespace(source.namespace), options, visit)
}
