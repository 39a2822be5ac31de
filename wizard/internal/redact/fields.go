package redact

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// binding is how firmly a value is tied to its name.
type binding int

const (
	// spaced: only a space or a few words stand between.
	spaced binding = iota
	// inSentence: a colon does, but in what may be a chain of errors.
	inSentence
	// flagged: the name is a flag, which may take no value.
	flagged
	// assigned: an equals sign, a quoted key or a key within braces.
	assigned
	// element: the value runs to XML's closing tag.
	element
	// ownLine: the name starts its line, and the value runs to the end.
	ownLine
)

// field is a key, flag, variable or element, in whichever syntax.
type field struct {
	text    string
	name    span
	binding binding
	// at is where the value starts.
	at int
}

const (
	quotes = `"'“”‘’「」＂` + "`"
	blanks = " \t\u3000\u00a0"
)

var (
	// remark stands between a name and its colon.
	remark = regexp.MustCompile(`^(?: ?[(（][^)）\n]{0,30}[)）]| (?:for|of) [\w .@'"/-]{1,60}?(?:\([\w .@-]*\))?(?:://[^\s'"]*['"]?)?| value)[ \t]*[:：=]`)
	// link is a few words that lead from a name to its value.
	link    = regexp.MustCompile(`^(?:\p{Han}{1,8}[ \t]*[:：]?|(?:is|was|starting with|set to|changed to|to)(?::|[ \t]))`)
	openTag = regexp.MustCompile(`^(?:\s[^<>]*[^<>/])?>\s*(?:<!\[CDATA\[)?`)
)

// fieldAt reads what follows a name.
func fieldAt(text string, name span) (field, bool) {
	f := field{text: text, name: name}
	before := byteAt(text, name.start-1)
	if before == '<' || before == ':' && strings.HasSuffix(strings.TrimRightFunc(leftOf(text, name.start-1), isLetterRune), "<") {
		if tag := openTag.FindString(text[name.end:min(len(text), name.end+reach)]); tag != "" {
			f.binding, f.at = element, name.end+len(tag)
			return f, true
		}
	}
	closed := name.end
	if byteAt(text, closed) == '[' && isDigit(byteAt(text, closed+1)) {
		closed = skip(text, closed+1, isDigit)
	}
	if c := byteAt(text, closed); c != ' ' && c != '=' && c != ':' {
		closed = skipAny(text, closed, `\"'”’*)）]】`+"`")
	}
	at := skipAny(text, closed, blanks)
	rest := rightOf(text, at)
	switch {
	case hasAnyPrefix(rest, "=>", ":="):
		f.binding, f.at = assigned, at+len("=>")
	case hasAnyPrefix(rest, "=", "＝"):
		f.binding, f.at = assigned, afterRune(text, at)
		if at > closed && f.startsLine() {
			f.binding = ownLine
		} else if at == closed && isBlank(byteAt(text, f.at)) && !f.startsLine() {
			return f, false // Set to nothing.
		}
	case hasAnyPrefix(rest, ":", "：") && !strings.HasPrefix(rest, "://"):
		f.binding, f.at = f.colonBinding(text[name.end:closed]), afterRune(text, at)
	case f.isFlag():
		f.binding, f.at = flagged, nextArgument(text, name.end)
		if f.at > name.end && strings.TrimSpace(leftOf(text, f.at)) == "-" {
			f.binding = ownLine
		}
		return f, f.at > name.end
	default:
		return f.inProse(closed, at)
	}
	if strings.HasPrefix(text[f.at:], "** ") {
		f.at += len("**")
	}
	f.at = skipAny(text, f.at, blanks)
	return f, true
}

func isLetterRune(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) }

func afterRune(text string, at int) int {
	_, size := utf8.DecodeRuneInString(text[at:])
	return at + size
}

func (f field) inProse(closed, at int) (field, bool) {
	rest := rightOf(f.text, at)
	if hasAnyPrefix(rest, "(", "（", "for ", "of ", "value") {
		if found := remark.FindString(rightOf(f.text, closed)); found != "" {
			f.binding, f.at = inSentence, skipAny(f.text, closed+len(found), blanks)
			return f, true
		}
	}
	f.at = at
	if strings.HasPrefix(rest, "|") {
		f.at++
	} else if found := linkAt(rest); hasAnySuffix(found, ":", "：") {
		f.binding, f.at = inSentence, at+len(found)
	} else {
		f.at += len(found)
	}
	f.at = skipAny(f.text, f.at, blanks)
	return f, f.at > closed || f.isChinese()
}

func linkAt(text string) string {
	if first := byteAt(text, 0); first < utf8.RuneSelf && !hasAnyPrefix(text, "is", "was", "starting w", "set to", "changed to", "to") {
		return "" // Most words follow most names, and the pattern is slow.
	}
	return link.FindString(text)
}

func (f field) isChinese() bool { return f.text[f.name.start] >= utf8.RuneSelf }

func (f field) colonBinding(closers string) binding {
	switch left := strings.TrimRight(leftOf(f.text, f.name.start), " "); {
	case f.startsLine(), strings.HasSuffix(left, "]:") && !f.isChinese(): // Or a journal's message.
		return ownLine
	case strings.Contains(left[strings.LastIndexAny(left, ` "`)+1:], "://"):
		return inSentence // The end of a URL.
	case strings.ContainsAny(closers, `"'”’`), hasAnySuffix(left, "{", "["), strings.HasSuffix(left, ",") && strings.Contains(left, "{"):
		return assigned
	}
	return inSentence
}

func (f field) isFlag() bool {
	left := f.text[max(0, f.name.start-8):f.name.start]
	bare := strings.TrimRight(left, "-–—")
	return bare != left && !isWordByte(byteAt(bare, len(bare)-1))
}

// startsLine allows for indentation, a list's dash, a comment's or a quotation's mark and an annotation's prefix.
func (f field) startsLine() bool {
	left := leftOf(f.text, f.name.start)
	return len(left) < reach && all(left[skipAny(left, 0, " \t>*#-+\"'"):], func(c byte) bool { return isNameByte(c) || c == '/' })
}

// nextArgument passes what parts a flag from its value in a shell, a JSON list or a YAML list.
func nextArgument(text string, at int) int {
	if closed := skipAny(text, at, `\"'`); strings.ContainsAny(text[at:closed], `"'`) {
		at = closed
		if byteAt(text, at) == ',' {
			at++
		}
	} else if byteAt(text, at) == ',' && !isBlank(byteAt(text, at+1)) {
		return at + 1
	}
	at = skipAny(text, at, blanks)
	if end := skipAny(text, at, "\\ \r"); byteAt(text, end) == '\n' && end < len(text) {
		if at = skipAny(text, end+1, blanks); strings.HasPrefix(text[at:], "- ") {
			at = skipAny(text, at+1, blanks)
		}
	}
	return at
}
