package wizard

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
)

// CommonKeys are the answers that have flags of their own, which every flow takes whether or not it uses them.
func CommonKeys() []key.ID { return []key.ID{key.Kubeconfig, key.Context, key.SSHConfig} }

func (s *Session) declared() []*content.Answer {
	if flow := s.wizard.Catalogue.Flow(s.run.Flow); flow != nil {
		return s.wizard.Catalogue.AnswersOf(flow)
	}
	return nil
}

// declaration prefers the current flow's own, since two flows may use one key differently.
func (s *Session) declaration(key key.ID) *content.Answer {
	declared := s.declared()
	if flow := s.wizard.Catalogue.Flow(s.visit().At.Place().Flow); flow != nil {
		declared = slices.Concat(flow.Answers, declared)
	}
	for _, answer := range declared {
		if answer.Key == key {
			return answer
		}
	}
	return nil
}

func (s *Session) takeAnswers(answers content.Values) error {
	for _, key := range answers.Keys() {
		if s.declaration(key) == nil && slices.Contains(CommonKeys(), key) {
			continue
		}
		if s.declaration(key) == nil {
			var keys []string
			for _, answer := range s.declared() {
				keys = append(keys, answer.Key.String())
			}
			return s.wizard.Refuse(msg.UsageUnknownKey(s.run.Flow, key.String(), strings.Join(keys, ", ")))
		}
		value, hint := s.cleanAnswer(key, answers[key])
		switch {
		case s.isMissing(key, value):
			return s.wizard.Refuse(msg.UsageEmptyAnswer(key.String()))
		case hint != "":
			return s.wizard.Refuse(msg.UsageBadAnswer(hint, key.String(), value))
		}
		s.run.Answers[key], s.given[key] = value, true
	}
	return nil
}

// isMissing reports an empty value for a required key: an unset shell variable must not select the default.
func (s *Session) isMissing(name key.ID, value string) bool {
	return strings.TrimSpace(value) == "" && !s.declaration(name).Optional
}

// cleanAnswer also gives a hint, if the value does not have the key's shape.
func (s *Session) cleanAnswer(name key.ID, typed string) (value, hint string) {
	declared, format := s.wizard.Catalogue.Keys[name], s.declaration(name).Format
	if declared.Type == content.PastedKey {
		return typed, ""
	}
	// A Chinese input method types full-width letters and punctuation.
	switch value = strings.TrimSpace(typed); {
	case value == "":
	case declared.Type == content.PathKey:
		value = s.wizard.machine.UserPath(value)
	case format != nil:
		if value = norm.NFKC.String(value); format.Lower {
			value = strings.ToLower(value)
		}
		if !format.Pattern.MatchString(value) {
			hint = format.Hint.Fill(s.wizard.Lang, nil)
		}
	case declared.Type == content.SearchPathKey:
		paths := filepath.SplitList(value)
		for i, path := range paths {
			if path != "" {
				paths[i] = s.wizard.machine.UserPath(path)
			}
		}
		value = strings.Join(paths, ":")
	}
	return value, hint
}

// Answer replies to the screen's prompt. After an error the prompt stands.
func (s *Session) Answer(value string) error {
	step := s.step()
	s.unanswered = s.unanswered && !s.waiting
	switch {
	case s.cancelled:
		s.moveTo(s.visit().At)
		return nil
	case !s.waiting:
		return nil
	case s.fix.code != "":
		return s.answerCode(value)
	case step.Menu != nil:
		index, err := strconv.Atoi(value)
		choices := s.choices(step.Menu)
		valid := err == nil && index >= 0 && index < len(choices)
		if valid && choices[index].Do == content.SaveAnswers {
			return s.saveAnswers()
		}
		if !valid || choices[index].Do != "" {
			return s.wizard.Refuse(msg.UsageBadChoice)
		}
		s.moveTo(s.visit().At.Sibling(choices[index].Goto))
		return nil
	case step.Fix != "" && !s.options.DryRun:
		return s.answerPlan(value)
	case step.Ask != nil:
		if err := s.answerQuestion(step.Ask.Key, value); err != nil {
			return err
		}
	}
	s.follow(fixOutcome{})
	return nil
}

// checkExplicit refuses --yes over a default that is too weighty for it.
func (s *Session) checkExplicit() error {
	for _, visit := range s.run.Trail {
		ask := s.stepAt(visit.At.Place()).Ask
		if !s.options.Yes || s.options.DryRun || ask == nil || s.run.Answers[ask.Key] != "" {
			continue
		}
		if slices.ContainsFunc(s.wizard.Catalogue.Flow(visit.At.Place().Flow).Answers, func(a *content.Answer) bool { return a.Key == ask.Key && a.Explicit }) {
			return s.wizard.Refuse(msg.UsageYesNeeds(ask.Key.String(), strings.Join(s.offeredValues(ask.Key), ", ")))
		}
	}
	return nil
}

func (s *Session) isSecret(key key.ID) bool {
	return s.wizard.Catalogue.Keys[key].Type == content.SecretKey
}

func (s *Session) secrets() []string {
	var secrets []string
	for key, value := range s.values() {
		if s.isSecret(key) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}
