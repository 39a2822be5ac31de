package guide

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"heeler/tui/internal/render"
	"heeler/wizard"
)

// helpPage explains the page under it, and the keys.
type helpPage struct {
	*model
	title, text string
}

func (p *helpPage) frame() frame {
	var keys []wizard.Evidence
	for _, row := range []string{"move", "scroll", "edit", "clear", "back", "again", "summary", "commands", "language", "quit"} {
		key, does, _ := strings.Cut(p.Say("help."+row), " = ")
		keys = append(keys, wizard.Evidence{Subject: key, Text: does})
	}
	body := slices.Concat(p.Hang("", render.Normal, p.text), []string{""}, p.Table("  ", keys), []string{""},
		p.Hang("  ", render.Normal, p.Say("help.marks", "pass", p.Symbol("✓", "+"), "fail", p.Symbol("✗", "x"))))
	return frame{title: p.title, where: p.Say("help.title"), body: body, keys: []string{"back"}}
}

func (p *helpPage) answer(wizard.Option) tea.Cmd { return nil }

func (p *helpPage) key(name string) tea.Cmd {
	if name == "esc" || name == "?" || name == "enter" {
		return p.pop()
	}
	return nil
}
