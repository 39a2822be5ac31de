// Package ignition makes, publishes and withdraws the Ignition files.
package ignition

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// Make runs the installer.
var Make = edit.Planner(func(_ context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	entries, err := env.Machine.ReadDir(p.InstallFolder)
	if !machine.IsAbsent(err) && edit.Unread(fix, p.InstallFolder, err) {
		return
	}
	sources := ignition.Sources(p, entries)
	if fix.Outdated = sources == nil; fix.Outdated {
		return
	}
	installer := cmp.Or(ignition.Installer(env.Machine, p), ignition.InstallerName)
	action := change.Program{Path: installer, Arguments: []string{"create", "ignition-configs", "--dir", p.InstallFolder}}.Action(p.InstallFolder)
	action.Saves = sources
	fix.Add(msg.IgnitionMake, action)
	var consumed []probes.Evidence
	for _, source := range sources {
		consumed = append(consumed, probes.Evidence{Subject: filepath.Base(source)})
	}
	fix.Warn(msg.IgnitionWarnConsumed, consumed)
})

// Publish copies to the file server the files that their URLs do not give yet.
var Publish = edit.Planner(func(ctx context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	files, obstacles := ignition.Read(env.Machine, p, ignition.Roles(env)...)
	if fix.Obstacles = obstacles; files == nil {
		return
	}
	var actions []change.Action
	var replaced []probes.Evidence
	for _, role := range ignition.Roles(env) {
		fault, answered := ignition.Misserved(ctx, p, role, files[role])
		if fault == nil {
			continue
		}
		copying := edit.PublicCopy(fix, ignition.Path(p, role), p.ServedIgnition(role))
		actions = append(actions, copying...)
		if copying != nil && answered {
			replaced = append(replaced, *fault)
		}
		if copying != nil && role == plan.Bootstrap {
			fix.Warn(msg.IgnitionWarnSecret, []probes.Evidence{{Subject: fault.Subject}})
		}
	}
	fix.Warn(msg.IgnitionWarnReplaced, replaced)
	fix.Add(msg.IgnitionPublish, actions...)
})

// Withdraw takes bootstrap.ign off the file server.
var Withdraw = edit.Planner(func(_ context.Context, _ probes.Env, p *plan.Plan, fix *change.Plan) {
	served := p.ServedIgnition(plan.Bootstrap)
	before, err := change.Digest(served)
	if edit.Unread(fix, served, err) || before == "" {
		return
	}
	fix.Warn(msg.IgnitionWarnExposed, []probes.Evidence{{Subject: p.IgnitionURL(plan.Bootstrap)}})
	if kept, _ := change.Digest(ignition.Path(p, plan.Bootstrap)); kept != before {
		fix.Confirm = filepath.Base(served)
		fix.Warn(msg.IgnitionWarnOnlyCopy, []probes.Evidence{{Subject: served}})
	}
	fix.Add(msg.IgnitionWithdraw, change.Action{Subject: served, UID: before, Command: "rm -- " + content.Quote(served), Saves: []string{served},
		Do: func(context.Context) error {
			if err := edit.Unchanged(served, before); err != nil {
				return err
			}
			return os.Remove(served)
		}})
})
