package ignition

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/openshift/plan"
)

const (
	installerName = "openshift-install"
	hiddenState   = ".openshift_install_state.json"
)

var ownVersion = regexp.MustCompile(`^\S+ v?(4\.\d+)\S*`)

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
	state := filepath.Join(p.InstallFolder, hiddenState)
	// "create manifests" rightly leaves both. The state alone is what "rm dir/*" leaves.
	if exists(state) && !exists(filepath.Join(p.InstallFolder, "manifests")) {
		report.Find(probes.Finding{Cause: "ocp.stale-install-dir", Evidence: []probes.Evidence{{Subject: hiddenState, Note: content.Msg("ignition.hidden-state")}}})
		return
	}
	if Sources(p) == nil {
		report.Find(probes.Finding{Cause: "ocp.ignition-no-source", Evidence: []probes.Evidence{{Subject: p.InstallFolder}}})
		return
	}
	report.Flag("ignition-to-make", true)
	installer, found := Installer(p)
	if !found {
		report.Check(probes.Warn, content.Msg("ignition.no-installer", "folder", p.WorkFolder))
		return
	}
	report.Flag("installer-found", true)
	output, _, err := gather.Run(ctx, installer, "version")
	switch match := ownVersion.FindSubmatch(output); {
	case err != nil || match == nil:
		report.Check(probes.CouldNotCheck, content.Msg("ignition.installer-silent", "path", installer))
	case !strings.HasPrefix(p.Version+".", string(match[1])+"."):
		report.Find(probes.Finding{Cause: "ocp.installer-version", Evidence: []probes.Evidence{{Subject: installer,
			Note: content.Msg("ignition.other-installer", "found", string(match[1]), "version", p.Version)}}})
	default:
		report.Check(probes.Pass, probes.Verbatim(string(match[0])))
	}
}
