// Package removal makes the writes that remove objects from a cluster. Each is pinned to the version that the backup has.
package removal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/poll"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// The API server goes on calling a webhook for a moment after its removal.
const webhookLag = 15 * time.Second

// Writer makes actions, each with its precondition and its kubectl twin, and notes the rights they take.
type Writer struct {
	client dynamic.Interface
	Reader *cluster.Client
	Values content.Values
	Plan   *change.Plan
	// Name is how the plan calls an object.
	Name   func(*cluster.Object) string
	rights []right
	// lagging are parts of the errors that removed webhooks may still cause.
	lagging []string

	Backup *objects.Backup
	// graph is that of the saved objects.
	graph *cluster.Graph
	// Going is all that the plan deletes or sets off the deletion of; lost, the claims among it that the user has named.
	Going []*cluster.Object
	lost  map[types.UID]bool
	// stripped are the finalizers that the actions so far take off.
	stripped map[types.UID][]string
}

// NewWriter starts a plan that the user agrees to by typing confirm.
func NewWriter(env probes.Env, confirm string) (*Writer, error) {
	config, err := cluster.Config(env)
	if err != nil {
		return nil, err
	}
	w := &Writer{Values: env.Values, Plan: &change.Plan{Confirm: confirm}, Name: (*cluster.Object).String,
		lost: map[types.UID]bool{}, stripped: map[types.UID][]string{}}
	if w.client, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	w.Backup = &objects.Backup{Client: w.client, Header: objects.Header{Server: env.Values[key.APIServer]}}
	w.Reader, err = cluster.Open(env)
	return w, err
}

// operation is one line of a JSON Patch.
type operation struct {
	Op    string          `json:"op"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value,omitempty"`
}

func withText(op, path, value string) operation {
	encoded, _ := json.Marshal(value) // A string always encodes.
	return operation{op, path, encoded}
}

func test(path, value string) operation { return withText("test", path, value) }

func encode(operations ...operation) []byte {
	patch, _ := json.Marshal(operations) // Holds only valid JSON.
	return patch
}

func (w *Writer) resource(object *cluster.Object) dynamic.ResourceInterface {
	return w.client.Resource(object.Resource).Namespace(object.Namespace)
}

func (w *Writer) patch(object *cluster.Object, detail string, operations ...operation) change.Action {
	w.Needs("patch", object, "")
	operations = slices.Insert(operations, 0, test("/metadata/uid", string(object.UID)))
	return change.Action{
		Subject: w.Name(object), Detail: detail, UID: string(object.UID),
		Command: w.kubectl("patch", object, "--type=json", "-p", string(encode(operations...))),
		Do: func(ctx context.Context) error {
			if object.Deleting {
				if err := w.saveDependents(ctx, object); err != nil {
					return err
				}
			}
			return w.pinned(ctx, object, func(saved objects.Copy) error {
				patch := encode(append(slices.Clone(operations), withText("replace", "/metadata/resourceVersion", saved.Version))...)
				patched, err := w.resource(object).Patch(ctx, object.Name, types.JSONPatchType, patch, metav1.PatchOptions{})
				if err == nil {
					w.Backup.Covers(patched)
				}
				return err
			})
		},
	}
}

// Delete refuses an object that has gained a volume or a finalizer since the plan was made.
func (w *Writer) Delete(object *cluster.Object, force bool) change.Action {
	w.Needs("delete", object, "")
	w.Going = append(w.Going, object)
	flags, stripped := []string{"--ignore-not-found", "--wait=false"}, w.stripped[object.UID]
	if force {
		flags = append(flags, "--force", "--grace-period=0")
	}
	return change.Action{
		Subject: w.Name(object), UID: string(object.UID), Command: w.kubectl("delete", object, flags...),
		Do: func(ctx context.Context) error {
			if err := w.saveDependents(ctx, object); err != nil {
				return err
			}
			return w.pinned(ctx, object, func(saved objects.Copy) error {
				if err := errors.Join(w.checkClaim(object, saved), checkUnheld(object, saved, stripped)); err != nil {
					return err
				}
				return w.resource(object).Delete(ctx, object.Name, deleteOptions(object.UID, saved.Version, force))
			})
		},
	}
}

func deleteOptions(uid types.UID, version string, force bool) metav1.DeleteOptions {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground), Preconditions: &metav1.Preconditions{}}
	if uid != "" {
		options.Preconditions.UID = &uid
	}
	if version != "" {
		options.Preconditions.ResourceVersion = &version
	}
	if force {
		options.GracePeriodSeconds = new(int64(0))
	}
	return options
}

// send takes an object that is already gone for done, and a failed test for left alone.
func (w *Writer) send(ctx context.Context, request func() error) error {
	var err error
	waited := poll.Until(ctx, webhookLag, poll.Every(100*time.Millisecond), func() bool {
		switch err = request(); {
		case err == nil || isGone(err):
			err = nil
		case failedTest(err):
			err = change.ErrLeftAlone
		default:
			return !slices.ContainsFunc(w.lagging, func(part string) bool { return strings.Contains(err.Error(), part) })
		}
		return true
	})
	if errors.Is(waited, poll.ErrTimeout) {
		return err
	}
	return cmp.Or(waited, err)
}

// isGone is false for an orphan, whose edit fails with its namespace's NotFound.
func isGone(err error) bool {
	return apierrors.IsNotFound(err) && !strings.HasPrefix(err.Error(), "namespaces ")
}

// failedTest: the server answers a failed JSON Patch with 422 and, unlike a validation error, no field.
func failedTest(err error) bool {
	status, isStatus := err.(apierrors.APIStatus)
	if !isStatus || !apierrors.IsInvalid(err) {
		return false
	}
	details := status.Status().Details
	return details == nil || !slices.ContainsFunc(details.Causes, func(cause metav1.StatusCause) bool { return cause.Field != "" })
}
