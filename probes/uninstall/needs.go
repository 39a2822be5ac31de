package uninstall

import (
	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/cluster"
)

// decideKeepingNeeds decides again until nothing goes that something that stays needs, since keeping one thing can keep more.
func (s *Survey) decideKeepingNeeds() {
	all := s.all()
	undecided := make([]Item, len(all))
	for i, item := range all {
		undecided[i] = *item
	}
	for s.decide(); s.noteNeeds(); s.decide() {
		s.held, s.Blockers = nil, nil
		for i, item := range all {
			undecided[i].needed = item.needed
			*item = undecided[i]
		}
	}
}

// noteNeeds reports whether it found a need that the verdicts so far did not know of.
func (s *Survey) noteNeeds() (grew bool) {
	note := func(item *Item, why content.Message) {
		if item.Goes && item.needed.ID == "" {
			item.needed, grew = why, true
		}
	}
	inGoingNamespace := func(object *cluster.Object) bool {
		return object.Namespace != "" && s.namespaces[object.Namespace].Goes
	}
	for _, item := range s.Items {
		if outsider, found := s.outsiderOf(item); found && !inGoingNamespace(item.Object) {
			note(item, msg.UninstallDoubtServes(outsider))
		}
	}
	for used, user := range s.graph.Needed(s.usesOnItsOwn, inGoingNamespace) {
		note(s.byUID[used.UID], msg.UninstallDoubtNeeded(user.Path()))
	}
	return grew
}

// usesOnItsOwn is false for what merely lies in a namespace of Rancher's that stays, such as Rancher's own account.
func (s *Survey) usesOnItsOwn(object *cluster.Object) bool {
	item := s.byUID[object.UID]
	if item == nil || item.Goes {
		return false
	}
	return item.Namespace == "" || isRBAC(object) || !s.namespaces[item.Namespace].proven || s.isForeign(item)
}
