package wizard

import (
	"maps"
	"reflect"
	"slices"

	"heeler/content"
	"heeler/probes"
)

// withHistory carries over what the same probe found before and, looking properly, no longer finds.
func withHistory(result probes.Result, earlier *probes.Result) *probes.Result {
	if earlier == nil || earlier.Subject != result.Subject {
		return &result
	}
	current := result.Findings
	for _, finding := range earlier.Findings {
		if slices.ContainsFunc(current, finding.Persists) {
			continue
		}
		finding.Resolved = finding.Resolved || result.Complete()
		// A blocked probe saw nothing, so what was last known stands.
		if finding.Resolved || result.Blocked && !earlier.Blocked {
			result.Findings = append(result.Findings, finding)
		}
	}
	return &result
}

// distinctFindings makes one finding of a fault that was seen twice.
func distinctFindings(results []*probes.Result) []probes.Finding {
	var all []probes.Finding
	for _, result := range results {
		fromEarlierProbes := len(all)
		for _, found := range result.Findings {
			// A probe that reports a cause twice means two faults, unless it says the same of both.
			// So do two probes, if they name no object.
			i := slices.IndexFunc(all, func(seen probes.Finding) bool {
				return seen.Cause == found.Cause && seen.Object == found.Object && seen.Resolved == found.Resolved && saysTheSame(seen, found)
			})
			if i < 0 && !found.Object.IsZero() {
				i = slices.IndexFunc(all[:fromEarlierProbes], func(seen probes.Finding) bool {
					return seen.Cause == found.Cause && seen.Object == found.Object && seen.Resolved == found.Resolved
				})
			}
			if i < 0 {
				all = append(all, found)
			} else {
				all[i] = joined(all[i], found)
			}
		}
	}
	return all
}

func saysTheSame(a, b probes.Finding) bool {
	return reflect.DeepEqual(a.Detail, b.Detail) && reflect.DeepEqual(a.Evidence, b.Evidence) && reflect.DeepEqual(a.Handouts, b.Handouts) && maps.Equal(a.Values, b.Values)
}

// joined keeps the values of the later sighting, which was made with more known, and the worse severity.
func joined(first, again probes.Finding) probes.Finding {
	evidence := union(first.Evidence, again.Evidence)
	first.Count = max(first.Count, again.Count, len(evidence))
	first.Evidence = evidence[:min(len(evidence), probes.MaxEvidence)]
	first.Detail, first.Handouts, first.Affects = union(first.Detail, again.Detail), union(first.Handouts, again.Handouts), union(first.Affects, again.Affects)
	values := content.Values{}
	maps.Copy(values, first.Values)
	maps.Copy(values, again.Values)
	first.Values, first.Measured = values, first.Measured || again.Measured
	if slices.Index(severityOrder, again.Severity) < slices.Index(severityOrder, first.Severity) {
		first.Severity = again.Severity
	}
	return first
}

func union[T any](first, more []T) []T {
	all := slices.Clone(first)
	for _, item := range more {
		if !slices.ContainsFunc(all, func(have T) bool { return reflect.DeepEqual(have, item) }) {
			all = append(all, item)
		}
	}
	return all
}

// foldSymptoms puts a finding under one of the causes that it is a symptom of, if that is on a related object.
func (w *Wizard) foldSymptoms(findings []Finding, here string) {
	unfolded := slices.Clone(findings)
	// rootOf skips roots that are symptoms in their turn. A mere warning never hides a failure.
	var rootOf func(symptom Finding) *Finding
	rootOf = func(symptom Finding) *Finding {
		known := w.Catalogue.Cause(symptom.ID)
		if known == nil {
			return nil
		}
		for _, id := range append(slices.Clone(known.SymptomOf), symptom.ID) {
			for _, root := range unfolded {
				if root.ID != id || id == symptom.ID && !repeats(symptom, root) || root.Resolved || root.Severity != content.Fail && root.Severity != symptom.Severity || !explains(root, symptom, here) {
					continue
				}
				if deeper := rootOf(root); deeper != nil && !root.measured {
					return deeper
				}
				return &root
			}
		}
		return nil
	}
	for i, finding := range unfolded {
		if finding.Resolved || finding.Severity == content.Info || finding.measured {
			continue
		}
		if root := rootOf(finding); root != nil {
			findings[i].SymptomOf, findings[i].RootObject, findings[i].Severity = root.ID, root.Object, content.Info
		}
	}
}

// repeats reports one fault that shows both in a node's log and in the cluster. Of a pull the worse one stands, or else the node's.
func repeats(symptom, root Finding) bool {
	switch symptom.ID.Family() {
	case "registry":
		if symptom.Object.IsMachine() {
			return symptom.Severity == content.Warn && root.Severity == content.Fail && root.Object.Namespace != ""
		}
		return symptom.Object.Namespace != "" && root.Object.IsMachine()
	case "webhook":
		return symptom.Object.IsZero() && !root.Object.IsZero()
	}
	return false
}

// explains needs the root to reach the symptom's object, or all that it affects: one full disk does not explain pods on two nodes.
func explains(root, symptom Finding, here string) bool {
	reached := func(ref probes.Ref) bool {
		return root.Object.Related(ref, here) || slices.ContainsFunc(root.Affects, func(affected probes.Ref) bool { return affected.Related(ref, here) })
	}
	missed := slices.ContainsFunc(symptom.Affects, func(ref probes.Ref) bool { return !reached(ref) })
	if len(symptom.Affects) > 0 && symptom.Object.IsZero() {
		return !missed
	}
	return reached(symptom.Object) || len(symptom.Affects) > 0 && !missed
}
