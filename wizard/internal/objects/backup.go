package removal

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"heeler/probes/cluster"
)

const (
	backupFormat = 1
	// Whole objects can be a megabyte each, so their pages are small.
	backupPage = 100
)

// backupSource is a list request that covers some of the objects to save.
type backupSource struct {
	resource        schema.GroupVersionResource
	namespace, name string
}

// backup writes the objects whole, as a List that kubectl can read, without holding them all in memory.
func (w *writer) backup(ctx context.Context, to io.Writer, objects []*cluster.Object) error {
	var sources []backupSource
	listed, wanted := map[backupSource]bool{}, map[types.UID]bool{}
	for _, object := range objects {
		source := backupSource{resource: object.Resource, namespace: object.Namespace}
		if object.Namespace == "" {
			source.name = object.Name
		}
		if !listed[source] {
			sources = append(sources, source)
		}
		listed[source], wanted[object.UID] = true, true
	}

	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(to)
	server, _ := json.Marshal(w.values["api-server"])
	_, _ = fmt.Fprintf(out, `{"apiVersion":"v1","kind":"List","heeler":{"format":%d,"server":%s},"items":[`+"\n", backupFormat, server)
	separator := ""
	for _, source := range sources {
		err := w.eachObject(ctx, source, func(object *unstructured.Unstructured) error {
			if !wanted[object.GetUID()] {
				return nil
			}
			_, _ = out.WriteString(separator)
			separator = ","
			return json.NewEncoder(out).Encode(object.Object)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", source.resource.GroupResource(), err)
		}
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}

func (w *writer) eachObject(ctx context.Context, source backupSource, visit func(*unstructured.Unstructured) error) error {
	options := metav1.ListOptions{Limit: backupPage}
	if source.name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", source.name).String()
	}
	for {
		page, err := w.client.Resource(source.resource).Namespace(source.namespace).List(ctx, options)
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
