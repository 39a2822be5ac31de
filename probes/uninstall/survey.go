// Package uninstall finds out what in a cluster is Rancher's, and what may be done about it.
// When in doubt, an object stays.
package uninstall

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

// Item is an object with the verdict on it.
type Item struct {
	*cluster.Object
	Goes bool
	// Chosen: it goes by the user's choice, not on evidence.
	Chosen bool

	// evidence says why it may be Rancher's; proven, that this is enough.
	evidence content.Message
	proven   bool
	// doubt says why it stays all the same; barred, that choosing it will not do.
	doubt  content.Message
	barred bool
	// with is the namespace, CRD or owner that it goes with.
	with *Item
	// needed says what would stop working without it.
	needed content.Message
	// pending: somebody else's deletion takes it once Rancher is out of the way. spared: it would, but the item is needed.
	pending, spared bool
}

// Namespace is one with all that is in it.
type Namespace struct {
	*Item
	// Record is nil when only orphans are left under the name.
	Record   *corev1.Namespace
	Contents []*Item
	// Claims are read only where the namespace might go.
	Claims []namespace.Loss
	// Pods are those that go, and wait for a node.
	Pods []namespace.Pod
}

// Swept reports whether Kubernetes will empty the namespace before it lets it go.
func (n *Namespace) Swept() bool {
	return n.Record != nil && slices.Contains(n.Record.Spec.Finalizers, corev1.FinalizerKubernetes)
}

// forcedOut reports a namespace that is gone, or is back only as a stand-in.
func (n *Namespace) forcedOut() bool {
	return n.Record == nil || n.Labels[namespace.StandInLabel] != ""
}

// definition is a CRD with its objects.
type definition struct {
	*Item
	objects []*Item
	// kind is empty when no version is served.
	kind cluster.Kind
}

func (d *definition) resource() schema.GroupResource { return schema.ParseGroupResource(d.Name) }

// Survey is the whole cluster, judged. The inventory and the plans are all written from it, so they cannot disagree.
type Survey struct {
	// Items are all objects but the namespaces.
	Items      []*Item
	Namespaces []*Namespace
	// Blockers call a service that goes, and have to go first.
	Blockers []namespace.Blocker
	Marked   []Marks
	// Pending were deleted by somebody else, or go with what was.
	Pending []*Item
	// Running are the signs of life of those of Rancher's programs that heeler can stop.
	Running []namespace.Sign

	// JournalPath is named for the UID of kube-system, since clusters may share an address.
	JournalPath string

	namespace.Policy
	alsoRemove []string
	footprint  footprint
	scanned    *cluster.Inventory
	journal    Journal

	byUID       map[types.UID]*Item
	namespaces  map[string]*Namespace
	definitions []*definition
	// callers are all webhooks and APIServices that point to a service.
	callers []namespace.Blocker
	graph   *cluster.Graph
	// namesakes are the objects for which Rancher makes a namespace, by that namespace's name.
	namesakes map[string]*Item

	// trace is the first thing seen that only Rancher leaves. Without one, no name counts as evidence.
	trace *cluster.Object
	// fleetAlone: the Fleet here is somebody's own.
	fleetAlone bool
	// releases are the Helm releases that are wholly Rancher's.
	releases map[release]bool
	// strangers are the controllers that run here on their own account.
	strangers map[*content.Controller][]namespace.Sign
	// held are the finalizers that keep something of Rancher's, and that heeler may not remove.
	held       []namespace.Hold
	journalErr error

	// claims, clusters and agent are all that accept-loss can name; ambiguous has the names that mean several.
	claims    []namespace.Loss
	clusters  []*downstream
	agent     *namespace.Stake
	ambiguous probes.Finding
}

// Inspect looks at every object in the cluster. Each verdict decides what is read next.
func Inspect(ctx context.Context, env probes.Env, client *cluster.Client, progress func(done, total int64)) (*Survey, error) {
	s, err := newSurvey(env)
	if err != nil {
		return nil, err
	}
	if err := s.scan(ctx, client, progress); err != nil {
		return nil, err
	}
	s.journalErr = s.readJournal(env)
	reader := namespace.NewReader(client)
	if err := s.readCallers(ctx, reader); err != nil {
		return nil, err
	}
	if err := s.graph.ReadNeeds(ctx, client, s.footprint.Groups.Own.MatchString); err != nil {
		return nil, err
	}
	s.weighEvidence()
	if err := errors.Join(s.readStakes(ctx, client, reader), s.readLife(ctx, reader)); err != nil {
		return nil, err
	}
	s.decideKeepingNeeds()
	s.findPending()
	isolated, err := s.isolatesProjects(ctx, client)
	if err = errors.Join(err, s.readPods(ctx, reader)); err != nil {
		return nil, err
	}
	s.findMarks(isolated)
	return s, ctx.Err()
}

