package ignition

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

const installerName = "openshift-install"

// Installer prefers the one in the work folder: that from a mirror knows the mirror's release.
func Installer(p *plan.Plan) (path string, found bool) {
	for _, candidate := range []string{filepath.Join(p.WorkFolder, installerName), installerName} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, true
		}
	}
	return installerName, false
}

// Sources are what the installer will consume.
func Sources(p *plan.Plan) []string {
	var sources []string
	for _, name := range []string{"install-config.yaml", "manifests", "openshift"} {
		if path := filepath.Join(p.InstallFolder, name); exists(path) {
			sources = append(sources, path)
		}
	}
	return sources
}

func examineSources(ctx context.Context, p *plan.Plan, report *probes.Report) {
	state := filepath.Join(p.InstallFolder, installer.State)
	// "create manifests" rightly leaves both. The state alone is what "rm dir/*" leaves.
	if exists(state) && !exists(filepath.Join(p.InstallFolder, "manifests")) {
		report.Find(probes.Finding{Cause: "ocp.stale-install-dir", Evidence: []probes.Evidence{{Subject: installer.State, Note: content.Msg("ignition.hidden-state")}}})
		return
	}
	if Sources(p) == nil {
		report.Find(probes.Finding{Cause: "ocp.ignition-no-source", Evidence: []probes.Evidence{{Subject: p.InstallFolder}}})
		return
	}
	report.Flag("ignition-to-make", true)
	program, found := Installer(p)
	if !found {
		report.Check(probes.Warn, content.Msg("ignition.no-installer", "folder", p.WorkFolder))
		return
	}
	report.Flag("installer-found", true)
	switch version, _ := installer.Identify(ctx, program); {
	case version == "":
		report.Check(probes.CouldNotCheck, content.Msg("ignition.installer-silent", "path", program))
	case !strings.HasPrefix(version+".", p.Version+"."):
		report.Find(probes.Finding{Cause: "ocp.installer-version", Evidence: []probes.Evidence{{Subject: program,
			Note: content.Msg("ignition.other-installer", "found", version, "version", p.Version)}}})
	default:
		report.Check(probes.Pass, probes.Verbatim(installerName+" "+version))
	}
}
