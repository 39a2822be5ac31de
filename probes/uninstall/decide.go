package uninstall

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/namespace"
)

// decide turns evidence into verdicts. Containers come first, since they take their contents along.
func (s *Survey) decide() {
	for _, space := range s.Namespaces {
		s.decideNamespace(space)
	}
	for _, crd := range s.definitions {
		s.decideDefinition(crd)
	}
	for _, item := range s.Items {
		if !item.Goes && !isDefinition(item.Object) {
			s.decideObject(item)
		}
	}
	s.decideCallers()
	s.followOwners()
}

// settle decides on an item that there is evidence for. A doubt can be overruled by choosing it; a bar cannot.
func (s *Survey) settle(item *Item, doubt, bar content.Message) {
	if doubt.ID == "" {
		doubt = item.needed
	}
	switch {
	case bar.ID != "":
		item.doubt, item.barred = bar, true
	case item.proven && doubt.ID == "":
		item.Goes = true
	case s.isChosen(item):
		item.Goes, item.Chosen = true, true
	default:
		item.doubt = doubt
	}
}

func (s *Survey) isChosen(item *Item) bool { return s.chosenAs(item) != "" }

// chosenAs is the name by which also-remove calls the item, if it does.
func (s *Survey) chosenAs(item *Item) string {
	for _, name := range s.alsoRemove {
		if item.isCalled(name) {
			return name
		}
	}
	return ""
}

// isCalled takes the name that the inventory shows, and a namespace's or CRD's bare name too.
func (i *Item) isCalled(name string) bool {
	return strings.EqualFold(name, i.Path()) || strings.EqualFold(name, i.Name) && (i.Is("namespaces") || isDefinition(i.Object))
}

func (s *Survey) decideNamespace(space *Namespace) {
	if space.evidence.ID == "" {
		return
	}
	if s.settle(space.Item, s.doubtOnNamespace(space), s.barOnNamespace(space)); !space.Goes {
		return
	}
	for _, item := range space.Contents {
		item.Goes, item.Chosen, item.with = true, space.Chosen && !item.proven, space.Item
	}
}

func (s *Survey) barOnNamespace(space *Namespace) content.Message {
	wanted := space.proven || s.isChosen(space.Item)
	bar := s.barOn(space.Item, wanted)
	for _, item := range space.Contents {
		if inner := s.barOn(item, wanted); bar.ID == "" {
			bar = inner
		}
	}
	for _, claim := range space.Claims {
		if !claim.Accepted && bar.ID == "" && wanted {
			bar = msg.UninstallDoubtClaim(claim.Object.String())
		}
	}
	return bar
}

// barOn says why an object cannot go. If it is wanted gone, the finalizers that hold it are noted.
func (s *Survey) barOn(item *Item, wanted bool) (bar content.Message) {
	if s.footprint.Groups.Protected.MatchString(item.Resource.Group) {
		return msg.UninstallDoubtProtected(item.String())
	}
	for _, hold := range slices.Concat(s.holdsOn(item, item.Finalizers), s.specHolds(item)) {
		if hold.Verdict.Removable() || hold.Verdict == namespace.BuiltIn || !wanted {
			continue
		}
		bar = msg.UninstallDoubtHeld(hold.Finalizer, item.String())
		if !slices.Contains(s.held, hold) {
			s.held = append(s.held, hold)
		}
	}
	return bar
}

// barOnLoose is barOn for an object whose namespace stays.
func (s *Survey) barOnLoose(item *Item, wanted bool) content.Message {
	if s.isOrphan(item) && len(item.Finalizers) > 0 {
		return msg.UninstallDoubtOrphan(item.Namespace)
	}
	return s.barOn(item, wanted)
}

// isOrphan reports an object that cannot be edited, because its namespace is gone.
func (s *Survey) isOrphan(item *Item) bool {
	return item.Namespace != "" && s.namespaces[item.Namespace].Record == nil
}

// adoptRelease extends the user's choice of a namespace to what its Helm releases made elsewhere.
func (s *Survey) adoptRelease(item *Item) bool {
	madeBy := releaseOf(item.Object)
	space := s.namespaces[madeBy.namespace]
	if item.proven || space == nil || !space.Goes || !space.Chosen || holdsData(item.Object) {
		return false
	}
	item.evidence = msg.UninstallWhyRelease(madeBy.name)
	return true
}

func (s *Survey) decideObject(item *Item) {
	if s.adoptRelease(item) && s.barOnLoose(item, true).ID == "" && item.needed.ID == "" {
		item.Goes, item.Chosen = true, true
	} else if item.evidence.ID != "" {
		s.settle(item, content.Message{}, s.barOnLoose(item, item.proven || s.isChosen(item)))
	}
}

func (s *Survey) decideDefinition(crd *definition) {
	group := crd.resource().Group
	if s.footprint.Groups.Protected.MatchString(group) {
		crd.evidence, crd.proven = content.Message{}, false
		return
	}
	if s.adoptRelease(crd.Item); crd.evidence.ID == "" {
		return
	}
	var doubt content.Message
	if app := s.namespaces[s.footprint.AppGroups[group]]; app != nil && !app.Goes {
		doubt = msg.UninstallDoubtAppStays(app.Name)
	} else if crd.kind.Name == "" && !crd.Deleting {
		doubt = msg.UninstallDoubtUnserved
	}
	wanted := crd.proven && doubt.ID == "" || s.isChosen(crd.Item)
	bar := s.barOn(crd.Item, wanted)
	for _, item := range crd.objects {
		switch {
		case item.Goes:
		case !s.footprint.Groups.Own.MatchString(group):
			bar = msg.UninstallDoubtOthersObjects(item.Path())
		case wanted:
			if inner := s.barOnLoose(item, true); inner.ID != "" {
				bar = inner
			} else {
				item.Goes, item.Chosen, item.with = true, doubt.ID != "" || !crd.proven, crd.Item
			}
		}
	}
	s.settle(crd.Item, doubt, bar)
}
