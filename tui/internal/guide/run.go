package guide

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// The choices at the end of a run, beside the shortcuts.
const (
	quitValue = ":quit"
	homeValue = ":home"
)

// runPage shows a session.
type runPage struct {
	*model
	session *wizard.Session
	// cancel is set while the session works on another goroutine. Until then only live may be read.
	cancel context.CancelFunc
	live   atomic.Pointer[wizard.Screen]
}

func (p *runPage) advance() tea.Cmd {
	starting := p.session.Screen()
	starting.Prompt, starting.Plan, starting.Commands, starting.Text, starting.Done = nil, nil, nil, "", false
	starting.Working = &wizard.Working{}
	p.live.Store(&starting)
	ctx, cancel := context.WithCancel(p.ctx)
	p.cancel = cancel
	p.reset()
	// Started here rather than as a command, which is dropped if the program is ending.
	ended := make(chan deferred, 1)
	p.working.Go(func() {
		defer cancel()
		ended <- p.work(ctx)
	})
	return tea.Batch(p.spinner.Tick, func() tea.Msg { return <-ended })
}

func (p *runPage) work(ctx context.Context) deferred {
	screen, err := p.session.Advance(ctx, func(screen wizard.Screen) {
		if screen.Working != nil {
			p.live.Store(&screen)
		}
	})
	return func() tea.Cmd { return p.arrived(screen, err) }
}

func (p *runPage) arrived(screen wizard.Screen, err error) tea.Cmd {
	p.cancel = nil
	if err != nil {
		p.err = err
		return tea.Quit
	}
	p.reset()
	if screen.Plan != nil && screen.Prompt != nil && screen.Prompt.Kind != wizard.Code {
		return p.fence.raise()
	}
	if len(screen.Commands) > 0 {
		text := p.prose(screen.Text) + "\n\n" + p.Runnable(strings.Join(screen.Commands, "\n"))
		const closingLines = 5
		// What was said above a long list has scrolled away by its end.
		if strings.Count(ansi.Hardwrap(text, p.Width, true), "\n") > p.height-closingLines {
			text += "\n# " + strings.ReplaceAll(screen.Text, "\n", "\n# ")
		}
		return p.printPlainly(text, msg.GuideAfterCommands, func() tea.Cmd { return p.answer(wizard.Option{}) })
	}
	return nil
}

func (p *runPage) screen() wizard.Screen {
	if p.cancel != nil {
		return *p.live.Load()
	}
	return p.session.Screen()
}

func (p *runPage) frame() frame {
	screen := p.screen()
	f := frame{title: screen.Title, where: p.Where(screen), help: screen.Help, prompt: screen.Prompt, working: screen.Working,
		keys: []content.Message{msg.KeyBack, msg.KeyAgain, msg.KeySummary}}
	if screen.Stage > 0 {
		f.step = p.Say(msg.ViewStep(strconv.Itoa(screen.Stage), strconv.Itoa(screen.Stages)))
	}
	if screen.Text != "" {
		f.pinned = p.Hang("", render.Normal, screen.Text)
	}
	switch {
	case screen.Working != nil:
		f.body, f.keys = flatten(append(append(p.Grids(screen), p.Checks(screen)...), p.Command(strings.Join(screen.Commands, "\n")))...), []content.Message{msg.KeyCancel}
	case screen.Plan != nil && !screen.Done:
		f.body = flatten(p.Target(screen), p.Plan(screen.Plan), render.Block{""}, p.PlanCommands(screen.Plan))
		f.pinned, f.keys = p.Hang("", render.Normal, screen.Plan.Closing), []content.Message{msg.KeyBack, msg.KeyCommands}
	default:
		f.body = flatten(p.Account(screen)...)
	}
	if screen.Done {
		f.prompt = &wizard.Prompt{Kind: wizard.PickOne, Options: []wizard.Option{
			{Label: p.Say(msg.GuideQuit), Value: quitValue},
			{Label: p.Say(msg.GuideSummary), Value: string(content.Summary), Shortcut: content.Summary},
			{Label: p.Say(msg.GuideHome), Value: homeValue},
		}}
	}
	return f
}

func (p *runPage) answer(option wizard.Option) tea.Cmd {
	switch done := p.screen().Done; {
	case option.Shortcut == content.CheckAgain:
		return p.key("r")
	case option.Shortcut == content.Summary:
		return p.key("s")
	case done && option.Value == quitValue:
		return tea.Quit
	case done:
		return p.pop()
	}
	answer := p.session.AnswerUnseen
	if p.fence.ProvesSeen() {
		answer = p.session.Answer
	}
	if err := answer(option.Value); err != nil {
		if prompt := p.current.prompt; prompt.Kind == wizard.Confirm || prompt.Kind == wizard.Code || prompt.Secret {
			p.input.line.Reset()
		}
		p.notice = err.Error()
		return nil
	}
	return p.advance()
}

func (p *runPage) key(name string) tea.Cmd {
	switch {
	case p.cancel != nil:
		p.cancel()
	case name == "esc" && p.session.Back():
		return p.advance()
	case name == "esc":
		p.session.Dismiss()
		return p.pop()
	case name == "r":
		p.session.CheckAgain()
		return p.advance()
	case name == "s":
		suited := p.screen().Layout
		layout := slices.IndexFunc(p.Catalogue.Layouts, func(layout *content.Layout) bool { return layout.ID == suited })
		return p.push(&summaryPage{model: p.model, session: p.session, under: p.current, layout: max(0, layout)})
	case name == "c":
		if commands := commandsOf(p.screen()); len(commands) > 0 {
			return p.printPlainly(p.Runnable(strings.Join(commands, "\n")), msg.GuideAfterPrinting, nil)
		}
		p.notice = p.Say(msg.GuideNoCommands)
	}
	return nil
}

func commandsOf(screen wizard.Screen) []string {
	if screen.Plan != nil {
		return screen.Plan.Commands()
	}
	commands := screen.Commands
	for _, finding := range screen.Findings {
		for _, advice := range append(slices.Clone(finding.Fix), finding.Verify) {
			if advice.Command != "" && !finding.Resolved && finding.SymptomOf.IsZero() {
				commands = append(commands, "# "+strings.ReplaceAll(advice.Text, "\n", " "), advice.Command)
			}
		}
	}
	return commands
}
