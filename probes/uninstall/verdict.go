package uninstall

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

// reportKept explains what is Rancher's or was chosen, and yet stays. It returns the worst severity, if any.
func (s *Survey) reportKept(catalogue *content.Catalogue, reinstallers []probes.Finding, report *probes.Report) (worst content.Severity) {
	findings := slices.Concat([]probes.Finding{s.heldFinding(report)}, s.stuckFindings(), []probes.Finding{
		s.claimsFinding(s.claimsInTheWay()), s.keptFinding(), s.unwritableFinding()}, reinstallers)
	for _, finding := range findings {
		if len(finding.Evidence) == 0 {
			continue
		}
		report.Find(finding)
		if severity := catalogue.Cause(finding.Cause).Severity; worst != content.Fail && severity != content.Info {
			worst = severity
		}
	}
	return worst
}

func (s *Survey) heldFinding(report *probes.Report) probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallHeld, Object: installation}
	var options []probes.Option
	var names []string
	for _, hold := range s.held {
		show(&finding, hold.Object, probes.Evidence{Subject: hold.Object.Path(), Text: hold.Finalizer})
		if hold.Verdict == namespace.Foreign {
			names = append(names, hold.Finalizer)
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	finding.Values = content.Values{key.Names: strings.Join(names, ",")}
	for _, name := range names {
		options = append(options, probes.Option{Value: name})
	}
	report.Offer(key.Override, options)
	report.Flag(key.UninstallOverridable, len(names) > 0)
	return finding
}

// stuckFindings are about namespaces that are half gone, and that this flow will not finish. Each of Rancher's has its own.
func (s *Survey) stuckFindings() (findings []probes.Finding) {
	other := probes.Finding{Cause: cause.NamespaceOtherStuck}
	for _, space := range s.Namespaces {
		evidence, values := probes.Evidence{Subject: space.Path()}, content.Values{key.Other: space.Name}
		switch {
		case space.Goes || space.Record != nil && !space.Deleting:
		case space.proven || space.Name == home || slices.ContainsFunc(space.Contents, func(item *Item) bool { return !item.Goes && s.trace != nil && s.isRanchersKind(item) }):
			findings = append(findings, probes.Finding{Cause: cause.UninstallStuckNamespace, Object: space.Ref(), Values: values, Evidence: []probes.Evidence{evidence}})
		case space.Record != nil:
			other.Values = values
			show(&other, space.Object, evidence)
		}
	}
	return append(findings, other)
}

// show adds an object to a finding that one answer settles for all its objects.
func show(finding *probes.Finding, object *cluster.Object, evidence probes.Evidence) {
	finding.Evidence = append(finding.Evidence, evidence)
	cluster.Affect(finding, object.Ref())
}

func (s *Survey) claimsInTheWay() []namespace.Loss {
	return slices.DeleteFunc(slices.Clone(s.claims), func(claim namespace.Loss) bool {
		space := s.namespaces[claim.Object.Namespace]
		return !space.proven && !s.isChosen(space.Item)
	})
}

func (s *Survey) claimsFinding(claims []namespace.Loss) probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallHoldsData, Object: installation, Detail: []content.Message{msg.UninstallIfNamed}}
	names := slices.Clone(s.AcceptLoss)
	for _, claim := range claims {
		if !claim.Accepted {
			names = append(names, claim.Name)
			show(&finding, claim.Object, probes.Evidence{Subject: claim.Object.Path(), Note: claim.Fate()})
		}
	}
	finding.Values = content.Values{key.Losses: strings.Join(names, ",")}
	return finding
}

// keptFinding names the namespaces and CRDs that a new Rancher would meet.
func (s *Survey) keptFinding() probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallKept, Object: installation}
	for _, item := range s.all() {
		if item.proven && !item.Goes && (isDefinition(item.Object) || item.Is("namespaces")) {
			show(&finding, item.Object, probes.Evidence{Subject: item.Path(), Note: item.doubt})
		}
	}
	return finding
}

func (s *Survey) reportVerdict(report *probes.Report, inTheWay content.Severity) {
	switch {
	case inTheWay == content.Fail || len(s.Running) > 0:
		report.Check(probes.Fail, msg.UninstallVerdictUnsafe)
	case inTheWay == content.Warn:
		report.Check(probes.Warn, msg.UninstallVerdictCaution)
	default:
		report.Check(probes.Pass, msg.UninstallVerdictSafe)
	}
}
