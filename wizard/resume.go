package wizard

import (
	"errors"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/wizard/internal/store"
)

// Resume continues a saved run, the latest unfinished one if id is empty. It starts by probing again.
func (w *Wizard) Resume(id string, options Options) (*Session, error) {
	run, err := w.loadRun(id, func(run *store.Run) bool { return run.Status != store.Finished })
	if err != nil {
		return nil, err
	}
	if w.Catalogue.Flow(run.Flow) == nil {
		return nil, w.Refuse(msg.UsageUnknownFlow(run.Flow, strings.Join(w.flowIDs(), ", ")))
	}
	s := &Session{wizard: w, options: options, given: map[key.ID]bool{}, unanswered: run.Glance && !options.Unattended, run: run, fleet: w.newFleet(options)}
	if run.Answers == nil {
		run.Answers = content.Values{}
	}
	if err := s.takeAnswers(options.Answers); err != nil {
		return nil, err
	}
	if s.lock, err = w.store.Lock(run.ID); errors.Is(err, store.ErrBusy) {
		return nil, w.runError(run.ID, err)
	}
	s.rewindForResume()
	return s, nil
}

func (s *Session) rewindForResume() {
	values := s.values()
	stale := slices.ContainsFunc(s.run.Trail, func(visit store.Visit) bool {
		return slices.ContainsFunc(visit.At, func(place store.Place) bool { return s.stepAt(place) == nil })
	})
	for key := range s.given {
		// A fact from before would otherwise overrule what the command line now says.
		stale = stale || values[key] != s.run.Answers[key]
	}
	if stale {
		for key := range s.run.Answers {
			s.given[key] = true
		}
		s.restart()
		return
	}
	s.CheckAgain()
	for index, visit := range s.run.Trail {
		if s.lostItsSecret(visit, index < s.freshFrom()) {
			s.moveTo(visit.At)
			return
		}
	}
}

// lostItsSecret reports a step whose answer or fact was not saved, and is still needed.
func (s *Session) lostItsSecret(visit store.Visit, leftBehind bool) bool {
	if visit.Result != nil && slices.ContainsFunc(visit.Result.Facts.Keys(), s.isSecret) {
		return true
	}
	ask := s.stepAt(visit.At.Place()).Ask
	if ask == nil || !slices.Contains(s.run.Withheld, ask.Key) || s.given[ask.Key] {
		return false
	}
	// A paste that the flow has left behind lives on in the facts that were read from it.
	return !leftBehind || !s.isPasted(ask.Key)
}
