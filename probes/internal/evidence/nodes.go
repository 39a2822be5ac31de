package evidence

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

var nodeEvent = regexp.MustCompile(`\bNode ([\w.-]+) status is now|\snode/([\w.-]+)\s`)

// nodeIn is the node that an event is about, or else the host that wrote a journal's line. It runs on every
// line that a rule matches, and so tries a pattern only when it must.
func nodeIn(line []byte) string {
	if bytes.Contains(line, []byte("status is now")) || bytes.Contains(line, []byte(" node/")) {
		if match := nodeEvent.FindSubmatch(line); match != nil {
			return string(match[1]) + string(match[2])
		}
	}
	const reach = 160
	prefix, _, found := bytes.Cut(line[:min(len(line), reach)], []byte("]: "))
	if !found {
		return ""
	}
	// The time, the host and the program are its last words.
	words := bytes.Fields(prefix)
	if n := len(words); n >= 3 && bytes.Count(words[n-3], []byte(":")) >= 2 && !bytes.ContainsAny(words[n-2], `[]:="`) {
		return strings.ToLower(string(words[n-2]))
	}
	return ""
}

// section is an unindented line that still belongs to the object above it.
var section = regexp.MustCompile(`^(?:- )?[A-Za-z][A-Za-z -]*:(?:\s|$)`)

// describedNodes has, by line number, the Node whose description, YAML or JSON the line is part of.
func describedNodes(lines []pasted.Line, entries []entry) map[int]Subject {
	subjects := map[int]Subject{}
	node, awaitsName := "", false
	for i, line := range lines {
		switch atMargin := line.Text != "" && indentOf(line.Text) == 0; {
		case startsObject(entries, i):
			node, awaitsName = "", entries[i].value == probes.NodeKind
		case entries[i].key == "name" && (awaitsName || entries[min(i+1, len(entries)-1)].key == "roles"):
			node, awaitsName = entries[i].value, false
		case line.Prompted || atMargin && (entries[i].key == "name" || line.IsLog() || !section.MatchString(line.Text)):
			node = ""
		}
		if node != "" {
			subjects[line.Number] = Subject{Object: probes.Node(node)}
		}
	}
	return subjects
}

// readinessRow is from "kubectl get nodes".
var readinessRow = regexp.MustCompile(`^\s*(\S+)\s+(Not)?Ready\S*\s+\S+\s+\S+\s+v\d`)

// notReadyRows goes by each node's last row, since a paste may show it coming up.
func notReadyRows(from source, lines []pasted.Line) []suspicion {
	var found []suspicion
	listed := map[string]bool{}
	for _, line := range slices.Backward(linesWith(lines, "Ready", readinessRow)) {
		row := readinessRow.FindStringSubmatch(line.Text)
		if row[2] != "" && !listed[row[1]] {
			found = append(found, notReady(row[1], from.cite(line)))
		}
		listed[row[1]] = true
	}
	slices.Reverse(found)
	return found
}

func notReady(node string, seen []probes.Evidence) suspicion {
	return suspicion{certain: true, Finding: probes.Finding{Cause: cause.ClusterNodeNotReady, Object: probes.Node(node), Values: content.Values{key.Node: node}, Evidence: seen}}
}

// showsSeveralMachines: only then does a line's host set it apart. The logs of one machine are about whatever was examined.
func (r *Reader) showsSeveralMachines() bool {
	hosts := map[string]bool{}
	for group := range r.total.hits {
		if group.host != "" && !isHarmless(r.matcher.signatures.Rules[group.rule].Cause) {
			hosts[group.host] = true
		}
	}
	return len(hosts) > 1 || slices.ContainsFunc(r.suspicions, func(s suspicion) bool { return s.Object.Kind == probes.NodeKind })
}
