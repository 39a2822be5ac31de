package namespace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// found keeps the findings that have evidence.
func found(findings ...probes.Finding) []probes.Finding {
	return filter(findings, func(finding probes.Finding) bool { return len(finding.Evidence) > 0 })
}

func (s *State) holdFindings() []probes.Finding {
	return found(
		holdFinding(cause.NamespaceContentFinalizers, s.ContentHolds),
		holdFinding(cause.NamespaceMetadataFinalizer, s.MetadataHolds),
		holdFinding(cause.NamespaceSpecFinalizer, s.SpecHolds),
	)
}

var holdVerdicts = map[Verdict]func(count int) content.Message{
	Abandoned:    msg.NamespaceHoldsAbandoned,
	Named:        msg.NamespaceHoldsNamed,
	Foreign:      msg.NamespaceHoldsForeign,
	BuiltIn:      msg.NamespaceHoldsBuiltIn,
	OwnerRunning: msg.NamespaceHoldsOwnerRunning,
	OwnerUnseen:  msg.NamespaceHoldsOwnerUnseen,
}

var blockerVerdicts = map[Verdict]func(name string) content.Message{
	Abandoned:    msg.NamespaceBlockersAbandoned,
	Named:        msg.NamespaceBlockersNamed,
	Foreign:      msg.NamespaceBlockersForeign,
	OwnerRunning: msg.NamespaceBlockersOwnerRunning,
	OwnerUnseen:  msg.NamespaceBlockersOwnerUnseen,
}

// holdFinding puts first the holds that heeler will not clear, since those need the user.
func holdFinding(cause cause.ID, holds []Hold) probes.Finding {
	finding := probes.Finding{Cause: cause, Values: content.Values{}}
	for _, verdict := range []Verdict{OwnerRunning, OwnerUnseen, Foreign, BuiltIn, Named, Abandoned} {
		alike := filter(holds, func(hold Hold) bool { return hold.Verdict == verdict })
		if len(alike) == 0 {
			continue
		}
		finding.Detail = append(finding.Detail, holdVerdicts[verdict](len(alike)))
		if verdict == Foreign {
			finding.Values[key.Foreign] = alike[0].Finalizer
		} else if !verdict.Removable() {
			finding.Values[key.Waits] = content.Yes
		} else {
			finding.Values[key.Clearable] = content.Yes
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
		return msg.NamespaceWhoseUnknown
	}
	return msg.NamespaceWhose(h.Owner.Name)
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
		finding := probes.Finding{Cause: cause.NamespaceOwnerRunning, Values: content.Values{key.Owner: owner.Name}}
		if owner.Rancher {
			maps.Copy(finding.Values, s.homeValues())
		}
		if len(waiting) > 0 {
			finding.Detail = append(finding.Detail, msg.NamespaceWaitsForOwner(waiting[0].Finalizer, waiting[0].Object.String(), owner.Name))
		}
		if len(endangered) > 0 {
			finding.Detail = append(finding.Detail, msg.NamespaceWouldTearDown(endangered[0].Name, owner.Name))
		}
		if inside {
			finding.Detail = append(finding.Detail, msg.NamespaceOwnerInside(owner.Name))
		}
		for _, sign := range s.owners[owner].signs {
			finding.Evidence = append(finding.Evidence, sign.Evidence)
		}
		if first := s.owners[owner].signs[0]; strings.HasPrefix(first.Subject, "Pod/") || strings.HasPrefix(first.Subject, "Deployment/") {
			finding.Values[key.Workload], finding.Values[key.WorkloadNamespace] = strings.ToLower(first.Subject), first.Namespace
		}
		findings = append(findings, finding)
	}
	return findings
}

func (s *State) blockerFindings() []probes.Finding {
	return found(
		blockerFinding(cause.NamespaceApiserviceUnavailable, filter(s.Blockers, func(b Blocker) bool { return b.Kind == APIService })),
		blockerFinding(cause.WebhookUnreachable, filter(s.Blockers, func(b Blocker) bool { return b.Kind != APIService })),
	)
}

func blockerFinding(cause cause.ID, blockers []Blocker) probes.Finding {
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
		finding.Detail = append(finding.Detail, blockerVerdicts[verdict](alike[0].Object.Name))
		if verdict == Foreign {
			finding.Values[key.Foreign] = alike[0].Object.Name
		}
		if service := alike[0].Service; verdict.Removable() {
			finding.Values[key.Clearable] = content.Yes
		} else if service != nil {
			finding.Values[key.Repairable], finding.Values[key.ServiceNamespace] = content.Yes, service.Namespace
		}
		for _, blocker := range alike {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: blocker.Object.String(), Note: blocker.why})
		}
	}
	return finding
}

func (s *State) contentFindings() []probes.Finding {
	if s.Phase == Orphaned {
		return []probes.Finding{{Cause: cause.NamespaceOrphans, Evidence: listObjects(s.Contents.Objects),
			Detail: []content.Message{msg.NamespaceOrphanCount(len(s.Contents.Objects), s.Name)}}}
	}
	untouched := filter(s.Contents.Objects, func(object *cluster.Object) bool { return !object.Deleting && !s.Swept() })
	return found(probes.Finding{Cause: cause.NamespaceSweepDisabled, Evidence: listObjects(untouched),
		Detail: []content.Message{msg.NamespaceUnsweptCount(len(untouched))}})
}

func (s *State) podFindings() []probes.Finding {
	finding := func(cause cause.ID, matches func(Pod) bool) probes.Finding {
		finding := probes.Finding{Cause: cause}
		for _, pod := range filter(s.Pods, matches) {
			finding.Values = content.Values{key.Node: pod.Node}
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: pod.Object.String(), Note: msg.NamespaceOnNode(pod.Node)})
		}
		return finding
	}
	return found(
		finding(cause.NamespacePodsOnDeadNode, func(pod Pod) bool { return pod.NodeDead }),
		finding(cause.NamespacePodsNotStopping, func(pod Pod) bool { return pod.Overdue }),
	)
}

func (s *State) lossFindings() []probes.Finding {
	finding := func(cause cause.ID, isClaim bool) probes.Finding {
		finding := probes.Finding{Cause: cause, Severity: content.Warn, Values: content.Values{}}
		var names []string
		for _, loss := range filter(s.Losses, func(loss Loss) bool { return (loss.Object.Resource == claims) == isClaim }) {
			if !loss.Accepted {
				finding.Severity = content.Fail
			}
			if !loss.Accepted && len(s.env.Names(key.AcceptLoss)) > 0 {
				finding.Detail = append(finding.Detail, msg.UninstallNotNamed(loss.Name))
			}
			if loss.DeletesVolume() {
				finding.Values[key.Volume] = cmp.Or(finding.Values[key.Volume], loss.VolumeName)
			}
			names = append(names, loss.Name)
			evidence := s.Describe(loss.Object)
			evidence.Note = loss.Fate()
			finding.Evidence = append(finding.Evidence, evidence)
		}
		finding.Values[key.Losses] = strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
		return finding
	}
	return found(finding(cause.NamespaceBoundClaims, true), finding(cause.NamespaceDownstreamClusters, false))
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
		return msg.NamespaceFateCluster
	case l.Volume == nil:
		return msg.NamespaceFateVolumeUnknown
	case l.DeletesVolume():
		return msg.NamespaceFateVolumeDeleted(l.VolumeName)
	}
	return msg.NamespaceFateVolumeKept(l.VolumeName)
}
