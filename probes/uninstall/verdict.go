package uninstall

import (
	"context"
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
func (s *Survey) reportKept(ctx context.Context, report *probes.Report) (worst content.Severity) {
	reinstallers, err := s.reinstallers(ctx)
	if err != nil {
		report.Block(cluster.Trouble(s.env, err))
	}
	findings := slices.Concat([]probes.Finding{s.heldFinding(report)}, s.stuckFindings(), []probes.Finding{
		s.claimsFinding(s.claimsInTheWay()), s.keptFinding(), s.unwritableFinding(), {Cause: cause.UninstallReinstaller, Evidence: reinstallers}})
	for _, finding := range findings {
		if len(finding.Evidence) == 0 {
			continue
		}
		report.Find(finding)
		if severity := s.env.Catalogue.Cause(finding.Cause).Severity; worst != content.Fail && severity != content.Info {
			worst = severity
		}
	}
	return worst
}

func (s *Survey) heldFinding(report *probes.Report) probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallHeld}
	var options []probes.Option
	var names []string
	for _, hold := range s.held {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: hold.Object.Path(), Text: hold.Finalizer})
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

// stuckFindings are about namespaces that are half gone, and that this flow will not finish.
func (s *Survey) stuckFindings() []probes.Finding {
	inTheWay, other := probes.Finding{Cause: cause.UninstallStuckNamespace}, probes.Finding{Cause: cause.NamespaceOtherStuck}
	for _, space := range s.Namespaces {
		if space.Goes || space.Record != nil && !space.Deleting {
			continue
		}
		finding := &other
		if space.proven || space.Name == home || slices.ContainsFunc(space.Contents, func(item *Item) bool { return !item.Goes && s.trace != nil && s.isRanchersKind(item) }) {
			finding = &inTheWay
		} else if space.Record == nil {
			continue
		}
		finding.Values = content.Values{key.Other: space.Name}
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: space.Path()})
	}
	return []probes.Finding{inTheWay, other}
}

func (s *Survey) claimsInTheWay() []namespace.Loss {
	return slices.DeleteFunc(slices.Clone(s.claims), func(claim namespace.Loss) bool {
		space := s.namespaces[claim.Object.Namespace]
		return !space.proven && !s.isChosen(space.Item)
	})
}

func (s *Survey) claimsFinding(claims []namespace.Loss) probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallHoldsData, Detail: []content.Message{msg.UninstallIfNamed}}
	names := s.env.Names(key.AcceptLoss)
	for _, claim := range claims {
		if !claim.Accepted {
			names = append(names, claim.Name)
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: claim.Object.Path(), Note: claim.Fate()})
		}
	}
	finding.Values = content.Values{key.Losses: strings.Join(names, ",")}
	return finding
}

// keptFinding names the namespaces and CRDs that a new Rancher would meet.
func (s *Survey) keptFinding() probes.Finding {
	finding := probes.Finding{Cause: cause.UninstallKept}
	for _, item := range s.all() {
		if item.proven && !item.Goes && (isDefinition(item.Object) || item.Is("namespaces")) {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: item.Path(), Note: item.doubt})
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
