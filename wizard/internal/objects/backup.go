package objects

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"heeler/probes/cluster"
)

const (
	// Format is the version of a backup. Raise it only together with a migration.
	Format = 1
	// Whole objects can be a megabyte each, so their pages are small.
	backupPage = 50
	// Beyond this many requests for one kind, listing all of that kind is cheaper.
	mostSources = 25
)

// Header is heeler's own part of a backup.
type Header struct {
	Format int    `json:"format"`
	Server string `json:"server"`
	// Cluster is the UID of kube-system, which tells apart clusters that share an address.
	Cluster types.UID `json:"cluster,omitempty"`
	Edits   []Edit    `json:"edits,omitempty"`
	// Created names the objects that were not there before.
	Created []string `json:"created,omitempty"`
}

// Edit is a merge patch that was applied to a saved object.
type Edit struct {
	UID   types.UID       `json:"uid"`
	Patch json.RawMessage `json:"patch"`
}

// ClusterID is empty for a user who may not read kube-system.
func ClusterID(ctx context.Context, client dynamic.Interface) types.UID {
	system, err := client.Resource(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}).Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
	if err != nil {
		return ""
	}
	return system.GetUID()
}

// backupSource is a list request that covers some of the objects to save.
type backupSource struct {
	resource        schema.GroupVersionResource
	namespace, name string
}

// Backup writes the objects whole, as a List that kubectl can read, without holding them all in memory.
func Backup(ctx context.Context, client dynamic.Interface, to io.Writer, header Header, objects []*cluster.Object) error {
	wanted := map[types.UID]bool{}
	for _, object := range objects {
		wanted[object.UID] = true
	}

	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(to)
	header.Format, header.Cluster = Format, ClusterID(ctx, client)
	encoded, _ := json.Marshal(header) // Holds only valid JSON.
	_, _ = fmt.Fprintf(out, `{"apiVersion":"v1","kind":"List","heeler":%s,"items":[`+"\n", encoded)
	separator := ""
	for _, source := range sourcesOf(objects) {
		err := eachObject(ctx, client, source, func(object *unstructured.Unstructured) error {
			if !wanted[object.GetUID()] {
				return nil
			}
			_, _ = out.WriteString(separator)
			separator = ","
			return json.NewEncoder(out).Encode(object.Object)
		})
		// NotFound: its CRD has gone, and there is nothing left to lose.
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("%s: %w", source.resource.GroupResource(), err)
		}
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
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

func eachObject(ctx context.Context, client dynamic.Interface, source backupSource, visit func(*unstructured.Unstructured) error) error {
	options := metav1.ListOptions{Limit: backupPage}
	if source.name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", source.name).String()
	}
	for {
		page, err := client.Resource(source.resource).Namespace(source.namespace).List(ctx, options)
		if err != nil {
			return err
		}
		for i := range page.Items {
			if err := visit(&page.Items[i]); err != nil {
				return err
			}
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return nil
		}
	}
}
