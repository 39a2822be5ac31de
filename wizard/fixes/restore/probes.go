package restore

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/store"
)

// List offers the runs that have left a backup.
func List(_ context.Context, env probes.Env, report *probes.Report) {
	state := store.Store{Folder: env.State}
	var options []probes.Option
	ids, _ := state.IDs() // Without the folder there are none.
	ids = slices.Compact(slices.Sorted(slices.Values(append(ids, state.BackedUp()...))))
	for _, id := range slices.Backward(ids) {
		switch run, err := state.Load(id); {
		case err == nil && (state.HasBackups(id) || run.ChangedHosts() != nil):
			options = append(options, probes.Option{Value: id, Note: probes.Verbatim(subjectOf(run))})
		case state.HasBackups(id):
			options = append(options, probes.Option{Value: id})
		}
	}
	report.Offer(key.Run, options)
	if len(options) == 0 {
		report.Block(probes.Finding{Cause: cause.RestoreNoBackup, Values: content.Values{key.Path: env.State}})
	}
}

func subjectOf(run *store.Run) string {
	return strings.Join(strings.Fields(run.Flow+" "+run.Answers[key.Namespace]+" "+run.Fact(key.Context)+" "+strings.Join(run.ChangedHosts(), " ")), "  ")
}

// reportCompanions names the other runs at the same job. One that was started again after a kill has only the rest in its backup.
func reportCompanions(env probes.Env, first *store.Run, report *probes.Report) {
	state := store.Store{Folder: env.State}
	companions := slices.DeleteFunc(state.BackedUp(), func(id string) bool {
		other, err := state.Load(id)
		return err != nil || slices.Contains(runIDs(env), id) || subjectOf(other) != subjectOf(first) || other.Fact(key.APIServer) != first.Fact(key.APIServer)
	})
	if len(companions) > 0 {
		report.Check(probes.Warn, msg.RestoreCompanions(strings.Join(slices.Concat(runIDs(env), companions), " ")))
	}
}

// Locate names the machines that keep the runs' backups, if any is another, and logs in there as the runs did.
func Locate(_ context.Context, env probes.Env, report *probes.Report) {
	if named := env.Values[key.SSHHost]; named != "" {
		report.Fact(key.BackupHosts, named)
		return
	}
	state, anyHere := store.Store{Folder: env.State}, false
	var hosts []string
	for _, id := range runIDs(env) {
		run, err := state.Load(id)
		if anyHere = anyHere || state.HasBackups(id); err == nil && run.ChangedHosts() != nil {
			hosts = append(hosts, run.ChangedHosts()...)
			report.Fact(key.SSHConfig, cmp.Or(env.Values[key.SSHConfig], run.Answers[key.SSHConfig]))
			report.Fact(key.Sudo, run.Answers[key.Sudo])
		} else if !state.HasBackups(id) {
			report.Block(noBackup(env, id))
			return
		}
	}
	if hosts = slices.Compact(slices.Sorted(slices.Values(hosts))); anyHere && hosts != nil {
		hosts = append(hosts, probes.LocalHost)
	}
	report.Fact(key.BackupHosts, strings.Join(hosts, ","))
}

// Read opens the backup, and finds out which cluster the run worked on.
func Read(_ context.Context, env probes.Env, report *probes.Report) {
	saved, trouble := load(env)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	report.Check(probes.Pass, msg.RestoreHolds(strconv.Itoa(len(saved.files)), strconv.Itoa(len(saved.objects))))
	report.Flag(key.HasObjects, len(saved.objects) > 0)
	run, err := store.Store{Folder: env.State}.Load(runIDs(env)[0])
	if err != nil {
		return
	}
	reportCompanions(env, run, report)
	if _, err := os.Stat(run.Fact(key.Kubeconfig)); err == nil && env.Values[key.Kubeconfig] == "" {
		report.Fact(key.Kubeconfig, run.Fact(key.Kubeconfig))
		if env.Values[key.Context] == "" {
			report.Fact(key.Context, run.Fact(key.Context))
		}
	}
}

// Compare says what can come back, what is newer than the backup, and what is lost.
func Compare(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About(env.Values[key.Run])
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
		report.Check(probes.Pass, msg.RestoreSame(w.same))
	}
	report.Flag(key.Restorable, len(pending) > 0)
	find(report, cause.RestorePending, pending)
	if w.displaced {
		report.Find(probes.Finding{Cause: cause.RestoreNewer, Severity: content.Fail, Evidence: w.newer})
	} else {
		find(report, cause.RestoreNewer, w.newer)
	}
	find(report, cause.RestoreLost, w.lost)
	if len(w.lost) > probes.MaxEvidence {
		report.List(probes.Listing{Title: msg.RestoreListLost, Items: w.lost})
	}
	reportWithheld(w, report)
	reportLimits(env, saved, report)
}

func find(report *probes.Report, cause cause.ID, evidence []probes.Evidence) {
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
			options = append(options, probes.Option{Value: what, Note: about[what]})
		}
	}
	find(report, cause.RestoreWithheld, evidence)
	report.Offer(key.Include, options)
}

func reportLimits(env probes.Env, saved *backup, report *probes.Report) {
	limits := probes.Finding{Cause: cause.RestoreLimits}
	if len(saved.objects) > 0 {
		limits.Detail = append(limits.Detail, msg.RestoreLimitsObjects)
	}
	if len(saved.files) > 0 || len(saved.objects) == 0 {
		limits.Detail = append(limits.Detail, msg.RestoreLimitsPrograms)
	}
	for _, header := range saved.headers {
		for _, name := range header.Created {
			limits.Evidence = append(limits.Evidence, note(name, msg.RestoreCreatedStays))
		}
	}
	report.Find(limits)

	kept := probes.Finding{Cause: cause.RestoreBackupKept, Handouts: []probes.Handout{{
		Title: msg.RestoreDeleteBackups, Text: "heeler runs delete --backups " + strings.Join(runIDs(env), " "), Shell: true}}}
	byHand := "sudo rm -r"
	for _, id := range runIDs(env) {
		if state := (store.Store{Folder: env.State}); state.HasBackups(id) {
			kept.Evidence, byHand = append(kept.Evidence, probes.Evidence{Subject: state.BackupFolder(id)}), byHand+" "+content.Quote(state.BackupFolder(id))
		}
	}
	// A node that was reached by SSH has no heeler of its own.
	if env.Fleet == nil {
		kept.Handouts[0].Text = byHand
	}
	report.Find(kept)
}

var about = map[string]content.Message{
	webhooks:    msg.RestoreAboutWebhooks,
	apiServices: msg.RestoreAboutApiservices,
	finalizers:  msg.RestoreAboutFinalizers,
}
