package uninstall

import (
	"slices"

	"heeler/probes/namespace"
)

// holdsOn judges finalizers as they will stand once Rancher has stopped.
func (s *Survey) holdsOn(item *Item, finalizers []string) []namespace.Hold {
	var holds []namespace.Hold
	for index, finalizer := range finalizers {
		hold := namespace.Hold{Object: item.Object, Index: index, Finalizer: finalizer, Verdict: namespace.Foreign,
			Owner: s.Owners.OfFinalizer(finalizer, item.Resource.Group)}
		switch owner := hold.Owner; {
		case isPartOfFleet(owner) && s.fleetAlone && len(s.strangers[owner]) > 0:
			hold.Verdict = namespace.OwnerRunning
		case owner != nil && owner.Rancher:
			hold.Verdict = namespace.Abandoned
		case owner != nil && owner.BuiltIn:
			hold.Verdict = namespace.BuiltIn
		case len(s.strangers[owner]) > 0:
			hold.Verdict = namespace.OwnerRunning
		case owner == s.clusterAPI() && s.footprint.Namespaces.Core.MatchString(item.Namespace):
			// No Cluster API runs here but Rancher's, and the loss of each cluster has to be named.
			hold.Verdict = namespace.Abandoned
		case s.Named(finalizer):
			hold.Verdict = namespace.Named
		}
		holds = append(holds, hold)
	}
	return holds
}

// specHolds are a namespace's, without Kubernetes's own.
func (s *Survey) specHolds(item *Item) []namespace.Hold {
	space := s.namespaces[item.Name]
	if space == nil || space.Item != item || space.Record == nil {
		return nil
	}
	return s.holdsOn(item, namespace.SpecFinalizers(space.Record))
}

// Holds are the finalizers to take off items that go.
func (s *Survey) Holds(items ...*Item) []namespace.Hold {
	var holds []namespace.Hold
	for _, item := range items {
		holds = append(holds, s.holdsOn(item, item.Finalizers)...)
	}
	return slices.DeleteFunc(holds, func(hold namespace.Hold) bool { return !hold.Verdict.Removable() })
}
