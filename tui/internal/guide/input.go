package guide

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// input is the user's progress with a prompt.
type input struct {
	prompt *wizard.Prompt
	cursor int
	marked []string
	// other: the user chose to type instead of picking.
	other bool
	line  textinput.Model
	// selected: the line still holds its default, which typing replaces.
	selected bool
	pasted   []byte
}

func newInput(prompt *wizard.Prompt) input {
	in := input{prompt: prompt, line: textinput.New()}
	if prompt == nil {
		return in
	}
	// The host's clipboard is not the user's when they are on SSH.
	in.line.KeyMap.Paste.SetEnabled(false)
	in.line.Focus()
	switch prompt.Kind {
	case wizard.PickOne:
		in.cursor = max(0, slices.IndexFunc(prompt.Options, func(option wizard.Option) bool { return option.Value == prompt.Default }))
	case wizard.PickMany:
		in.marked = strings.Split(prompt.Default, ",")
	default:
		in.line.SetValue(prompt.Default)
		in.selected = prompt.Default != ""
	}
	if prompt.Secret {
		in.line.EchoMode = textinput.EchoPassword
	}
	return in
}

func (in *input) typing() bool {
	return in.prompt != nil && (in.other || in.prompt.Kind != wizard.PickOne && in.prompt.Kind != wizard.PickMany)
}

func (in *input) usesArrows() bool { return in.prompt != nil && !in.typing() && len(in.options()) > 1 }

func (in *input) leaveOther() bool {
	was := in.other
	in.other = false
	return was
}

func (in *input) options() []wizard.Option {
	if in.prompt.Other == "" {
		return in.prompt.Options
	}
	return append(slices.Clone(in.prompt.Options), wizard.Option{Label: in.prompt.Other})
}

func (in *input) paste(text string) {
	switch {
	case !in.typing():
	case in.prompt.Kind == wizard.Paste:
		// Terminals send a pasted line break as a carriage return.
		in.pasted = append(in.pasted, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)...)
	default:
		in.replaceDefault()
		in.line, _ = in.line.Update(tea.PasteMsg{Content: text})
	}
}

func (in *input) replaceDefault() {
	if in.selected {
		in.line.Reset()
	}
	in.selected = false
}

// pressInLine lets text replace the default, and an editing key keep it. Other keys do neither: a terminal's reply can pass for F3.
func (in *input) pressInLine(key tea.KeyPressMsg) {
	if key.Text != "" {
		in.replaceDefault()
	}
	before := in.line.Position()
	in.line, _ = in.line.Update(key)
	if in.line.Position() != before || slices.Contains([]string{"end", "right", "ctrl+e", "ctrl+f"}, key.String()) {
		in.selected = false
	}
}

// press reports whether the key entered an answer, and whether it was for the prompt at all.
func (in *input) press(key tea.KeyPressMsg) (answer wizard.Option, entered, taken bool) {
	switch {
	case in.prompt == nil:
		return answer, false, false
	case in.prompt.Kind == wizard.Paste:
		return wizard.Option{Value: in.pressInPaste(key)}, key.String() == "ctrl+d", true
	case in.typing():
		in.pressInLine(key)
		return wizard.Option{Value: in.line.Value()}, key.String() == "enter", true
	}
	options := in.options()
	switch name := key.String(); {
	case len(options) == 0:
		return answer, name == "enter", false
	case name == "down" || name == "j" || name == "tab":
		in.cursor = (in.cursor + 1) % len(options)
	case name == "up" || name == "k" || name == "shift+tab":
		in.cursor = (in.cursor + len(options) - 1) % len(options)
	case name == "space" && in.prompt.Kind == wizard.PickMany:
		in.toggle(options[in.cursor].Value)
	case name != "enter":
		return answer, false, false
	case in.prompt.Kind == wizard.PickMany:
		return wizard.Option{Value: strings.Trim(strings.Join(in.marked, ","), ",")}, true, true
	case in.cursor == len(in.prompt.Options):
		in.other = true
	default:
		return options[in.cursor], true, true
	}
	return answer, false, true
}

