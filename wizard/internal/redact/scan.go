package redact

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// span is a stretch of a text.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }
func (s span) moved(by int) span     { return span{s.start + by, s.end + by} }

// The classes of bytes. Every byte is asked about many times, and a table answers without a branch.
const (
	digitClass = 1 << iota
	lowerClass
	upperClass
	hexClass
	underscoreClass
	joinerClass
	base64Class
	generatedClass
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		digitClass: "0123456789", lowerClass: "abcdefghijklmnopqrstuvwxyz", upperClass: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		hexClass: "0123456789abcdefABCDEF", underscoreClass: "_", joinerClass: ".-", base64Class: "+/",
		generatedClass: "bcdfghjklmnpqrstvwxz2456789",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	return table
}()

const alnumClass = digitClass | lowerClass | upperClass

func isDigit(c byte) bool    { return classes[c]&digitClass != 0 }
func isLower(c byte) bool    { return classes[c]&lowerClass != 0 }
func isUpper(c byte) bool    { return classes[c]&upperClass != 0 }
func isLetter(c byte) bool   { return classes[c]&(lowerClass|upperClass) != 0 }
func isAlnum(c byte) bool    { return classes[c]&alnumClass != 0 }
func isHex(c byte) bool      { return classes[c]&hexClass != 0 }
func isWordByte(c byte) bool { return classes[c]&(alnumClass|underscoreClass) != 0 }
func isNameByte(c byte) bool { return classes[c]&(alnumClass|underscoreClass|joinerClass) != 0 }
func isBase64(c byte) bool   { return classes[c]&(alnumClass|base64Class) != 0 }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' }

// isRancherByte has the alphabet of Rancher's tokens and of the suffixes that Kubernetes generates.
func isRancherByte(c byte) bool { return classes[c]&generatedClass != 0 }

// byteAt takes what lies beyond the text for a line break.
func byteAt(text string, at int) byte {
	if at < 0 || at >= len(text) {
		return '\n'
	}
	return text[at]
}

// skip is the first position from at whose byte does not belong.
func skip(text string, at int, belongs func(byte) bool) int {
	for at < len(text) && belongs(text[at]) {
		at++
	}
	return at
}

func skipAny(text string, at int, characters string) int {
	if at < len(text) && text[at] < utf8.RuneSelf && strings.IndexByte(characters, text[at]) < 0 {
		return at // As a rule, and TrimLeft is slow to start.
	}
	return len(text) - len(strings.TrimLeft(text[at:], characters))
}

func all(text string, belongs func(byte) bool) bool { return skip(text, 0, belongs) == len(text) }

func some(text string, belongs func(byte) bool) bool {
	return !all(text, func(c byte) bool { return !belongs(c) })
}

// runsOf yields each longest stretch of bytes that belong.
func runsOf(text string, belongs func(byte) bool) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && belongs(text[i]) {
				i++
			}
			if i > start && !yield(span{start, i}) {
				return
			}
		}
	}
}

// linesFrom yields the lines that start at or after at, without their line breaks.
func linesFrom(text string, at int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for line := range strings.Lines(text[at:]) {
			if !yield(span{at, at + len(strings.TrimRight(line, "\r\n"))}) {
				return
			}
			at += len(line)
		}
	}
}

// reach bounds each look around a position, which keeps time linear even in a line of megabytes.
const reach = 200

// leftOf is what stands before at on its line.
func leftOf(text string, at int) string {
	left := text[max(0, at-reach):at]
	return left[strings.LastIndexByte(left, '\n')+1:]
}

// rightOf is what stands from at on its line.
func rightOf(text string, at int) string {
	right, _, _ := strings.Cut(text[at:min(len(text), at+reach)], "\n")
	return right
}

// nextLine is where the line after at starts, or the end of the text.
func nextLine(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}

// lowered changes ASCII alone, so that every position stays.
func lowered(text string) string {
	if !some(text, isUpper) {
		return text
	}
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c | ' '
		}
	}
	return string(lower)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// trimEscape leaves out the end of an escape such as \n, %2F or \u003c that a run begins with.
func trimEscape(text string, run span) span {
	switch word := run.in(text); byteAt(text, run.start-1) {
	case '\\':
		if len(word) >= len("u003c") && strings.HasPrefix(word, "u00") {
			run.start += len("u003c")
		} else if len(word) >= len("x2d") && strings.HasPrefix(word, "x2") {
			run.start += len("x2d")
		} else if hasAnyPrefix(word, "n", "r", "t") {
			run.start++
		}
	case '%':
		if len(word) >= 2 && all(word[:2], isHex) {
			run.start += 2
		}
	}
	return run
}

// trimName also leaves out punctuation.
func trimName(text string, run span) span {
	run = trimEscape(text, run)
	for run.start < run.end && !isWordByte(text[run.start]) {
		run.start++
	}
	for run.start < run.end && !isWordByte(text[run.end-1]) {
		run.end--
	}
	return run
}

// edit puts other text in a span's place.
type edit struct {
	span
	with string
}

// edited applies edits. Of two that overlap, the earlier covers both, and the longer if they start together.
func edited(text string, edits []edit) string {
	if len(edits) == 0 {
		return text
	}
	slices.SortStableFunc(edits, func(a, b edit) int {
		if a.start == b.start {
			return b.end - a.end
		}
		return a.start - b.start
	})
	var out strings.Builder
	out.Grow(len(text))
	at := 0
	for i, e := range edits {
		if e.start > at || e.start == at && (i == 0 || e.with != Mask) {
			out.WriteString(text[at:e.start])
			out.WriteString(e.with)
		}
		at = max(at, e.end)
	}
	out.WriteString(text[at:])
	return out.String()
}
