package csr

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/openshift/stage"
)

// Look shows how far each planned node is, and what would become of each pending request.
func Look(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("requests")
	s, trouble := Take(ctx, env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	report.Draw(s.board())
	report.Fact("csr-state", s.fingerprint())
	report.Flag("csr-awaited", s.awaited() != nil)
	if approvable := s.Approvable(); len(approvable) > 0 {
		finding := probes.Finding{Cause: "ocp.csr-pending", Values: content.Values{"request": approvable[0].Name}}
		for _, v := range approvable {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: v.Name, Text: v.Node})
		}
		report.Find(finding)
	} else if s.awaited() == nil {
		report.Check(probes.Pass, content.Msg("csr.all-served", "count", strconv.Itoa(len(s.roster.machines))))
	}
	s.reportLeft(report)
}

func (s *Survey) reportLeft(report *probes.Report) {
	left := probes.Finding{Cause: "ocp.csr-refused"}
	var taken []probes.Option
	for _, v := range s.where(func(v Verdict) bool { return v.pending() && !v.passes() }) {
		left.Evidence = append(left.Evidence, probes.Evidence{Subject: v.Name, Text: v.Node, Note: v.objection})
		if v.taken && !slices.ContainsFunc(taken, func(option probes.Option) bool { return option.Value == v.machine.name }) {
			taken = append(taken, probes.Option{Value: v.machine.name, Note: stage.Readiness(s.nodeOf(v.machine)).Text})
		}
	}
	if left.Evidence != nil {
		report.Find(left)
	}
	report.Offer("rejoin", taken)
	report.Flag("csr-name-taken", taken != nil)
}

// Watch returns as soon as Look would show something new, or when the time is up.
func Watch(ctx context.Context, env probes.Env, report *probes.Report) {
	var s *Survey
	var trouble *probes.Finding
	// The API server restarts several times during an install, so only the last failure counts.
	stage.Until(ctx, stage.Patience(env), func() bool {
		s, trouble = Take(ctx, env)
		return trouble == nil && s.fingerprint() != env.Values["csr-state"]
	})
	switch {
	case trouble != nil:
		report.Block(*trouble)
	case s.fingerprint() != env.Values["csr-state"]:
		report.Flag("csr-news", true)
	default:
		s.reportAwaited(report)
	}
}

// Awaited names the nodes that are still to come, for a run that ends without watching for them.
func Awaited(ctx context.Context, env probes.Env, report *probes.Report) {
	if s, trouble := Take(ctx, env); trouble != nil {
		report.Block(*trouble)
	} else {
		s.reportAwaited(report)
	}
}

func (s *Survey) reportAwaited(report *probes.Report) {
	if awaited := s.awaited(); awaited != nil {
		report.Find(probes.Finding{Cause: "ocp.node-silent", Evidence: awaited, Values: content.Values{"node": s.roster.find(awaited[0].Subject).login()}})
	}
}

// fingerprint ignores strangers' requests, which would otherwise keep a watch going for ever.
func (s *Survey) fingerprint() string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, s.board().Rows)))
}

func (s *Survey) board() probes.Grid {
	cells := map[progress]probes.Cell{
		notAsked: {Status: probes.Skipped, Text: content.Msg("csr.cell-not-asked")},
		refused:  {Status: probes.Warn, Text: content.Msg("csr.cell-refused")},
		asked:    {Status: probes.Warn, Text: content.Msg("csr.cell-asked")},
		granted:  {Status: probes.Pass, Text: content.Msg("csr.cell-granted")},
	}
	grid := probes.Grid{Title: content.Msg("csr.board"),
		Columns: []content.Message{content.Msg("csr.column-joining"), content.Msg("csr.column-serving"), content.Msg("csr.column-node")}}
	for _, m := range s.roster.machines {
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(m.name),
			Cells: []probes.Cell{cells[s.progress(m, joining)], cells[s.progress(m, serving)], stage.Readiness(s.nodeOf(m))}})
	}
	return grid
}
