// Package guide is heeler's full-screen view.
package guide

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/tui/internal/receipt"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// page is one screen of the guide.
type page interface {
	// frame says what to draw now.
	frame() frame
	// answer takes what the user entered at the frame's prompt.
	answer(option wizard.Option) tea.Cmd
	// key takes a shortcut, by its plain letter.
	key(name string) tea.Cmd
}

// model keeps a stack of pages, of which the top one shows.
type model struct {
	render.Renderer
	ctx     context.Context
	options wizard.Options
	height  int

	pages []page
	// current is the top page's frame. It is kept because a plan may have thousands of lines.
	current frame
	input   input
	fence   fence
	scroll  int
	// notice is a line of feedback until the next key.
	notice  string
	spinner spinner.Model

	// last is the run that was last open, for the exit status.
	last    *runPage
	working sync.WaitGroup
	err     error
}

// Run shows the guide, starting with the session or, if that is nil, the home screen.
// It returns the last screen of the last run.
func Run(ctx context.Context, renderer render.Renderer, options wizard.Options, session *wizard.Session, in io.Reader, out *os.File, seen receipt.Receipt) (wizard.Screen, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer guardAgainstCrash(out)()
	m := newModel(ctx, renderer, options, session)
	m.fence = fence{Receipt: seen, out: &output{terminalFile: out}}
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(m.fence.out), tea.WithoutSignalHandler())
	m.Terminal = &lender{ctx: ctx, program: program, wizard: m.Wizard}
	_, err := program.Run()
	if ctx.Err() != nil {
		err = nil
	}
	// A fix in progress stops at its next action and saves where it got to.
	cancel()
	m.working.Wait()
	if m.last == nil {
		return wizard.Screen{}, errors.Join(err, m.err)
	}
	defer m.last.session.Close()
	return m.last.session.Screen(), errors.Join(err, m.err)
}

func newModel(ctx context.Context, renderer render.Renderer, options wizard.Options, session *wizard.Session) *model {
	renderer.Width, renderer.FullScreen = 80, true
	m := &model{Renderer: renderer, ctx: ctx, options: options, height: 24, spinner: spinner.New(spinner.WithSpinner(spinner.Line))}
	m.pages = []page{&homePage{model: m}}
	if session != nil {
		m.last = &runPage{model: m, session: session}
		m.pages = append(m.pages, m.last)
	}
	return m
}

func (m *model) Init() tea.Cmd {
	if m.last != nil {
		return tea.Batch(m.fence.start(), m.last.advance())
	}
	m.reset()
	return m.fence.start()
}

func (m *model) top() page { return m.pages[len(m.pages)-1] }

func (m *model) push(next page) tea.Cmd {
	m.pages = append(m.pages, next)
	m.reset()
	return nil
}

func (m *model) pop() tea.Cmd {
	m.pages = m.pages[:len(m.pages)-1]
	m.reset()
	return nil
}

// refresh redraws the page and keeps what the user has entered; reset starts its prompt afresh.
func (m *model) refresh() {
	m.current = m.fitted(m.top().frame())
	m.input.prompt = m.current.prompt
}

func (m *model) reset() {
	m.current, m.scroll = m.fitted(m.top().frame()), 0
	m.input = newInput(m.current.prompt)
}

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		// A terminal that does not know its size reports zero.
		if message.Width > 0 && message.Height > 0 {
			m.Width, m.height = message.Width, message.Height
			m.refresh()
		}
	case spinner.TickMsg:
		if m.current.working == nil {
			return m, nil
		}
		var tick tea.Cmd
		m.spinner, tick = m.spinner.Update(message)
		m.refresh()
		return m, tick
	case deferred:
		return m, message()
	case uv.PrimaryDeviceAttributesEvent:
		if m.fence.Awaited() {
			// What was entered until now may have been typed ahead.
			m.input = newInput(m.current.prompt)
		}
		m.fence.Heard(message)
		m.fence.answers = true
	case tea.CursorPositionMsg:
		m.fence.answers = true
	case tea.PasteMsg:
		if !m.fence.isUp() {
			m.input.paste(message.Content)
		}
	case tea.KeyPressMsg:
		m.notice = ""
		return m, m.press(message)
	}
	return m, nil
}

// deferred is what to do, back on the main loop, when some work has ended.
type deferred func() tea.Cmd

// whileTyping are the shortcuts that still work when letters are text.
var whileTyping = map[string]string{"esc": "esc", "ctrl+r": "r", "ctrl+s": "s", "f1": "?", "f2": "l", "ctrl+o": "c"}

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	if name == "ctrl+c" {
		return tea.Quit
	}
	if m.scrollBy(name) || m.fence.isUp() {
		return nil
	}
	if name == "esc" && m.input.leaveOther() {
		return nil
	}
	if shortcut, isShortcut := whileTyping[name]; isShortcut {
		name = shortcut
	} else if option, entered, taken := m.input.press(key); entered {
		return m.top().answer(option)
	} else if taken {
		return nil
	}
	// A Chinese input method sends ？ for ?, and caps lock Q for q.
	switch name = strings.ToLower(norm.NFKC.String(name)); {
	case m.current.working != nil && name != "esc":
		// Keys typed ahead are dropped, so that they cannot answer a question not yet seen.
		return nil
	case name == "q":
		return tea.Quit
	case name == "l":
		m.Lang = map[content.Lang]content.Lang{content.English: content.Chinese, content.Chinese: content.English}[m.Lang]
		m.refresh()
		return nil
	case name == "?" && m.current.help != "":
		return m.push(&helpPage{model: m, title: m.current.title, text: m.current.help})
	}
	return m.top().key(name)
}

func (m *model) scrollBy(key string) bool {
	page := max(1, m.bodyHeight(len(m.bottom()))-2)
	steps := map[string]int{"pgdown": page, "pgup": -page}
	if !m.input.typing() {
		steps["right"], steps["left"] = page, -page
	}
	if !m.input.usesArrows() {
		steps["down"], steps["up"] = 1, -1
	}
	step, scrolls := steps[key]
	m.scroll = m.clampedScroll(m.scroll+step, len(m.bottom()))
	return scrolls
}
