package uninstall

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/cluster"
)

func (i *Item) prove(evidence content.Message) {
	if !i.proven {
		i.evidence, i.proven = evidence, true
	}
}

// suspect makes an item doubtful, unless more is known about it.
func (i *Item) suspect(evidence content.Message) {
	if i.evidence.ID == "" {
		i.evidence = evidence
	}
}

func (s *Survey) weighEvidence() {
	s.findTrace()
	s.findNamesakes()
	s.fleetAlone = s.fleetIsAlone()
	if s.trace != nil {
		s.findReleases()
		for _, item := range s.all() {
			s.judgeItem(item)
		}
		s.judgeCallers()
		s.judgeBindings()
	}
	s.adoptJournal()
	for _, item := range s.Items {
		if s.namespaces[item.Namespace] != nil && s.namespaces[item.Namespace].proven && releaseOf(item.Object) == (release{}) {
			s.judgeWorkload(item)
		}
	}
	s.judgeOffspring()
	for _, space := range s.Namespaces {
		switch name := space.Name; {
		case s.footprint.Namespaces.Core.MatchString(name):
			space.suspect(msg.UninstallWhyNameWithoutTrace)
		case s.footprint.Namespaces.Apps.MatchString(name):
			space.suspect(msg.UninstallWhyApp)
		}
	}
}

func (s *Survey) judgeItem(item *Item) {
	switch isContainer := item.Is("namespaces") || isDefinition(item.Object); {
	case s.fleetAlone && s.isFleets(item) && isContainer:
		item.suspect(msg.UninstallWhyFleetAlone)
	case s.fleetAlone && s.isFleets(item):
	case item.Is("namespaces"):
		s.judgeNamespace(s.namespaces[item.Name])
	default:
		s.judgeObject(item)
	}
}

func (s *Survey) findTrace() {
	for _, item := range s.all() {
		if s.trace == nil && s.isTrace(item.Object) {
			s.trace = item.Object
		}
	}
	for _, caller := range s.callers {
		if s.trace == nil && s.isRanchersService(caller.Service) {
			s.trace = caller.Object
		}
	}
}

func (s *Survey) isTrace(object *cluster.Object) bool {
	_, group, _ := strings.Cut(object.Name, ".")
	return isDefinition(object) && s.footprint.Groups.Telltale.MatchString(group) ||
		slices.ContainsFunc(object.Finalizers, s.footprint.TelltaleFinalizers.MatchString) ||
		s.isServer(object) || isAgent(object) || object.Namespace == metav1.NamespaceSystem && object.Name == s.rancher().Lease
}

func (s *Survey) findReleases() {
	mixed := map[release]bool{}
	for _, item := range s.Items {
		madeBy, charted := releaseOf(item.Object), s.footprint.Chart.MatchString(item.Labels["chart"])
		if charted && madeBy.name == "" {
			// A hook has no annotations, and may be all that is left of a release.
			madeBy = release{home, item.Labels["release"]}
		}
		if s.footprint.Namespaces.Core.MatchString(madeBy.namespace) && (charted || s.footprint.Releases.MatchString(madeBy.name)) {
			s.releases[madeBy] = true
		}
		// Somebody's own chart can have Rancher's as one of its parts.
		if isLongLived(item.Object) && !charted && !s.footprint.Workloads.MatchString(item.Name) && !s.runsOwnImages(item) {
			mixed[madeBy] = true
		}
	}
	maps.DeleteFunc(s.releases, func(r release, _ bool) bool { return mixed[r] })
}

// isServer reports a part of Rancher's own Helm release.
func (s *Survey) isServer(object *cluster.Object) bool {
	return s.footprint.Chart.MatchString(object.Labels["chart"]) || releaseOf(object) == release{home, "rancher"} ||
		object.Namespace == home && object.Name == "rancher" && object.Is("deployments.apps", "services")
}

func (s *Survey) isServerWorkload(item *Item) bool {
	return s.isServer(item.Object) && isLongLived(item.Object)
}

