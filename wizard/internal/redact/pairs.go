package redact

import (
	"regexp"
	"strings"
)

var (
	// nameField ends where the name of a pair starts.
	nameField = regexp.MustCompile(`([\w.\[\]]*?)(?:name|key)(?:\\*["'])?\s*[:=>]\s*(?:\\*["'])?$`)
	// pairEnd parts one pair from the next, in YAML, JSON, XML and what Go prints.
	pairEnd = regexp.MustCompile(`\n[ \t]*- |\n---|(?:["'\s,\]]|nil)\}|/>|</(?:property|entry|env|variable|param|setting)>|[\s,{"'<]name(?:\\*["'])? ?[:=>]`)
)

// farthestValue is how far from its name a pair's value may start.
const farthestValue = 2000

// pairedValue finds the value that belongs to name, where that is the name in a pair such as a pod's variable. It may come first.
func pairedValue(text, lower string, name span) (field, bool) {
	left := leftOf(lower, name.start)
	if !hasAnySuffix(strings.TrimRight(left, "\\\"' \t:=>"), "name", "key") {
		return field{}, false
	}
	match := nameField.FindStringSubmatch(left[max(0, len(left)-60):])
	if match == nil {
		return field{}, false
	}
	before := span{max(0, name.start-farthestValue), name.start - len(match[0])}
	after := span{name.end, min(len(text), name.end+farthestValue)}
	if path := match[1]; strings.HasSuffix(path, "].") {
		// Helm's --set numbers the pairs.
		if i := strings.Index(after.in(lower), path+"value="); i >= 0 {
			return fieldAt(text, span{len(path), len(path + "value")}.moved(after.start+i))
		}
		if i := strings.LastIndex(before.in(lower), path+"value="); i >= 0 {
			return fieldAt(text, span{len(path), len(path + "value")}.moved(before.start+i))
		}
		return field{}, false
	}
	if i := strings.Index(after.in(lower), "value"); i >= 0 && !pairEnd.MatchString(lower[after.start:after.start+i]) {
		if f, found := valueField(text, after.start+i); found {
			return f, true
		}
	}
	for end := before.end; ; {
		i := strings.LastIndex(lower[before.start:end], "value")
		if end = before.start + i; i < 0 {
			return field{}, false
		}
		if f, found := valueField(text, end); found {
			return f, !pairEnd.MatchString(lower[end:before.end])
		}
	}
}

func valueField(text string, at int) (field, bool) {
	f, found := fieldAt(text, span{at, at + len("value")})
	if f.binding == inSentence {
		f.binding = assigned
	}
	return f, found && f.binding > flagged && !isAlnum(byteAt(text, at-1))
}
