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

// writer makes actions, each with its precondition and its kubectl twin, and notes the rights they take.
type writer struct {
	client dynamic.Interface
	reader *cluster.Client
	values content.Values
	plan   *change.Plan
	// name is how the plan calls an object.
	name   func(*cluster.Object) string
	rights []right
	// lagging are parts of the errors that removed webhooks may still cause.
	lagging []string

	backup *objects.Backup
	// graph is that of the saved objects.
	graph *cluster.Graph
	// going is all that the plan deletes or sets off the deletion of; lost, the claims among it that the user has named.
	going []*cluster.Object
	lost  map[types.UID]bool
	// stripped are the finalizers that the actions so far take off.
	stripped map[types.UID][]string
}

func newWriter(env probes.Env, confirm string) (*writer, error) {
	config, err := cluster.Config(env)
	if err != nil {
		return nil, err
	}
	w := &writer{values: env.Values, plan: &change.Plan{Confirm: confirm}, name: (*cluster.Object).String,
		lost: map[types.UID]bool{}, stripped: map[types.UID][]string{}}
	if w.client, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	w.backup = &objects.Backup{Client: w.client, Header: objects.Header{Server: env.Values[key.APIServer]}}
	w.reader, err = cluster.Open(env)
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

func (w *writer) resource(object *cluster.Object) dynamic.ResourceInterface {
	return w.client.Resource(object.Resource).Namespace(object.Namespace)
}

func (w *writer) patch(object *cluster.Object, detail string, operations ...operation) change.Action {
	w.needs("patch", object, "")
	operations = slices.Insert(operations, 0, test("/metadata/uid", string(object.UID)))
	return change.Action{
		Subject: w.name(object), Detail: detail, UID: string(object.UID),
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
					w.backup.Covers(patched)
				}
				return err
			})
		},
	}
}

func (w *writer) delete(object *cluster.Object, force bool) change.Action {
	w.needs("delete", object, "")
	w.going = append(w.going, object)
	flags, stripped := []string{"--ignore-not-found", "--wait=false"}, w.stripped[object.UID]
	if force {
		flags = append(flags, "--force", "--grace-period=0")
	}
	return change.Action{
		Subject: w.name(object), UID: string(object.UID), Command: w.kubectl("delete", object, flags...),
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
func (w *writer) send(ctx context.Context, request func() error) error {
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