func newSurvey(env probes.Env) (*Survey, error) {
	table, err := content.Table[footprint](env.Catalogue, "uninstall/footprint.yaml")
	return &Survey{Policy: namespace.PolicyOf(env), alsoRemove: env.Names(key.AlsoRemove), footprint: table,
		byUID: map[types.UID]*Item{}, namespaces: map[string]*Namespace{},
		releases: map[release]bool{}, strangers: map[*content.Controller][]namespace.Sign{}}, err
}

// Skips leaves out of a scan the kinds that only mirror other objects.
func (s *Survey) Skips(kind cluster.Kind) bool {
	return kind.Group == "events.k8s.io" || s.footprint.Groups.Virtual.MatchString(kind.Group)
}

func (s *Survey) scan(ctx context.Context, client *cluster.Client, progress func(done, total int64)) (err error) {
	served := map[string]cluster.Kind{}
	s.scanned, err = client.Scan(ctx, cluster.Scope{Progress: progress, Annotations: s.footprint.matters, Skip: func(kind cluster.Kind) bool {
		served[kind.String()] = kind
		return s.Skips(kind) || kind.GroupResource == namespace.Namespaces.GroupResource()
	}})
	if err != nil {
		return err
	}
	// Read last, so that the objects of a brand-new namespace are not taken for orphans.
	records, err := cluster.List[corev1.Namespace](ctx, client, namespace.Namespaces, "", metav1.ListOptions{})
	s.index(records, served)
	return err
}

func (s *Survey) index(records []corev1.Namespace, served map[string]cluster.Kind) {
	for _, record := range records {
		s.addNamespace(&record.ObjectMeta, &record)
	}
	ofKind := map[schema.GroupResource][]*Item{}
	for _, object := range s.scanned.Objects {
		item := &Item{Object: object}
		s.Items, s.byUID[object.UID] = append(s.Items, item), item
		ofKind[object.Resource.GroupResource()] = append(ofKind[object.Resource.GroupResource()], item)
		if object.Namespace == "" {
			continue
		}
		if s.namespaces[object.Namespace] == nil {
			s.addNamespace(&metav1.ObjectMeta{Name: object.Namespace}, nil)
		}
		s.namespaces[object.Namespace].Contents = append(s.namespaces[object.Namespace].Contents, item)
	}
	for _, item := range ofKind[namespace.Definitions.GroupResource()] {
		s.definitions = append(s.definitions, &definition{item, ofKind[schema.ParseGroupResource(item.Name)], served[item.Name]})
	}
	// No owner is named by an empty UID, which orphaned namespaces and some aggregated objects have.
	delete(s.byUID, "")
	var objects []*cluster.Object
	for _, item := range s.all() {
		objects = append(objects, item.Object)
	}
	s.graph = cluster.NewGraph(objects)
}

func (s *Survey) addNamespace(meta *metav1.ObjectMeta, record *corev1.Namespace) {
	added := &Namespace{Item: &Item{Object: cluster.NewObject(namespace.Namespaces, "Namespace", meta)}, Record: record}
	added.Annotations = meta.Annotations
	s.Namespaces, s.namespaces[meta.Name], s.byUID[meta.UID] = append(s.Namespaces, added), added, added.Item
}

// all has the namespaces first.
func (s *Survey) all() []*Item {
	var all []*Item
	for _, space := range s.Namespaces {
		all = append(all, space.Item)
	}
	return append(all, s.Items...)
}

func (s *Survey) find(matches func(*Item) bool) *Item {
	if i := slices.IndexFunc(s.Items, matches); i >= 0 {
		return s.Items[i]
	}
	return nil
}

// Knows reports whether the survey saw the object.
func (s *Survey) Knows(object *cluster.Object) bool { return s.byUID[object.UID] != nil }

// HasWork reports whether anything goes or changes.
func (s *Survey) HasWork() bool {
	return len(s.Marked)+len(s.Blockers) > 0 || slices.ContainsFunc(s.all(), func(item *Item) bool { return item.Goes })
}
