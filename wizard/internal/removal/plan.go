// Package removal plans the removal of a stuck namespace or of Rancher, least force first.
package removal

import (
	"context"
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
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
	if p.writer, err = newWriter(env, env.Values["namespace"]); err != nil {
		return err
	}
	if p.state, err = namespace.Inspect(ctx, env, p.reader, progress); err != nil {
		return err
	}
	if p.work = p.state.Work(); !p.work.Any() {
		return nil
	}
	dependents, everything, err := p.state.Dependents(ctx, progress)
	if err != nil {
		return err
	}

	p.removeBlockers(p.work.Blockers)
	if len(p.state.Contents.Unconvertible) > 0 {
		p.plan.AddWait(content.Msg("removal.wait-readable"), change.Action{Do: p.waitUntilReadable})
	}
	p.emptyContents()
	if p.work.Release {
		p.release()
	}
	p.warn(dependents, everything)
	saved := p.toSave(dependents)
	p.plan.Backup = func(ctx context.Context, to io.Writer) error {
		return objects.Backup(ctx, p.client, to, objects.Header{Server: env.Values["api-server"]}, saved)
	}
	p.plan.Obstacles = p.missingRights(ctx)
	return ctx.Err()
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
	var deletions []change.Action
	for _, object := range p.work.Deletions {
		deletions = append(deletions, p.delete(object, false))
	}

	if p.state.Phase == namespace.Orphaned {
		// Deleted first, so that no workload wakes up when the namespace is back.
		p.plan.Add(content.Msg("removal.delete-contents"), deletions...)
		p.makeStandIn()
		p.plan.Add(content.Msg("removal.strip-contents"), p.strip(holds)...)
	} else {
		p.plan.Add(content.Msg("removal.strip-contents"), p.strip(holds)...)
		p.plan.Add(content.Msg("removal.delete-contents"), deletions...)
	}
	p.dropPods(p.work.StrandedPods)
	if len(protections) > 0 {
		p.plan.AddWait(content.Msg("removal.wait-pods"), change.Action{Do: p.waitForPods,
			Command: content.Kubectl(p.values, "delete", "pods", "--all", "-n", p.state.Name)})
		p.plan.Add(content.Msg("removal.release-claims"), p.strip(afterRemovalOf(holds, protections))...)
	}
}

func (p *planner) warn(dependents []*cluster.Object, everything *cluster.Inventory) {
	var losses, hidden, unseen []probes.Evidence
	for _, loss := range p.state.Losses {
		losses = append(losses, probes.Evidence{Subject: loss.Object.String(), Note: loss.Fate()})
	}
	for kind := range p.state.Contents.Unlisted {
		hidden = append(hidden, probes.Evidence{Subject: kind.String()})
	}
	for _, blocker := range p.state.Blockers {
		if blocker.Kind == namespace.APIService && p.work.Release && !blocker.Verdict.Removable() {
			hidden = append(hidden, probes.Evidence{Subject: blocker.Object.String()})
		}
	}
	for kind := range everything.Unlisted {
		unseen = append(unseen, probes.Evidence{Subject: kind.String()})
	}
	bySubject := func(a, b probes.Evidence) int { return strings.Compare(a.Subject, b.Subject) }
	slices.SortFunc(hidden, bySubject)
	slices.SortFunc(unseen, bySubject)

	p.plan.Warn(content.Msg("removal.warn-losses"), losses)
	p.plan.Warn(content.Msg("removal.warn-orphans"), p.describe(p.work.Orphans))
	p.plan.Warn(content.Msg("removal.warn-dependents"), p.describe(dependents))
	p.plan.Warn(content.Msg("removal.warn-hidden"), hidden)
	p.plan.Warn(content.Msg("removal.warn-unseen"), unseen)
}

func (p *planner) describe(objects []*cluster.Object) []probes.Evidence {
	var items []probes.Evidence
	for _, object := range objects {
		item := probes.Evidence{Subject: object.String()}
		if object.Namespace != "" && object.Namespace != p.state.Name {
			item.Text = "-n " + object.Namespace
		}
		items = append(items, item)
	}
	return items
}

func (p *planner) toSave(dependents []*cluster.Object) []*cluster.Object {
	var objects []*cluster.Object
	if p.state.Record != nil {
		objects = append(objects, p.state.Object())
	}
	for _, blocker := range p.work.Blockers {
		objects = append(objects, blocker.Object)
	}
	for _, loss := range p.state.Losses {
		objects = append(objects, volumeOf(loss)...)
	}
	return slices.Concat(objects, p.state.Contents.Objects, dependents)
}

func volumeOf(loss namespace.Loss) []*cluster.Object {
	if loss.Volume == nil {
		return nil
	}
	return []*cluster.Object{cluster.NewObject(corev1.SchemeGroupVersion.WithResource("persistentvolumes"), "PersistentVolume", &loss.Volume.ObjectMeta)}
}
