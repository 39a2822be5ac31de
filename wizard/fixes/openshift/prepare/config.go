package prepare

import (
	"context"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/plan"
	"heeler/wizard/internal/change"
)

// WriteConfig writes install-config.yaml from the plan, in place of the one that would be used.
func WriteConfig(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	if p == nil {
		return &change.Plan{Obstacles: obstacles}
	}
	text, obstacles := installconfig.Write(env.Machine, env.Catalogue, p)
	fix := &change.Plan{Obstacles: obstacles}
	if obstacles == nil {
		fix.AddFiles(env.Machine, msg.OCPFixWriteConfig, change.File{Path: installconfig.Source(env, p), Text: text, Private: true})
	}
	return fix
}

// SetAside renames the installer's folder, which is the only sure way to lose its hidden state. Nothing in it is deleted.
func SetAside(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	fix := &change.Plan{Obstacles: obstacles}
	if p == nil || absent(p.InstallFolder) {
		return fix
	}
	if text, err := env.Machine.ReadText(installconfig.Placed(p)); err == nil {
		fix.AddFiles(env.Machine, msg.OCPFixKeepConfig, change.File{Path: installconfig.KeptCopy(p), Text: text, Private: true})
	}
	aside := installconfig.SetAside(env.Machine, p)
	move := change.Program{Path: "mv", Arguments: []string{p.InstallFolder, aside}}.Action(p.InstallFolder)
	move.Detail = "-> " + aside
	fix.Add(msg.OCPFixSetAside, move)
	if !absent(p.Kubeconfig()) {
		fix.Confirm = p.Name
		fix.Warn(msg.OCPFixLoginMoves(aside), []probes.Evidence{{Subject: p.Kubeconfig()}})
	}
	return fix
}

// MakeManifests keeps a copy of install-config.yaml, and then lets the installer consume it.
func MakeManifests(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	if p == nil {
		return &change.Plan{Obstacles: obstacles}
	}
	if folder := installconfig.ReadFolder(env.Machine, p); folder.Phase != installconfig.Empty || folder.Leftovers != nil {
		return &change.Plan{Outdated: true}
	}
	source := installconfig.Source(env, p)
	text, err := env.Machine.ReadText(source)
	if err != nil {
		return &change.Plan{Obstacles: []probes.Finding{probes.Unreadable(source, err)}}
	}
	installer, version := installconfig.Installer(ctx, env.Machine, p)
	switch {
	case installer == "":
		return &change.Plan{Obstacles: []probes.Finding{{Cause: cause.OCPInstallerAbsent,
			Values: content.Values{key.Path: p.WorkFolder, key.Want: p.Version, key.MirrorHost: p.Mirror.Host()}}}}
	case version != "" && !strings.HasPrefix(version+".", p.Version+"."):
		return &change.Plan{Obstacles: []probes.Finding{{Cause: cause.OCPInstallerVersion,
			Evidence: []probes.Evidence{{Subject: installer, Note: msg.OCPConfigOther(version, p.Version)}}}}}
	}
	fix := &change.Plan{}
	if version == "" {
		fix.Warn(msg.OCPInstallerNoVersion, []probes.Evidence{{Subject: installer}})
	}
	fix.AddFiles(env.Machine, msg.OCPFixKeepConfig, change.File{Path: installconfig.KeptCopy(p), Text: text, Private: true})
	place := fix.AddFiles
	if absent(installconfig.Placed(p)) {
		// It is the text that was just checked, and replaces nothing.
		place = fix.AddDrafts
	}
	place(env.Machine, msg.OCPFixPlaceConfig, change.File{Path: installconfig.Placed(p), Text: text, Private: true})
	fix.Add(msg.OCPFixManifests, change.Program{Path: installer, Arguments: []string{"create", "manifests", "--dir", p.InstallFolder}}.Action(installer))
	return fix
}

// SetSchedulable makes the masters run ordinary pods exactly when there are no workers.
func SetSchedulable(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	p, obstacles := plan.Open(env)
	if p == nil {
		return &change.Plan{Obstacles: obstacles}
	}
	path, want := installconfig.SchedulerPath(p), strconv.FormatBool(p.MastersSchedulable())
	return setField(env.Machine, msg.OCPFixSchedulable(want), path, "spec", "mastersSchedulable", yaml.Node{Tag: "!!bool", Value: want})
}
