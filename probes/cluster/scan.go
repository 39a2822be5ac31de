package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"heeler/probes"
)

const parallelLists = 12

// Object is the metadata that decides what happens when something is deleted.
type Object struct {
	Resource   schema.GroupVersionResource
	Kind       string
	Namespace  string
	Name       string
	UID        types.UID
	Version    string
	Created    time.Time
	Deleting   bool
	Labels     map[string]string
	Finalizers []string
	Owners     []types.UID
	// Annotations are only those that a scan asked for.
	Annotations map[string]string

	// Images, and a binding's Subjects and Role, are set by Graph.ReadNeeds. Role is nil if it does not exist.
	Images   []string
	Subjects []rbacv1.Subject
	Role     *Object
}

// NewObject keeps what matters of an object's metadata.
func NewObject(resource schema.GroupVersionResource, kind string, meta *metav1.ObjectMeta) *Object {
	object := &Object{
		Resource: resource, Kind: kind, Namespace: meta.Namespace, Name: meta.Name, UID: meta.UID, Version: meta.ResourceVersion,
		Created: meta.CreationTimestamp.Time, Deleting: meta.DeletionTimestamp != nil,
		Labels: meta.Labels, Finalizers: meta.Finalizers,
	}
	for _, owner := range meta.OwnerReferences {
		object.Owners = append(object.Owners, owner.UID)
	}
	return object
}

func (o *Object) String() string { return o.Kind + "/" + o.Name }

// Ref is the object as a finding names it.
func (o *Object) Ref() probes.Ref {
	return probes.Ref{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}
}

// Path names an object among all of a cluster's. A custom kind gets its group, since Rancher alone has four called Cluster.
func (o *Object) Path() string {
	kind := o.Kind
	if o.IsCustom() {
		kind += "." + o.Resource.Group
	}
	return strings.TrimPrefix(o.Namespace+"/"+kind+"/"+o.Name, "/")
}

// Is takes resources as resource.group, since a custom kind may share its name with a built-in one.
func (o *Object) Is(resources ...string) bool {
	return slices.Contains(resources, o.Resource.GroupResource().String())
}

// IsCustom reports a kind that is not Kubernetes's own.
func (o *Object) IsCustom() bool {
	return strings.Contains(o.Resource.Group, ".") && !strings.HasSuffix(o.Resource.Group, ".k8s.io")
}

// Inventory is the outcome of a scan, with its gaps.
type Inventory struct {
	Objects []*Object
	// Unconvertible kinds failed in a conversion webhook, in one version at least.
	Unconvertible map[schema.GroupResource]error
	// Unlisted kinds could not be read in any version.
	Unlisted map[schema.GroupResource]error
	// DeadAPIs did not say which kinds they have.
	DeadAPIs map[schema.GroupVersion]error
}

// Scope says what a scan covers.
type Scope struct {
	// Namespace limits it to one; empty means the whole cluster.
	Namespace string
	// Outside leaves one out.
	Outside string
	// Skip and Keep, if set, leave out kinds and objects.
	Skip func(Kind) bool
	Keep func(*Object) bool
	// Annotations, if set, picks the ones to keep.
	Annotations func(key string) bool
	// Progress, if set, hears of each kind that is done.
	Progress func(done, total int64)
}

// Scan lists every object of every kind, live.
func (c *Client) Scan(ctx context.Context, scope Scope) (*Inventory, error) {
	kinds, deadAPIs, err := c.Kinds(ctx)
	if err != nil {
		return nil, err
	}
	kinds = slices.DeleteFunc(kinds, func(kind Kind) bool {
		return scope.Namespace != "" && !kind.Namespaced || scope.Skip != nil && scope.Skip(kind)
	})
	inventory := &Inventory{DeadAPIs: deadAPIs,
		Unconvertible: map[schema.GroupResource]error{}, Unlisted: map[schema.GroupResource]error{}}
	var (
		mutex sync.Mutex
		done  int64
		group errgroup.Group
	)
	group.SetLimit(parallelLists)
	for _, kind := range kinds {
		group.Go(func() error {
			listed := c.listAnyVersion(ctx, kind, scope)
			mutex.Lock()
			defer mutex.Unlock()
			inventory.add(kind, listed)
			if done++; scope.Progress != nil {
				scope.Progress(done, int64(len(kinds)))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	inventory.sortAndMerge()
	return inventory, nil
}

type listing struct {
	objects            []*Object
	conversionErr, err error
}

// listAnyVersion gets past a dead conversion webhook: the stored version needs none.
func (c *Client) listAnyVersion(ctx context.Context, kind Kind, scope Scope) (result listing) {
	for _, version := range kind.Versions {
		result.objects, result.err = c.list(ctx, kind, version, scope)
		if apierrors.IsNotFound(result.err) {
			// A stray 404, as from a proxy, must not make a kind look empty.
			result.objects, result.err = c.list(ctx, kind, version, scope)
		}
		if result.err == nil || !strings.Contains(result.err.Error(), "conversion webhook") {
			break
		}
		result.conversionErr = result.err
	}
	return result
}

func (c *Client) list(ctx context.Context, kind Kind, version string, scope Scope) ([]*Object, error) {
	var objects []*Object
	resource, options := kind.WithVersion(version), metav1.ListOptions{Limit: pageSize}
	if scope.Outside != "" && kind.Namespaced {
		options.FieldSelector = "metadata.namespace!=" + scope.Outside
	}
	for {
		page, err := c.metadata.Resource(resource).Namespace(scope.Namespace).List(ctx, options)
		if err != nil {
			return nil, err
		}
		for i := range page.Items {
			object := NewObject(resource, kind.Name, &page.Items[i].ObjectMeta)
			if scope.Annotations != nil {
				object.Annotations = page.Items[i].Annotations
				maps.DeleteFunc(object.Annotations, func(key, _ string) bool { return !scope.Annotations(key) })
			}
			if scope.Keep == nil || scope.Keep(object) {
				objects = append(objects, object)
			}
		}
		if options.Continue = page.Continue; options.Continue == "" {
			return objects, nil
		}
	}
}

func (v *Inventory) add(kind Kind, listed listing) {
	v.Objects = append(v.Objects, listed.objects...)
	if listed.conversionErr != nil {
		v.Unconvertible[kind.GroupResource] = listed.conversionErr
	}
	switch {
	case listed.err == nil:
	case apierrors.IsNotFound(listed.err) && strings.Contains(kind.Group, "."): // Its CRD went a moment ago.
	case apierrors.IsServiceUnavailable(listed.err):
		v.DeadAPIs[schema.GroupVersion{Group: kind.Group, Version: kind.Versions[0]}] = listed.err
	default:
		v.Unlisted[kind.GroupResource] = listed.err
	}
}

// sortAndMerge keeps one of each object: Events and old Ingresses are served by two groups.
func (v *Inventory) sortAndMerge() {
	slices.SortFunc(v.Objects, func(a, b *Object) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.UID, b.UID), cmp.Compare(a.Resource.Group, b.Resource.Group))
	})
	v.Objects = slices.CompactFunc(v.Objects, func(a, b *Object) bool { return a.UID != "" && a.UID == b.UID })
}

// Affect adds an object to those that suffer from a finding, up to probes.MaxEvidence.
func Affect(finding *probes.Finding, ref probes.Ref) {
	if len(finding.Affects) < probes.MaxEvidence && ref != finding.Object && !slices.Contains(finding.Affects, ref) {
		finding.Affects = append(finding.Affects, ref)
	}
}
