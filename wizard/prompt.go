package wizard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// PromptKind says what a prompt takes.
type PromptKind string

// The prompts, beside those of content.InputKind.
const (
	PickOne  = PromptKind(content.PickOne)
	PickMany = PromptKind(content.PickMany)
	Line     = PromptKind(content.Line)
	Paste    = PromptKind(content.Paste)
	// Confirm takes the name in Prompt.Name, and has no default.
	Confirm PromptKind = "confirm"
	// Code takes the number in the question, for a plan that may have been agreed to unseen.
	Code PromptKind = "code"
)

// Prompt is the one decision on a screen.
type Prompt struct {
	Kind     PromptKind
	Question string
	Options  []Option
	// Default is an option's value, or the text to start from. PickMany joins values with commas.
	Default string
	// Other labels a last option that opens a line to type in.
	Other  string
	Secret bool
	Name   string
}

// Option is one thing to pick. The view itself handles one that has a Shortcut.
type Option struct {
	Label, Note string
	Value       string
	Shortcut    content.Shortcut
}

func (s *Session) prompt(step *content.Step, fill func(*content.Text) string) *Prompt {
	switch {
	case step.Ask != nil:
		answer := s.declaration(step.Ask.Key)
		prompt := &Prompt{Kind: PromptKind(step.Ask.Input), Question: fill(&step.Ask.Question), Other: fill(step.Ask.Other), Secret: s.isSecret(answer.Key)}
		if !s.isSecret(answer.Key) && prompt.Kind != Paste {
			prompt.Default = cmp.Or(s.run.Answers[answer.Key], answer.Default.Fill(s.values()))
		}
		for _, option := range step.Ask.Options {
			prompt.Options = append(prompt.Options, Option{Label: fill(&option.Label), Value: option.Value})
		}
		for _, option := range s.offered(answer.Key) {
			prompt.Options = append(prompt.Options, Option{Label: content.Plain(option.Value), Note: s.wizard.Say(option.Note), Value: option.Value})
		}
		if prompt.Kind == PickMany {
			s.listAllMarked(prompt)
		}
		return prompt
	case step.Menu != nil:
		prompt := &Prompt{Kind: PickOne, Question: fill(step.Menu.Question)}
		for index, choice := range s.choices(step.Menu) {
			prompt.Options = append(prompt.Options, Option{Label: fill(&choice.Label), Value: strconv.Itoa(index), Shortcut: choice.Do})
		}
		return prompt
	case s.fix.code != "":
		return &Prompt{Kind: Code, Question: s.wizard.Say(msg.PlanTypeCode(s.fix.code))}
	case step.HandOver != nil || s.fix.byHand:
		return s.onlyOption(msg.RunCommandsDone)
	case step.Fix != "" && !s.options.DryRun && s.fix.plan.Confirm == "":
		// Declining comes first, so that a stray Enter changes nothing.
		prompt := &Prompt{Kind: PickOne, Options: []Option{{Label: s.wizard.Say(msg.PlanNotNow), Value: notNow}, {Label: s.wizard.Say(msg.PlanGoAhead), Value: goAhead}}}
		if len(s.describePlan().Commands()) > 0 {
			prompt.Options = append(prompt.Options, Option{Label: s.wizard.Say(msg.PlanByHand), Value: byHand})
		}
		return prompt
	case step.Fix != "" && !s.options.DryRun:
		name := s.fix.plan.Confirm
		return &Prompt{Kind: Confirm, Name: name, Question: s.wizard.Say(msg.PlanTypeName(name))}
	}
	return s.onlyOption(msg.RunGoOn)
}

// listAllMarked makes an option of each name in the answer, so that none counts unseen and each can be taken back.
func (s *Session) listAllMarked(prompt *Prompt) {
	var marked []string
	for _, name := range probes.Entries(prompt.Default) {
		if !slices.ContainsFunc(prompt.Options, func(option Option) bool { return option.Value == name }) {
			prompt.Options = append(prompt.Options, Option{Label: content.Plain(name), Note: s.wizard.Say(msg.PromptNamedEarlier), Value: name})
		}
		if !slices.Contains(marked, name) {
			marked = append(marked, name)
		}
	}
	prompt.Default = strings.Join(marked, ",")
}

func (s *Session) onlyOption(label content.Message) *Prompt {
	return &Prompt{Kind: PickOne, Options: []Option{{Label: s.wizard.Say(label)}}}
}

func (s *Session) offered(key key.ID) []probes.Option {
	for _, result := range slices.Backward(s.results()) {
		if options, offered := result.Options[key]; offered {
			return options
		}
	}
	return nil
}

func (s *Session) offeredValues(key key.ID) []string {
	var values []string
	for _, option := range s.offered(key) {
		values = append(values, option.Value)
	}
	return values
}
