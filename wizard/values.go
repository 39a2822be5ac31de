package wizard

import (
	"cmp"
	"maps"
	"slices"

	"heeler/content"
	"heeler/content/key"
	"heeler/wizard/internal/store"
)

// noteRetyped lets an answer stand when a branch leads back and cuts its question off the trail.
func (s *Session) noteRetyped(key key.ID) {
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
	values := content.Values{key.ThisHost: s.run.Machine[key.ThisHost]}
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
func (s *Session) isSettled(key key.ID) bool {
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
