package wizard

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// Finding is a cause in words, with the user's own values in its fix.
type Finding struct {
	ID       cause.ID
	Object   probes.Ref
	Affects  []probes.Ref
	Severity content.Severity
	Title    string
	Detail   []string
	Why      string
	Evidence []Evidence
	// Count is how many things or lines show it; Evidence may hold fewer.
	Count int
	// First and Last are the times of its first and last line, where a log gave them.
	First, Last string
	Fix         []Advice
	Verify      Advice
	Resolved    bool
	// HasHandout: its fix ends with text made for this user.
	HasHandout bool
	// LastResort: it says nothing beside a real fault.
	LastResort bool
	// SymptomOf and RootObject are the cause and the object of the finding that this one folds under.
	SymptomOf  cause.ID
	RootObject probes.Ref

	measured bool
}

// Evidence is one thing that shows a finding.
type Evidence struct {
	Subject string `json:"subject,omitempty"`
	Line    int    `json:"line,omitempty"`
	Text    string `json:"text,omitempty"`
}

func (e Evidence) String() string { return strings.TrimSpace(e.label() + e.Text) }

func (e Evidence) label() string {
	if e.Line > 0 {
		return strings.TrimPrefix(e.Subject+":"+strconv.Itoa(e.Line)+": ", ":")
	}
	return e.Subject + "  "
}

// Advice is one instruction, with its command if it has one.
type Advice struct {
	Text, Command string
	// File: Command is the text of a file, not something for a shell.
	File bool
}

func (f Finding) fails() bool { return f.Severity == content.Fail && !f.Resolved }

var severityOrder = []content.Severity{content.Fail, content.Warn, content.Info}

// findings are ordered fail, warn, info, and otherwise as the probes found them.
func (w *Wizard) findings(results []*probes.Result, values content.Values) []Finding {
	var findings []Finding
	for _, found := range distinctFindings(w.withSeverities(results)) {
		// A side remark that no longer holds was never something to fix.
		if finding := w.describe(found, values); !finding.Resolved || finding.Severity != content.Info {
			findings = append(findings, finding)
		}
	}
	w.foldSymptoms(findings, values[key.ThisHost])
	nameObjects(findings, values[key.ThisHost])
	slices.SortStableFunc(findings, byWeight)
	return findings
}

// withSeverities gives each finding that has none the severity of its cause.
func (w *Wizard) withSeverities(results []*probes.Result) []*probes.Result {
	var completed []*probes.Result
	for _, result := range results {
		findings := slices.Clone(result.Findings)
		for i, found := range findings {
			if known := w.Catalogue.Cause(found.Cause); known != nil {
				findings[i].Severity = cmp.Or(found.Severity, known.Severity)
			}
		}
		completed = append(completed, &probes.Result{Findings: findings})
	}
	return completed
}

// nameObjects puts the object into a title that is about another machine, or that other findings share.
func nameObjects(findings []Finding, here string) {
	for i, finding := range findings {
		object := finding.Object
		switch {
		case object.Machine() != "" && object.Machine() != here && object.IsMachine():
			findings[i].Title = about(object.Machine(), finding.Title)
		case object.Name != "" && slices.ContainsFunc(findings, func(other Finding) bool { return other.ID == finding.ID && other.Object != object }):
			findings[i].Title = strings.TrimPrefix(object.Namespace+"/", "/") + object.Name + ": " + finding.Title
		}
	}
}

func byWeight(a, b Finding) int {
	rank := func(finding Finding) int {
		rank := 2 * slices.Index(severityOrder, finding.Severity)
		if finding.Resolved {
			rank++
		}
		return rank
	}
	return rank(a) - rank(b)
}

// named makes outside text harmless, and gives this machine its name.
func named(ref probes.Ref, here string) probes.Ref {
	if ref == probes.ThisHost() {
		ref.Name = here
	}
	return probes.Ref{Kind: content.Plain(ref.Kind), Namespace: content.Plain(ref.Namespace), Name: content.Plain(ref.Name), Host: content.Plain(ref.Host)}
}

