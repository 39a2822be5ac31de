package evidence

import (
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
)

// summaryFacts are what a forum asks about the system.
var summaryFacts = []key.ID{key.Distribution, key.KubernetesVersion, key.RancherVersion, key.OpenshiftVersion, key.InstallOption, key.Connectivity}

// Report adds the findings, and says so if there are none. known is what the caller knows of the system.
func (r *Reader) Report(known content.Values, report *probes.Report) {
	findings := r.Findings(known)
	if lines, _ := r.Lines(); len(findings) == 0 && lines > 0 {
		findings = []probes.Finding{{Cause: cause.ExplainNothingRecognised, Evidence: r.lastLines}}
	}
	r.report(findings, known, report)
}

// ReportCauses is for logs that nobody has complained of: it leaves out what is harmless or not recognised.
func (r *Reader) ReportCauses(known content.Values, report *probes.Report) {
	r.report(slices.DeleteFunc(r.Findings(known), func(f probes.Finding) bool {
		return r.severity(lead{Finding: f}) == content.Info
	}), known, report)
}

// Failures are the causes found that are failures.
func (r *Reader) Failures(known content.Values) []cause.ID {
	var causes []cause.ID
	for _, finding := range r.Findings(known) {
		if r.severity(lead{Finding: finding}) == content.Fail && !slices.Contains(causes, finding.Cause) {
			causes = append(causes, finding.Cause)
		}
	}
	return causes
}

func (r *Reader) report(findings []probes.Finding, known content.Values, report *probes.Report) {
	for _, finding := range findings {
		report.Find(finding)
	}
	for _, name := range summaryFacts {
		if known[name] == "" {
			report.Fact(name, r.total.facts[name])
		}
	}
}
