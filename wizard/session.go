package wizard

import (
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/fleet"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/store"
)

// Options are what the command line says about a run.
type Options struct {
	// Answers are not asked for again.
	Answers content.Values
	// Unattended runs take defaults and never stop for the user.
	Unattended bool
	// Yes confirms plans; DryRun shows them and changes nothing.
	Yes, DryRun bool
	// Paths and Stdin are evidence to explain.
	Paths []string
	Stdin io.Reader
}

// Session is a run in progress. It is for one goroutine at a time.
type Session struct {
	wizard  *Wizard
	options Options
	run     *store.Run
	lock    *os.File
	saveErr error
	// given are the keys that need no question.
	given map[key.ID]bool

	// cut are the visits taken off the trail, whose findings a later probe may yet resolve.
	cut []store.Visit

	// waiting: the current step needs the user. cancelled: its work was interrupted.
	waiting, cancelled bool
	fix                fixState
	// unapplied are the plans that an unattended run could only show.
	unapplied []*Plan
	// unanswered: somebody is there, and has answered nothing yet. dismissed: they have gone back out.
	unanswered, dismissed bool
	// declined: the user has just said no to a plan.
	declined bool
	// savedAnswers is the file that the current menu has written.
	savedAnswers string
	// parting is what the flow that has just returned said last.
	parting parting
	source  source
	fleet   fleet.Fleet
}

type parting struct {
	text   *content.Text
	values content.Values
}

// fixState is the progress of the current fix step. It is never saved: a plan is always made afresh.
type fixState struct {
	plan *change.Plan
	// targets are the hosts that the plan changes.
	targets   []target
	confirmed bool
	// code is the number to type before a confirmation counts.
	code string
	// revised: the plan grew between being shown and being confirmed.
	revised bool
	// byHand: the user asked for the plan's commands instead.
	byHand bool
	// tried are the plans that this session has applied.
	tried []triedPlan
}

type triedPlan struct {
	fix string
	*change.Plan
}

// Start begins a run of a flow.
func (w *Wizard) Start(flowID string, options Options) (*Session, error) {
	flow := w.Catalogue.Flow(flowID)
	if flow == nil || flow.Goal == nil {
		return nil, w.Refuse(msg.UsageUnknownFlow(flowID, strings.Join(w.flowIDs(), ", ")))
	}
	now := time.Now()
	s := &Session{wizard: w, options: options, given: map[key.ID]bool{}, unanswered: !options.Unattended, run: &store.Run{
		Format: store.Format, ID: store.NewID(now), Flow: flow.ID, Heeler: w.version, Started: now, Answers: content.Values{},
		Machine: w.survey().Facts,
	}}
	s.fleet = w.newFleet(options)
	s.restart()
	if err := s.takeAnswers(options.Answers); err != nil {
		return nil, err
	}
	// A state folder that cannot be written shows up at the first save, and diagnosis goes on.
	s.lock, _ = w.store.Lock(s.run.ID)
	return s, nil
}

func (s *Session) restart() {
	s.run.Trail = nil
	s.moveTo(store.Position{{Flow: s.run.Flow, Step: s.wizard.Catalogue.Flow(s.run.Flow).Steps[0].ID}})
}

// Close leaves the other machines, and lets other heelers open the run.
func (s *Session) Close() {
	s.fleet.Close()
	if s.lock != nil {
		_ = s.lock.Close() // Nothing was written through it.
	}
}

// Back returns to the previous question, and reports false if there is none.
func (s *Session) Back() bool {
	for _, visit := range slices.Backward(s.run.Trail[:len(s.run.Trail)-1]) {
		if visit.Asked {
			s.moveTo(visit.At)
			return true
		}
	}
	return false
}

// Dismiss notes that the user has gone back out of the run.
func (s *Session) Dismiss() {
	s.dismissed = true
	s.save()
}

// isGlance reports a flow that the user has only opened: they went back out, or it holds nothing that opening it again would not show.
func (s *Session) isGlance() bool {
	if !s.unanswered || s.run.Problem != "" {
		return false
	}
	given := slices.ContainsFunc(s.run.Answers.Keys(), func(key key.ID) bool { return !slices.Contains(CommonKeys(), key) })
	judged := slices.ContainsFunc(resultsOf(s.run.Trail), func(result *probes.Result) bool {
		return len(result.Findings) > 0 || len(result.Checks) > 0 && s.step().Ask == nil
	})
	return s.dismissed || !given && !judged
}

// CheckAgain returns to the last probe, or the first of several in a row. Advance then runs them.
func (s *Session) CheckAgain() {
	position, inARow := s.visit().At, false
	for _, visit := range s.run.Trail[s.freshFrom():] {
		isProbe := s.stepAt(visit.At.Place()).Probe != ""
		if isProbe && !inARow {
			position = visit.At
		}
		inARow = isProbe
	}
	s.moveTo(position)
}

// moveTo cuts the trail back if it has been there, so that no result outlives what it rested on.
func (s *Session) moveTo(position store.Position) {
	if i := slices.IndexFunc(s.run.Trail, func(visit store.Visit) bool { return slices.Equal(visit.At, position) }); i >= 0 {
		s.cut = append(s.cut, s.run.Trail[i+1:]...)
		s.run.Trail = s.run.Trail[:i+1]
	} else {
		s.run.Trail = append(s.run.Trail, store.Visit{At: position, ChangesBefore: len(s.run.Changes)})
	}
	s.run.Status, s.waiting, s.cancelled = store.Open, false, false
	s.savedAnswers, s.parting, s.declined = "", parting{}, false
	if step := s.step(); step.End == nil {
		s.fix = fixState{tried: s.fix.tried}
	}
}

func (s *Session) visit() *store.Visit { return &s.run.Trail[len(s.run.Trail)-1] }

func (s *Session) step() *content.Step { return s.stepAt(s.visit().At.Place()) }

// stepAt returns nil for a step that another version of heeler had.
func (s *Session) stepAt(place store.Place) *content.Step {
	if flow := s.wizard.Catalogue.Flow(place.Flow); flow != nil {
		return flow.Step(place.Step)
	}
	return nil
}

// results are those since the last fresh step.
func (s *Session) results() []*probes.Result { return resultsOf(s.run.Trail[s.freshFrom():]) }

func (s *Session) freshFrom() int {
	for i, visit := range slices.Backward(s.run.Trail) {
		if step := s.stepAt(visit.At.Place()); step != nil && step.Fresh {
			return i
		}
	}
	return 0
}

func resultsOf(trail []store.Visit) []*probes.Result {
	var results []*probes.Result
	for _, visit := range trail {
		if visit.Result != nil {
			results = append(results, visit.Result)
		}
	}
	return results
}

func (s *Session) save() {
	s.run.Updated, s.run.Glance = time.Now(), s.isGlance()
	saved := *s.run
	saved.Answers = maps.Clone(s.run.Answers)
	saved.Withheld = slices.DeleteFunc(slices.Clone(saved.Withheld), func(key key.ID) bool { return s.run.Answers[key] != "" })
	for _, key := range s.run.Answers.Keys() {
		if s.isWithheld(key, s.run.Answers[key]) {
			delete(saved.Answers, key)
			saved.Withheld = append(saved.Withheld, key)
		}
	}
	s.saveErr = s.wizard.store.Save(&saved, s.knownSecrets().Secrets)
}
