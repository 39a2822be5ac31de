// Package render turns a wizard's screen into lines, for the guide and for plain output alike.
package render

import (
	"regexp"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"heeler/probes"
	"heeler/wizard"
)

// Tone is a style of text. Its colours are those of the terminal's sixteen that show on white and on black alike,
// which yellow and cyan do not. Green is faint on white, and is for marks only.
type Tone int

// The tones.
const (
	Normal Tone = iota
	Strong
	Quiet
	Good
	Caution
	Bad
	Accent
)

var styles = map[Tone]lipgloss.Style{
	Strong:  lipgloss.NewStyle().Bold(true),
	Quiet:   lipgloss.NewStyle().Faint(true),
	Good:    lipgloss.NewStyle().Foreground(lipgloss.Green),
	Caution: lipgloss.NewStyle().Foreground(lipgloss.Magenta).Bold(true),
	Bad:     lipgloss.NewStyle().Foreground(lipgloss.Red).Bold(true),
	Accent:  lipgloss.NewStyle().Foreground(lipgloss.BrightBlue),
}

// Renderer words and lays out screens.
type Renderer struct {
	*wizard.Wizard
	Program
	// Width is in cells; zero leaves wrapping to the terminal.
	Width int
	// FullScreen has colours, and no room to spare: it folds commands and shortens lists.
	FullScreen bool
	// ASCII is for terminals whose locale is not UTF-8.
	ASCII bool
}

// edge is the width past which nothing shows, or zero where the terminal wraps long lines itself.
func (r Renderer) edge() int {
	if r.FullScreen {
		return r.Width
	}
	return 0
}

// Paint styles text on the full screen.
func (r Renderer) Paint(tone Tone, text string) string {
	if !r.FullScreen || tone == Normal {
		return text
	}
	return styles[tone].Render(text)
}

// Symbol picks the form that the terminal can show.
func (r Renderer) Symbol(unicode, ascii string) string {
	if r.ASCII {
		return ascii
	}
	return unicode
}

func (r Renderer) mark(status probes.Status) string {
	switch status {
	case probes.Pass:
		return r.Paint(Good, r.Symbol("✓", "+"))
	case probes.Fail:
		return r.Paint(Bad, r.Symbol("✗", "x"))
	case probes.Warn:
		return r.Paint(Caution, "!")
	case probes.CouldNotCheck:
		return r.Paint(Caution, "?")
	}
	return r.Paint(Quiet, "-")
}

// Hang wraps text after a prefix, with later lines indented to match.
func (r Renderer) Hang(prefix string, tone Tone, text string) []string {
	indent := ansi.StringWidth(prefix)
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for _, line := range wrap(paragraph, r.Width-indent, r.FullScreen) {
			lines = append(lines, prefix+r.Paint(tone, line))
			prefix = strings.Repeat(" ", indent)
		}
	}
	return lines
}

// Check is one line of what was looked at.
func (r Renderer) Check(check wizard.Check) []string {
	return r.Hang(r.mark(check.Status)+" ", Normal, check.Text)
}

var hereDocument = regexp.MustCompile(`<<'(\w+)'`)

// Command stands at the left edge, so that selecting it copies a command that works.
func (r Renderer) Command(command string) []string {
	var lines []string
	for rest := r.Runnable(command); rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		for _, part := range foldCommand(line, r.edge()) {
			lines = append(lines, r.Paint(Accent, part))
		}
		// Inside a here-document a backslash would be kept, so it is shown as a file is.
		if opening := hereDocument.FindStringSubmatch(line); opening != nil {
			var text string
			text, rest, _ = strings.Cut(rest+"\n", "\n"+opening[1]+"\n")
			lines, rest = append(lines, r.file(text+"\n"+opening[1])...), strings.TrimSuffix(rest, "\n")
		}
	}
	return lines
}

// Table lines up subjects, as far as that leaves room for their texts.
func (r Renderer) Table(indent string, rows []wizard.Evidence) []string {
	const widestColumn = 32
	column := 0
	for _, row := range rows {
		if width := ansi.StringWidth(row.Subject); width <= widestColumn && row.Text != "" {
			column = max(column, width)
		}
	}
	var lines []string
	for _, row := range rows {
		width := ansi.StringWidth(row.Subject)
		switch {
		case row.Subject == "" || row.Text == "":
			lines = append(lines, r.Hang(indent, Normal, row.String())...)
		case r.Width == 0 || width <= column && len(indent)+column <= r.Width/2:
			lines = append(lines, r.Hang(indent+row.Subject+strings.Repeat(" ", max(0, column-width)+2), Normal, row.Text)...)
		default:
			lines = append(lines, r.Hang(indent, Normal, row.Subject)...)
			lines = append(lines, r.Hang(indent+"  ", Normal, row.Text)...)
		}
	}
	return lines
}

// Pad fills text up to a width in cells.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-ansi.StringWidth(text)))
}
