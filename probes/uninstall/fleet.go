package uninstall

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/cluster"
)

// Fleet can be installed alone, under the very names that Rancher gives it. A trace of Rancher therefore says nothing about it.

const (
	fleetController = "fleet-controller"
)

// fleetSigns is what bears on whose Fleet is.
type fleetSigns struct {
	// program: any of Fleet's is installed; controller: its manager is. records say what to deploy.
	program, controller, records bool
	// serverHere and agentHere are Rancher's workloads. serverWasHere is anything that only its server makes.
	serverHere, agentHere, serverWasHere bool
	// marked: Rancher has run since one of Fleet's namespaces was made, for it marks them all.
	marked bool
	// wasAlone and wasRanchers are the journal's verdict, since a removal takes the signs away one by one.
	// It does not cover a newController.
	wasAlone, wasRanchers, newController bool
}

// alone reports a Fleet that is somebody's own. Rancher's agent installs only Fleet's agent, never its manager.
func (f fleetSigns) alone() bool {
	switch {
	case !f.program && !f.records, f.serverHere, f.wasRanchers && !f.newController:
		return false
	case f.wasAlone:
		return true
	case !f.program && f.serverWasHere:
		return false
	case f.controller:
		return !f.serverWasHere || !f.marked
	}
	return !f.agentHere && !f.marked
}

func (s *Survey) fleetIsAlone() bool {
	var signs fleetSigns
	for _, item := range s.all() {
		noted := s.journal.Objects[item.UID]
		program := isLongLived(item.Object) && s.footprint.Fleet.Namespaces.MatchString(item.Namespace)
		marked := item.Is("namespaces") && s.isFleets(item) && s.isMarked(item.Object)
		signs.controller = signs.controller || program && item.Name == fleetController
		signs.program = signs.program || program
		signs.records = signs.records || item.Is("gitrepos.fleet.cattle.io", "helmops.fleet.cattle.io", "bundles.fleet.cattle.io")
		signs.serverHere = signs.serverHere || s.isServerWorkload(item)
		signs.agentHere = signs.agentHere || isAgent(item.Object)
		signs.serverWasHere = signs.serverWasHere || s.isServer(item.Object) || item.Is("fleetworkspaces.management.cattle.io") ||
			marked && item.Name == "fleet-default" || item.Is("clusters.fleet.cattle.io") && item.Labels["management.cattle.io/cluster-name"] != ""
		signs.marked = signs.marked || marked
		signs.wasAlone = signs.wasAlone || noted.Evidence.ID == msg.UninstallWhyFleetAlone.ID
		signs.wasRanchers = signs.wasRanchers || noted.Proven && s.isFleets(item)
		signs.newController = signs.newController || program && item.Name == fleetController && !noted.Proven
	}
	return signs.alone()
}

func (s *Survey) isMarked(namespace *cluster.Object) bool {
	return slices.ContainsFunc(namespace.Finalizers, s.footprint.TelltaleFinalizers.MatchString) || namespace.Annotations["cattle.io/status"] != ""
}

// isFleets reports what goes or stays with Fleet.
func (s *Survey) isFleets(item *Item) bool {
	fleet := s.footprint.Fleet
	_, defines, _ := strings.Cut(item.Name, ".")
	return fleet.Namespaces.MatchString(item.Namespace) || fleet.Namespaces.MatchString(releaseOf(item.Object).namespace) ||
		item.Is("namespaces") && fleet.Namespaces.MatchString(item.Name) || item.Labels[fleetLabel] == "true" ||
		fleet.Groups.MatchString(item.Resource.Group) || isDefinition(item.Object) && fleet.Groups.MatchString(defines) ||
		item.Namespace == "" && isRBAC(item.Object) && fleet.Rights.MatchString(item.Name)
}

// isPartOfFleet reports its manager and its agent.
func isPartOfFleet(owner *content.Controller) bool {
	return owner != nil && (owner.Name == "Fleet" || owner.Name == "fleet-agent")
}

// isRanchersNamespace goes by the name alone, since the namespace may be gone.
func (s *Survey) isRanchersNamespace(name string) bool {
	return s.footprint.Namespaces.Core.MatchString(name) && (!s.fleetAlone || !s.footprint.Fleet.Namespaces.MatchString(name))
}

func (s *Survey) isRanchersGroup(group string) bool {
	return s.footprint.Groups.Own.MatchString(group) && (!s.fleetAlone || !s.footprint.Fleet.Groups.MatchString(group))
}

func (s *Survey) isRanchersKind(item *Item) bool { return s.isRanchersGroup(item.Resource.Group) }
