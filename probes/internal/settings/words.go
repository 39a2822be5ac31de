package settings

import (
	"iter"
	"regexp"
	"strings"
)

const inQuotes = `'[^']*'|"(?s:[^"\\]|\\.)*"`

var (
	word          = regexp.MustCompile(`(?:` + inQuotes + `|\\.|[^\s'"\\])+`)
	quoting       = regexp.MustCompile(inQuotes + `|(?s:\\.)`)
	escapeInQuote = regexp.MustCompile("\\\\\n|\\\\([\"\\\\$`])")
	// assignment has the "export" if any, the name and the value. Quotes and a backslash carry the value over a line's end.
	assignment = regexp.MustCompile(`(?m)^[ \t]*(export +)?(\w+)[ \t]*=[ \t]*((?:` + inQuotes + `)*(?:(?s:\\.)|[^\n\\])*)`)
)

// split gives a command line's words, without their quotes.
func split(line string) []string {
	words := word.FindAllString(line, -1)
	for i := range words {
		words[i] = unquote(words[i])
	}
	return words
}

func unquote(text string) string {
	return quoting.ReplaceAllStringFunc(text, func(part string) string {
		switch part[0] {
		case '\'':
			return part[1 : len(part)-1]
		case '"':
			return escapeInQuote.ReplaceAllString(part[1:len(part)-1], "$1")
		}
		return strings.TrimSuffix(part[1:], "\n")
	})
}

var unitComment = regexp.MustCompile(`(?m)^[ \t]*[#;].*\n?`)

// serviceSection gives the assignments under [Service]. systemd ignores those of a drop-in that lacks the heading.
func serviceSection(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		section := ""
		for line := range strings.Lines(strings.ReplaceAll(unitComment.ReplaceAllString(text, "")+"\n", "\\\n", " ")) {
			key, value, assigned := strings.Cut(line, "=")
			if key = strings.TrimSpace(key); strings.HasPrefix(key, "[") {
				section = key
			} else if assigned && section == "[Service]" && !yield(key, strings.TrimSpace(value)) {
				return
			}
		}
	}
}
