package uninstall

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/client-go/rest"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/namespace"
)

// rancherToken is the shape of the tokens in the kubeconfigs that Rancher hands out.
var rancherToken = regexp.MustCompile(`^(ext/)?(kubeconfig|token)-[\w.-]+:\w+$`)

// ThroughRancher reports a connection that would end with Rancher. That includes an authorized
// cluster endpoint, which is reached directly but has its tokens checked by a pod of Rancher's.
func ThroughRancher(config *rest.Config) (probes.Finding, bool) {
	finding := probes.Finding{Cause: "uninstall.through-rancher", Evidence: []probes.Evidence{{Subject: config.Host}}}
	if strings.Contains(config.Host, "/k8s/clusters/") {
		return finding, true
	}
	finding.Evidence[0].Note = content.Msg("uninstall.rancher-token")
	return finding, rancherToken.MatchString(config.BearerToken) || config.ExecProvider != nil && filepath.Base(config.ExecProvider.Command) == "rancher"
}

// Obstacles are the reasons to change nothing at all.
func (s *Survey) Obstacles() []probes.Finding {
	if harvester := s.harvester(); harvester != nil {
		return []probes.Finding{{Cause: "uninstall.harvester", Evidence: []probes.Evidence{{Subject: harvester.Path()}}}}
	}
	var obstacles []probes.Finding
	if finding, unread := namespace.Unread(s.env, s.scanned); unread {
		obstacles = append(obstacles, finding)
	}
	if !s.HasWork() {
		return obstacles
	}
	for _, finding := range []probes.Finding{s.blindSpots(), s.runsElsewhere(), s.dependants(), s.connection()} {
		if len(finding.Evidence) > 0 {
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
	finding := probes.Finding{Cause: "uninstall.blind-spot"}
	var names []string
	for _, caller := range s.callers {
		if s.hidesObjects(caller) && !s.isBlocker(caller) {
			names = append(names, caller.Object.Name)
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: caller.Object.String(), Note: callsEvidence(caller)})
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
	finding.Values = content.Values{"names": strings.Join(names, ",")}
	return finding
}

// isGone reports an APIService that discovery still lists, since it lags behind a removal.
func (s *Survey) isGone(name string) bool {
	return s.find(func(item *Item) bool { return item.Kind == "APIService" && item.Name == name }) == nil
}

func (s *Survey) runsElsewhere() probes.Finding {
	finding := probes.Finding{Cause: "uninstall.runs-elsewhere"}
	for _, owner := range s.env.Catalogue.Owners.Controllers {
		for _, sign := range s.strangers[owner] {
			if owner.Rancher {
				finding.Evidence = append(finding.Evidence, sign.Evidence)
			}
		}
	}
	return finding
}

func (s *Survey) dependants() probes.Finding {
	finding := probes.Finding{Cause: "uninstall.downstream-clusters"}
	var names []string
	for _, managed := range s.downstream {
		if names = append(names, managed.names[0]); !managed.accepted {
			finding.Evidence = append(finding.Evidence, managed.evidence())
		}
	}
	finding.Values = content.Values{"losses": strings.Join(names, ",")}
	return finding
}

// connectedAgent is the Deployment through which a Rancher elsewhere still manages this cluster.
func (s *Survey) connectedAgent() *Item {
	return s.find(func(item *Item) bool {
		return isAgent(item.Object) && slices.ContainsFunc(s.Running, func(sign namespace.Sign) bool { return sign.UID == item.UID })
	})
}

func (s *Survey) connection() probes.Finding {
	finding := probes.Finding{Cause: "uninstall.still-managed"}
	if agent := s.connectedAgent(); agent != nil && !s.judge.Accepts(home, agentName, "deployment") {
		finding.Evidence = []probes.Evidence{{Subject: agent.Path()}}
	}
	return finding
}
