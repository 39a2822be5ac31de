package guide

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// summaryPage asks for a sentence on the problem, then shows the summary and ways to take it away.
type summaryPage struct {
	*model
	session *wizard.Session
	under   frame

	asked   bool
	problem string
	layout  int
	text    string
}

func (p *summaryPage) frame() frame {
	f := frame{title: p.Say(msg.SummaryTitle), where: p.under.where, keys: []content.Message{msg.KeyBack}}
	if !p.asked {
		f.body = p.Hang("", render.Normal, p.Say(msg.SummaryIntro))
		f.prompt = &wizard.Prompt{Kind: wizard.Line, Question: p.Say(msg.SummaryAskProblem), Default: p.session.Problem()}
		return f
	}
	layout := p.Catalogue.Layouts[p.layout]
	// The layout is the catalogue's own, so there is no error to expect.
	p.text, _ = p.session.Summary(wizard.SummaryOptions{Layout: layout.ID, Problem: p.problem})
	f.body, f.keys = p.Hang("", render.Normal, p.text), []content.Message{msg.KeyBack, msg.KeyLanguage}
	f.prompt = &wizard.Prompt{Kind: wizard.PickOne, Options: []wizard.Option{
		{Label: p.Say(msg.SummaryCopy), Value: "copy"},
		{Label: p.Say(msg.SummarySave), Value: "save"},
		{Label: p.Say(msg.SummaryPrint), Value: "print"},
		{Label: p.Say(msg.SummaryLayout(layout.Name.Fill(p.Lang, nil))), Value: "layout"},
	}}
	return f
}

func (p *summaryPage) answer(option wizard.Option) tea.Cmd {
	if !p.asked {
		p.asked, p.problem = true, strings.TrimSpace(option.Value)
		p.reset()
		return nil
	}
	switch option.Value {
	case "copy":
		p.notice = p.Say(msg.SummaryCopied)
		return tea.SetClipboard(p.text)
	case "save":
		if path, err := p.save(); err != nil {
			p.notice = p.Say(msg.SummaryNotSaved(err.Error()))
		} else {
			p.notice = p.Say(msg.SummarySaved(path))
		}
	case "print":
		return p.printPlainly(p.text, msg.GuideAfterPrinting, nil)
	case "layout":
		p.layout = (p.layout + 1) % len(p.Catalogue.Layouts)
		p.refresh()
	}
	return nil
}

// save never overwrites: the user may have edited an earlier copy.
func (p *summaryPage) save() (string, error) {
	ending := map[bool]string{true: ".md", false: ".txt"}[p.Catalogue.Layouts[p.layout].Markdown]
	for attempt, name := 2, "heeler-summary"; ; attempt, name = attempt+1, fmt.Sprintf("heeler-summary-%d", attempt) {
		file, err := os.OpenFile(name+ending, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.WriteString(p.text)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(file.Name()))
		}
		return filepath.Abs(file.Name())
	}
}

func (p *summaryPage) key(name string) tea.Cmd {
	if name == "esc" {
		return p.pop()
	}
	return nil
}
