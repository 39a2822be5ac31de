package guide

import (
	tea "charm.land/bubbletea/v2"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// homePage asks what the user wants to do, under what was found on this machine.
type homePage struct{ *model }

func (p *homePage) frame() frame {
	home := p.Home(p.options.Answers)
	body := append(p.Hang("", render.Normal, p.Say(msg.HomeWelcome)), "")
	for _, check := range home.Checks {
		body = append(body, p.Check(check)...)
	}
	return frame{
		where: p.Say(msg.ViewHost(home.Host)), body: body, help: p.Say(msg.HomeHelp), keys: []content.Message{msg.KeyMove, msg.KeyLanguage},
		prompt: &wizard.Prompt{Kind: wizard.PickOne, Question: p.Say(msg.HomeQuestion), Options: home.Choices},
	}
}

func (p *homePage) answer(option wizard.Option) tea.Cmd {
	if p.last != nil {
		p.last.session.Close()
	}
	options := p.options
	// Only the flags that every flow takes: --set was for the flow that the command line named.
	options.Answers = content.Values{}
	for _, key := range wizard.CommonKeys() {
		if value, given := p.options.Answers[key]; given {
			options.Answers[key] = value
		}
	}
	session, err := p.Pursue(option.Value, options)
	if err != nil {
		p.notice = err.Error()
		return nil
	}
	p.last = &runPage{model: p.model, session: session}
	p.pages = append(p.pages, p.last)
	return p.last.advance()
}

func (p *homePage) key(string) tea.Cmd { return nil }
