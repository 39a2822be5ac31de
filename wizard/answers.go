package wizard

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/wizard/internal/store"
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
		if err := s.setAnswer(key, answers[key]); err != nil {
			return err
		}
		s.given[key] = true
	}
	return nil
}

// setAnswer refuses an empty value for a required key: an unset shell variable must not select the default.
func (s *Session) setAnswer(key, value string) error {
	answer := s.declaration(key)
	if strings.TrimSpace(value) == "" && !answer.Optional {
		return s.wizard.Refuse("usage.empty-answer", "key", key)
	}
	if !answer.Pasted {
		value = strings.TrimSpace(value)
	}
	if answer.Path && value != "" {
		// A file dragged into the terminal, or copied as a path, comes in quotes.
		value = s.wizard.machine.UserPath(strings.Trim(value, `"'“”‘’`))
	}
	if format := answer.Format; format != nil && value != "" {
		// A Chinese input method types full-width letters and punctuation.
		if value = norm.NFKC.String(value); format.Lower {
			value = strings.ToLower(value)
		}
		if !format.Pattern.MatchString(value) {
			return s.wizard.Refuse("usage.bad-answer", "key", key, "value", value, "hint", format.Hint.Fill(s.wizard.Lang, nil))
		}
	}
	s.run.Answers[key] = value
	return nil
}

// Answer replies to the screen's prompt. After an error the prompt stands.
func (s *Session) Answer(value string) error {
	step := s.step()
	switch {
	case s.cancelled:
		s.moveTo(s.visit().At)
		return nil
	case !s.waiting:
		return nil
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
		if err := s.setAnswer(step.Ask.Key, value); err != nil {
			return err
		}
		s.noteRetyped(step.Ask.Key)
	}
	s.follow(fixOutcome{})
	return nil
}

// noteRetyped lets an answer stand when a branch leads back and cuts its question off the trail.
func (s *Session) noteRetyped(key string) {
	for i, visit := range s.run.Trail {
		if (s.isInside(visit.At) || visit.Result != nil && visit.Result.Facts[key] != "") && !slices.Contains(visit.Retyped, key) {
			s.run.Trail[i].Retyped = append(visit.Retyped, key)
		}
	}
}

// values are what is known now.
func (s *Session) values() content.Values { return s.valuesAlong(s.run.Trail) }

// valuesAlong lets the later on the trail win: a fact over the command line, an answer over an earlier fact.
// Defaults fill the gaps, but only those of flows that the trail has entered.
func (s *Session) valuesAlong(trail []store.Visit) content.Values {
	values := content.Values{}
	maps.Copy(values, s.run.Answers)
	for _, visit := range trail {
		if visit.Result != nil {
			maps.Copy(values, visit.Result.Facts)
		}
		if s.isInside(visit.At) {
			maps.Copy(values, s.passedOn(visit.At, values))
		}
		for _, key := range visit.Retyped {
			if visit.Result != nil || s.isInside(visit.At) {
				values[key] = s.run.Answers[key]
			}
		}
		if step := s.stepAt(visit.At.Place()); visit.Asked && step != nil && step.Ask != nil && s.run.Answers[step.Ask.Key] != "" {
			values[step.Ask.Key] = s.run.Answers[step.Ask.Key]
		}
	}
	return s.withDefaults(values)
}

// withDefaults prefers those of the flows that are under way to those of flows that have ended.
func (s *Session) withDefaults(values content.Values) content.Values {
	places := slices.Clone(s.visit().At)
	for _, visit := range s.run.Trail {
		places = append(places, visit.At.Place())
	}
	for _, place := range places {
		if flow := s.wizard.Catalogue.Flow(place.Flow); flow != nil {
			for _, answer := range flow.Answers {
				values[answer.Key] = cmp.Or(values[answer.Key], answer.Default.Fill(values))
			}
		}
	}
	return values
}

// isInside reports a call that has not returned yet.
func (s *Session) isInside(call store.Position) bool {
	here := s.visit().At
	return len(call) < len(here) && slices.Equal(call, here[:len(call)])
}

// passedOn are the answers that a call gives its flow.
func (s *Session) passedOn(call store.Position, callers content.Values) content.Values {
	passed := content.Values{}
	if step := s.stepAt(call.Place()); step != nil && step.With != nil {
		callers = s.withDefaults(maps.Clone(callers))
		for key, value := range step.With {
			passed[key] = value.Fill(callers)
		}
	}
	return passed
}

// isSettled reports a key that needs no question: its caller, a probe or the command line has given it.
func (s *Session) isSettled(key string) bool {
	for index, visit := range slices.Backward(s.run.Trail) {
		if s.isInside(visit.At) {
			if value, passed := s.passedOn(visit.At, s.valuesAlong(s.run.Trail[:index]))[key]; passed {
				return value != ""
			}
		} else if visit.Result != nil && visit.Result.Facts[key] != "" {
			return true
		}
	}
	return s.given[key]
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
