package wizard

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content"
)

// CommonKeys are the answers that have flags of their own, which every flow takes whether or not it uses them.
func CommonKeys() []string { return []string{"kubeconfig", "context", "ssh-config"} }

func (s *Session) declared() []*content.Answer {
	if flow := s.wizard.Catalogue.Flow(s.run.Flow); flow != nil {
		return s.wizard.Catalogue.AnswersOf(flow)
	}
	return nil
}

// declaration prefers the current flow's own, since two flows may use one key differently.
func (s *Session) declaration(key string) *content.Answer {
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
	for _, key := range slices.Sorted(maps.Keys(answers)) {
		if s.declaration(key) == nil && slices.Contains(CommonKeys(), key) {
			continue
		}
		if s.declaration(key) == nil {
			var keys []string
			for _, answer := range s.declared() {
				keys = append(keys, answer.Key)
			}
			return s.wizard.Refuse("usage.unknown-key", "key", key, "flow", s.run.Flow, "keys", strings.Join(keys, ", "))
		}
		value, err := s.cleanAnswer(key, answers[key], "usage.empty-answer", "usage.bad-answer")
		if err != nil {
			return err
		}
		s.run.Answers[key], s.given[key] = value, true
	}
	return nil
}

// cleanAnswer refuses an empty value for a required key: an unset shell variable must not select the default.
// The caller picks the messages, since a key's name means nothing to somebody at a prompt.
func (s *Session) cleanAnswer(key, value, ifEmpty, ifBad string) (string, error) {
	answer := s.declaration(key)
	if strings.TrimSpace(value) == "" && !answer.Optional {
		return "", s.wizard.Refuse(ifEmpty, "key", key)
	}
	if !answer.Pasted {
		value = strings.TrimSpace(value)
	}
	if answer.Path && value != "" {
		value = s.wizard.machine.UserPath(value)
	}
	if format := answer.Format; format != nil && value != "" {
		// A Chinese input method types full-width letters and punctuation.
		if value = norm.NFKC.String(value); format.Lower {
			value = strings.ToLower(value)
		}
		if !format.Pattern.MatchString(value) {
			return "", s.wizard.Refuse(ifBad, "key", key, "value", value, "hint", format.Hint.Fill(s.wizard.Lang, nil))
		}
	}
	return value, nil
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
			return s.wizard.Refuse("usage.bad-choice")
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
			return s.wizard.Refuse("usage.yes-needs", "key", ask.Key, "options", strings.Join(s.offeredValues(ask.Key), ", "))
		}
	}
	return nil
}

func (s *Session) isSecret(key string) bool {
	answer := s.declaration(key)
	return answer != nil && answer.Secret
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
