package wizard

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/store"
)

// maxSteps stops a flow whose branches go round without the user.
const maxSteps = 1000

// Advance works until the user is needed, the run ends or ctx is cancelled.
// Meanwhile watch, which may be nil, sees each change of the screen, one call at a time.
func (s *Session) Advance(ctx context.Context, watch func(Screen)) (Screen, error) {
	if watch == nil {
		watch = func(Screen) {}
	}
	var err error
	for steps := 0; err == nil && !s.waiting && !s.cancelled && s.run.Status == store.Open; steps++ {
		s.save()
		switch {
		case steps == maxSteps:
			err = s.wizard.Refuse(msg.RunGoesRound(s.step().ID))
		case ctx.Err() != nil:
			s.cancelled = true
		default:
			if err = s.checkExplicit(); err == nil {
				err = s.perform(ctx, watch)
			}
		}
	}
	s.save()
	screen := s.Screen()
	if err != nil {
		screen.Outcome = CouldNot
	}
	return screen, err
}

func (s *Session) perform(ctx context.Context, watch func(Screen)) error {
	s.visit().Retyped = nil
	switch step := s.step(); {
	case step.Ask != nil:
		return s.ask(step.Ask)
	case step.Menu != nil && s.options.Unattended:
		choices := s.choices(step.Menu)
		taken := choices[slices.IndexFunc(choices, func(choice content.Choice) bool { return choice.Unattended })]
		s.moveTo(s.visit().At.Sibling(taken.Goto))
	case step.Probe != "":
		s.probe(ctx, step.Probe, watch)
	case step.Fix != "":
		s.performFix(ctx, step.Fix, watch)
	case step.Call != "":
		first := store.Place{Flow: step.Call, Step: s.wizard.Catalogue.Flow(step.Call).Steps[0].ID}
		s.moveTo(append(slices.Clone(s.visit().At), first))
	case step.End != nil:
		s.end(step.End, watch)
	case step.HandOver != nil && step.HandOver.PlanOf != "":
		if s.makePlan(ctx, step.HandOver.PlanOf, watch) {
			s.show(watch)
		}
	default:
		s.show(watch)
	}
	return nil
}

// show stops for the user, or lets the screen be seen and goes on if there is none.
func (s *Session) show(watch func(Screen)) {
	if s.options.Unattended {
		watch(s.Screen())
		s.follow(fixOutcome{})
		return
	}
	s.waiting, s.visit().Asked = true, true
}

func (s *Session) ask(ask *content.Ask) error {
	switch {
	case s.isSettled(ask.Key) && !ask.Always:
	case !s.options.Unattended:
		s.waiting, s.visit().Asked = true, true
		return nil
	case s.values()[ask.Key] == "" && !s.declaration(ask.Key).Optional:
		return s.wizard.Refuse(msg.UsageMissingAnswer(s.declaration(ask.Key).About.Fill(s.wizard.Lang, nil), ask.Key.String()))
	}
	s.follow(fixOutcome{})
	return nil
}

func (s *Session) end(end *content.End, watch func(Screen)) {
	position := s.visit().At
	switch {
	case end.Blocked:
		s.run.Status = store.Blocked
	case len(position) == 1 || s.endsAfter(position[:len(position)-1]):
		s.run.Status = store.Finished
	default:
		watch(s.Screen())
		parting := parting{end.Say, s.values()}
		s.followFrom(position[:len(position)-1], fixOutcome{})
		s.parting = parting
	}
}

// endsAfter reports a call that only leads to a silent end, so that the called flow has the last word.
func (s *Session) endsAfter(call store.Position) bool {
	end := s.stepAt(s.nextAfter(call, fixOutcome{}).Place()).End
	return end != nil && end.Say == nil && !end.Blocked && (len(call) == 1 || s.endsAfter(call[:len(call)-1]))
}

func (s *Session) follow(fix fixOutcome) { s.followFrom(s.visit().At, fix) }

func (s *Session) followFrom(position store.Position, fix fixOutcome) {
	s.moveTo(s.nextAfter(position, fix))
}

func (s *Session) nextAfter(position store.Position, fix fixOutcome) store.Position {
	situation := s.situation()
	situation.Applied, situation.Succeeded = fix.applied, fix.succeeded
	branches := s.stepAt(position.Place()).Next
	taken := slices.IndexFunc(branches, func(branch content.Branch) bool { return branch.When.Holds(situation) })
	return position.Sibling(branches[taken].Goto)
}

func (s *Session) choices(menu *content.Menu) []content.Choice {
	situation := s.situation()
	return slices.DeleteFunc(slices.Clone(menu.Choices), func(choice content.Choice) bool { return !choice.When.Holds(situation) })
}

func (s *Session) situation() content.Situation {
	values, results := s.values(), s.results()
	findings := s.wizard.findings(results, values)
	var found []cause.ID
	for _, finding := range findings {
		if !finding.Resolved {
			found = append(found, finding.ID)
		}
	}
	situation := s.wizard.Catalogue.NewSituation(values, found)
	situation.Failed, situation.Blocked = slices.ContainsFunc(findings, Finding.fails), len(results) > 0 && results[len(results)-1].Blocked
	situation.DryRun, situation.Unattended = s.options.DryRun, s.options.Unattended
	return situation
}

// env holds the facts of earlier steps only: a probe must not be steered by its own last result.
func (s *Session) env() probes.Env {
	env := s.wizard.env()
	// A view sets the terminal after the session has begun.
	s.fleet.Terminal = s.wizard.Terminal
	env.Values, env.Fleet = s.valuesAlong(s.run.Trail[:len(s.run.Trail)-1]), &s.fleet
	env.Paths, env.Stdin = s.options.Paths, s.source.tee(s.options.Stdin)
	if len(s.fix.tried) > 0 && len(s.run.Changes) > 0 {
		env.Refusals = s.run.Changes[len(s.run.Changes)-1].Errors
	}
	return env
}
