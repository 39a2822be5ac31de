package evidence

import (
	"cmp"
	"maps"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const evidenceLimit = 8

// suspicion is a fault seen in a command, a file or an object.
type suspicion struct {
	probes.Finding
	// certain: no forum's formatting could have made it.
	certain bool
	// only limits it to a distribution, which may be learnt later.
	only string
}

// lead is a finding with the times of its lines.
type lead struct {
	probes.Finding
	weak        bool
	first, last stamp
}

// Findings concludes from all that has been read. known is what the caller knows of the system.
func (r *Reader) Findings(known content.Values) []probes.Finding {
	facts := content.Values{}
	// Only these, since findings are saved and known may hold the pasted text itself.
	for _, name := range append([]key.ID{key.Role}, summaryFacts...) {
		if known[name] != "" {
			facts[name] = known[name]
		}
	}
	fillIn(facts, r.total.facts)
	leads := r.logLeads(facts)
	logged := slices.Clone(leads)
	for _, suspicion := range r.suspicions {
		if suspicion.only != "" && suspicion.only != facts[key.Distribution] {
			continue
		}
		next := lead{Finding: suspicion.Finding}
		next.Count = max(next.Count, len(next.Evidence))
		if !suspicion.certain && r.isBesideThePoint(next.Cause, logged) {
			next.Severity, next.Detail = content.Info, append(slices.Clone(next.Detail), msg.ExplainPerhapsThePaste)
		}
		leads = append(leads, next)
	}

	strong := slices.ContainsFunc(leads, func(l lead) bool { return !l.weak && r.severity(l) == content.Fail })
	for i := range leads {
		if leads[i].weak && strong && r.severity(leads[i]) != content.Info {
			leads[i].Severity, leads[i].Detail = content.Info, []content.Message{msg.ExplainSideEffect}
		}
	}
	return r.merged(leads, facts)
}

func (r *Reader) logLeads(facts content.Values) []lead {
	rules := r.matcher.signatures.Rules
	var found []cause.ID
	counts := make([][ceased + 1]int, len(rules))
	for g, hits := range r.total.hits {
		counts[g.rule][g.standing] += hits.count
	}
	for index, rule := range rules {
		if rule.When == nil && counts[index][current]+counts[index][outranked] >= max(1, rule.AtLeast) {
			found = append(found, rule.Cause)
		}
	}
	for _, s := range r.suspicions {
		if s.only == "" || s.only == facts[key.Distribution] {
			found = append(found, s.Cause)
		}
	}
	situation := r.matcher.catalogue.NewSituation(facts, found)
	var leads []lead
	several := r.showsSeveralMachines()
	for _, g := range r.total.groups() {
		if rule := rules[g.rule]; rule.When.Holds(situation) {
			next := r.judged(rule, g.standing, *r.total.hits[g], counts[g.rule][g.standing], situation)
			if several && g.host != "" {
				g.about.Object = probes.Node(g.host)
			}
			r.attribute(&next.Finding, g.about)
			leads = append(leads, next)
		}
	}
	return leads
}

// judged takes the count of all the rule's lines that stand so, whatever they are about.
func (r *Reader) judged(rule *content.Rule, how standing, hits hits, count int, situation content.Situation) lead {
	next := lead{weak: rule.Weak, first: stampOf(hits.samples[0].text), last: stampOf(hits.last.text),
		Finding: probes.Finding{Cause: rule.Cause, Count: hits.count, Values: r.valuesOf(rule, hits.samples[0].text)}}
	for _, sample := range hits.samples {
		next.Evidence = append(next.Evidence, probes.Evidence{Subject: sample.from.name, Line: sample.number, Text: string(sample.text)})
	}
	alternative := slices.IndexFunc(rule.Instead, func(a content.Alternative) bool { return a.When.Holds(situation) })
	switch {
	case how == recovered:
		next.Cause, next.Detail = cause.HarmlessStartUp, []content.Message{msg.ExplainRecovered}
	case how == ceased:
		next.Cause = cause.HarmlessPast
	case alternative >= 0:
		next.Cause = rule.Instead[alternative].Cause
	case count < rule.AtLeast:
		next.Cause = cause.HarmlessStartUp
	default:
		next.Severity = rule.Severity
		if !rule.Note.IsZero() {
			next.Detail = []content.Message{rule.Note}
		}
	}
	if how == outranked && r.severity(next) == content.Fail {
		next.Severity, next.Detail = content.Warn, append(next.Detail, msg.ExplainNodeWorks)
	}
	return next
}

func (r *Reader) severity(l lead) content.Severity {
	return cmp.Or(l.Severity, r.matcher.catalogue.Cause(l.Cause).Severity)
}

// isBesideThePoint: the program got far enough to fail for a reason that this damage does not
// explain, so the damage probably came with the pasting.
func (r *Reader) isBesideThePoint(id cause.ID, logged []lead) bool {
	failures := slices.DeleteFunc(slices.Clone(logged), func(l lead) bool { return l.weak || r.severity(l) != content.Fail })
	return len(failures) > 0 && !slices.ContainsFunc(failures, func(l lead) bool {
		return l.Cause == id || l.Cause.Family() == "command" || slices.Contains(r.matcher.catalogue.Cause(l.Cause).SymptomOf, id)
	})
}

// merged gives one finding for a cause and object, at the place and weight of its weightiest lead.
func (r *Reader) merged(leads []lead, facts content.Values) []probes.Finding {
	weights := []content.Severity{content.Fail, content.Warn, content.Info}
	slices.SortStableFunc(leads, func(a, b lead) int {
		return slices.Index(weights, r.severity(a)) - slices.Index(weights, r.severity(b))
	})
	var all []lead
	for _, next := range leads {
		i := slices.IndexFunc(all, func(l lead) bool { return l.Cause == next.Cause && sameObject(l.Object, next.Object) })
		if i < 0 {
			next.Values, next.Affects = maps.Clone(next.Values), slices.Clone(next.Affects)
			all = append(all, next)
			continue
		}
		all[i].first, all[i].last = earlier(all[i].first, next.first), later(all[i].last, next.last)
		absorb(&all[i].Finding, next.Finding, evidenceLimit)
	}

	recognised := slices.ContainsFunc(all, func(l lead) bool { return r.severity(l) != content.Info })
	var findings []probes.Finding
	for _, l := range all {
		if l.Cause == cause.ExplainNothingRecognised && recognised {
			continue
		}
		if l.Values == nil {
			l.Values = content.Values{}
		}
		fillIn(l.Values, facts)
		l.Evidence, l.First, l.Last = l.Evidence[:min(len(l.Evidence), evidenceLimit)], l.first.text, l.last.text
		l.Handouts = slices.CompactFunc(l.Handouts[:min(len(l.Handouts), evidenceLimit)], func(a, b probes.Handout) bool { return a.Text == b.Text })
		findings = append(findings, l.Finding)
	}
	findings = ByObject(findings)
	r.shareNamespace(findings)
	// What nothing explains matters more than lines known to be harmless.
	for _, id := range []cause.ID{cause.ExplainNothingRecognised, cause.ExplainLinesCut} {
		if i := slices.IndexFunc(findings, func(f probes.Finding) bool { return f.Cause == id }); i > 0 && !recognised {
			findings = slices.Concat(findings[i:i+1], findings[:i], findings[i+1:])
		}
	}
	return findings
}

// shareNamespace names the stuck namespace in every finding on it, when the text shows only one.
func (r *Reader) shareNamespace(findings []probes.Finding) {
	stuck := slices.DeleteFunc(slices.Clone(findings), func(f probes.Finding) bool { return r.matcher.catalogue.Cause(f.Cause).Flow != "namespace" })
	var names []string
	for _, finding := range stuck {
		if name := finding.Values[key.Namespace]; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 1 {
		for _, finding := range stuck {
			finding.Values[key.Namespace] = names[0]
		}
	}
}
