package wizard

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/change"
)

// maxUnattendedAttempts bounds the rounds in which each removal uncovers another.
const maxUnattendedAttempts = 5

// fixOutcome is what the branches after a fix can ask about it.
type fixOutcome struct{ applied, succeeded bool }

// The choices at a plan that destroys nothing.
const (
	notNow  = "not-now"
	goAhead = "go-ahead"
	byHand  = "by-hand"
)

// performFix is called once to show the plan and, after a confirmation, once more to apply it.
func (s *Session) performFix(ctx context.Context, id string, watch func(Screen)) {
	shown, confirmed := s.fix.plan, s.fix.confirmed
	// Hours may have passed at the prompt, so the plan is made again.
	if !s.makePlan(ctx, id, watch) {
		return
	}
	plan := s.fix.plan
	s.fix.confirmed = false
	switch {
	case len(plan.Obstacles) > 0:
		s.visit().Result = &probes.Result{Findings: plan.Obstacles}
		s.follow(fixOutcome{})
	case plan.Outdated && !s.options.Unattended:
		s.CheckAgain()
	case len(plan.Stages) == 0:
		s.follow(fixOutcome{succeeded: !plan.Outdated})
	case confirmed && shown.Covers(plan):
		s.apply(ctx, id, watch)
	case s.options.Yes && !s.options.DryRun && s.isHopeless(id, plan):
		s.fix.plan = nil
		s.failUnlessFailed(cause.HeelerChangeFailed)
		s.follow(fixOutcome{})
	case s.options.Yes && !s.options.DryRun:
		watch(s.Screen())
		s.apply(ctx, id, watch)
	case s.options.Unattended:
		if s.unapplied = append(s.unapplied, s.describePlan()); !s.options.DryRun {
			s.failUnlessFailed(cause.HeelerNeedsYes)
		}
		s.show(watch)
	default:
		s.fix.revised = confirmed
		s.show(watch)
	}
}

// failUnlessFailed keeps a run whose fix was not carried out from passing for a success.
func (s *Session) failUnlessFailed(cause cause.ID) {
	if !s.situation().Failed {
		s.visit().Result = &probes.Result{Findings: []probes.Finding{{Cause: cause}}}
	}
}

func (s *Session) answerPlan(value string) error {
	switch name := s.fix.plan.Confirm; {
	case s.fix.byHand:
		s.fix.plan = nil
		s.follow(fixOutcome{applied: true, succeeded: true})
	case name != "" && norm.NFKC.String(strings.TrimSpace(value)) != name:
		return s.wizard.Refuse(msg.PlanWrongName(name))
	case name != "" || value == goAhead:
		s.fix.confirmed, s.waiting = true, false
	case value == byHand:
		s.fix.byHand = true
	case value == notNow:
		s.fix.plan = nil
		s.follow(fixOutcome{})
		s.declined = true
	default:
		return s.wizard.Refuse(msg.UsageBadChoice)
	}
	return nil
}

// isHopeless reports a plan that an earlier attempt has already failed at.
func (s *Session) isHopeless(id string, plan *change.Plan) bool {
	attempts := slices.DeleteFunc(slices.Clone(s.fix.tried), func(tried triedPlan) bool { return tried.fix != id })
	return !plan.Recurs && len(attempts) >= maxUnattendedAttempts ||
		slices.ContainsFunc(attempts, func(tried triedPlan) bool { return plan.Covers(tried.Plan) && tried.Covers(plan) })
}
