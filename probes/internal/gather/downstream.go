package gather

import (
	"maps"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
)

// ReportDownstream is ReportCauses for a cluster that is not Rancher's own. It keeps that
// cluster's kubeconfig out of the fixes for the path to Rancher, which are made on Rancher's.
func (g *Gathering) ReportDownstream(known content.Values, report *probes.Report) {
	var causes probes.Report
	g.ReportCauses(known, &causes)
	result := causes.Result()
	for _, finding := range result.Findings {
		if g.env.Catalogue.Cause(finding.Cause).Flow == "endpoint" {
			maps.Copy(finding.Values, content.Values{key.Kubeconfig: "", key.Context: ""})
		}
	}
	report.Adopt(result)
}
