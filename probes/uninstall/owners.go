package uninstall

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
)

// followOwners decides on what garbage collection would take. What is not plainly
// a part of its owner stays, and findMarks cuts it loose.
func (s *Survey) followOwners() {
	services := map[string]types.UID{}
	for _, item := range s.Items {
		if isOneOf(item.Object, "services") {
			services[item.Namespace+"/"+item.Name] = item.UID
		}
	}
	for grew := true; grew; {
		grew = false
		for _, item := range s.Items {
			if item.Goes || item.doubt.ID != "" || isDefinition(item.Object) || holdsData(item.Object) {
				continue
			}
			owners := item.Owners
			// Kubernetes removes these two without a reference.
			if account := item.Annotations[accountAnnotation]; account != "" && isOneOf(item.Object, "secrets") {
				owners = []types.UID{types.UID(account)}
			} else if service := services[item.Namespace+"/"+item.Name]; service != "" && isOneOf(item.Object, "endpoints") {
				owners = []types.UID{service}
			}
			if len(owners) > 0 && !slices.ContainsFunc(owners, func(uid types.UID) bool { return !s.goes(uid) }) {
				s.followOwner(item, s.byUID[owners[0]])
				grew = grew || item.Goes
			}
		}
	}
}

func (s *Survey) goes(uid types.UID) bool { return s.byUID[uid] != nil && s.byUID[uid].Goes }

func (s *Survey) followOwner(item, owner *Item) {
	item.evidence = content.Msg("uninstall.why-owned", "object", owner.Path())
	madeByOwner := isRBAC(item.Object) || isOneOf(item.Object, "serviceaccounts") ||
		isWorkload(owner.Object) || isOneOf(owner.Object, "services", "serviceaccounts") ||
		item.Namespace != "" && s.namespaces[item.Namespace].proven ||
		s.isOrphan(item) // It cannot be cut loose.
	bar := s.barOnLoose(item, madeByOwner || s.isChosen(item))
	if madeByOwner && bar.ID == "" {
		item.Goes, item.Chosen, item.proven, item.with = true, owner.Chosen, !owner.Chosen, owner
		return
	}
	s.settle(item, content.Message{}, bar)
}

// Dependents are the items that garbage collection takes with these.
func (s *Survey) Dependents(owners []*Item) []*Item {
	taken := map[types.UID]bool{}
	for _, owner := range owners {
		taken[owner.UID] = true
	}
	var dependents []*Item
	for grew := true; grew; {
		grew = false
		for _, item := range s.Items {
			if item.Goes && !taken[item.UID] && slices.ContainsFunc(item.Owners, func(uid types.UID) bool { return taken[uid] }) {
				taken[item.UID], grew = true, true
				dependents = append(dependents, item)
			}
		}
	}
	return dependents
}
