// Package finish gives a new OpenShift registry storage and an administrator.
package finish

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/finish"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// draft is a plan being made.
type draft struct {
	*change.Plan
	env    probes.Env
	client *cluster.Client
	editor *objects.Editor
}

func planner(fill func(*draft, context.Context) error) change.Planner {
	return func(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
		d := &draft{Plan: &change.Plan{}, env: env}
		var err error
		if d.client, err = cluster.Open(env); err == nil {
			d.editor, err = objects.Open(env)
		}
		if err == nil {
			d.Backup, err = d.editor.Backup, fill(d, ctx)
		}
		if err != nil {
			d.Obstacles = append(d.Obstacles, finish.Trouble(env, err))
		}
		return d.Plan
	}
}

// put adds a stage that gives an object the fields of a template.
func put[T any](ctx context.Context, d *draft, title content.Message, resource schema.GroupVersionResource, template string, data T) error {
	manifest, err := content.Render(d.env.Catalogue, template, data)
	if err != nil {
		return err
	}
	actions, err := d.editor.Put(ctx, resource, manifest)
	d.Add(title, actions...)
	return err
}
