package redact

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// value is one scalar of a field.
type value struct {
	span
	quoted bool
	// key is its own, where the field holds a mapping.
	key string
	// apart: it stands on a later line, and nothing but its place ties it to the field.
	apart bool
}

var (
	blockStart = regexp.MustCompile(`^(?:[!&]\S+ +)*[|>][\d+-]{0,2}\s*(?:#.*)?$`)
	yamlKey    = regexp.MustCompile(`^([\w./-]+|\\*"[\w./-]+\\*"|'[\w./-]+'):(?:\s+|$)`)
	loneWord   = regexp.MustCompile(`^\s*([!-~]{3,}[!-9;-~])[ \t]*(?:\r?\n|$| -| \\)`)
)

// values are the field's scalar, or those of its list, mapping or block.
func (f field) values() []value {
	rest := rightOf(f.text, f.at)
	switch first := byteAt(rest, 0); {
	case f.binding == element:
		return f.elementValue()
	case f.binding == flagged && first == '\n', f.binding == spaced && first == '\n':
		return nil
	case first == '\n' || first == '\r' || first == '\\' && strings.TrimSpace(rest) == `\` || strings.HasPrefix(rest, "# "):
		return f.valuesBelow()
	case (first == '|' || first == '>' || first == '!' || first == '&') && blockStart.MatchString(rest):
		return f.linesBelow(true)
	case hasAnyPrefix(rest, `"""`, "'''", `\"\"\"`):
		fence := rest[:skipAny(rest, 0, `\"'`)]
		body, _, _ := strings.Cut(f.text[f.at+len(fence):min(len(f.text), f.at+longestKey)], fence)
		return []value{{span: trimmed(f.text, span{0, len(body)}.moved(f.at+len(fence))), quoted: true}}
	case f.binding != spaced && opensCollection(rest):
		return collection(f.text, f.at)
	}
	values := []value{f.scalar()}
	if f.binding == ownLine && (!values[0].quoted || byteAt(f.text, values[0].end) < ' ') {
		values = append(values, f.linesBelow(false)...)
	}
	return values
}

// opensCollection tells a list or mapping from a password that starts with a bracket, and from a template.
func opensCollection(rest string) bool {
	rest = strings.TrimPrefix(rest, "map")
	if !hasAnyPrefix(rest, "[", "{") || strings.HasPrefix(rest, "{{") {
		return false
	}
	end := strings.IndexAny(rest, "]}")
	return strings.ContainsAny(string(byteAt(rest, 1)), " \r\n\"'\\{") || end > 0 && !isAlnum(byteAt(rest, end+1))
}

func trimmed(text string, s span) span {
	s.start = skipAny(text[:s.end], s.start, " \t\r\n")
	return span{s.start, s.start + len(strings.TrimRight(s.in(text), " \t\r\n"))}
}

func (f field) elementValue() []value {
	end := skip(f.text, f.at, func(c byte) bool { return c != '<' })
	if strings.HasSuffix(f.text[:f.at], "[CDATA[") {
		body, _, _ := strings.Cut(f.text[f.at:min(len(f.text), f.at+longestKey)], "]]>")
		end = f.at + len(body)
	} else if !strings.HasPrefix(f.text[end:], "</") {
		return nil // A placeholder, or an element that holds others.
	}
	return []value{{span: trimmed(f.text, span{f.at, end}), quoted: true}}
}

// longestScalar is where a value is taken to end. What goes on for longer is masked for looking random.
const longestScalar = 16 << 10

func (f field) scalar() value {
	text := f.text[:min(len(f.text), f.at+longestScalar)]
	if v, quoted := quotedAt(text, f.at); quoted {
		return v
	}
	if f.binding == ownLine {
		line, _, _ := strings.Cut(text[f.at:nextLine(text, f.at)], " #")
		if !f.isChinese() || !strings.ContainsAny(line, "，。；") {
			return value{span: trimmed(text, span{f.at, f.at + len(line)})}
		}
	}
	// In "NAME=two words" the quote before the name says where the value ends.
	opening := len(strings.TrimRight(text[:f.name.start], "-"))
	if quote := byteAt(text, opening-1); (quote == '"' || quote == '\'') && f.at == f.name.end+1 && (f.isFlag() || !some(f.name.in(text), isLower) || startsItem(text, opening-1)) {
		opening = len(strings.TrimRight(text[:opening-1], `\`))
		if v, _ := quotedAt(text, opening); v.end >= f.at {
			return value{span: span{f.at, v.end}}
		}
	}
	return value{span: span{f.at, f.phraseEnd(text, f.wordEnd(text))}}
}

func startsItem(text string, at int) bool {
	left := strings.TrimSpace(leftOf(text, at))
	return left == "-" || hasAnySuffix(left, "[", `",`)
}

var (
	// moreWords are all that follows the first word of a passphrase.
	moreWords = regexp.MustCompile(`^(?: [\pL\d'!?]+)+`)
	// programs are those that a shell runs behind a variable.
	programs = setOf("sh bash sudo env k3s rke2 rke rancher kubectl oc helm docker podman etcdctl curl mysql psql make")
)

// phraseEnd goes on past spaces where the syntax does: in YAML's braces, and in a line of a file of variables.
func (f field) phraseEnd(text string, end int) int {
	if byteAt(text, end) != ' ' {
		return end
	}
	more := moreWords.FindString(rightOf(text, end))
	left, next := strings.TrimSpace(leftOf(text, f.name.start)), byteAt(text, end+len(more))
	inBraces := text[f.name.end:f.at] == ": " && strings.Contains(left, "{") && hasAnySuffix(left, "{", ",") && (next == ',' || next == '}')
	inFile := text[f.name.end:f.at] == "=" && left == "" && next < ' ' && more != "" && !programs[strings.Fields(more)[0]]
	if inBraces || inFile {
		return end + len(more)
	}
	return end
}

// wordEnd goes as far as it can: a comma or a semicolon ends a value only among fields that it parts.
func (f field) wordEnd(text string) int {
	parting := byteAt(text, f.name.start-1)
	if parting == '?' {
		parting = '&'
	}
	end, left, escapes := f.at, leftOf(text, f.name.start), `"`
	if containsAny(left, `"`, `\n`) {
		escapes = `"nr` // Within a quoted string.
	}
	for ; end < len(text); end++ {
		c, next := text[end], byteAt(text, end+1)
		if c <= ' ' || c >= utf8.RuneSelf && hasAnyPrefix(text[end:], "，", "。", "；", "、", "）", "\u3000") ||
			c >= utf8.RuneSelf && f.binding == spaced ||
			c == '\\' && strings.IndexByte(escapes, byteAt(text, skipAny(text, end, `\`))) >= 0 ||
			(c == '"' || c == '\'') && (next <= ' ' || strings.IndexByte(`,}])\`, next) >= 0) ||
			c == ',' && (next == '"' || next == '\\') && parting == '"' ||
			(c == parting || c == ',' && parting == '{') && strings.IndexByte("&;,", c) >= 0 && startsField(text, end+1) {
			break
		}
		if c == '\\' {
			end = skipAny(text, end, `\`) - 1
		}
	}
	closers := ",;"
	if strings.ContainsAny(left, "{[(") {
		closers += "}])"
	}
	return f.at + len(strings.TrimRight(text[f.at:end], closers))
}

func startsField(text string, at int) bool {
	end := skip(text, at, func(c byte) bool { return isNameByte(c) || c == '[' || c == ']' })
	return end > at+1 && (byteAt(text, end) == '=' || byteAt(text, end) == ':')
}

// quotedAt reads a quoted value, at any level of escaping. An unclosed quote runs to the end of the line.
func quotedAt(text string, at int) (v value, quoted bool) {
	escapes := skipAny(text, at, `\`) - at
	opening, size := utf8.DecodeRuneInString(text[at+escapes:])
	if !strings.ContainsRune(quotes, opening) {
		return value{}, false
	}
	start := at + escapes + size
	backslashes, end := 0, len(text)
	for i, r := range text[start:] {
		if r == '\n' || r == '\r' {
			end = start + i
			break
		}
		closes := r == opening || opening >= utf8.RuneSelf && r >= utf8.RuneSelf && strings.ContainsRune(quotes, r)
		// At each level of escaping, a quote inside the value has more backslashes than the one that ends it.
		if closes && (backslashes%(2*escapes+2) == escapes || opening == '\'') && !doubled(text[start:], i, opening) {
			return value{span: span{start, start + i - min(escapes, backslashes)}, quoted: true}, true
		}
		if backslashes++; r != '\\' {
			backslashes = 0
		}
	}
	// What looked like an opening quote may have closed the text around an empty value.
	if strings.IndexByte(" ,}]\r\n", byteAt(text, start)) >= 0 {
		end = start
	}
	return value{span: span{start, end}, quoted: true}, true
}

// doubled is YAML's way to write a single quote inside single quotes.
func doubled(text string, i int, quote rune) bool {
	return quote == '\'' && i > 0 && (strings.HasPrefix(text[i:], "''") || text[i-1] == '\'')
}

// collection reads the scalars in brackets or braces, and in those directly within them.
func collection(text string, at int) []value {
	var values []value
	var key string
	depth := 0
	text = text[:min(len(text), at+longestScalar)]
	for at = skipAny(text, at, "map"); at < len(text); {
		switch c := text[at]; {
		case c == '[' || c == '{':
			if depth++; depth > 2 {
				return values
			}
			at++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return values
			}
			at, key = at+1, ""
		case c <= ' ' || c == ',' || c == ':':
			at++
		case c == '\\' && hasAnyPrefix(text[skipAny(text, at, `\`):], "n", "r", "t"):
			at = skipAny(text, at, `\`) + 1
		default:
			v, quoted := quotedAt(text, at)
			if quoted {
				at = afterRune(text, skipAny(text, v.end, `\`))
			} else {
				v.span = span{at, skip(text, at, func(c byte) bool { return c > ' ' && strings.IndexByte(",[]{}", c) < 0 })}
				at = v.end
			}
			if word := v.in(text); byteAt(text, at) == ':' || !quoted && strings.HasSuffix(word, ":") {
				key = word
			} else {
				v.key = key
				values = append(values, v)
			}
		}
	}
	return values
}

// column is that of the field's key, or of the dash if the value is a list's item.
func (f field) column() int {
	left := leftOf(f.text, f.at)
	if strings.Trim(left, " \t-") == "" {
		return max(0, strings.LastIndexByte(left, '-'))
	}
	return skipAny(left, 0, " \t-")
}

// deepestBlock bounds how often a line is read on behalf of the keys above it.
const deepestBlock = 16

// valuesBelow reads YAML's list or mapping, or else a value that a prompt or a terminal put on the next line.
func (f field) valuesBelow() []value {
	var values []value
	text, column, children := f.text, f.column(), -1
	for line := range linesFrom(text, nextLine(text, f.at)) {
		start := skip(text, line.start, isBlank)
		if start >= line.end || text[start] == '#' {
			continue
		}
		indent, isItem := start-line.start, strings.HasPrefix(text[start:], "- ")
		if children < 0 {
			children = indent
		}
		if indent < column || indent == column && !isItem || indent < children || indent > column+deepestBlock || f.binding != ownLine && !isItem {
			break
		}
		if indent > children {
			continue
		}
		if isItem {
			start = skip(text, start+1, isBlank)
		}
		child := field{text: text, name: span{start, start + 1}, binding: ownLine, at: start}
		var key string
		if match := yamlKey.FindStringSubmatch(text[start:line.end]); match != nil {
			key, child.at = strings.Trim(match[1], `\"'`), start+len(match[0])
		}
		if rest := text[child.at:line.end]; rest == "" || rest == `\` || rest[0] == '#' || opensCollection(rest) {
			continue
		}
		for _, v := range child.values() {
			v.key = key
			values = append(values, v)
		}
	}
	next := nextLine(text, f.at)
	if lone := loneWord.FindStringSubmatchIndex(text[next:min(len(text), next+2*reach)]); lone != nil && values == nil {
		return []value{{span: span{lone[2], lone[3]}.moved(next), apart: true}}
	}
	return values
}

// linesBelow are those indented deeper than the key: a block, or else the rest of a scalar that was folded.
func (f field) linesBelow(block bool) []value {
	var lines span
	column := f.column()
	for line := range linesFrom(f.text, nextLine(f.text, f.at)) {
		body := trimmed(f.text, line)
		if body.start == body.end && block {
			continue
		}
		indent := body.start - line.start
		if body.start == body.end || indent <= column || body.end-f.at > longestKey ||
			!block && (containsAny(body.in(f.text), ": ", " = ") || hasAnyPrefix(body.in(f.text), "#", "- ", "--") || strings.HasSuffix(body.in(f.text), ":")) {
			break
		}
		if lines.end == 0 {
			lines.start = body.start
		}
		lines.end = body.end
	}
	if lines.end == 0 {
		return nil
	}
	return []value{{span: lines, quoted: true}}
}
