// Package removal plans the removal of a stuck namespace, least force first.
package removal

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

type planner struct {
	*writer
	reader *cluster.Client
	state  *namespace.State
	work   namespace.Work
	plan   *change.Plan
}

// Plan looks at the namespace afresh and lists what would remove it.
func Plan(ctx context.Context, env probes.Env, progress func(done, total int64)) *change.Plan {
	p := &planner{writer: &writer{values: env.Values}, plan: &change.Plan{Confirm: env.Values["namespace"]}}
	if err := p.build(ctx, env, progress); err != nil {
		return &change.Plan{Obstacles: []probes.Finding{cluster.Trouble(env, err)}}
	}
	p.plan.Outdated = len(p.plan.Stages) == 0
	return p.plan
}

func (p *planner) build(ctx context.Context, env probes.Env, progress func(done, total int64)) error {
	config, err := cluster.Config(env)
	if err != nil {
		return err
	}
	if p.client, err = dynamic.NewForConfig(config); err != nil {
		return err
	}
	if p.reader, err = cluster.Open(env); err != nil {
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

	p.removeBlockers()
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

func (p *planner) removeBlockers() {
	var removals, conversions []change.Action
	for _, blockers := range byObject(p.work.Blockers, func(b namespace.Blocker) *cluster.Object { return b.Object }) {
		switch first := blockers[0]; first.Kind {
		case namespace.APIService:
			removals = append(removals, p.delete(first.Object, false))
		case namespace.AdmissionWebhook:
			removals = append(removals, p.removeWebhooks(blockers))
		case namespace.ConversionWebhook:
			p.lagging = append(p.lagging, "conversion webhook")
			conversions = append(conversions, p.patch(first.Object, "",
				operation{"replace", "/spec/conversion", json.RawMessage(`{"strategy":"None"}`)}))
		}
	}
	p.plan.Add(content.Msg("removal.remove-blockers"), removals...)
	p.plan.Add(content.Msg("removal.switch-off-conversion"), conversions...)
	if len(p.state.Contents.Unconvertible) > 0 {
		p.plan.AddWait(content.Msg("removal.wait-readable"), change.Action{Do: p.waitUntilReadable})
	}
}

// removeWebhooks leaves a configuration's other webhooks in place.
func (p *planner) removeWebhooks(blockers []namespace.Blocker) change.Action {
	var names []string
	var operations []operation
	for _, blocker := range slices.Backward(blockers) {
		p.lagging = append(p.lagging, "webhook "+strconv.Quote(blocker.Webhook))
		path := fmt.Sprintf("/webhooks/%d", blocker.Index)
		names = append(names, blocker.Webhook)
		operations = append(operations, test(path+"/name", blocker.Webhook), operation{Op: "remove", Path: path})
	}
	if len(blockers) == blockers[0].Siblings {
		return p.delete(blockers[0].Object, false)
	}
	return p.patch(blockers[0].Object, strings.Join(names, ", "), operations...)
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
	var deletions, forced []change.Action
	for _, object := range p.work.Deletions {
		deletions = append(deletions, p.delete(object, false))
	}
	for _, pod := range p.work.StrandedPods {
		forced = append(forced, p.delete(pod.Object, true))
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
	p.plan.Add(content.Msg("removal.force-pods"), forced...)
	if len(protections) > 0 {
		p.plan.AddWait(content.Msg("removal.wait-pods"), change.Action{Do: p.waitForPods,
			Command: content.Kubectl(p.values, "delete", "pods", "--all", "-n", p.state.Name)})
		p.plan.Add(content.Msg("removal.release-claims"), p.strip(afterRemovalOf(holds, protections))...)
	}
}

// afterRemovalOf corrects the indexes of later for the finalizers that go before them.
func afterRemovalOf(earlier, later []namespace.Hold) []namespace.Hold {
	shifted := slices.Clone(later)
	for i, hold := range later {
		for _, gone := range earlier {
			if gone.Object == hold.Object && gone.Index < hold.Index {
				shifted[i].Index--
			}
		}
	}
	return shifted
}

// strip takes out single entries, last first, each only if it is still the one that was seen.
func (p *planner) strip(holds []namespace.Hold) []change.Action {
	var actions []change.Action
	for _, onObject := range byObject(holds, func(h namespace.Hold) *cluster.Object { return h.Object }) {
		var names []string
		var operations []operation
		for _, hold := range slices.Backward(onObject) {
			path := fmt.Sprintf("/metadata/finalizers/%d", hold.Index)
			names = slices.Insert(names, 0, hold.Finalizer)
			operations = append(operations, test(path, hold.Finalizer), operation{Op: "remove", Path: path})
		}
		actions = append(actions, p.patch(onObject[0].Object, strings.Join(names, ", "), operations...))
	}
	return actions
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
		if loss.Volume != nil {
			objects = append(objects, cluster.NewObject(corev1.SchemeGroupVersion.WithResource("persistentvolumes"), "PersistentVolume", &loss.Volume.ObjectMeta))
		}
	}
	return slices.Concat(objects, p.state.Contents.Objects, dependents)
}

// byObject splits items, which are already in order of their objects.
func byObject[T any](items []T, objectOf func(T) *cluster.Object) [][]T {
	var groups [][]T
	for i, item := range items {
		if i == 0 || objectOf(item) != objectOf(items[i-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], item)
	}
	return groups
}
