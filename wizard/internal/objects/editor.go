// Package objects writes to a cluster, and saves what it is about to change.
package objects

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/wizard/internal/change"
)

// Editor plans the making and changing of single objects.
type Editor struct {
	// Client is for what Put does not cover, such as a subresource.
	Client dynamic.Interface

	values  content.Values
	header  Header
	changed []*cluster.Object
}

// Open makes no request yet.
func Open(env probes.Env) (*Editor, error) {
	config, err := cluster.Config(env)
	if err != nil {
		return nil, err
	}
	client, err := dynamic.NewForConfig(config)
	return &Editor{Client: client, values: env.Values, header: Header{Server: env.Values[key.APIServer]}}, err
}

// Backup saves what the planned actions will change. It suits change.Plan.Backup.
func (e *Editor) Backup(ctx context.Context, folder string) error {
	return (&Backup{Client: e.Client, Header: e.header, Objects: e.changed}).Write(ctx, folder)
}

// Save adds to the backup an object that the caller changes through Client.
func (e *Editor) Save(object *cluster.Object) { e.changed = append(e.changed, object) }

// Get gives nil for an object that is not there.
func (e *Editor) Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string) (*unstructured.Unstructured, error) {
	object, err := e.Client.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return object, err
}

// Put plans that an object has the fields of manifest, which is YAML or JSON. It creates the
// object, or merges the fields into it, or returns no action if they are there.
// A Secret's action has neither diff nor command, since both would show its values.
func (e *Editor) Put(ctx context.Context, resource schema.GroupVersionResource, manifest string) ([]change.Action, error) {
	wanted := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), wanted); err != nil {
		return nil, err
	}
	existing, err := e.Get(ctx, resource, wanted.GetNamespace(), wanted.GetName())
	if err != nil {
		return nil, err
	}
	return e.PutOver(resource, existing, manifest)
}

// PutOver is Put for a manifest that was worked out from what Get gave, such as a list with one more entry.
func (e *Editor) PutOver(resource schema.GroupVersionResource, existing *unstructured.Unstructured, manifest string) ([]change.Action, error) {
	wanted := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), wanted); err != nil {
		return nil, err
	}
	client := e.Client.Resource(resource).Namespace(wanted.GetNamespace())
	var action change.Action
	switch {
	case existing == nil:
		action = e.create(client, wanted)
	case reflect.DeepEqual(Cut(existing.Object, wanted.Object), wanted.Object):
		return nil, nil
	default:
		action = e.merge(client, resource, existing, wanted)
	}
	action.Subject = Name(wanted)
	action.UID += fmt.Sprintf(">%x", sha256.Sum256([]byte(manifest)))
	if wanted.GetKind() == "Secret" {
		action.Diff, action.Command = "", ""
	}
	return []change.Action{action}, nil
}

func (e *Editor) create(client dynamic.ResourceInterface, wanted *unstructured.Unstructured) change.Action {
	e.header.Created = append(e.header.Created, Name(wanted))
	return change.Action{
		Diff: Diff(nil, wanted.Object), Command: change.WithInput(content.Kubectl(e.values, "create", "-f", "-"), asYAML(wanted.Object)),
		Do: func(ctx context.Context) error {
			_, err := client.Create(ctx, wanted, metav1.CreateOptions{})
			return leftAlone(err)
		},
	}
}

func (e *Editor) merge(client dynamic.ResourceInterface, resource schema.GroupVersionResource, existing, wanted *unstructured.Unstructured) change.Action {
	patch, _ := json.Marshal(wanted.Object) // It was read from JSON.
	e.header.Edits = append(e.header.Edits, Edit{existing.GetUID(), patch})
	e.Save(&cluster.Object{Resource: resource, Namespace: existing.GetNamespace(), Name: existing.GetName(), UID: existing.GetUID()})
	arguments := []string{"patch", resource.GroupResource().String() + "/" + wanted.GetName(), "--type=merge", "-p", string(patch)}
	if wanted.GetNamespace() != "" {
		arguments = append(arguments, "-n", wanted.GetNamespace())
	}
	before := Cut(existing.Object, wanted.Object)
	return change.Action{
		UID:  fmt.Sprintf("%s:%x", existing.GetUID(), sha256.Sum256([]byte(asYAML(before)))),
		Diff: Diff(before, wanted.Object), Command: content.Kubectl(e.values, arguments...),
		Do: func(ctx context.Context) error { return patchIfUnchanged(ctx, client, existing, wanted) },
	}
}

// patchIfUnchanged minds only the fields that it writes, since an operator keeps writing its object's status.
func patchIfUnchanged(ctx context.Context, client dynamic.ResourceInterface, planned, wanted *unstructured.Unstructured) error {
	const attempts = 5
	pinned, current := wanted.DeepCopy(), planned
	for range attempts {
		pinned.SetResourceVersion(current.GetResourceVersion())
		patch, _ := json.Marshal(pinned.Object) // It was read from JSON.
		_, err := client.Patch(ctx, wanted.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
		if !apierrors.IsConflict(err) {
			return err
		}
		if current, err = client.Get(ctx, wanted.GetName(), metav1.GetOptions{}); err != nil {
			return err
		}
		if current.GetUID() != planned.GetUID() || !reflect.DeepEqual(Cut(current.Object, wanted.Object), Cut(planned.Object, wanted.Object)) {
			break
		}
	}
	return change.ErrLeftAlone
}

// Name is how plans and findings name an object.
func Name(object *unstructured.Unstructured) string {
	return strings.TrimPrefix(object.GetNamespace()+"/"+object.GetKind()+"/"+object.GetName(), "/")
}

func leftAlone(err error) error {
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		return change.ErrLeftAlone
	}
	return err
}
