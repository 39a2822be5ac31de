package namespace

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
)

// found keeps the findings that have evidence.
func found(findings ...probes.Finding) []probes.Finding {
	return filter(findings, func(finding probes.Finding) bool { return len(finding.Evidence) > 0 })
}

func (s *State) holdFindings() []probes.Finding {
	return found(
		holdFinding("namespace.content-finalizers", s.ContentHolds),
		holdFinding("namespace.metadata-finalizer", s.MetadataHolds),
		holdFinding("namespace.spec-finalizer", s.SpecHolds),
	)
}

// holdFinding puts first the holds that heeler will not clear, since those need the user.
func holdFinding(cause string, holds []Hold) probes.Finding {
	finding := probes.Finding{Cause: cause, Values: content.Values{}}
	for _, verdict := range []Verdict{OwnerRunning, OwnerUnseen, Foreign, BuiltIn, Named, Abandoned} {
		alike := filter(holds, func(hold Hold) bool { return hold.Verdict == verdict })
		if len(alike) == 0 {
			continue
		}
		finding.Detail = append(finding.Detail, content.Msg("namespace.holds-"+string(verdict), "count", strconv.Itoa(len(alike))))
		if verdict == Foreign {
			finding.Values["foreign"] = alike[0].Finalizer
		} else if !verdict.Removable() {
			finding.Values["waits"] = "yes"
		} else {
			finding.Values["clearable"] = "yes"
		}
		for _, hold := range alike {
			evidence := probes.Evidence{Subject: hold.Object.String(), Text: hold.Finalizer}
			if verdict != Abandoned {
				evidence.Note = hold.whose()
			}
			finding.Evidence = append(finding.Evidence, evidence)
		}
	}
	return finding
}

func (h Hold) whose() content.Message {
	if h.Owner == nil {
		return content.Msg("namespace.whose-unknown")
	}
	return content.Msg("namespace.whose", "owner", h.Owner.Name)
}

// ownersInside run in the namespace itself. Deleting its contents would kill them mid-work.
func (s *State) ownersInside() []*content.Controller {
	return filter(s.ownersByName(), func(owner *content.Controller) bool {
		return slices.ContainsFunc(s.owners[owner].signs, func(sign Sign) bool { return sign.Namespace == s.Name })
	})
}

func (s *State) runningOwnerFindings() []probes.Finding {
	var findings []probes.Finding
	for _, owner := range s.ownersByName() {
		waiting := filter(s.allHolds(), func(hold Hold) bool { return hold.Owner == owner && hold.Verdict == OwnerRunning })
		inside := slices.Contains(s.ownersInside(), owner)
		endangered := s.endangered(owner)
		if len(s.owners[owner].signs) == 0 || len(waiting)+len(endangered) == 0 && !inside {
			continue
		}
		finding := probes.Finding{Cause: "namespace.owner-running", Values: content.Values{"owner": owner.Name}}
		if owner.Rancher {
			maps.Copy(finding.Values, s.homeValues())
		}
		if len(waiting) > 0 {
			finding.Detail = append(finding.Detail, content.Msg("namespace.waits-for-owner",
				"owner", owner.Name, "finalizer", waiting[0].Finalizer, "object", waiting[0].Object.String()))
		}
		if len(endangered) > 0 {
			finding.Detail = append(finding.Detail, content.Msg("namespace.would-tear-down", "owner", owner.Name, "name", endangered[0].Name))
		}
		if inside {
			finding.Detail = append(finding.Detail, content.Msg("namespace.owner-inside", "owner", owner.Name))
		}
		for _, sign := range s.owners[owner].signs {
			finding.Evidence = append(finding.Evidence, sign.Evidence)
		}
		if first := s.owners[owner].signs[0]; strings.HasPrefix(first.Subject, "Pod/") || strings.HasPrefix(first.Subject, "Deployment/") {
			finding.Values["workload"], finding.Values["workload-namespace"] = strings.ToLower(first.Subject), first.Namespace
		}
		findings = append(findings, finding)
	}
	return findings
}

func (s *State) blockerFindings() []probes.Finding {
	return found(
		blockerFinding("namespace.apiservice-unavailable", filter(s.Blockers, func(b Blocker) bool { return b.Kind == APIService })),
		blockerFinding("webhook.unreachable", filter(s.Blockers, func(b Blocker) bool { return b.Kind != APIService })),
	)
}

