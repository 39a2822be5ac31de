package host

import (
	"cmp"
	"maps"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
)

// analysis judges what an inspector has read for one topic. It has no access to the machine.
type analysis struct {
	*coverage
	findings []probes.Finding
	remarks  []probes.Check
	// summary is the topic's line if all of it was seen and is well.
	summary content.Message
}

// find aims the fix at this node, in the two roles that the catalogue knows.
func (a *analysis) find(finding probes.Finding) {
	values := content.Values{key.Distribution: a.distribution, key.Role: key.RoleIsAgent}
	if a.isServer() {
		values[key.Role] = key.RoleIsServer
	}
	if !a.wasNode() {
		values[key.NotInstalled] = content.Yes
	}
	maps.Copy(values, finding.Values)
	finding.Object, finding.Values = cmp.Or(finding.Object, probes.ThisHost()), values
	a.findings = append(a.findings, finding)
}

func (a *analysis) remark(status probes.Status, message content.Message) {
	a.remarks = append(a.remarks, probes.Check{Status: status, Message: message})
}

func (a *analysis) report(report *probes.Report, unread func(paths string) content.Message) {
	switch {
	case len(a.unread) > 0:
		report.Check(probes.CouldNotCheck, unread(firstFew(a.unread)))
	case a.summary.ID != "" && len(a.findings) == 0 && probes.Result{Checks: a.remarks}.Complete():
		report.Check(probes.Pass, a.summary)
	}
	report.Adopt(probes.Result{Checks: a.remarks, Findings: a.findings})
}

func detail(message content.Message) []content.Message { return []content.Message{message} }

func cite(subject, text string) []probes.Evidence {
	return []probes.Evidence{{Subject: subject, Text: text}}
}

func failIf(certain bool) content.Severity {
	if certain {
		return content.Fail
	}
	return content.Warn
}

// command hands over shell text whose values are already quoted.
func command(title content.Message, text string) probes.Handout {
	return probes.Handout{Title: title, Text: text, Shell: true}
}
