package guide

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"heeler/content"
	"heeler/content/msg"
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
	for _, row := range []content.Message{msg.HelpMove, msg.HelpScroll, msg.HelpEdit, msg.HelpClear, msg.HelpBack,
		msg.HelpAgain, msg.HelpSummary, msg.HelpCommands, msg.HelpLanguage, msg.HelpQuit} {
		key, does, _ := strings.Cut(p.Say(row), " = ")
		keys = append(keys, wizard.Evidence{Subject: key, Text: does})
	}
	body := slices.Concat(p.Hang("", render.Normal, p.text), []string{""}, p.Table("  ", keys), []string{""},
		p.Hang("  ", render.Normal, p.Say(msg.HelpMarks(p.Symbol("✗", "x"), p.Symbol("✓", "+")))))
	return frame{title: p.title, where: p.Say(msg.HelpTitle), body: body, keys: []content.Message{msg.KeyBack}}
}

func (p *helpPage) answer(wizard.Option) tea.Cmd { return nil }

func (p *helpPage) key(name string) tea.Cmd {
	if name == "esc" || name == "?" || name == "enter" {
		return p.pop()
	}
	return nil
}
