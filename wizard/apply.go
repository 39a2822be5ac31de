package wizard

import (
	"context"
	"errors"
	"slices"
	"strings"
	"syscall"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/site"
	"heeler/wizard/fleet"
	"heeler/wizard/internal/change"
)

// makePlan makes one plan of those of the step's hosts. It reports false if it was cancelled.
func (s *Session) makePlan(ctx context.Context, id string, watch func(Screen)) bool {
	s.fix.plan, s.fix.targets = nil, nil
	report := s.shownReport(s.wizard.Catalogue.Fixes[id].Doing, watch)
	targets, whole := s.targets(ctx, id, report), &change.Plan{}
	for _, t := range targets {
		plan, err := t.Plan(ctx, t.job, report.Progress)
		if err != nil {
			continue // Its trouble is an obstacle.
		}
		for _, obstacle := range plan.Obstacles {
			whole.Obstacles = append(whole.Obstacles, t.found(obstacle))
		}
		if whole.Include(t.label(), plan); len(plan.Stages) > 0 {
			s.fix.targets = append(s.fix.targets, t)
		}
	}
	site.ReportTroubles(troublesOf(targets), len(targets), report)
	whole.Obstacles, s.visit().Result = append(whole.Obstacles, report.Result().Findings...), nil
	if s.cancelled = ctx.Err() != nil; !s.cancelled {
		s.fix.plan = whole
	}
	return !s.cancelled
}

// apply changes one host at a time, and stops at the first that fails.
func (s *Session) apply(ctx context.Context, id string, watch func(Screen)) {
	targets, outcome := s.fix.targets, fixOutcome{succeeded: true}
	s.fix = fixState{tried: append(s.fix.tried, triedPlan{id, s.fix.plan})}
	for _, t := range targets {
		on := s.applyOn(ctx, t, watch)
		if outcome.applied = outcome.applied || on.applied; !on.succeeded {
			outcome.succeeded = false
			break
		}
	}
	if s.cancelled = !outcome.applied && ctx.Err() != nil; !s.cancelled {
		s.follow(outcome)
	}
}

func (s *Session) applyOn(ctx context.Context, t target, watch func(Screen)) fixOutcome {
	record := change.Record{Fix: t.job.Task, Started: time.Now()}
	if t.remote != nil {
		record.Host = t.login.String()
	}
	s.run.Changes = append(s.run.Changes, record)
	// Drawing the whole screen for each of thousands of actions would cost more than they do.
	screen, saved := s.working("", probes.Progress{}), &s.run.Changes[len(s.run.Changes)-1]
	// Saved first, so that after a crash the next attempt gets a folder of its own.
	s.save()
	err := t.Apply(ctx, fleet.Attempt{Run: s.run.ID, Number: len(s.run.Changes)}, fleet.Watcher{
		Progress: func(doing content.Message, done, total int64) {
			screen.Working = &Working{s.wizard.Say(doing), probes.Progress{Done: done, Total: total}}
			watch(screen)
		},
		Checkpoint: func(now change.Record) {
			saved.Backup, saved.Stages, saved.Finished, saved.Errors = now.Backup, slices.Clone(now.Stages), now.Finished, now.Errors
			s.save()
		},
	})
	fail := func(blocked bool, finding probes.Finding) {
		s.visit().Result = &probes.Result{Blocked: blocked, Findings: []probes.Finding{t.found(finding)}}
	}
	if _, lost := errors.AsType[*fleet.Trouble](err); lost {
		fail(false, probes.Finding{Cause: cause.SSHLostInFix, Evidence: []probes.Evidence{{Subject: t.label(), Text: err.Error()}},
			Values: content.Values{key.Path: t.Store().BackupFolder(s.run.ID)}})
		return fixOutcome{applied: true}
	}
	if err != nil {
		if s.run.Changes = s.run.Changes[:len(s.run.Changes)-1]; ctx.Err() == nil {
			fail(true, probes.Finding{Cause: cause.HeelerBackupFailed, Evidence: []probes.Evidence{{Text: err.Error()}}, Values: content.Values{key.Path: t.Store().Folder}})
		}
		return fixOutcome{}
	}
	if len(saved.Errors) > 0 {
		fail(false, failureOf(saved.Errors))
	}
	return fixOutcome{applied: true, succeeded: saved.Finished}
}

func failureOf(errs []string) probes.Finding {
	finding := probes.Finding{Cause: cause.HeelerChangeFailed, Values: content.Values{}}
	for _, text := range errs {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Text: text})
		switch text = strings.ToLower(text); {
		case strings.Contains(text, syscall.ENOSPC.Error()):
			finding.Cause = cause.HeelerDiskFull
		case strings.Contains(text, syscall.EACCES.Error()):
			finding.Values[key.Denied] = content.Yes
		}
	}
	return finding
}

// backupPlaces say where the plan's backups will be.
func (s *Session) backupPlaces() string {
	var places []string
	for _, t := range s.fix.targets {
		places = append(places, onHost(t.label(), t.Store().BackupFolder(s.run.ID)))
	}
	return strings.Join(places, ", ")
}

// onHost writes a path on another machine as scp does.
func onHost(host, path string) string {
	if host == "" {
		return path
	}
	return host + ":" + path
}
