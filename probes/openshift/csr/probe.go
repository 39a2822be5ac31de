package csr

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/stage"
	"heeler/probes/poll"
)

// Look shows how far each planned node is, and what would become of each pending request.
func Look(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("requests")
	s, trouble := Inspect(ctx, env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	s.report(report)
}

func (s *Survey) report(report *probes.Report) {
	report.Draw(s.board())
	report.Fact(key.CSRState, s.fingerprint())
	report.Flag(key.CSRAwaited, s.awaited() != nil)
	if approvable := s.Approvable(); len(approvable) > 0 {
		// It has no object, since a kubelet makes a new request every few minutes.
		finding := probes.Finding{Cause: cause.OCPCSRPending, Values: content.Values{key.Request: approvable[0].Name}}
		for _, v := range approvable {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: v.Name, Text: v.Node})
			cluster.Affect(&finding, probes.Node(v.Node))
		}
		report.Find(finding)
	} else if s.awaited() == nil {
		report.Check(probes.Pass, msg.CSRAllServed(len(s.roster.machines)))
	}
	s.reportLeft(report)
}

func (s *Survey) reportLeft(report *probes.Report) {
	left := probes.Finding{Cause: cause.OCPCSRRefused}
	var taken []probes.Option
	for _, v := range s.where(func(v Verdict) bool { return v.pending() && !v.passes() }) {
		left.Evidence = append(left.Evidence, probes.Evidence{Subject: v.Name, Text: v.Node, Note: v.objection})
		if v.taken && !slices.ContainsFunc(taken, func(option probes.Option) bool { return option.Value == v.machine.name }) {
			taken = append(taken, probes.Option{Value: v.machine.name, Note: stage.Readiness(s.nodeOf(v.machine)).Text})
		}
	}
	stage.Report(report, stage.Seen(left))
	report.Offer(key.Rejoin, taken)
	report.Flag(key.CSRNameTaken, taken != nil)
}

// Watch returns as soon as Look would show something new, or when the time is up.
func Watch(ctx context.Context, env probes.Env, report *probes.Report) {
	var s *Survey
	var trouble *probes.Finding
	// The API server restarts several times during an install, so only the last failure counts.
	_ = poll.Until(ctx, stage.Patience(env), stage.Pace, func() bool {
		s, trouble = Inspect(ctx, env)
		return trouble == nil && s.fingerprint() != env.Values[key.CSRState]
	})
	switch {
	case trouble != nil:
		report.Block(*trouble)
	case s.fingerprint() != env.Values[key.CSRState]:
		report.Flag(key.CSRNews, true)
	default:
		s.reportAwaited(report)
	}
}

// Awaited names the nodes that are still to come, for a run that ends without watching for them.
func Awaited(ctx context.Context, env probes.Env, report *probes.Report) {
	if s, trouble := Inspect(ctx, env); trouble != nil {
		report.Block(*trouble)
	} else {
		s.reportAwaited(report)
	}
}

func (s *Survey) reportAwaited(report *probes.Report) {
	for _, late := range s.awaited() {
		report.Find(probes.Finding{Cause: cause.OCPNodeSilent, Object: probes.Node(late.Subject), Evidence: []probes.Evidence{late},
			Values: content.Values{key.Node: s.roster.find(late.Subject).login()}})
	}
}

// fingerprint ignores strangers' requests, which would otherwise keep a watch going for ever.
func (s *Survey) fingerprint() string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, s.board().Rows)))
}

func (s *Survey) board() probes.Grid {
	cells := map[progress]probes.Cell{
		notAsked: {Status: probes.Skipped, Text: msg.CSRCellNotAsked},
		refused:  {Status: probes.Warn, Text: msg.CSRCellRefused},
		asked:    {Status: probes.Warn, Text: msg.CSRCellAsked},
		granted:  {Status: probes.Pass, Text: msg.CSRCellGranted},
	}
	grid := probes.Grid{Title: msg.CSRBoard,
		Columns: []content.Message{msg.CSRColumnJoining, msg.CSRColumnServing, msg.CSRColumnNode}}
	for _, m := range s.roster.machines {
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(m.name),
			Cells: []probes.Cell{cells[s.progress(m, joining)], cells[s.progress(m, serving)], stage.Readiness(s.nodeOf(m))}})
	}
	return grid
}
