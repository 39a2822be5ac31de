package restore

import (
	"context"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

const parallelLists = 12

var (
	namespaceKind = schema.GroupKind{Kind: "Namespace"}
	crdKind       = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	volumeKind    = schema.GroupKind{Kind: "PersistentVolume"}
)

// target is the cluster that objects go back to.
type target struct {
	*work
	saved  *backup
	env    probes.Env
	reader *cluster.Client
	writer dynamic.Interface

	// kinds are those served now, and those whose CRD is in the backup.
	kinds map[schema.GroupKind]cluster.Kind
	live  map[objectKey]*unstructured.Unstructured
	// going are the live objects that will not stay.
	going map[types.UID]bool
	// owners caches the UIDs that owners have now.
	owners sync.Map
}

func openCluster(env probes.Env, w *work, saved *backup) (*target, error) {
	reader, err := cluster.Open(env)
	if err != nil {
		return nil, err
	}
	editor, err := objects.Open(env)
	if err != nil {
		return nil, err
	}
	return &target{work: w, saved: saved, env: env, reader: reader, writer: editor.Client,
		kinds: map[schema.GroupKind]cluster.Kind{}, live: map[objectKey]*unstructured.Unstructured{}}, nil
}

func (t *target) id(ctx context.Context) types.UID { return objects.ClusterID(ctx, t.writer) }

func (t *target) compare(ctx context.Context, progress func(done, total int64)) error {
	if err := t.look(ctx, progress); err != nil {
		return err
	}
	t.going = t.stillGoing()
	var (
		absent               []*unstructured.Unstructured
		repairs, hookRepairs []change.Action
		changed              []*cluster.Object
	)
	for _, object := range t.saved.objects {
		live, name := t.live[keyOf(object)], objects.Name(object)
		if keyOf(object).GroupKind == claimKind && t.comesBackEmpty(object) {
			t.lost = append(t.lost, note(name, msg.RestoreClaimEmpty))
		}
		switch {
		case t.isMadeAgain(object):
		case live == nil:
			absent = append(absent, object)
		case t.going[live.GetUID()]:
			t.lost = append(t.lost, note(name, msg.RestoreStillGoing))
		case !t.isBack(live, object):
			t.displaced = true
			t.newer = append(t.newer, note(name, msg.RestoreObjectDiffers))
		default:
			action := t.repair(live, object)
			if action == nil {
				continue
			}
			changed = append(changed, &cluster.Object{Resource: t.resource(live), Namespace: live.GetNamespace(), Name: live.GetName(), UID: live.GetUID()})
			if onRequest(object) != "" || keyOf(object).GroupKind == crdKind {
				hookRepairs = append(hookRepairs, *action)
			} else {
				repairs = append(repairs, *action)
			}
		}
	}
	t.plan.Add(msg.RestoreMendObjects, repairs...)
	t.planCreation(absent)
	// A dead webhook would refuse every write after it.
	t.plan.Add(msg.RestoreMendObjects, hookRepairs...)
	t.plan.Backup = (&objects.Backup{Client: t.writer, Header: objects.Header{Server: t.env.Values[key.APIServer]}, Objects: changed}).Write
	return nil
}

// listing is one request for the live counterparts of saved objects.
type listing struct {
	resource  schema.GroupVersionResource
	namespace string
}

func (t *target) look(ctx context.Context, progress func(done, total int64)) error {
	served, _, err := t.reader.Kinds(ctx)
	if err != nil {
		return err
	}
	for _, kind := range served {
		t.kinds[schema.GroupKind{Group: kind.Group, Kind: kind.Name}] = kind
	}
	listings := map[listing]bool{{resource: t.kinds[namespaceKind].WithVersion("v1")}: true}
	for _, object := range t.saved.objects {
		if _, isServed := t.kinds[keyOf(object).GroupKind]; isServed && !t.isMadeAgain(object) {
			listings[listing{t.resource(object), object.GetNamespace()}] = true
		}
		if keyOf(object).GroupKind == claimKind {
			listings[listing{resource: t.kinds[volumeKind].WithVersion("v1")}] = true
		}
	}
	for _, object := range t.saved.objects {
		if keyOf(object).GroupKind == crdKind {
			kind := kindDefinedBy(object)
			t.kinds[schema.GroupKind{Group: kind.Group, Kind: kind.Name}] = kind
		}
	}
	return t.list(ctx, slices.Collect(maps.Keys(listings)), progress)
}

func (t *target) list(ctx context.Context, listings []listing, progress func(done, total int64)) error {
	var (
		mutex sync.Mutex
		done  int64
	)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelLists)
	for _, request := range listings {
		group.Go(func() error {
			found, err := cluster.List[objects.Fields](ctx, t.reader, request.resource, request.namespace, metav1.ListOptions{})
			if err != nil && !apierrors.IsNotFound(err) {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			for _, fields := range found {
				object := &unstructured.Unstructured{Object: fields}
				t.live[keyOf(object)] = object
			}
			done++
			progress(done, int64(len(listings)))
			return nil
		})
	}
	return group.Wait()
}

func kindDefinedBy(crd *unstructured.Unstructured) cluster.Kind {
	kind := cluster.Kind{
		GroupResource: schema.GroupResource{Group: text(crd, "spec", "group"), Resource: text(crd, "spec", "names", "plural")},
		Name:          text(crd, "spec", "names", "kind"), Namespaced: text(crd, "spec", "scope") == "Namespaced",
	}
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	for _, version := range versions {
		if fields, _ := version.(objects.Fields); fields["served"] == true {
			kind.Versions = append(kind.Versions, text(&unstructured.Unstructured{Object: fields}, "name"))
		}
	}
	return kind
}

func (t *target) resource(object *unstructured.Unstructured) schema.GroupVersionResource {
	return t.kinds[keyOf(object).GroupKind].WithVersion(object.GroupVersionKind().Version)
}

func (t *target) client(object *unstructured.Unstructured) dynamic.ResourceInterface {
	return t.writer.Resource(t.resource(object)).Namespace(object.GetNamespace())
}

// text is empty for a field that is absent or not a string.
func text(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}