func blockerFinding(cause string, blockers []Blocker) probes.Finding {
	finding := probes.Finding{Cause: cause, Values: content.Values{}}
	if !slices.ContainsFunc(blockers, func(blocker Blocker) bool { return !blocker.Harmless }) {
		finding.Severity = content.Warn
	}
	for _, verdict := range []Verdict{OwnerRunning, OwnerUnseen, Foreign, Named, Abandoned} {
		alike := filter(blockers, func(blocker Blocker) bool { return blocker.Verdict == verdict })
		// One line for a configuration, however many of its webhooks are dead.
		alike = slices.CompactFunc(alike, func(a, b Blocker) bool { return a.Object == b.Object })
		if len(alike) == 0 {
			continue
		}
		finding.Detail = append(finding.Detail, content.Msg("namespace.blockers-"+string(verdict), "name", alike[0].Object.Name))
		if verdict == Foreign {
			finding.Values["foreign"] = alike[0].Object.Name
		}
		if service := alike[0].Service; verdict.Removable() {
			finding.Values["clearable"] = "yes"
		} else if service != nil {
			finding.Values["repairable"], finding.Values["service-namespace"] = "yes", service.Namespace
		}
		for _, blocker := range alike {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: blocker.Object.String(), Note: blocker.why})
		}
	}
	return finding
}

func (s *State) contentFindings() []probes.Finding {
	if s.Phase == Orphaned {
		return []probes.Finding{{Cause: "namespace.orphans", Evidence: listObjects(s.Contents.Objects),
			Detail: []content.Message{content.Msg("namespace.orphan-count", "namespace", s.Name, "count", strconv.Itoa(len(s.Contents.Objects)))}}}
	}
	untouched := filter(s.Contents.Objects, func(object *cluster.Object) bool { return !object.Deleting && !s.Swept() })
	return found(probes.Finding{Cause: "namespace.sweep-disabled", Evidence: listObjects(untouched),
		Detail: []content.Message{content.Msg("namespace.unswept-count", "count", strconv.Itoa(len(untouched)))}})
}

func (s *State) podFindings() []probes.Finding {
	finding := func(cause string, matches func(Pod) bool) probes.Finding {
		finding := probes.Finding{Cause: cause}
		for _, pod := range filter(s.Pods, matches) {
			finding.Values = content.Values{"node": pod.Node}
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: pod.Object.String(), Note: content.Msg("namespace.on-node", "node", pod.Node)})
		}
		return finding
	}
	return found(
		finding("namespace.pods-on-dead-node", func(pod Pod) bool { return pod.NodeDead }),
		finding("namespace.pods-not-stopping", func(pod Pod) bool { return pod.Overdue }),
	)
}

func (s *State) lossFindings() []probes.Finding {
	finding := func(cause string, isClaim bool) probes.Finding {
		finding := probes.Finding{Cause: cause, Severity: content.Warn, Values: content.Values{}}
		var names []string
		for _, loss := range filter(s.Losses, func(loss Loss) bool { return (loss.Object.Resource == claims) == isClaim }) {
			if !loss.Accepted {
				finding.Severity = content.Fail
			}
			if !loss.Accepted && len(s.env.Names("accept-loss")) > 0 {
				finding.Detail = append(finding.Detail, content.Msg("uninstall.not-named", "name", loss.Name))
			}
			if loss.DeletesVolume() {
				finding.Values["volume"] = cmp.Or(finding.Values["volume"], loss.VolumeName)
			}
			names = append(names, loss.Name)
			evidence := s.Describe(loss.Object)
			evidence.Note = loss.Fate()
			finding.Evidence = append(finding.Evidence, evidence)
		}
		finding.Values["losses"] = strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
		return finding
	}
	return found(finding("namespace.bound-claims", true), finding("namespace.downstream-clusters", false))
}

// Describe names an object, with its namespace if that is another.
func (s *State) Describe(object *cluster.Object) probes.Evidence {
	evidence := probes.Evidence{Subject: object.String()}
	if object.Namespace != "" && object.Namespace != s.Name {
		evidence.Text = "-n " + object.Namespace
	}
	return evidence
}

// Fate says what becomes of the loss when the namespace goes.
func (l Loss) Fate() content.Message {
	switch {
	case l.Object.Resource != claims:
		return content.Msg("namespace.fate-cluster")
	case l.Volume == nil:
		return content.Msg("namespace.fate-volume-unknown")
	case l.DeletesVolume():
		return content.Msg("namespace.fate-volume-deleted", "volume", l.VolumeName)
	}
	return content.Msg("namespace.fate-volume-kept", "volume", l.VolumeName)
}
