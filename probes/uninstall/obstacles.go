package uninstall

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/namespace"
)

// Obstacles are the reasons to change nothing at all.
func (s *Survey) Obstacles() []probes.Finding {
	if harvester := s.harvester(); harvester != nil {
		return []probes.Finding{{Cause: cause.UninstallHarvester, Object: harvester.Ref(), Evidence: []probes.Evidence{{Subject: harvester.Path()}}}}
	}
	var obstacles []probes.Finding
	if finding, unread := s.Unread(s.scanned); unread {
		obstacles = append(obstacles, finding)
	}
	if !s.HasWork() {
		return obstacles
	}
	for _, finding := range slices.Concat([]probes.Finding{s.ambiguous, s.blindSpots()}, s.runsElsewhere(), []probes.Finding{s.dependants(), s.connection(), s.pendingData()}) {
		if len(finding.Evidence) > 0 && finding.Severity != content.Warn {
			obstacles = append(obstacles, finding)
		}
	}
	return obstacles
}

func (s *Survey) harvester() *Item {
	if space := s.namespaces["harvester-system"]; space != nil {
		return space.Item
	}
	return s.find(func(item *Item) bool {
		return isDefinition(item.Object) && s.footprint.Groups.Harvester.MatchString(item.Name)
	})
}

func (s *Survey) blindSpots() probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallBlindSpot, Object: installation}
	var names []string
	for _, caller := range s.callers {
		if (s.hidesObjects(caller) || s.tiesToOwners(caller)) && !s.isBlocker(caller) {
			names = append(names, caller.Object.Name)
			show(&finding, caller.Object, probes.Evidence{Subject: caller.Object.String(), Note: callsEvidence(caller)})
		}
	}
	// What is hidden behind a URL, or behind nothing that heeler could remove, has no caller.
	for kind, err := range s.scanned.Unlisted {
		isItsCaller := func(caller namespace.Blocker) bool { return caller.Object.Name == kind.String() }
		if s.scanned.Unconvertible[kind] != nil && !slices.ContainsFunc(s.callers, isItsCaller) {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: kind.String(), Text: err.Error()})
		}
	}
	for api, err := range s.scanned.DeadAPIs {
		isItsCaller := func(caller namespace.Blocker) bool { return caller.Object.Name == api.Version+"."+api.Group }
		if !slices.ContainsFunc(s.callers, isItsCaller) && s.MayHideObjects(api) && !s.isGone(api.Version+"."+api.Group) {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: api.String(), Text: err.Error()})
		}
	}
	finding.Values = content.Values{key.Names: strings.Join(names, ",")}
	return finding
}

// isGone reports an APIService that discovery still lists, since it lags behind a removal.
func (s *Survey) isGone(name string) bool {
	return s.find(func(item *Item) bool { return item.Kind == "APIService" && item.Name == name }) == nil
}

// runsElsewhere has a finding for each program.
func (s *Survey) runsElsewhere() (findings []probes.Finding) {
	for _, owner := range s.Owners.Controllers {
		if signs := s.strangers[owner]; signs != nil && owner.Rancher && (!isPartOfFleet(owner) || !s.fleetAlone) {
			findings = append(findings, probes.Finding{Cause: cause.UninstallRunsElsewhere, Object: namespace.Workload(signs), Evidence: namespace.EvidenceOf(signs)})
		}
	}
	return findings
}

// dependants is only a warning once every cluster has been named.
func (s *Survey) dependants() probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallDownstreamClusters, Object: installation, Severity: content.Warn}
	var names []string
	for _, managed := range s.downstream() {
		names = append(names, managed.Name)
		show(&finding, managed.records[0].Object, managed.evidence())
		if !managed.Accepted {
			finding.Severity = content.Fail
			finding.Detail = append(finding.Detail, msg.UninstallNotNamed(managed.Name))
		}
	}
	// Before any is named, the list says it all.
	if len(s.AcceptLoss) == 0 {
		finding.Detail = nil
	}
	if finding.Severity == content.Fail {
		finding.Values = content.Values{key.Losses: strings.Join(names, ",")}
	}
	return finding
}

// connectedAgent is the Deployment through which a Rancher elsewhere still manages this cluster.
func (s *Survey) connectedAgent() *Item {
	return s.find(func(item *Item) bool {
		return isAgent(item.Object) && slices.ContainsFunc(s.Running, func(sign namespace.Sign) bool { return sign.UID == item.UID })
	})
}

func (s *Survey) connection() probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallStillManaged, Object: probes.Ref{Kind: "Deployment", Namespace: home, Name: agentName}}
	if agent := s.connectedAgent(); agent != nil {
		finding.Evidence = []probes.Evidence{{Subject: agentName, Note: msg.NamespaceFateCluster}}
	}
	if s.agent.Accepted {
		finding.Severity = content.Warn
	}
	return finding
}

func (s *Survey) pendingData() probes.Finding {
	finding := s.claimsFinding(s.pendingClaims())
	finding.Cause = cause.UninstallPendingData
	return finding
}
