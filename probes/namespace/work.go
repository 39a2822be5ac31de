package namespace

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"heeler/probes/cluster"
)

// Work is what may be done now, without further consent.
type Work struct {
	Blockers []Blocker
	// Holds are the finalizers to take off the contents.
	Holds []Hold
	// Deletions are the contents that nobody has asked to delete yet.
	Deletions []*cluster.Object
	// StrandedPods are on dead nodes.
	StrandedPods []Pod
	// Release: once the rest is done, the namespace itself can go.
	Release bool
	// OwnHolds are the finalizers to take off its metadata then.
	OwnHolds []Hold
	// Orphans stay in etcd, which only a forced release allows.
	Orphans []*cluster.Object
}

// Any reports whether there is something to do.
func (w Work) Any() bool {
	return w.Release || len(w.Blockers)+len(w.Holds)+len(w.Deletions)+len(w.StrandedPods) > 0
}

// Work is empty while any change, even removing a blocker, could set off a loss.
func (s *State) Work() Work {
	if s.Phase == Active || s.Phase == Gone || s.stopped() {
		return Work{}
	}
	work := Work{
		Blockers:     filter(s.Blockers, func(b Blocker) bool { return b.Verdict.Removable() }),
		Deletions:    filter(s.Contents.Objects, func(o *cluster.Object) bool { return !o.Deleting }),
		StrandedPods: filter(s.Pods, func(p Pod) bool { return p.NodeDead }),
	}
	staying := s.staying()
	if s.Record == nil && len(staying) > 0 {
		// A stand-in would get stuck in its turn, and without one no orphan can be edited.
		return work
	}
	work.Holds = filter(s.ContentHolds, func(h Hold) bool { return h.Verdict.Removable() })
	ownHoldsGo := !slices.ContainsFunc(slices.Concat(s.MetadataHolds, s.SpecHolds), Hold.stays)
	emptied := len(staying) == 0 && len(work.Blockers) == len(s.Blockers)
	work.Release = ownHoldsGo && (emptied || s.Forced()) && !s.hidesObjects()
	if work.Release {
		work.OwnHolds = filter(s.MetadataHolds, func(h Hold) bool { return h.Verdict.Removable() })
		work.Orphans = staying
	}
	return work
}

// NeedsStandIn reports orphans that can only be edited once their namespace exists again.
func (s *State) NeedsStandIn() bool {
	return s.Phase == Orphaned && (s.Record != nil || len(s.ContentHolds) > 0)
}

func (s *State) stopped() bool {
	return len(unreadKinds(s.Contents)) > 0 || len(s.ownersInside()) > 0 || s.owners[s.rancher()].err != nil ||
		slices.ContainsFunc(s.Losses, func(loss Loss) bool { return !loss.Accepted }) ||
		slices.ContainsFunc(s.Blockers, func(b Blocker) bool { return b.Kind != APIService && !b.Verdict.Removable() })
}

// hidesObjects reports a kind that will only show its objects once conversion is off.
func (s *State) hidesObjects() bool { return len(s.Contents.Unlisted) > 0 }

// staying are the contents that the work will not get rid of.
func (s *State) staying() []*cluster.Object {
	stays := map[types.UID]bool{}
	for _, hold := range s.ContentHolds {
		stays[hold.Object.UID] = stays[hold.Object.UID] || hold.stays() || hold.Verdict == BuiltIn && s.Forced()
	}
	for _, pod := range s.Pods {
		stays[pod.Object.UID] = stays[pod.Object.UID] || pod.Overdue
	}
	return filter(s.Contents.Objects, func(object *cluster.Object) bool { return stays[object.UID] })
}

func (h Hold) stays() bool { return !h.Verdict.Removable() && h.Verdict != BuiltIn }

// Dependents are the objects elsewhere that garbage collection takes with the namespace.
func (s *State) Dependents(ctx context.Context, progress func(done, total int64)) ([]*cluster.Object, *cluster.Inventory, error) {
	inventory, err := s.client.Scan(ctx, cluster.Scope{
		Progress: progress,
		Skip:     func(kind cluster.Kind) bool { return kind.Name == "Event" },
		Keep:     func(object *cluster.Object) bool { return object.Namespace != s.Name && len(object.Owners) > 0 },
	})
	if err != nil {
		return nil, nil, err
	}
	going := map[types.UID]bool{}
	if s.Record != nil {
		going[s.Record.UID] = true
	}
	for _, object := range s.Contents.Objects {
		going[object.UID] = true
	}
	var dependents []*cluster.Object
	for grew := true; grew; {
		grew = false
		for _, object := range inventory.Objects {
			if !going[object.UID] && !slices.ContainsFunc(object.Owners, func(owner types.UID) bool { return !going[owner] }) {
				going[object.UID], grew = true, true
				dependents = append(dependents, object)
			}
		}
	}
	return dependents, inventory, nil
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
