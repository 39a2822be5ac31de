// Package removal plans the removal of a stuck namespace or of Rancher, least force first.
package removal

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
)

type planner struct {
	*writer
	state *namespace.State
	work  namespace.Work
}

// Plan looks at the namespace afresh and lists what would remove it.
func Plan(ctx context.Context, env probes.Env, progress func(done, total int64)) *change.Plan {
	p := &planner{}
	if err := p.build(ctx, env, progress); err != nil {
		return &change.Plan{Obstacles: []probes.Finding{cluster.Trouble(env, err)}}
	}
	p.plan.Outdated = len(p.plan.Stages) == 0
	return p.plan
}

func (p *planner) build(ctx context.Context, env probes.Env, progress func(done, total int64)) (err error) {
	if p.writer, err = newWriter(env, env.Values[key.Namespace]); err != nil {
		return err
	}
	if p.state, err = namespace.Inspect(ctx, env, p.reader, progress); err != nil {
		return err
	}
	if p.work = p.state.Work(); !p.work.Any() {
		return nil
	}
	p.save(slices.Concat(p.state.Roots(), p.state.Fallout.Taken, p.state.Fallout.Bereft)...)
	p.giveUp(p.state.Losses)
	p.going = slices.Concat(p.state.Contents.Objects, p.state.Fallout.Taken)

	// Its own dead webhooks go first, since they may refuse this too.
	p.removeBlockers(p.work.Blockers)
	p.cutLoose()
	if len(p.state.Contents.Unconvertible) > 0 {
		p.plan.AddWait(msg.RemovalWaitReadable, change.Action{Do: p.waitUntilReadable})
	}
	p.emptyContents()
	if p.work.Release {
		p.release()
	}
	p.warn()
	p.finish(ctx)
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
		p.save(object)
		action := p.patch(object, "ownerReferences", disowning(object, all)...)
		action.Subject = object.Path()
		actions = append(actions, action)
	}
	p.plan.Add(msg.RemovalCutLoose, actions...)
}

func (p *planner) checkFallout(ctx context.Context) error {
	fallout, err := p.state.FalloutNow(ctx)
	if err != nil {
		return err
	}
	if len(fallout.Spared) > 0 {
		return fmt.Errorf("%s: %w", fallout.Spared[0].Path(), change.ErrLeftAlone)
	}
	return p.checkSaved(ctx, fallout.Taken)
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
			actions = append(actions, p.delete(object, false))
		}
		return actions
	}

	if p.state.Phase == namespace.Orphaned {
		// Deleted first, so that no workload wakes up when the namespace is back.
		p.plan.Add(msg.RemovalDeleteContents, deletions()...)
		p.makeStandIn()
		p.plan.Add(msg.RemovalStripContents, p.strip(holds)...)
	} else {
		p.plan.Add(msg.RemovalStripContents, p.strip(holds)...)
		p.plan.Add(msg.RemovalDeleteContents, deletions()...)
	}
	p.dropPods(p.work.StrandedPods)
	if len(protections) > 0 {
		p.plan.AddWait(msg.RemovalWaitPods, change.Action{Do: p.waitForPods,
			Command: content.Kubectl(p.values, "delete", "pods", "--all", "-n", p.state.Name)})
		p.plan.Add(msg.RemovalReleaseClaims, p.strip(afterRemovalOf(holds, protections))...)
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

	p.plan.Warn(msg.RemovalWarnLosses, losses)
	p.plan.Warn(msg.RemovalWarnOrphans, p.describe(p.work.Orphans))
	p.plan.Warn(msg.RemovalWarnDependents, p.describe(p.state.Fallout.Taken))
	p.plan.Warn(msg.RemovalWarnHidden, hidden)
	p.plan.Warn(msg.RemovalWarnUnseen, unseen)
}

func (p *planner) describe(objects []*cluster.Object) []probes.Evidence {
	var items []probes.Evidence
	for _, object := range objects {
		items = append(items, p.state.Describe(object))
	}
	return items
}
