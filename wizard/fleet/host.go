// Package fleet runs probes, plans and fixes on a host: this one, or another through the system's OpenSSH and a copy
// of heeler. They run on that host itself; only results, plans and progress travel.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/store"
)

// Host is a machine to work on. An error that is a *Trouble means that it could not be reached, or was lost.
type Host interface {
	Probe(ctx context.Context, job Job, report *probes.Report) error
	Plan(ctx context.Context, job Job, progress func(done, total int64)) (*change.Plan, error)
	// Apply carries out the plan that was made last. After any error but a *Trouble, nothing has changed.
	Apply(ctx context.Context, attempt Attempt, watcher Watcher) error
	// Store is the host's own, which keeps its backups.
	Store() store.Store
}

// Job is a probe or a fix, with what it may know of the run.
type Job struct {
	Task     string
	Values   content.Values
	Refusals []string
}

// Attempt numbers a change within its run.
type Attempt struct {
	Run    string
	Number int
}

// Watcher follows a change.
type Watcher struct {
	Progress func(doing content.Message, done, total int64)
	// Checkpoint gets the record whenever that is worth saving, and at the end.
	Checkpoint func(change.Record)
}

var errNoPlan = errors.New("no plan has been made")

// Local is the host that this program runs on.
type Local struct {
	// Env lacks what a job brings.
	Env    probes.Env
	Probes map[string]probes.Probe
	Fixes  map[string]change.Planner

	planned *change.Plan
}

func (l *Local) env(job Job) probes.Env {
	env := l.Env
	env.Values, env.Refusals = job.Values, job.Refusals
	return env
}

// Probe runs one of l.Probes.
func (l *Local) Probe(ctx context.Context, job Job, report *probes.Report) error {
	probe, known := l.Probes[job.Task]
	if !known {
		return fmt.Errorf("no probe %s", job.Task)
	}
	probe(ctx, l.env(job), report)
	return nil
}

// Plan runs one of l.Fixes.
func (l *Local) Plan(ctx context.Context, job Job, progress func(done, total int64)) (*change.Plan, error) {
	planner, known := l.Fixes[job.Task]
	if !known {
		return nil, fmt.Errorf("no fix %s", job.Task)
	}
	l.planned = planner(ctx, l.env(job), progress)
	return l.planned, nil
}

// Apply uses a plan up.
func (l *Local) Apply(ctx context.Context, attempt Attempt, watcher Watcher) error {
	plan := l.planned
	if l.planned = nil; plan == nil {
		return errNoPlan
	}
	if plan.Unstoppable {
		ctx = context.WithoutCancel(ctx)
		defer outlastTheLink()()
	}
	var record change.Record
	return (&change.Attempt{
		Plan: plan, Record: &record, Progress: watcher.Progress, Checkpoint: func() { watcher.Checkpoint(record) },
		Folder: filepath.Join(l.Store().BackupFolder(attempt.Run), strconv.Itoa(attempt.Number)),
	}).Run(ctx)
}

// Store is in the state folder.
func (l *Local) Store() store.Store { return store.Store{Folder: l.Env.State} }
