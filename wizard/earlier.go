package wizard

import (
	"slices"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/wizard/internal/store"
)

// earlier is what the run checked and found before its last fresh step.
func (s *Session) earlier() Screen {
	var screen Screen
	var results []*probes.Result
	for index, visit := range s.run.Trail[:s.freshFrom()] {
		if visit.Result == nil {
			continue
		}
		result := *visit.Result
		result.Findings = slices.Clone(result.Findings)
		for i, finding := range result.Findings {
			result.Findings[i].Resolved = finding.Resolved || s.isGoneSince(index, finding)
		}
		results = append(results, &result)
		screen.Checks = append(screen.Checks, s.wizard.checks(result.Checks)...)
		screen.Grids = append(screen.Grids, s.wizard.grids(result.Grids)...)
	}
	screen.Findings = s.wizard.findings(results, content.Values{key.ThisHost: s.run.Machine[key.ThisHost]})
	return screen
}

// isGoneSince reports that the last probe to confirm a visit's looked properly, and did not see the fault.
func (s *Session) isGoneSince(index int, finding probes.Finding) bool {
	first := s.run.Trail[index]
	for _, later := range slices.Backward(s.run.Trail[index+1:]) {
		if confirms := s.wizard.Catalogue.Probes[s.probeOf(later)].Confirms; confirms == "" || confirms != s.probeOf(first) ||
			later.Result == nil || later.Result.Subject != first.Result.Subject {
			continue
		}
		return later.Result.Complete() && !slices.ContainsFunc(later.Result.Findings, func(f probes.Finding) bool { return finding.Persists(f) && !f.Resolved })
	}
	return false
}

func (s *Session) probeOf(visit store.Visit) string {
	if step := s.stepAt(visit.At.Place()); step != nil {
		return step.Probe
	}
	return ""
}
