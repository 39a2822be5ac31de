package render

import (
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// piece is what a line may break before: a word, or one Chinese character with the
// punctuation that clings to it. Wrapping at spaces alone leaves Chinese lines half empty.
var piece = regexp.MustCompile(`\s*[（“《]*(?:\p{Han}|[^\s\p{Han}（“《，。；：、！？）”》]+|\S)[，。；：、！？）”》]*`)

// wrap breaks text at cell width. A width of zero or less means no limit.
// Unless it must split words, a long path stays whole, so that it can be copied.
func wrap(text string, width int, splitWords bool) []string {
	if width <= 0 || ansi.StringWidth(text) <= width {
		return []string{text}
	}
	var lines []string
	line := ""
	for _, next := range piece.FindAllString(text, -1) {
		if ansi.StringWidth(line+next) <= width || !splitWords && line == "" {
			line += next
			continue
		}
		if word := strings.TrimSpace(next); line != "" && (!splitWords || ansi.StringWidth(word) <= width) {
			lines, line = append(lines, line), word
			continue
		}
		parts := strings.Split(ansi.Hardwrap(line+next, max(width, 2), true), "\n")
		lines, line = append(lines, parts[:len(parts)-1]...), parts[len(parts)-1]
	}
	return append(lines, line)
}

// shellPiece is an escape, or else one character, so that no break falls inside an escape.
var shellPiece = regexp.MustCompile(`\\.|.`)

// foldCommand breaks a line that the screen would cut, in ways that the shell undoes.
func foldCommand(command string, width int) []string {
	const narrowest = 10
	if width < narrowest || ansi.StringWidth(command) <= width {
		return []string{command}
	}
	if comment, isComment := strings.CutPrefix(command, "# "); isComment {
		lines := wrap(comment, width-len("# "), true)
		for i := range lines {
			lines[i] = "# " + lines[i]
		}
		return lines
	}
	var lines []string
	for ansi.StringWidth(command) > width {
		head, tail := breakOnce(command, width-len(`'\`))
		lines, command = append(lines, head), tail
	}
	return append(lines, command)
}

// breakOnce prefers a space between words. Inside quotes a backslash might be
// kept, so there the quotes are closed before the break and opened after it.
func breakOnce(command string, room int) (head, tail string) {
	open, space, at := "", 0, 0
	for at < len(command) {
		next := shellPiece.FindString(command[at:])
		if open == "'" && next[0] == '\\' {
			next = `\`
		} else if open == "" && strings.HasPrefix(command[at:], "$'") {
			next = "$'"
		}
		if ansi.StringWidth(command[:at+len(next)]) > room {
			break
		}
		switch {
		case open == "" && next == " ":
			space = at + 1
		case open == "" && (next == "'" || next == `"` || next == "$'"):
			open = next
		case open != "" && next == open[len(open)-1:]:
			open = ""
		}
		at += len(next)
	}
	switch {
	case space > 0:
		return command[:space] + `\`, command[space:]
	case open != "":
		return command[:at] + open[len(open)-1:] + `\`, open + command[at:]
	}
	return command[:at] + `\`, command[at:]
}
