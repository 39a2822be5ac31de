// Package installconfig writes install-config.yaml, and takes the installer's folder as far as the manifests.
package installconfig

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
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/plan"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// Write writes install-config.yaml from the plan, in place of the one that would be used.
var Write = edit.Planner(func(_ context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	text, obstacles := installconfig.Write(installconfig.ReadInputs(env.Machine, p), env.Catalogue, p)
	if fix.Obstacles = obstacles; obstacles == nil {
		fix.AddFiles(env.Machine, msg.OCPFixWriteConfig, change.File{Path: installconfig.Source(env, p), Text: text, Private: true})
	}
})

// SetAside renames the installer's folder, which is the only sure way to lose its hidden state. Nothing in it is deleted.
var SetAside = edit.Planner(func(_ context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	if edit.Absent(p.InstallFolder) {
		return
	}
	if text, err := env.Machine.ReadText(installconfig.Placed(p)); err == nil {
		fix.AddFiles(env.Machine, msg.OCPFixKeepConfig, change.File{Path: installconfig.KeptCopy(p), Text: text, Private: true})
	}
	aside := installconfig.SetAside(env.Machine, p)
	move := change.Program{Path: "mv", Arguments: []string{p.InstallFolder, aside}}.Action(p.InstallFolder)
	move.Detail = "-> " + aside
	fix.Add(msg.OCPFixSetAside, move)
	if !edit.Absent(p.Kubeconfig()) {
		fix.Confirm = p.Name
		fix.Warn(msg.OCPFixLoginMoves(aside), []probes.Evidence{{Subject: p.Kubeconfig()}})
	}
})

// MakeManifests keeps a copy of install-config.yaml, and then lets the installer consume it.
var MakeManifests = edit.Planner(func(ctx context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	if folder := installconfig.ReadFolder(env.Machine, p); folder.Phase != installconfig.Empty || folder.Leftovers != nil {
		fix.Outdated = true
		return
	}
	source := installconfig.Source(env, p)
	text, err := env.Machine.ReadText(source)
	if edit.Unread(fix, source, err) {
		return
	}
	installer, version := ignition.InspectInstaller(ctx, env.Machine, p)
	switch {
	case installer == "":
		fix.Obstacles = []probes.Finding{{Cause: cause.OCPInstallerAbsent, Object: probes.ThisHost(),
			Values: content.Values{key.Path: p.WorkFolder, key.Want: p.Version, key.MirrorHost: p.Mirror.Host()}}}
		return
	case version != "" && !strings.HasPrefix(version+".", p.Version+"."):
		fix.Obstacles = []probes.Finding{{Cause: cause.OCPInstallerVersion, Object: probes.File(installer),
			Evidence: []probes.Evidence{{Subject: installer, Note: msg.OCPConfigOther(version, p.Version)}}}}
		return
	case version == "":
		fix.Warn(msg.OCPInstallerNoVersion, []probes.Evidence{{Subject: installer}})
	}
	fix.AddFiles(env.Machine, msg.OCPFixKeepConfig, change.File{Path: installconfig.KeptCopy(p), Text: text, Private: true})
	place := fix.AddFiles
	if edit.Absent(installconfig.Placed(p)) {
		// It is the text that was just checked, and replaces nothing.
		place = fix.AddDrafts
	}
	place(env.Machine, msg.OCPFixPlaceConfig, change.File{Path: installconfig.Placed(p), Text: text, Private: true})
	fix.Add(msg.OCPFixManifests, change.Program{Path: installer, Arguments: []string{"create", "manifests", "--dir", p.InstallFolder}}.Action(installer))
})

// SetSchedulable makes the masters run ordinary pods exactly when there are no workers.
var SetSchedulable = edit.Planner(func(_ context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	path, want := installconfig.SchedulerPath(p), strconv.FormatBool(p.MastersSchedulable())
	edit.SetField(env.Machine, fix, msg.OCPFixSchedulable(want), path, "spec", "mastersSchedulable", yaml.Node{Tag: "!!bool", Value: want})
})
