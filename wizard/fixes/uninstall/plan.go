// Package uninstall plans how to stop Rancher, and how to remove it.
package uninstall

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/probes/uninstall"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/removal"
)

// uninstallName is what the user types to agree.
const uninstallName = "rancher"

// uninstaller plans from a survey of the whole cluster.
type uninstaller struct {
	*removal.Writer
	survey *uninstall.Survey
}

// StopRancher plans the first half of an uninstall. It is apart from the second because a
// running Rancher keeps changing the very objects that the second has to pin.
func StopRancher(ctx context.Context, env probes.Env, progress func(done, total int64)) *change.Plan {
	return planUninstall(ctx, env, progress, (*uninstaller).stop)
}

// RemoveRancher plans the second half.
func RemoveRancher(ctx context.Context, env probes.Env, progress func(done, total int64)) *change.Plan {
	return planUninstall(ctx, env, progress, (*uninstaller).remove)
}

func planUninstall(ctx context.Context, env probes.Env, progress func(done, total int64), build func(*uninstaller)) *change.Plan {
	u := &uninstaller{}
	obstacles, err := u.open(ctx, env, progress)
	if err != nil {
		obstacles = []probes.Finding{cluster.Trouble(env, err)}
	}
	if len(obstacles) > 0 {
		return &change.Plan{Obstacles: obstacles}
	}
	if !u.survey.HasWork() {
		return &change.Plan{Outdated: true}
	}
	u.Plan.Warn(msg.RemovalWarnLosses, u.survey.Losses())
	u.Plan.Add(msg.UninstallWriteJournal, change.Action{Subject: u.survey.JournalPath, Do: u.writeJournal})
	u.GiveUp(u.survey.LostClaims())
	build(u)
	u.Finish(ctx)
	return u.Plan
}

func (u *uninstaller) open(ctx context.Context, env probes.Env, progress func(done, total int64)) ([]probes.Finding, error) {
	config, err := cluster.Config(env)
	if err != nil {
		return nil, err
	}
	if finding, through := uninstall.ThroughRancher(config, cluster.ConnectionOf(env.Values)); through {
		return []probes.Finding{finding}, nil
	}
	if u.Writer, err = removal.NewWriter(env, uninstallName); err != nil {
		return nil, err
	}
	u.Name = (*cluster.Object).Path
	if u.survey, err = uninstall.Inspect(ctx, env, u.Reader, progress); err != nil {
		return nil, err
	}
	return u.survey.Obstacles(), nil
}

func (u *uninstaller) writeJournal(context.Context) error {
	return atomicfile.Write(u.survey.JournalPath, func(file *os.File) error { return json.NewEncoder(file).Encode(u.survey.Journal()) })
}

func (u *uninstaller) stop() {
	server, others := u.survey.Workloads()
	taken := u.survey.Dependents(slices.Concat(server, others))
	u.cutLoose(slices.Concat(server, others, taken))
	u.Plan.Add(msg.UninstallStrip, u.Strip(u.survey.Holds(slices.Concat(server, others)...))...)
	u.Plan.Add(msg.UninstallStopServer, u.deleteAll(server)...)
	u.Plan.AddWait(msg.UninstallWaitServer, u.waitUntilStopped(u.serverRuns, u.survey.Owners.Named("Rancher")))
	// Before the webhook's pod goes, so that the cluster never refuses a request for want of it.
	u.RemoveBlockers(u.survey.Blockers)
	u.Plan.Add(msg.UninstallStopOthers, u.deleteAll(others)...)
	u.Plan.AddWait(msg.UninstallWaitOthers, u.waitUntilStopped(u.anythingRuns, u.survey.Owners.Controllers...))
	if u.survey.Blinded() {
		u.Plan.AddWait(msg.RemovalWaitReadable, change.Action{Do: u.waitUntilListable})
	}
	u.saveItems(taken...)
	u.Plan.Warn(msg.UninstallWarnDependents, describeItems(taken))
	u.warnOfPending()
}

// cutLoose keeps garbage collection from taking what stays along with these owners.
func (u *uninstaller) cutLoose(owners []*uninstall.Item) {
	var actions []change.Action
	for _, marks := range u.survey.Marked {
		owned := namespace.Filter(marks.GoingOwners, func(index int) bool {
			return slices.ContainsFunc(owners, func(owner *uninstall.Item) bool { return owner.UID == marks.Owners[index] })
		})
		if len(owned) > 0 {
			actions = append(actions, u.unmark(uninstall.Marks{Item: marks.Item, GoingOwners: owned}))
		}
	}
	u.Plan.Add(msg.UninstallUnmark, actions...)
}

func (u *uninstaller) unmark(marks uninstall.Marks) change.Action {
	u.Save(marks.Object)
	action := u.Unmark(marks.Object, strings.Join(marks.Names(), ", "),
		removal.Marks{Holds: marks.Holds, Owners: marks.GoingOwners, Labels: marks.LabelKeys, Annotations: marks.AnnotationKeys})
	if marks.Resource == namespace.Namespaces {
		return removal.OrGone(action)
	}
	return action
}

func (u *uninstaller) saveItems(items ...*uninstall.Item) {
	for _, item := range items {
		u.Save(item.Object)
	}
}

// warnOfPending is in both plans, since removing a dead webhook can be all that such a deletion waits for.
func (u *uninstaller) warnOfPending() {
	u.saveItems(u.survey.Pending...)
	u.Plan.Warn(msg.UninstallWarnPending, describeItems(u.survey.Pending))
}

func (u *uninstaller) deleteAll(items []*uninstall.Item) []change.Action {
	var actions []change.Action
	for _, item := range items {
		if u.Save(item.Object); !item.Deleting {
			actions = append(actions, u.Delete(item.Object, false))
		}
	}
	return actions
}

func describeItems(items []*uninstall.Item) []probes.Evidence {
	var described []probes.Evidence
	for _, item := range items {
		described = append(described, probes.Evidence{Subject: item.Path()})
	}
	return described
}
