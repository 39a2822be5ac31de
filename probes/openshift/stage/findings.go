package stage

import (
	"cmp"

	"heeler/content"
	"heeler/probes"
)

// Seen keeps the findings that have evidence, and is nil without one.
func Seen(findings ...probes.Finding) (seen []probes.Finding) {
	for _, finding := range findings {
		if finding.Evidence != nil {
			seen = append(seen, finding)
		}
	}
	return seen
}

// About gives the object to those findings that have none.
func About(object probes.Ref, findings []probes.Finding) []probes.Finding {
	for i := range findings {
		findings[i].Object = cmp.Or(findings[i].Object, object)
	}
	return findings
}

// Report adds the findings or, without any, the checks that passed.
func Report(report *probes.Report, findings []probes.Finding, passed ...content.Message) {
	if report.Adopt(probes.Result{Findings: findings}); len(findings) == 0 {
		for _, message := range passed {
			report.Check(probes.Pass, message)
		}
	}
}
