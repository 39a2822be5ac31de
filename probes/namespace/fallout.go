package namespace

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"heeler/probes/cluster"
)

// Fallout is what the namespace's going does to the rest of the cluster.
type Fallout struct {
	// Taken is all that garbage collection deletes elsewhere, with the contents of the namespaces and CRDs among it.
	Taken []*cluster.Object
	// Spared would be taken too, but something that stays needs it. It has to lose its owners first.
	Spared []*cluster.Object
	// Survivors stay, and lose an ownerReference.
	Survivors []*cluster.Object
	// Searched has the gaps of the search.
	Searched *cluster.Inventory
}

// Roots are the namespace and its contents.
func (s *State) Roots() []*cluster.Object {
	if s.Record == nil {
		return s.Contents.Objects
	}
	return append([]*cluster.Object{s.Object()}, s.Contents.Objects...)
}

// ReadFallout searches the whole cluster.
func (s *State) ReadFallout(ctx context.Context, client *cluster.Client) (Fallout, error) {
	searched, err := client.Scan(ctx, cluster.Scope{Outside: s.Name,
		Skip:        func(kind cluster.Kind) bool { return kind.Name == "Event" },
		Annotations: func(key string) bool { return key == corev1.ServiceAccountUIDKey }})
	if err != nil {
		return Fallout{}, err
	}
	roots := s.Roots()
	graph := cluster.NewGraph(slices.Concat(roots, slices.DeleteFunc(searched.Objects, func(object *cluster.Object) bool {
		return object.Resource == Namespaces && object.Name == s.Name
	})))
	fallout := Fallout{Searched: searched}
	if searched.Objects = nil; len(graph.Cascade(roots...)) > 0 {
		if err := graph.ReadNeeds(ctx, client, func(string) bool { return false }); err != nil {
			return Fallout{}, err
		}
		fallout.Taken, fallout.Spared = graph.Fallout(roots...)
	}
	fallout.Survivors = graph.Survivors(slices.Concat(roots, fallout.Taken)...)
	return fallout, nil
}

// unsearched has the gaps that may hide something that goes. Nothing collects what a dead
// conversion hides, until a namespace or CRD that holds it is deleted.
func (s *State) unsearched() *cluster.Inventory {
	gaps := *s.Fallout.Searched
	if slices.ContainsFunc(s.Fallout.Taken, func(object *cluster.Object) bool {
		return object.Resource == Namespaces || object.Resource == Definitions
	}) {
		gaps.Unconvertible = nil
	}
	return &gaps
}
