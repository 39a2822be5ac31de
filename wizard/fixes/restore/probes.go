package restore

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard/internal/store"
)

// List offers the runs that have left a backup.
func List(_ context.Context, env probes.Env, report *probes.Report) {
	state := store.Store{Folder: env.State}
	var options []probes.Option
	for _, id := range state.BackedUp() {
		option := probes.Option{Value: id}
		if run, err := state.Load(id); err == nil {
			option.Note = probes.Verbatim(subjectOf(run))
		}
		options = append(options, option)
	}
	report.Offer("run", options)
	if len(options) == 0 {
		report.Block(probes.Finding{Cause: "restore.no-backup", Values: content.Values{"path": env.State}})
	}
}

func subjectOf(run *store.Run) string {
	return strings.Join(strings.Fields(run.Flow+" "+run.Answers["namespace"]+" "+run.Fact("context")), "  ")
}

// reportCompanions names the other runs at the same job. One that was started again after a kill has only the rest in its backup.
func reportCompanions(env probes.Env, first *store.Run, report *probes.Report) {
	state := store.Store{Folder: env.State}
	companions := slices.DeleteFunc(state.BackedUp(), func(id string) bool {
		other, err := state.Load(id)
		return err != nil || slices.Contains(runIDs(env), id) || subjectOf(other) != subjectOf(first) || other.Fact("api-server") != first.Fact("api-server")
	})
	if len(companions) > 0 {
		report.Check(probes.Warn, content.Msg("restore.companions", "runs", strings.Join(slices.Concat(runIDs(env), companions), " ")))
	}
}

// Read opens the backup, and finds out which cluster the run worked on.
func Read(_ context.Context, env probes.Env, report *probes.Report) {
	saved, trouble := load(env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	report.Check(probes.Pass, content.Msg("restore.holds", "objects", strconv.Itoa(len(saved.objects)), "files", strconv.Itoa(len(saved.files))))
	report.Flag("has-objects", len(saved.objects) > 0)
	run, err := store.Store{Folder: env.State}.Load(runIDs(env)[0])
	if err != nil {
		return
	}
	reportCompanions(env, run, report)
	if _, err := os.Stat(run.Fact("kubeconfig")); err == nil && env.Values["kubeconfig"] == "" {
		report.Fact("kubeconfig", run.Fact("kubeconfig"))
		if env.Values["context"] == "" {
			report.Fact("context", run.Fact("context"))
		}
	}
}

// Compare says what can come back, what is newer than the backup, and what is lost.
func Compare(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About(env.Values["run"])
	w, saved, trouble := compare(ctx, env, report.Progress)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	var pending []probes.Evidence
	for _, stage := range w.plan.Stages {
		for _, action := range stage.Actions {
			pending = append(pending, probes.Evidence{Subject: action.Subject})
		}
	}
	if w.same > 0 {
		report.Check(probes.Pass, content.Msg("restore.same", "count", strconv.Itoa(w.same)))
	}
	report.Flag("restorable", len(pending) > 0)
	find(report, "restore.pending", pending)
	if w.displaced {
		report.Find(probes.Finding{Cause: "restore.newer", Severity: content.Fail, Evidence: w.newer})
	} else {
		find(report, "restore.newer", w.newer)
	}
	find(report, "restore.lost", w.lost)
	if len(w.lost) > probes.MaxEvidence {
		report.List(probes.Listing{Title: content.Msg("restore.list-lost"), Items: w.lost})
	}
	reportWithheld(w, report)
	reportLimits(env, saved, report)
}

func find(report *probes.Report, cause string, evidence []probes.Evidence) {
	if len(evidence) > 0 {
		report.Find(probes.Finding{Cause: cause, Evidence: evidence})
	}
}

func reportWithheld(w *work, report *probes.Report) {
	var (
		evidence []probes.Evidence
		options  []probes.Option
	)
	for _, what := range []string{webhooks, apiServices, finalizers} {
		evidence = append(evidence, w.withheld[what]...)
		if len(w.withheld[what]) > 0 || slices.Contains(w.include, what) {
			options = append(options, probes.Option{Value: what, Note: content.Msg("restore.about-" + what)})
		}
	}
	find(report, "restore.withheld", evidence)
	report.Offer("include", options)
}

func reportLimits(env probes.Env, saved *backup, report *probes.Report) {
	limits := probes.Finding{Cause: "restore.limits"}
	if len(saved.objects) > 0 {
		limits.Detail = append(limits.Detail, content.Msg("restore.limits-objects"))
	}
	if len(saved.files) > 0 || len(saved.objects) == 0 {
		limits.Detail = append(limits.Detail, content.Msg("restore.limits-programs"))
	}
	for _, header := range saved.headers {
		for _, name := range header.Created {
			limits.Evidence = append(limits.Evidence, note(name, "restore.created-stays"))
		}
	}
	report.Find(limits)

	kept := probes.Finding{Cause: "restore.backup-kept", Handouts: []probes.Handout{{
		Title: content.Msg("restore.delete-backups"), Text: "heeler runs delete --backups " + strings.Join(runIDs(env), " "), Shell: true}}}
	for _, id := range runIDs(env) {
		kept.Evidence = append(kept.Evidence, probes.Evidence{Subject: store.Store{Folder: env.State}.BackupFolder(id)})
	}
	report.Find(kept)
}