// pressInPaste takes Enter as text, because an old terminal sends a paste as keys.
func (in *input) pressInPaste(key tea.KeyPressMsg) (finished string) {
	switch key.String() {
	case "ctrl+d":
		return string(in.pasted)
	case "enter", "ctrl+j":
		in.pasted = append(in.pasted, '\n')
	case "tab":
		in.pasted = append(in.pasted, '\t')
	case "backspace", "ctrl+h":
		in.pasted = []byte(strings.ToValidUTF8(string(in.pasted[:max(0, len(in.pasted)-1)]), ""))
	case "ctrl+u":
		in.pasted = nil
	default:
		in.pasted = append(in.pasted, key.Text...)
	}
	return ""
}

func (in *input) toggle(value string) {
	if i := slices.Index(in.marked, value); i >= 0 {
		in.marked = slices.Delete(in.marked, i, i+1)
	} else {
		in.marked = append(in.marked, value)
	}
}

func (in *input) keys() []content.Message {
	switch {
	case in.prompt == nil:
		return nil
	case in.prompt.Kind == wizard.Paste:
		return []content.Message{msg.KeyPasteDone}
	case in.prompt.Kind == wizard.PickMany:
		return []content.Message{msg.KeyMark, msg.KeyGoOn}
	case in.selected:
		return []content.Message{msg.KeyGoOn, msg.KeyEdit}
	case in.typing():
		return []content.Message{msg.KeyGoOn}
	}
	return []content.Message{msg.KeyChoose}
}

func (in *input) view(r render.Renderer, rows int) []string {
	if in.prompt == nil {
		return nil
	}
	var lines []string
	if in.prompt.Question != "" {
		lines = r.Hang("", render.Strong, in.prompt.Question)
	}
	switch {
	case in.prompt.Kind == wizard.Paste:
		return append(lines, in.pastedView(r, rows)...)
	case in.typing():
		// A blinking cursor would keep a slow link busy while nothing happens.
		in.line.SetStyles(textinput.Styles{Cursor: textinput.CursorStyle{Blink: false}, Focused: textinput.StyleState{Text: lipgloss.NewStyle().Reverse(in.selected)}})
		in.line.Prompt = r.Symbol("› ", "> ")
		in.line.SetWidth(r.Width - len("> _"))
		in.line.SetCursor(in.line.Position()) // Scrolls a long default to its end.
		return append(lines, in.line.View())
	}
	return append(lines, in.optionsView(r, rows)...)
}

func (in *input) optionsView(r render.Renderer, rows int) []string {
	options, column := in.options(), 0
	for _, option := range options {
		if option.Note != "" {
			column = max(column, min(r.Width/2, ansi.StringWidth(option.Label)))
		}
	}
	from := max(0, min(in.cursor-rows/2, len(options)-rows))
	var lines []string
	for i := from; i < min(len(options), from+rows); i++ {
		prefix, tone, label := "  ", render.Normal, options[i].Label
		if i == in.cursor {
			prefix, tone = r.Paint(render.Accent, r.Symbol("› ", "> ")), render.Strong
		}
		if in.prompt.Kind == wizard.PickMany {
			prefix += map[bool]string{true: "[x] ", false: "[ ] "}[slices.Contains(in.marked, options[i].Value)]
		}
		if options[i].Note != "" {
			label = render.Pad(label, column) + "  " + options[i].Note
		}
		lines = append(lines, r.Hang(prefix, tone, label)...)
	}
	if len(options) > rows {
		lines = append(lines, r.Paint(render.Quiet, "  "+strconv.Itoa(in.cursor+1)+"/"+strconv.Itoa(len(options))))
	}
	return lines
}

func (in *input) pastedView(r render.Renderer, rows int) []string {
	const shownBytes = 4096
	tail := strings.Split(string(in.pasted[max(0, len(in.pasted)-shownBytes):]), "\n")
	var lines []string
	for _, line := range tail[max(0, len(tail)-rows):] {
		lines = append(lines, r.Symbol("│ ", "| ")+ansi.Truncate(content.Plain(line), r.Width-len("| "), ""))
	}
	return append(lines, r.Paint(render.Quiet, r.Say(msg.GuidePasted(len(in.pasted)))))
}
