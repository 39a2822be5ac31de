package evidence

import (
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

// Objects as kubectl prints them are read line by line rather than parsed,
// because pasted ones are cut off, have lost their indentation, or their escapes.

var (
	field       = regexp.MustCompile(`^[\s-]*["']?([A-Za-z][\w ]*?)["']?:\s*["']?(.*?)["']?,?\s*$`)
	listItem    = regexp.MustCompile(`^\s*(?:-\s*)?["']?([\w][\w./-]*)["']?,?\s*$`)
	compactJSON = regexp.MustCompile(`^\s*\{.*"(?:conditions|finalizers)": ?\[`)
	jsonBreak   = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|[{\[,]|[}\]]`)
	// troubleType conditions are a fault when True; the others, such as Ready, when False.
	troubleType  = regexp.MustCompile(`^(?:Namespace\w+|\w+Pressure|OutOfDisk|\w*Degraded|Failing|Failed|Stalled|NetworkUnavailable|Terminating)$`)
	conditionRow = regexp.MustCompile(`^\s*(\w+)\s+(True|False|Unknown)\s`)
)

type entry struct{ key, value string }

// readObjects finds what holds objects and which lines are a node's, and blanks the conditions that say that all is well.
func readObjects(from source, lines []pasted.Line) ([]pasted.Line, []suspicion, map[int]Subject) {
	if !slices.ContainsFunc(lines, func(line pasted.Line) bool {
		return strings.Contains(line.Text, "inalizers") || strings.Contains(line.Text, "False") || strings.Contains(line.Text, "DiskPressure")
	}) {
		return lines, nil, nil
	}
	lines = spreadJSON(lines)
	entries := make([]entry, len(lines))
	for i, line := range lines {
		if match := field.FindStringSubmatch(line.Text); match != nil {
			entries[i] = entry{strings.ToLower(strings.ReplaceAll(match[1], " ", "")), match[2]}
		}
	}
	var suspicions []suspicion
	for i := range entries {
		if entries[i].key == "finalizers" {
			suspicions = append(suspicions, heldBy(from, lines, entries, i)...)
		}
	}
	nodes := describedNodes(lines, entries)
	for _, condition := range conditions(lines, entries) {
		switch node := nodes[lines[condition.start].Number].Object; {
		case condition.kind == "Ready" && (condition.status == "False" || condition.status == "Unknown") && !node.IsZero():
			suspicions = append(suspicions, notReady(node.Name, from.cite(lines[condition.start:condition.end]...)))
		case condition.status == "False" && troubleType.MatchString(condition.kind):
			for i := condition.start; i < condition.end; i++ {
				lines[i].Text = ""
			}
		case condition.status == "True" && condition.kind == "DiskPressure":
			suspicions = append(suspicions, suspicion{certain: true,
				Finding: probes.Finding{Cause: cause.NodeDiskFull, Object: node, Evidence: from.cite(lines[condition.start:condition.end]...), Count: 1}})
		}
	}
	return lines, suspicions, nodes
}

// spreadJSON gives each field of a one-line object a line of its own, under the same number.
func spreadJSON(lines []pasted.Line) []pasted.Line {
	var spread []pasted.Line
	for _, line := range lines {
		if !compactJSON.MatchString(line.Text) {
			spread = append(spread, line)
			continue
		}
		broken := jsonBreak.ReplaceAllStringFunc(line.Text, func(token string) string {
			switch token[0] {
			case '"':
				return token
			case '}', ']':
				return "\n" + token
			}
			return token + "\n"
		})
		for part := range strings.SplitSeq(broken, "\n") {
			spread = append(spread, pasted.Line{Number: line.Number, Raw: part, Text: " " + part})
		}
	}
	return spread
}

type condition struct {
	kind, status string
	start, end   int
}

// conditions takes a field that repeats, or a bracket or dash, as the start of the next one.
func conditions(lines []pasted.Line, entries []entry) []condition {
	fields := []string{"type", "status", "reason", "message", "lasttransitiontime", "lastheartbeattime", "lastupdatetime", "lastprobetime"}
	var all []condition
	var seen []string
	for i, entry := range entries {
		text := strings.TrimSpace(lines[i].Text)
		if row := conditionRow.FindStringSubmatch(lines[i].Text); row != nil {
			all, seen = append(all, condition{row[1], row[2], i, i + 1}), nil
			continue
		}
		if !slices.Contains(fields, entry.key) {
			if folded := len(seen) > 0 && seen[len(seen)-1] == "message" && len(text) > len("}, {") && !lines[i].IsLog(); folded {
				all[len(all)-1].end = i + 1
			} else {
				seen = nil
			}
			continue
		}
		if seen == nil || slices.Contains(seen, entry.key) || strings.HasPrefix(text, "-") {
			all, seen = append(all, condition{start: i}), nil
		}
		current := &all[len(all)-1]
		current.end, seen = i+1, append(seen, entry.key)
		switch entry.key {
		case "type":
			current.kind = entry.value
		case "status":
			current.status = entry.value
		}
	}
	return all
}

// heldBy judges the list of finalizers that starts at a line.
func heldBy(from source, lines []pasted.Line, entries []entry, at int) []suspicion {
	held, names := finalizersAt(lines, entries, at)
	kind, object := objectAround(entries, at)
	value := func(key string) string {
		if i := slices.IndexFunc(object, func(e entry) bool { return e.key == key }); i >= 0 {
			return object[i].value
		}
		return ""
	}
	terminating := value("phase") == "Terminating" || value("status") == "Terminating"
	if len(names) == 0 || !terminating && (value("deletiontimestamp") == "" || value("deletiontimestamp") == "null") {
		return nil
	}
	finding := probes.Finding{Evidence: from.cite(held...), Values: content.Values{}}
	inSpec := at > 0 && entries[at-1].key == "spec"
	switch isNamespace := kind == "Namespace" || kind == "" && (terminating || slices.Contains(names, "controller.cattle.io/namespace-auth")); {
	case isNamespace && inSpec:
		finding.Cause, finding.Values[key.Namespace] = cause.NamespaceSpecFinalizer, value("name")
	case isNamespace:
		finding.Cause, finding.Values[key.Namespace] = cause.NamespaceMetadataFinalizer, value("name")
	case kind == "CustomResourceDefinition" || slices.Contains(names, "customresourcecleanup.apiextensions.k8s.io"):
		finding.Cause, finding.Values[key.CRD] = cause.CRDTerminating, value("name")
	case value("namespace") != "" || kind != "" && value("name") == "": // Cut off before either.
		finding.Cause, finding.Values[key.Namespace] = cause.NamespaceContentFinalizers, value("namespace")
		finding.Severity, finding.Detail = content.Warn, []content.Message{msg.ExplainHeldObject}
	default:
		return nil
	}
	if crd := finding.Values[key.CRD]; crd != "" {
		finding.Object = probes.Ref{Kind: "CustomResourceDefinition", Name: crd}
	} else if namespace := finding.Values[key.Namespace]; namespace != "" {
		finding.Object = probes.Ref{Kind: "Namespace", Name: namespace}
	}
	return []suspicion{{Finding: finding, certain: true}}
}

// finalizersAt leaves out the namespace controller's own, which every namespace has.
func finalizersAt(lines []pasted.Line, entries []entry, at int) (held []pasted.Line, names []string) {
	add := func(line pasted.Line, name string) {
		if name != "kubernetes" && name != "none" {
			held, names = append(held, line), append(names, name)
		}
	}
	for _, name := range strings.FieldsFunc(entries[at].value, func(r rune) bool { return strings.ContainsRune(`[]{}<>"', `, r) }) {
		add(lines[at], name)
	}
	for _, line := range lines[at+1:] {
		item := listItem.FindStringSubmatch(line.Text)
		if item == nil || strings.Contains(entries[at].value, "]") {
			break
		}
		add(line, item[1])
	}
	return held, names
}

// startsObject goes by "kind" just before "metadata", which an owner reference lacks.
func startsObject(entries []entry, i int) bool {
	return entries[i].key == "kind" && slices.ContainsFunc(entries[i+1:min(i+3, len(entries))], func(e entry) bool { return e.key == "metadata" })
}

func objectAround(entries []entry, at int) (kind string, object []entry) {
	const reach = 400
	start, end := at, at
	for start > max(0, at-reach) && !startsObject(entries, start) {
		start--
	}
	for end < min(len(entries), at+reach) && (end == start || !startsObject(entries, end)) {
		end++
	}
	if startsObject(entries, start) {
		kind = entries[start].value
	}
	return kind, entries[start:end]
}
