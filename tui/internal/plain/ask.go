package plain

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/content/msg"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// ask returns false when the user leaves.
func (v *View) ask(ctx context.Context, session *wizard.Session, screen wizard.Screen) bool {
	prompt := screen.Prompt
	hint, special := map[wizard.PromptKind]content.Message{wizard.PickOne: msg.PlainPickOne, wizard.PickMany: msg.PlainPickMany, wizard.Paste: msg.PlainPaste}[prompt.Kind]
	if !special {
		hint = msg.PlainLine
	}
	if screen.Plan != nil {
		v.dropTypeahead(ctx)
	} else if prompt.Kind == wizard.PickOne {
		v.greet(ctx)
	}
	for {
		v.showPrompt(prompt, hint)
		// A receipt that comes with the line comes too late for it.
		give := session.AnswerUnseen
		if v.Receipt.ProvesSeen() {
			give = session.Answer
		}
		typed, ok := v.read(ctx, prompt)
		if !ok {
			return false
		}
		answer, key := interpret(prompt, typed)
		switch key {
		case "q":
			return false
		case "r":
			session.CheckAgain()
			return true
		case "b":
			if session.Back() {
				return true
			}
		case "s":
			v.summary(ctx, session, screen.Layout)
		case unlisted:
			v.print(v.Say(msg.UsageBadChoice))
		case "?":
			v.print(v.paragraph(screen.Help)...)
		default:
			if err := give(answer); err != nil {
				v.print(err.Error())
			} else if prompt = session.Screen().Prompt; prompt == nil || prompt.Kind != wizard.Code {
				v.print("")
				return true
			}
		}
	}
}

func (v *View) showPrompt(prompt *wizard.Prompt, hint content.Message) {
	v.print("")
	if prompt.Question != "" {
		v.print(v.Hang("", render.Normal, prompt.Question)...)
	}
	for index, option := range prompt.Options {
		v.print(v.Hang(fmt.Sprintf("  %d) ", index+1), render.Normal, strings.TrimSpace(option.Label+"  "+option.Note))...)
	}
	v.print(v.Say(hint))
	if prompt.Other != "" {
		v.print(v.Say(msg.PlainOther))
	}
	if prompt.Default != "" {
		v.print(v.Say(msg.PlainDefault(prompt.Default)))
	}
	_, _ = fmt.Fprint(v.Out, "> ")
}

// interpret takes a typed line as an answer, or as one of the keys that work everywhere.
func interpret(prompt *wizard.Prompt, typed string) (answer, key string) {
	if prompt.Kind == wizard.Paste || prompt.Secret {
		return typed, ""
	}
	typed = strings.TrimSpace(typed)
	narrow := strings.ToLower(norm.NFKC.String(typed))
	switch {
	case slices.Contains([]string{"q", "r", "b", "s", "?"}, narrow) && typed != prompt.Name:
		return "", narrow
	case typed == "" && (prompt.Default != "" || prompt.Kind != wizard.PickOne || len(prompt.Options) == 0):
		return prompt.Default, ""
	case prompt.Kind == wizard.PickMany && narrow == "0":
		return "", ""
	case prompt.Kind == wizard.PickMany:
		var values []string
		for _, word := range strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(", ，、", r) }) {
			option, listed := pick(prompt, word)
			if !listed {
				return "", unlisted
			}
			values = append(values, option.Value)
		}
		return strings.Join(values, ","), ""
	case prompt.Kind == wizard.PickOne:
		option, listed := pick(prompt, cmp.Or(typed, "1"))
		if !listed {
			return "", unlisted
		}
		return option.Value, map[content.Shortcut]string{content.CheckAgain: "r", content.Summary: "s"}[option.Shortcut]
	}
	return typed, ""
}

// unlisted stands for a key when what was typed is none of the options.
const unlisted = "unlisted"

// pick takes an option's number or value, and any other name where the prompt allows one.
func pick(prompt *wizard.Prompt, word string) (option wizard.Option, listed bool) {
	number, err := strconv.Atoi(norm.NFKC.String(word))
	if err != nil {
		number = 1 + slices.IndexFunc(prompt.Options, func(option wizard.Option) bool { return option.Value == word })
	}
	if number < 1 || number > len(prompt.Options) {
		return wizard.Option{Value: word}, err != nil && (prompt.Other != "" || len(prompt.Options) == 0)
	}
	return prompt.Options[number-1], true
}

func (v *View) summary(ctx context.Context, session *wizard.Session, layout string) {
	v.print(v.Say(msg.SummaryAskProblem))
	problem, _ := v.read(ctx, &wizard.Prompt{Kind: wizard.Line})
	text, err := session.Summary(wizard.SummaryOptions{Layout: layout, Problem: strings.TrimSpace(problem)})
	if err != nil {
		text = err.Error()
	}
	v.print(text)
}

// read gives up when ctx ends, though the read itself cannot be interrupted.
func (v *View) read(ctx context.Context, prompt *wizard.Prompt) (string, bool) {
	lines := v.reader()
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		switch {
		case prompt.Secret:
			text, err = v.ReadSecret()
		case prompt.Kind == wizard.Paste:
			var pasted strings.Builder
			_, err = lines.WriteTo(&pasted)
			text = pasted.String()
		default:
			text, err = lines.ReadString('\n')
		}
		done <- err
	}()
	select {
	case err := <-done:
		return v.withoutReplies(text), err == nil && (text != "" || prompt.Kind != wizard.Paste)
	case <-ctx.Done():
		return "", false
	}
}

func (v *View) reader() *bufio.Reader {
	if v.lines == nil {
		v.lines = bufio.NewReader(v.In)
	}
	return v.lines
}
