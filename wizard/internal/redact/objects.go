package redact

import (
	"regexp"
	"strings"
)

var (
	dataCues    = newCues("data")
	secretKind  = regexp.MustCompile(`^(?:kind\\*["']?:\s*\\*["']?Secret|get secrets?\b|type\\*["']?:\s*\\*["']?(?:Opaque|kubernetes\.io/))`)
	kindCues    = newCues("kind", "get secret", "type")
	base64Entry = regexp.MustCompile(`^\s*([\w.-]+):[ \t]*["']?([A-Za-z0-9+/]+=*)?["']?[ \t]*(?:#.*)?$`)
	base64Text  = regexp.MustCompile(`^[A-Za-z0-9+/\s]+=*$`)
	objectKeys  = setOf("apiVersion kind metadata type immutable data stringData")
)

// secretObjects finds the values under a Secret's data and stringData, whatever their keys.
func secretObjects(text, lower string) []span {
	var spans []span
	var showsSecret, looked bool
	for name := range dataCues.namesIn(lower) {
		key := name.in(text)
		if key != "data" && key != "Data" && key != "stringData" {
			continue
		}
		f, found := fieldAt(text, name)
		if !found || f.binding < inSentence {
			continue
		}
		if !looked {
			showsSecret, looked = hasSecretKind(text), true
		}
		values := f.values()
		if len(values) == 0 && f.binding == ownLine {
			values = unindentedEntries(text, nextLine(text, f.at))
		}
		certain := key == "stringData" || showsSecret && f.binding == ownLine && kindBeside(f) == "Secret"
		for _, v := range values {
			if inner, data, isMap := strings.Cut(v.in(text), ":"); isMap && v.key == "" && strings.HasPrefix(text[f.at:], "map[") {
				v.key, v.start = inner, v.end-len(data)
			}
			if data := v.in(text); v.key != "" && (certain || len(data)%4 == 0 && data != "true" && base64Text.MatchString(data) &&
				(showsSecret || len(data) >= 8 && some(data, isUpper) && !isOrdinary(data))) {
				spans = append(spans, v.span)
			}
		}
	}
	return spans
}

func hasSecretKind(text string) bool {
	for at := range kindCues.in(text) {
		if right := rightOf(text, at); containsAny(right[:min(len(right), 32)], "ecret", "Opaque", "kubernetes") && secretKind.MatchString(right) {
			return true
		}
	}
	return false
}

// kindBeside is the kind of the YAML object that f is a key of. It may stand above or below.
func kindBeside(f field) string {
	text, column := f.text, f.column()
	// beside reads one line, and says whether the object goes on past it.
	beside := func(line string) (kind string, goesOn bool) {
		indent := skipAny(line, 0, " \t-")
		if kind, found := strings.CutPrefix(line[indent:], "kind:"); found && indent == column {
			return strings.Trim(kind, " \"'\r\n"), false
		}
		return "", strings.TrimSpace(line) == "" || !strings.HasPrefix(line, "---") && indent >= column &&
			(indent > column || !strings.Contains(line[:indent], "-") && !strings.HasPrefix(line[indent:], f.name.in(text)+":"))
	}
	lineStart := f.name.start - len(leftOf(text, f.name.start))
	for end := lineStart; end > 0 && lineStart-end < longestScalar && !strings.Contains(text[lineStart:f.name.start], "-"); {
		start := strings.LastIndexByte(text[:end-1], '\n') + 1
		kind, goesOn := beside(text[start:end])
		if kind != "" {
			return kind
		} else if end = start; !goesOn {
			break
		}
	}
	for line := range linesFrom(text, nextLine(text, f.at)) {
		if kind, goesOn := beside(line.in(text)); !goesOn || line.start-f.at > 1<<20 {
			if strings.Contains(line.in(text), "- kind:") {
				return ""
			}
			return kind
		}
	}
	return ""
}

// unindentedEntries goes by the entries' form, because pasted YAML may have lost its indentation.
func unindentedEntries(text string, at int) []value {
	var values []value
	for line := range linesFrom(text, at) {
		entry := base64Entry.FindStringSubmatchIndex(line.in(text))
		if entry == nil || objectKeys[line.in(text)[entry[2]:entry[3]]] || strings.HasSuffix(line.in(text), "Data:") {
			break
		}
		if entry[4] >= 0 {
			values = append(values, value{span: span{entry[4], entry[5]}.moved(line.start), key: line.in(text)[entry[2]:entry[3]]})
		}
	}
	return values
}
