// Package namespace plans the removal of a stuck namespace, least force first.
package namespace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/removal"
)

type planner struct {
	*removal.Writer
	state *namespace.State
	work  namespace.Work
}

// Plan looks at the namespace again and lists what would remove it.
func Plan(ctx context.Context, env probes.Env, progress func(done, total int64)) *change.Plan {
	p := &planner{}
	if err := p.build(ctx, env, progress); err != nil {
		return &change.Plan{Obstacles: []probes.Finding{cluster.Trouble(env, err)}}
	}
	p.Plan.Outdated = len(p.Plan.Stages) == 0
	return p.Plan
}

func (p *planner) build(ctx context.Context, env probes.Env, progress func(done, total int64)) (err error) {
	if p.Writer, err = removal.NewWriter(env, env.Values[key.Namespace]); err != nil {
		return err
	}
	if p.state, err = namespace.Inspect(ctx, env, p.Reader, progress); err != nil {
		return err
	}
	if p.work = p.state.Work(); !p.work.Any() {
		return nil
	}
	p.Save(slices.Concat(p.state.Roots(), p.state.Fallout.Taken, p.state.Fallout.Survivors)...)
	p.GiveUp(p.state.Losses)
	p.Going = slices.Concat(p.state.Contents.Objects, p.state.Fallout.Taken)

	// Its own dead webhooks go first, since they may refuse this too.
	p.RemoveBlockers(p.work.Blockers)
	p.cutLoose()
	if len(p.state.Contents.Unconvertible) > 0 {
		p.Plan.AddWait(msg.RemovalWaitReadable, change.Action{Do: p.waitUntilReadable})
	}
	p.emptyContents()
	if p.work.Release {
		p.release()
	}
	p.warn()
	p.Finish(ctx)
	return ctx.Err()
}

// cutLoose keeps garbage collection from taking what something that stays needs.
func (p *planner) cutLoose() {
	var actions []change.Action
	for _, object := range p.state.Fallout.Spared {
		var all []int
		for index := range object.Owners {
			all = append(all, index)
		}
		p.Save(object)
		action := p.Unmark(object, "ownerReferences", removal.Marks{Owners: all})
		action.Subject = object.Path()
		actions = append(actions, action)
	}
	p.Plan.Add(msg.RemovalCutLoose, actions...)
}

func (p *planner) checkFallout(ctx context.Context) error {
	fallout, err := p.state.ReadFallout(ctx, p.Reader)
	if err != nil {
		return err
	}
	if len(fallout.Spared) > 0 {
		return fmt.Errorf("%s: %w", fallout.Spared[0].Path(), change.ErrLeftAlone)
	}
	return p.CheckSaved(ctx, fallout.Taken)
}

func (p *planner) emptyContents() {
	var holds, protections []namespace.Hold
	for _, hold := range p.work.Holds {
		// A claim stays protected until the pods that use it have stopped.
		if hold.Finalizer == namespace.ClaimProtection {
			protections = append(protections, hold)
		} else {
			holds = append(holds, hold)
		}
	}
	deletions := func() (actions []change.Action) {
		for _, object := range p.work.Deletions {
			actions = append(actions, p.Delete(object, false))
		}
		return actions
	}

	if p.state.Phase == namespace.Orphaned {
		// Deleted first, so that no workload wakes up when the namespace is back.
		p.Plan.Add(msg.RemovalDeleteContents, deletions()...)
		p.makeStandIn()
		p.Plan.Add(msg.RemovalStripContents, p.Strip(holds)...)
	} else {
		p.Plan.Add(msg.RemovalStripContents, p.Strip(holds)...)
		p.Plan.Add(msg.RemovalDeleteContents, deletions()...)
	}
	p.DropPods(p.work.StrandedPods)
	if len(protections) > 0 {
		p.Plan.AddWait(msg.RemovalWaitPods, change.Action{Do: p.waitForPods,
			Command: content.Kubectl(p.Values, "delete", "pods", "--all", "-n", p.state.Name)})
		p.Plan.Add(msg.RemovalReleaseClaims, p.Strip(removal.AfterRemovalOf(holds, protections))...)
	}
}

func (p *planner) warn() {
	var losses, hidden, unseen []probes.Evidence
	for _, loss := range p.state.Losses {
		evidence := p.state.Describe(loss.Object)
		evidence.Note = loss.Fate()
		losses = append(losses, evidence)
	}
	for kind := range p.state.Contents.Unlisted {
		hidden = append(hidden, probes.Evidence{Subject: kind.String()})
	}
	for _, blocker := range p.state.Blockers {
		if blocker.Kind == namespace.APIService && p.work.Release && !blocker.Verdict.Removable() {
			hidden = append(hidden, probes.Evidence{Subject: blocker.Object.String()})
		}
	}
	for kind := range p.state.Fallout.Searched.Unlisted {
		unseen = append(unseen, probes.Evidence{Subject: kind.String()})
	}
	bySubject := func(a, b probes.Evidence) int { return strings.Compare(a.Subject, b.Subject) }
	slices.SortFunc(hidden, bySubject)
	slices.SortFunc(unseen, bySubject)

	p.Plan.Warn(msg.RemovalWarnLosses, losses)
	p.Plan.Warn(msg.RemovalWarnOrphans, p.describe(p.work.Orphans))
	p.Plan.Warn(msg.RemovalWarnDependents, p.describe(p.state.Fallout.Taken))
	p.Plan.Warn(msg.RemovalWarnHidden, hidden)
	p.Plan.Warn(msg.RemovalWarnUnseen, unseen)
}

func (p *planner) describe(objects []*cluster.Object) []probes.Evidence {
	var items []probes.Evidence
	for _, object := range objects {
		items = append(items, p.state.Describe(object))
	}
	return items
}