func (w *Wizard) describe(found probes.Finding, runValues content.Values) Finding {
	finding := Finding{ID: cause.Named(content.Plain(found.Cause.String())), Title: content.Plain(found.Cause.String()), Severity: cmp.Or(found.Severity, content.Warn),
		Evidence: w.evidence(found.Evidence), Count: found.Count, HasHandout: len(found.Handouts) > 0, First: content.Plain(found.First), Last: content.Plain(found.Last), Resolved: found.Resolved, measured: found.Measured}
	finding.Object = named(found.Object, runValues[key.ThisHost])
	for _, affected := range found.Affects {
		finding.Affects = append(finding.Affects, named(affected, runValues[key.ThisHost]))
	}
	for _, detail := range found.Detail {
		finding.Detail = append(finding.Detail, w.Say(detail))
	}
	cause := w.Catalogue.Cause(found.Cause)
	if cause == nil {
		return finding
	}
	values := content.Values{}
	maps.Copy(values, runValues)
	maps.Copy(values, found.Values)
	values = content.WithEngine(values)
	finding.Severity, finding.LastResort = cmp.Or(found.Severity, cause.Severity), cause.LastResort
	finding.Title, finding.Why = cause.Title.Fill(w.Lang, nil), cause.Why.Fill(w.Lang, nil)
	if cause.Verify.Applies(values) {
		finding.Verify = w.advice(cause.Verify, values)
	} else {
		finding.Verify.Text = w.Say(msg.AdviceCheckAgain)
	}
	guessed := false
	for _, advice := range cause.Fix {
		if advice.Applies(values) {
			finding.Fix = append(finding.Fix, w.advice(advice, values))
			guessed = guessed || advice.NamesEngine() && values[key.Distribution] == ""
		}
	}
	for _, handout := range found.Handouts {
		finding.Fix = append(finding.Fix, Advice{w.Say(handout.Title), strings.TrimRight(content.PlainLines(handout.Text), "\n"), !handout.Shell})
	}
	if guessed {
		finding.Fix = append(finding.Fix, Advice{Text: w.Say(msg.AdviceForRKE2)})
	}
	return finding
}

func (w *Wizard) advice(advice content.Advice, values content.Values) Advice {
	return Advice{Text: advice.Fill(w.Lang, values), Command: advice.Run.Fill(values)}
}

func (w *Wizard) evidence(found []probes.Evidence) []Evidence {
	var evidence []Evidence
	for _, item := range found {
		text := content.Plain(item.Text)
		if note := w.Say(item.Note); text == "" {
			text = note
		} else if note != "" {
			text += " (" + note + ")"
		}
		evidence = append(evidence, Evidence{content.Plain(item.Subject), item.Line, text})
	}
	return evidence
}

// Causes lists the catalogue, or the one cause with that id.
func (w *Wizard) Causes(id string) ([]Finding, error) {
	var causes []Finding
	for _, cause := range w.Catalogue.Causes {
		if id == "" || strings.EqualFold(id, cause.ID.String()) {
			causes = append(causes, w.describe(probes.Finding{Cause: cause.ID}, nil))
		}
	}
	if causes == nil {
		return nil, w.Refuse(msg.UsageUnknownCause(id))
	}
	slices.SortFunc(causes, func(a, b Finding) int { return cmp.Compare(a.ID.String(), b.ID.String()) })
	return causes, nil
}

// Occurrence says how often and when a log shows the finding, or "" if there is nothing to add to its evidence.
func (w *Wizard) Occurrence(finding Finding) string {
	switch {
	case len(finding.Evidence) == 0 || finding.Evidence[0].Line == 0 || finding.Count < 2:
		return ""
	case finding.First == "" || finding.Last == "":
		return w.Say(msg.ViewLines(finding.Count))
	}
	return w.Say(msg.ViewLinesBetween(finding.Count, finding.First, finding.Last))
}
