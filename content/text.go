package content

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"heeler/content/key"
)

// Lang is a language that heeler speaks.
type Lang string

// The languages. Every text exists in both.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// Text is one passage in both languages. {name} stands for a value, and
// {name|one|many} picks a wording by that value's number.
type Text struct {
	En string `yaml:"en"`
	Zh string `yaml:"zh"`
}

var placeholder = regexp.MustCompile(`\{([a-z][a-z-]*)(?:\|([^|{}]*)\|([^|{}]*))?\}`)

// Fill words the text. A value that is not known appears as <name>.
func (t Text) Fill(lang Lang, values Values) string {
	template := t.En
	if lang == Chinese {
		template = t.Zh
	}
	return placeholder.ReplaceAllStringFunc(strings.TrimSpace(template), func(match string) string {
		parts := placeholder.FindStringSubmatch(match)
		name, one, many := parts[1], parts[2], parts[3]
		switch value := values[key.Named(name)]; {
		case strings.Contains(match, "|") && value == "1":
			return one
		case strings.Contains(match, "|"):
			return many
		case value == "":
			return "<" + name + ">"
		default:
			return Plain(value)
		}
	})
}

func placeholders(template string) []key.ID {
	if !strings.Contains(template, "{") {
		return nil
	}
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		names = append(names, match[1])
	}
	var keys []key.ID
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		keys = append(keys, key.Named(name))
	}
	return keys
}

// Plain makes outside text one harmless line: no escape sequence, control
// character or change of writing direction survives.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(text, "\uFFFD")))
}

// PlainLines is Plain for text whose lines and tabs matter.
func PlainLines(text string) string {
	var plain strings.Builder
	for line := range strings.Lines(text) {
		body := strings.TrimRight(line, "\r\n")
		for i, cell := range strings.Split(body, "\t") {
			if i > 0 {
				plain.WriteByte('\t')
			}
			plain.WriteString(Plain(cell))
		}
		if body != line {
			plain.WriteByte('\n')
		}
	}
	return plain.String()
}

// Excerpt keeps a long line's start, which says where it is from, and its end, which has the reason.
func Excerpt(line string, cells int, gap string) string {
	over := ansi.StringWidth(line) - cells
	if over <= 0 {
		return line
	}
	return ansi.Truncate(line, cells/3, "") + gap + ansi.TruncateLeft(line, cells/3+over+ansi.StringWidth(gap), "")
}
