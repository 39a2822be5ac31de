package guide

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/progress"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// frame is a page's content. The model fits it to the terminal.
type frame struct {
	title, where, step string
	help               string
	// body scrolls; pinned stays above the prompt.
	body, pinned []string
	prompt       *wizard.Prompt
	working      *wizard.Working
	// keys are the page's shortcuts beside those of its prompt, most needed first.
	keys []content.Message
}

func flatten(blocks ...render.Block) []string { return slices.Concat(blocks...) }

// fitted lets a long text scroll with the body, since pinned it would push the prompt off the screen.
func (m *model) fitted(f frame) frame {
	if len(f.pinned) > max(2, m.height/4) {
		f.body, f.pinned = slices.Concat(f.pinned, []string{""}, f.body), nil
	}
	return f
}

func (m *model) View() tea.View {
	bottom := m.bottom()
	height := m.bodyHeight(len(bottom))
	body := m.current.body
	if len(body) > height {
		from := m.clampedScroll(m.scroll, len(bottom))
		body = append(slices.Clone(body[from:from+height-1]), m.scrollHint(from, len(body)-from-height+1))
	} else if len(body) < height && len(body) > 0 {
		body = append(slices.Clone(body), "")
	}
	lines := slices.Concat([]string{m.header()}, body, bottom[:len(bottom)-1])
	for len(lines) < m.height-1 {
		lines = append(lines, "")
	}
	// On a tiny screen the prompt matters more than the body.
	if over := len(lines) - (m.height - 1); over > 0 {
		lines = slices.Delete(lines, 1, min(len(lines), 1+over))
	}
	view := tea.NewView(strings.Join(append(lines, bottom[len(bottom)-1]), "\n"))
	view.AltScreen = true
	return view
}

func (m *model) bodyHeight(bottom int) int { return max(2, m.height-1-bottom) }

func (m *model) clampedScroll(scroll, bottom int) int {
	height := m.bodyHeight(bottom)
	if len(m.current.body) <= height {
		return 0
	}
	return max(0, min(scroll, len(m.current.body)-height+1))
}

func (m *model) scrollHint(above, below int) string {
	hint := m.Say(msg.GuideMoreBelow(below))
	if below == 0 {
		hint = m.Say(msg.GuideMoreAbove(above))
	}
	rule := strings.Repeat(m.Symbol("─", "-"), 2)
	return m.Paint(render.Accent, m.cut(rule+" "+hint+" "+rule, m.Width))
}

// header gives up the title before the place: knowing which cluster this is matters more.
func (m *model) header() string {
	left := "heeler"
	if m.current.title != "" {
		left += " " + m.Symbol("›", ">") + " " + m.current.title
	}
	right := strings.TrimSpace(m.cut(m.current.where, m.Width/2) + "   " + m.current.step)
	room := m.Width - ansi.StringWidth(right) - 2
	return m.Paint(render.Strong, render.Pad(m.cut(left, room), room+2)) + right
}

func (m *model) cut(text string, width int) string {
	return ansi.Truncate(text, max(0, width), m.Symbol("…", "~"))
}

// bottom is all below the body, ending with the line of keys.
func (m *model) bottom() []string {
	lines := slices.Clone(m.current.pinned)
	if working := m.current.working; working != nil {
		lines = append(lines, m.Hang(m.Paint(render.Accent, m.spinner.View())+" ", render.Normal, working.Doing)...)
		if working.Total > 0 {
			lines = append(lines, "  "+m.progressBar(working))
		}
	}
	lines = append(lines, m.promptLines(len(lines))...)
	if m.notice != "" {
		lines = append(lines, m.Hang("", render.Caution, m.notice)...)
	}
	return append(lines, m.keyLine())
}

// promptLines lists as many options as the body leaves room for, and a third of the screen if it leaves less.
func (m *model) promptLines(above int) []string {
	const headerGapAndKeys = 3
	room := max(m.height/3+2, m.height-headerGapAndKeys-above-len(m.current.body))
	for rows := room; ; rows-- {
		if lines := m.input.view(m.Renderer, rows); len(lines) <= room || rows == 1 {
			return lines
		}
	}
}

func (m *model) progressBar(working *wizard.Working) string {
	full, empty := []rune(m.Symbol("█", "#")), []rune(m.Symbol("░", "."))
	bar := progress.New(progress.WithWidth(min(40, m.Width/2)), progress.WithoutPercentage(),
		progress.WithColors(lipgloss.BrightBlue), progress.WithFillCharacters(full[0], empty[0]))
	count := fmt.Sprintf("%d/%d", working.Done, working.Total)
	if manyThings := int64(100_000); working.Total > manyThings {
		count = fmt.Sprintf("%d%%", 100*working.Done/working.Total)
	}
	return bar.ViewAs(float64(working.Done)/float64(working.Total)) + " " + count
}

// typingKeys pair a key with the one that does the same while letters go into a line.
var typingKeys = [][2]content.Message{
	{msg.KeyAgain, msg.KeyAgainTyping},
	{msg.KeySummary, msg.KeySummaryTyping},
	{msg.KeyCommands, msg.KeyCommandsTyping},
	{msg.KeyHelp, msg.KeyHelpTyping},
	{msg.KeyQuit, msg.KeyQuitTyping},
}

// keyLine drops the least needed keys on a narrow screen, but never help and quit.
func (m *model) keyLine() string {
	keys := slices.Concat(m.input.keys(), m.current.keys)
	var always []content.Message
	if m.current.working == nil {
		if always = []content.Message{msg.KeyQuit}; m.current.help != "" {
			always = []content.Message{msg.KeyHelp, msg.KeyQuit}
		}
	}
	for {
		var hints []string
		for _, key := range slices.Concat(keys, always) {
			if i := slices.IndexFunc(typingKeys, func(pair [2]content.Message) bool { return pair[0].ID == key.ID }); i >= 0 && m.input.typing() {
				key = typingKeys[i][1]
			}
			hints = append(hints, m.Say(key))
		}
		line := strings.Join(hints, m.Symbol(" · ", " | "))
		if ansi.StringWidth(line) <= m.Width || len(keys) == 0 {
			return m.Paint(render.Quiet, m.cut(line, m.Width))
		}
		keys = keys[:len(keys)-1]
	}
}
