package evidence

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
)

// maxObjects is how many objects get a finding of their own for one cause.
const maxObjects = 20

// Subject is what a log or a statement is about: the thing to change, and the one that suffers. Either may be zero.
type Subject struct{ Object, Affected probes.Ref }

// Statement is a message from an object, such as an event or a condition.
type Statement struct {
	Subject
	Text string
}

// Statements reads each as one line of a log.
func (r *Reader) Statements(name string, statements []Statement) {
	var text strings.Builder
	subjects := map[int]Subject{}
	for i, statement := range statements {
		text.WriteString("Warning  " + content.Plain(statement.Text) + "\n")
		subjects[i+1] = statement.Subject
	}
	r.readCarefully(r.nextSource(name), text.String(), subjects)
}

// clusterWide are the families of causes that a machine's log can show, but that no machine is to blame for.
var clusterWide = []string{"namespace", "crd", "webhook", "helm", "rancher", "command"}

// attribute gives a finding the objects of the subject that it was seen on.
func (r *Reader) attribute(finding *probes.Finding, seen Subject) {
	family, object := finding.Cause.Family(), seen.Object
	switch {
	case family == "harmless" || family == "explain":
		return
	case !finding.Object.IsZero():
		object = finding.Object
	case family == "node" && seen.Affected.Host != "":
		object = probes.Node(seen.Affected.Host)
	case (object == probes.ThisHost() || object.Kind == probes.NodeKind) && slices.Contains(clusterWide, family):
		return
	}
	finding.Object = object
	// This machine's logs and the cluster's conditions then tell of one object, whatever the node is called.
	if own := probes.Node(r.OwnNode); r.OwnNode != "" && (object == own || object == probes.ThisHost()) {
		finding.Object, finding.Affects = probes.ThisHost(), []probes.Ref{own}
	}
	if !seen.Affected.IsZero() {
		finding.Affects = append(finding.Affects, seen.Affected)
	}
}

// sameObject lets lines that name nothing in particular join the object of their cause. A node is never guessed.
func sameObject(a, b probes.Ref) bool {
	return a == b || (isVague(a) || isVague(b)) && a.Kind != probes.NodeKind && b.Kind != probes.NodeKind
}

func isVague(ref probes.Ref) bool { return ref.IsZero() || ref == probes.ThisHost() }

// ByObject leaves one finding for each cause and object. Very many objects with one cause share a finding that affects them.
func ByObject(findings []probes.Finding) []probes.Finding {
	objects := map[cause.ID]map[probes.Ref]bool{}
	for _, finding := range findings {
		if objects[finding.Cause] == nil {
			objects[finding.Cause] = map[probes.Ref]bool{}
		}
		objects[finding.Cause][finding.Object] = true
	}
	var all []probes.Finding
	for _, next := range findings {
		if len(objects[next.Cause]) > maxObjects && !next.Object.IsZero() {
			if next.Affects == nil {
				next.Affects = []probes.Ref{next.Object}
			}
			next.Object = probes.Ref{}
		}
		if i := slices.IndexFunc(all, func(kept probes.Finding) bool { return kept.Cause == next.Cause && kept.Object == next.Object }); i >= 0 {
			absorb(&all[i], next, probes.MaxEvidence)
		} else {
			all = append(all, next)
		}
	}
	return all
}

// absorb adds another sighting to a finding, and quotes it while there are fewer than limit quotes.
func absorb(kept *probes.Finding, next probes.Finding, limit int) {
	kept.Count = cmp.Or(kept.Count, len(kept.Evidence)) + cmp.Or(next.Count, len(next.Evidence))
	if len(kept.Evidence) < limit {
		kept.Evidence, kept.Handouts = slices.Concat(kept.Evidence, next.Evidence), slices.Concat(kept.Handouts, next.Handouts)
	}
	for _, affected := range next.Affects {
		if len(kept.Affects) < probes.MaxEvidence && !slices.Contains(kept.Affects, affected) {
			kept.Affects = append(kept.Affects, affected)
		}
	}
	if len(kept.Values) == 0 {
		kept.Values = maps.Clone(next.Values)
	}
	if isVague(kept.Object) {
		kept.Object = cmp.Or(next.Object, kept.Object)
	}
}
