// Package namespace finds out what keeps a namespace from going.
package namespace

import (
	"context"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
)

// StandInLabel marks a namespace that heeler made only so that its orphans can be edited.
const StandInLabel = "heeler/stand-in"

// The resources that are read by name.
var (
	Namespaces = corev1.SchemeGroupVersion.WithResource("namespaces")
	pods       = corev1.SchemeGroupVersion.WithResource("pods")
	claims     = corev1.SchemeGroupVersion.WithResource("persistentvolumeclaims")
	Volumes    = corev1.SchemeGroupVersion.WithResource("persistentvolumes")
	nodes      = corev1.SchemeGroupVersion.WithResource("nodes")
	services   = corev1.SchemeGroupVersion.WithResource("services")
	endpoints  = corev1.SchemeGroupVersion.WithResource("endpoints")
)

var defaultToken = regexp.MustCompile(`^default-token-\w{5}$`)

// Phase is where a namespace is in its life.
type Phase string

// The phases. Orphaned is gone, with objects left in etcd.
const (
	Active      Phase = key.PhaseIsActive
	Terminating Phase = key.PhaseIsTerminating
	Orphaned    Phase = key.PhaseIsOrphaned
	Gone        Phase = key.PhaseIsGone
)

// State is what holds one namespace, and what may be done about each hold.
// The diagnosis and the plan are both written from it, so they cannot disagree.
type State struct {
	Name  string
	Phase Phase
	// Record is nil when the Namespace object does not exist.
	Record   *corev1.Namespace
	Contents *cluster.Inventory

	// ContentHolds are on objects inside; MetadataHolds and SpecHolds on the namespace.
	// The namespace controller's own "kubernetes" is not among them.
	ContentHolds, MetadataHolds, SpecHolds []Hold
	Blockers                               []Blocker
	Pods                                   []Pod
	Losses                                 []Loss
	Fallout                                Fallout

	// ambiguous has evidence when a name in accept-loss means several things.
	ambiguous probes.Finding

	Policy
	lives  map[*content.Controller]life
	unread []content.Message
}

// Inspect looks at the namespace that the answers name.
func Inspect(ctx context.Context, env probes.Env, client *cluster.Client, progress func(done, total int64)) (*State, error) {
	r := NewReader(client)
	s := &State{Name: env.Values[key.Namespace], Policy: PolicyOf(env), lives: r.lives}
	r.doomed = s.Name
	var err error
	if s.Record, err = cluster.Get[corev1.Namespace](ctx, client, Namespaces, "", s.Name); err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}
	if s.Record != nil && s.Record.DeletionTimestamp == nil && s.Record.Labels[StandInLabel] == "" {
		s.Phase = Active
		return s, nil
	}
	if s.Contents, err = client.Scan(ctx, cluster.Scope{Namespace: s.Name, Progress: progress}); err != nil {
		return nil, err
	}
	if s.Phase = s.phase(); s.Phase == Active || s.Phase == Gone {
		return s, nil
	}
	if s.Fallout, err = s.ReadFallout(ctx, client); err != nil {
		return nil, err
	}
	for _, read := range []func(context.Context, *Reader) error{s.readLosses, s.readPods, s.readHolds, s.readDeadAPIs, s.readDeadConversions} {
		if err := read(ctx, r); err != nil {
			return nil, err
		}
	}
	s.readDeadAdmission(ctx, r)
	s.unread = r.unread
	return s, ctx.Err()
}

func (s *State) phase() Phase {
	switch {
	case s.Record == nil && len(s.Contents.Objects) == 0 && len(s.Contents.Unconvertible) == 0:
		return Gone
	case s.Record == nil:
		return Orphaned
	case s.Record.DeletionTimestamp != nil:
		return Terminating
	case slices.ContainsFunc(s.Contents.Objects, s.showsUse):
		return Active
	}
	// A stand-in that an interrupted run left behind.
	return Orphaned
}

// showsUse reports whether somebody has moved into a stand-in since it was made.
func (s *State) showsUse(object *cluster.Object) bool {
	return !MadeByKubernetes(object) && !object.Deleting && !object.Created.Before(s.Record.CreationTimestamp.Time)
}

// MadeByKubernetes reports what turns up in any namespace unasked.
func MadeByKubernetes(object *cluster.Object) bool {
	return object.Kind == "Event" || object.String() == "ServiceAccount/default" ||
		object.String() == "ConfigMap/kube-root-ca.crt" || object.Kind == "Secret" && defaultToken.MatchString(object.Name)
}

// Object is the Namespace record as a scan would list it.
func (s *State) Object() *cluster.Object {
	return cluster.NewObject(Namespaces, "Namespace", &s.Record.ObjectMeta)
}

// Swept reports whether the namespace controller still works on the namespace.
// It does nothing once its finalizer has been forced out.
func (s *State) Swept() bool {
	return s.Phase == Terminating && slices.Contains(s.Record.Spec.Finalizers, corev1.FinalizerKubernetes)
}

// Forced reports that the user named the namespace controller's finalizer, the last resort.
func (s *State) Forced() bool {
	return s.Phase == Terminating && s.Named(string(corev1.FinalizerKubernetes))
}

// Ref is a namespace as a finding names it.
func Ref(name string) probes.Ref { return probes.Ref{Kind: "Namespace", Name: name} }
