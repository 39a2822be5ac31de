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
	return Filter(findings, func(finding probes.Finding) bool { return len(finding.Evidence) > 0 })
}

func (s *State) holdFindings() []probes.Finding {
	return found(
		s.holdFinding(cause.NamespaceContentFinalizers, s.ContentHolds),
		s.holdFinding(cause.NamespaceMetadataFinalizer, s.MetadataHolds),
		s.holdFinding(cause.NamespaceSpecFinalizer, s.SpecHolds),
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
func (s *State) holdFinding(id cause.ID, holds []Hold) probes.Finding {
	finding := probes.Finding{Cause: id, Object: Ref(s.Name), Values: content.Values{}}
	for _, verdict := range []Verdict{OwnerRunning, OwnerUnseen, Foreign, BuiltIn, Named, Abandoned} {
		alike := Filter(holds, func(hold Hold) bool { return hold.Verdict == verdict })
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
			cluster.Affect(&finding, hold.Object.Ref())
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
	return Filter(s.ownersByName(), func(owner *content.Controller) bool {
		return slices.ContainsFunc(s.lives[owner].signs, func(sign Sign) bool { return sign.Namespace == s.Name })
	})
}

func (s *State) runningOwnerFindings() []probes.Finding {
	var findings []probes.Finding
	for _, owner := range s.ownersByName() {
		waiting := Filter(s.allHolds(), func(hold Hold) bool { return hold.Owner == owner && hold.Verdict == OwnerRunning })
		inside := slices.Contains(s.ownersInside(), owner)
		endangered := s.endangered(owner)
		if len(s.lives[owner].signs) == 0 || len(waiting)+len(endangered) == 0 && !inside {
			continue
		}
		finding := probes.Finding{Cause: cause.NamespaceOwnerRunning, Object: Workload(s.lives[owner].signs), Affects: []probes.Ref{Ref(s.Name)},
			Evidence: EvidenceOf(s.lives[owner].signs), Values: content.Values{key.Owner: owner.Name}}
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
		if first := s.lives[owner].signs[0]; first.Kind == "Pod" || first.Kind == "Deployment" {
			finding.Values[key.Workload], finding.Values[key.WorkloadNamespace] = strings.ToLower(first.Subject), first.Namespace
		}
		findings = append(findings, finding)
	}
	return findings
}

// blockerFindings has one for each configuration, however many of its webhooks are dead.
func (s *State) blockerFindings() (findings []probes.Finding) {
	for _, blockers := range ByObject(s.Blockers, func(b Blocker) *cluster.Object { return b.Object }) {
		object := blockers[0].Object
		finding := probes.Finding{Cause: cause.WebhookUnreachable, Object: object.Ref(), Affects: []probes.Ref{Ref(s.Name)}, Values: content.Values{}}
		if blockers[0].Kind == APIService {
			finding.Cause = cause.NamespaceApiserviceUnavailable
		}
		if !slices.ContainsFunc(blockers, func(blocker Blocker) bool { return !blocker.Harmless }) {
			finding.Severity = content.Warn
		}
		for _, verdict := range []Verdict{OwnerRunning, OwnerUnseen, Foreign, Named, Abandoned} {
			i := slices.IndexFunc(blockers, func(blocker Blocker) bool { return blocker.Verdict == verdict })
			if i < 0 {
				continue
			}
			finding.Detail = append(finding.Detail, blockerVerdicts[verdict](object.Name))
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: object.String(), Note: blockers[i].why})
			if verdict == Foreign {
				finding.Values[key.Foreign] = object.Name
			}
			if service := blockers[i].Service; verdict.Removable() {
				finding.Values[key.Clearable] = content.Yes
			} else if service != nil {
				finding.Values[key.Repairable], finding.Values[key.ServiceNamespace] = content.Yes, service.Namespace
			}
		}
		findings = append(findings, finding)
	}
	return findings
}

func (s *State) contentFindings() []probes.Finding {
	if s.Phase == Orphaned {
		return []probes.Finding{s.listing(cause.NamespaceOrphans, s.Contents.Objects, msg.NamespaceOrphanCount(len(s.Contents.Objects), s.Name))}
	}
	untouched := Filter(s.Contents.Objects, func(object *cluster.Object) bool { return !object.Deleting && !s.Swept() })
	return found(s.listing(cause.NamespaceSweepDisabled, untouched, msg.NamespaceUnsweptCount(len(untouched))))
}

// podFindings has one for each node.
func (s *State) podFindings() (findings []probes.Finding) {
	for _, pod := range Filter(s.Pods, func(pod Pod) bool { return pod.NodeDead || pod.Overdue }) {
		i := slices.IndexFunc(findings, func(finding probes.Finding) bool { return finding.Object.Name == pod.Node })
		if i < 0 {
			i, findings = len(findings), append(findings, probes.Finding{Cause: cause.NamespacePodsNotStopping, Object: probes.Node(pod.Node), Values: content.Values{key.Node: pod.Node}})
		}
		if pod.NodeDead {
			findings[i].Cause = cause.NamespacePodsOnDeadNode
		}
		findings[i].Evidence = append(findings[i].Evidence, probes.Evidence{Subject: pod.Object.String(), Note: msg.NamespaceOnNode(pod.Node)})
		cluster.Affect(&findings[i], probes.Ref{Kind: "Pod", Namespace: s.Name, Name: pod.Object.Name, Host: pod.Node})
	}
	return findings
}

func (s *State) lossFindings() []probes.Finding {
	// One finding has them all, since accept-loss has to name them all before anything goes.
	finding := func(id cause.ID, isClaim bool) probes.Finding {
		finding := probes.Finding{Cause: id, Object: Ref(s.Name), Severity: content.Warn, Values: content.Values{}}
		var names []string
		for _, loss := range Filter(s.Losses, func(loss Loss) bool { return (loss.Object.Resource == claims) == isClaim }) {
			if !loss.Accepted {
				finding.Severity = content.Fail
			}
			if !loss.Accepted && len(s.AcceptLoss) > 0 {
				finding.Detail = append(finding.Detail, msg.UninstallNotNamed(loss.Name))
			}
			if loss.DeletesVolume() {
				finding.Values[key.Volume] = cmp.Or(finding.Values[key.Volume], loss.VolumeName)
			}
			names = append(names, loss.Name)
			evidence := s.Describe(loss.Object)
			evidence.Note = loss.Fate()
			finding.Evidence = append(finding.Evidence, evidence)
			cluster.Affect(&finding, loss.Object.Ref())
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
