package uninstall

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/cluster"
)

// followOwners decides on what garbage collection would take. What is not plainly
// a part of its owner stays, and findMarks cuts it loose.
func (s *Survey) followOwners() {
	for grew := true; grew; {
		grew = false
		for _, item := range s.Items {
			if item.Goes || item.doubt.ID != "" || isDefinition(item.Object) || holdsData(item.Object) {
				continue
			}
			owners := s.graph.Owners(item.Object)
			if len(owners) > 0 && !slices.ContainsFunc(owners, func(owner *cluster.Object) bool { return !s.goes(owner.UID) }) {
				s.followOwner(item, s.byUID[owners[0].UID])
				grew = grew || item.Goes
			}
		}
	}
}

func (s *Survey) goes(uid types.UID) bool { return s.byUID[uid] != nil && s.byUID[uid].Goes }

func (s *Survey) followOwner(item, owner *Item) {
	item.evidence = msg.UninstallWhyOwned(owner.Path())
	madeByOwner := s.isMadeBy(item, owner) && item.needed.ID == "" || s.isOrphan(item) // An orphan cannot be cut loose.
	bar := s.barOnLoose(item, madeByOwner || s.isChosen(item))
	if madeByOwner && bar.ID == "" {
		item.Goes, item.Chosen, item.proven, item.with = true, owner.Chosen, !owner.Chosen, owner
		return
	}
	s.settle(item, content.Message{}, bar)
}

// isMadeBy reports the references that only a controller sets. Any other may be a user's.
func (s *Survey) isMadeBy(item, owner *Item) bool {
	switch {
	case s.isDeployer(owner.Object) || releaseOf(item.Object) != release{}:
		return false
	case s.isRanchersKind(owner) && isRBAC(item.Object):
		return true
	case s.isRanchersKind(owner) && item.Is("serviceaccounts"):
		// Rancher makes accounts for its records only in its namespaces and in Fleet's workspaces.
		return s.namespaces[item.Namespace].evidence.ID != "" && (s.namespaces[item.Namespace].proven || owner.Namespace != "")
	case item.Namespace != "" && s.namespaces[item.Namespace].proven:
		return !s.isForeign(item)
	}
	return isWorkload(owner.Object) && item.Is("replicasets.apps", "controllerrevisions.apps", "pods") ||
		owner.Is("services") && item.Is("endpoints", "endpointslices.discovery.k8s.io") || owner.Is("serviceaccounts") && item.Is("secrets")
}

// Dependents are the items that go, and that garbage collection takes with these.
func (s *Survey) Dependents(owners []*Item) []*Item {
	var roots []*cluster.Object
	for _, owner := range owners {
		roots = append(roots, owner.Object)
	}
	var dependents []*Item
	for _, object := range s.graph.Cascade(roots...) {
		if s.goes(object.UID) {
			dependents = append(dependents, s.byUID[object.UID])
		}
	}
	return dependents
}
