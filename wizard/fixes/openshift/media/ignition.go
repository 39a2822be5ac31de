// Package media makes, publishes and withdraws what OpenShift's machines boot from.
package media

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/change"
)

// MakeIgnition runs the installer.
func MakeIgnition(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	fix := &change.Plan{Obstacles: obstacles}
	if p == nil {
		return fix
	}
	sources := ignition.Sources(env.Machine, p)
	if fix.Outdated = sources == nil; fix.Outdated {
		return fix
	}
	installer, _ := ignition.Installer(env.Machine, p)
	action := change.Program{Path: installer, Arguments: []string{"create", "ignition-configs", "--dir", p.InstallFolder}}.Action(p.InstallFolder)
	action.Saves = sources
	fix.Add(msg.IgnitionMake, action)
	var consumed []probes.Evidence
	for _, source := range sources {
		consumed = append(consumed, probes.Evidence{Subject: filepath.Base(source)})
	}
	fix.Warn(msg.IgnitionWarnConsumed, consumed)
	return fix
}

// Publish copies to the file server the files that their URLs do not give yet.
func Publish(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	if p == nil {
		return &change.Plan{Obstacles: obstacles}
	}
	files, obstacles := ignition.Read(env.Machine, p, ignition.Roles(env)...)
	fix := &change.Plan{Obstacles: obstacles}
	if files == nil {
		return fix
	}
	var actions []change.Action
	var replaced []probes.Evidence
	for _, role := range ignition.Roles(env) {
		fault, answered := ignition.Misserved(ctx, p, role, files[role])
		if fault == nil {
			continue
		}
		copying := publicCopy(fix, ignition.Path(p, role), p.ServedIgnition(role))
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
	return fix
}

// Withdraw takes bootstrap.ign off the file server.
func Withdraw(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	fix := &change.Plan{Obstacles: obstacles}
	if p == nil {
		return fix
	}
	served := p.ServedIgnition(plan.Bootstrap)
	before, err := change.Digest(served)
	if err != nil {
		fix.Obstacles = []probes.Finding{probes.Unreadable(served, err)}
	}
	if before == "" {
		return fix
	}
	fix.Warn(msg.IgnitionWarnExposed, []probes.Evidence{{Subject: p.IgnitionURL(plan.Bootstrap)}})
	if kept, _ := change.Digest(ignition.Path(p, plan.Bootstrap)); kept != before {
		fix.Confirm = filepath.Base(served)
		fix.Warn(msg.IgnitionWarnOnlyCopy, []probes.Evidence{{Subject: served}})
	}
	fix.Add(msg.IgnitionWithdraw, change.Action{Subject: served, UID: before, Command: "rm -- " + content.Quote(served), Saves: []string{served},
		Do: func(context.Context) error {
			if err := unchanged(served, before); err != nil {
				return err
			}
			return os.Remove(served)
		}})
	return fix
}

// publicCopy plans a copy that a server's own user can read, unless it is there. It shows no diff: the file may be binary, or hold keys.
func publicCopy(fix *change.Plan, from, to string) []change.Action {
	after, err := change.Digest(from)
	if err != nil {
		fix.Obstacles = append(fix.Obstacles, probes.Unreadable(from, err))
	}
	before, err := change.Digest(to)
	if err != nil {
		fix.Obstacles = append(fix.Obstacles, probes.Unreadable(to, err))
	}
	if info, err := os.Stat(to); err == nil && before == after && info.Mode()&0o004 != 0 {
		return nil
	}
	return []change.Action{{Subject: to, UID: before + ">" + after, Saves: []string{to}, Leaves: after,
		Command: "install -D -m 644 " + content.Quote(from) + " " + content.Quote(to),
		Do: func(context.Context) error {
			if err := errors.Join(unchanged(from, after), unchanged(to, before)); err != nil {
				return err
			}
			return copyFile(from, to)
		}}}
}

func unchanged(path, digest string) error {
	now, err := change.Digest(path)
	if err == nil && now != digest {
		return change.ErrLeftAlone
	}
	return err
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(to, func(file *os.File) error {
		_, err := io.Copy(file, source)
		return errors.Join(err, file.Chmod(0o644))
	})
}
