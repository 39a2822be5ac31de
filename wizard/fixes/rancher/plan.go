// Package rancher plans the changes that install Rancher and open the way to it.
package rancher

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/rancher"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// confirmation is typed to agree to a change that cuts off a running Rancher's agents.
const confirmation = "rancher"

// draft is a plan being made.
type draft struct {
	*change.Plan
	*rancher.Setup
	ctx    context.Context
	env    probes.Env
	editor *objects.Editor
}

func planner(fill func(*draft)) change.Planner {
	return func(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
		d := &draft{Plan: &change.Plan{}, ctx: ctx, env: env}
		var fault *probes.Finding
		var err error
		if d.Setup, fault = rancher.Describe(ctx, env); d.stoppedBy(fault) {
			return d.Plan
		}
		if d.editor, err = objects.Open(env); err != nil {
			d.stoppedBy(new(cluster.Trouble(env, err)))
			return d.Plan
		}
		fill(d)
		return d.Plan
	}
}

func (d *draft) stoppedBy(fault *probes.Finding) bool {
	if fault != nil {
		d.Obstacles = append(d.Obstacles, *fault)
	}
	return fault != nil
}

// failed stops the plan at a file or object that could not be worked out.
func (d *draft) failed(err error) bool {
	return err != nil && d.stoppedBy(&probes.Finding{Cause: cause.RancherCannotWrite, Evidence: []probes.Evidence{{Text: err.Error()}}})
}

func (d *draft) put(resource schema.GroupVersionResource, manifest string) []change.Action {
	actions, err := d.editor.Put(d.ctx, resource, manifest)
	if err != nil {
		d.stoppedBy(new(cluster.Trouble(d.env, err)))
	}
	d.Backup = d.editor.Backup
	return actions
}

func (d *draft) warnOfStranding(changes []probes.Evidence) {
	if len(changes) > 0 {
		d.Warn(msg.RancherPlanStrands, changes)
		d.Confirm = confirmation
	}
}