func isAgent(object *cluster.Object) bool {
	return object.Namespace == home && object.Name == agentName && object.Is("deployments.apps")
}

func (s *Survey) findNamesakes() {
	s.namesakes = map[string]*Item{}
	for _, item := range s.Items {
		switch {
		case item.Is("projects.management.cattle.io"):
			s.namesakes[item.Name], s.namesakes[item.Namespace+"-"+item.Name] = item, item
		case item.Is("clusters.management.cattle.io", "users.management.cattle.io", "fleetworkspaces.management.cattle.io"):
			s.namesakes[item.Name] = item
		}
	}
}

func (s *Survey) judgeNamespace(space *Namespace) {
	names, namesake := s.footprint.Namespaces, s.namesakes[space.Name]
	// People annotate their own namespaces too, to hide them in Rancher's lists.
	generated, annotated := names.Generated.MatchString(space.Name), space.Annotations[systemAnnotation] == "true"
	fleets := space.Labels[fleetLabel] == "true"
	switch {
	case names.Core.MatchString(space.Name):
		space.prove(msg.UninstallWhyCoreName)
	case names.Base.MatchString(space.Name):
	case namesake != nil && namesake.Kind == "FleetWorkspace":
		space.suspect(msg.UninstallWhyWorkspace)
	case namesake != nil && (generated || annotated):
		space.prove(msg.UninstallWhyMadeFor(namesake.String()))
	case annotated && names.Drawn.MatchString(space.Name):
		space.prove(msg.UninstallWhyAnnotation(systemAnnotation))
	case fleets && space.Annotations["fleet.cattle.io/cluster"] != "" && space.Annotations["fleet.cattle.io/cluster-namespace"] != "":
		space.prove(msg.UninstallWhyLabel(fleetLabel))
	case fleets:
		space.suspect(msg.UninstallWhyLabel(fleetLabel))
	case !generated && namesake == nil:
	case space.Record == nil && slices.ContainsFunc(space.Contents, s.isRanchersKind):
		space.prove(msg.UninstallWhyOrphans)
	default:
		space.suspect(msg.UninstallWhyNameOnly)
	}
}

func (s *Survey) judgeObject(item *Item) {
	madeBy := releaseOf(item.Object)
	_, group, _ := strings.Cut(item.Name, ".")
	switch {
	case holdsData(item.Object):
	case isDefinition(item.Object) && s.footprint.Groups.Own.MatchString(group):
		item.prove(msg.UninstallWhyGroup)
	case isDefinition(item.Object) && s.footprint.Groups.Protected.MatchString(group):
	case isDefinition(item.Object) && group == "upgrade.cattle.io":
		item.suspect(msg.UninstallWhyUpgrader)
	case s.releases[madeBy]:
		item.prove(msg.UninstallWhyRelease(madeBy.name))
	case s.footprint.Chart.MatchString(item.Labels["chart"]):
		item.prove(msg.UninstallWhyLabel("chart=" + item.Labels["chart"]))
	case madeBy != release{}:
		// Somebody else installed it, whatever it is called.
	case s.footprint.Objects.MatchString(item.Path()):
		item.prove(msg.UninstallWhyExactName)
	case isRBAC(item.Object) && item.Labels[creatorLabel] == "norman":
		// On any other kind the label only says that somebody made it through Rancher's UI.
		item.prove(msg.UninstallWhyLabel(creatorLabel + "=norman"))
	case isRBAC(item.Object) && item.Labels[fleetLabel] == "true":
		item.prove(msg.UninstallWhyLabel(fleetLabel))
	case item.Namespace != "":
	case isDefinition(item.Object) && strings.HasSuffix(group, ".cattle.io"),
		(isRBAC(item.Object) || item.Resource.Group == "admissionregistration.k8s.io") && s.footprint.LookAlike.MatchString(item.Name):
		item.suspect(msg.UninstallWhyNameOnly)
	}
}
