package namespace

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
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
		Blockers:     Filter(s.Blockers, func(b Blocker) bool { return b.Verdict.Removable() }),
		Deletions:    Filter(s.Contents.Objects, func(o *cluster.Object) bool { return !o.Deleting }),
		StrandedPods: Filter(s.Pods, func(p Pod) bool { return p.NodeDead }),
	}
	staying := s.staying()
	if s.Record == nil && len(staying) > 0 {
		// A stand-in would get stuck in its turn, and without one no orphan can be edited.
		return work
	}
	work.Holds = Filter(s.ContentHolds, func(h Hold) bool { return h.Verdict.Removable() })
	ownHoldsGo := !slices.ContainsFunc(slices.Concat(s.MetadataHolds, s.SpecHolds), Hold.stays)
	emptied := len(staying) == 0 && len(work.Blockers) == len(s.Blockers)
	work.Release = ownHoldsGo && (emptied || s.Forced()) && !s.hidesObjects()
	if work.Release {
		work.OwnHolds = Filter(s.MetadataHolds, func(h Hold) bool { return h.Verdict.Removable() })
		work.Orphans = staying
	}
	return work
}

// NeedsStandIn reports orphans that can only be edited once their namespace exists again.
func (s *State) NeedsStandIn() bool {
	return s.Phase == Orphaned && (s.Record != nil || len(s.ContentHolds) > 0)
}

func (s *State) stopped() bool {
	return len(unreadKinds(s.Contents))+len(unreadKinds(s.unsearched()))+len(s.ownersInside())+len(s.ambiguous.Evidence) > 0 ||
		s.lives[s.rancher()].err != nil ||
		slices.ContainsFunc(s.ownersByName(), func(owner *content.Controller) bool { return len(s.endangered(owner)) > 0 }) ||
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
	return Filter(s.Contents.Objects, func(object *cluster.Object) bool { return stays[object.UID] })
}

func (h Hold) stays() bool { return !h.Verdict.Removable() && h.Verdict != BuiltIn }

// ByObject splits items, which are already in order of their objects.
func ByObject[T any](items []T, objectOf func(T) *cluster.Object) [][]T {
	var groups [][]T
	for i, item := range items {
		if i == 0 || objectOf(item) != objectOf(items[i-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], item)
	}
	return groups
}

// Filter leaves items as they are.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
