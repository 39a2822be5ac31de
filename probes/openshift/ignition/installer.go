package ignition

import (
	"context"
	"path/filepath"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

const installerName = "openshift-install"

// Installer prefers the one in the work folder: that from a mirror knows the mirror's release.
func Installer(m machine.Machine, p *plan.Plan) (path string, found bool) {
	for _, candidate := range []string{filepath.Join(p.WorkFolder, installerName), installerName} {
		if path, err := m.LookPath(candidate); err == nil {
			return path, true
		}
	}
	return installerName, false
}

// Sources are what the installer will consume.
func Sources(m machine.Machine, p *plan.Plan) []string {
	var sources []string
	for _, name := range []string{"install-config.yaml", "manifests", "openshift"} {
		if path := filepath.Join(p.InstallFolder, name); exists(m, path) {
			sources = append(sources, path)
		}
	}
	return sources
}

func examineSources(ctx context.Context, m machine.Machine, p *plan.Plan, report *probes.Report) {
	state := filepath.Join(p.InstallFolder, installer.State)
	if _, err := m.Exists(state); err != nil {
		report.Block(probes.Unreadable(p.InstallFolder, err))
		return
	}
	// "create manifests" rightly leaves both. The state alone is what "rm dir/*" leaves.
	if exists(m, state) && !exists(m, filepath.Join(p.InstallFolder, "manifests")) {
		report.Find(probes.Finding{Cause: cause.OCPStaleInstallDir, Evidence: []probes.Evidence{{Subject: installer.State, Note: msg.IgnitionHiddenState}}})
		return
	}
	if Sources(m, p) == nil {
		report.Find(probes.Finding{Cause: cause.OCPIgnitionNoSource, Evidence: []probes.Evidence{{Subject: p.InstallFolder}}})
		return
	}
	report.Flag(key.IgnitionToMake, true)
	program, found := Installer(m, p)
	if !found {
		report.Check(probes.Warn, msg.IgnitionNoInstaller(p.WorkFolder))
		return
	}
	report.Flag(key.InstallerFound, true)
	switch version, _ := installer.Identify(ctx, m, program); {
	case version == "":
		report.Check(probes.CouldNotCheck, msg.IgnitionInstallerSilent(program))
	case !strings.HasPrefix(version+".", p.Version+"."):
		report.Find(probes.Finding{Cause: cause.OCPInstallerVersion, Evidence: []probes.Evidence{{Subject: program,
			Note: msg.IgnitionOtherInstaller(version, p.Version)}}})
	default:
		report.Check(probes.Pass, probes.Verbatim(installerName+" "+version))
	}
}
