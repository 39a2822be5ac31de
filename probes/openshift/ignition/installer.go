package ignition

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

// InstallerName is the program's.
const InstallerName = "openshift-install"

// Installer prefers the one in the work folder: that from a mirror knows the mirror's release. It is empty if there is none.
func Installer(m machine.Machine, p *plan.Plan) string {
	for _, candidate := range []string{filepath.Join(p.WorkFolder, InstallerName), InstallerName} {
		if path, err := m.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}

// InspectInstaller gives the path of the one that would be run, and its version. Either may be empty.
func InspectInstaller(ctx context.Context, m machine.Machine, p *plan.Plan) (path, version string) {
	if path = Installer(m, p); path != "" {
		version, _ = installer.Identify(ctx, m, path)
	}
	return path, version
}

// Sources are what the installer will consume, of the install folder's entries.
func Sources(p *plan.Plan, entries []fs.DirEntry) (paths []string) {
	for _, name := range []string{"install-config.yaml", "manifests", "openshift"} {
		if has(entries, name) {
			paths = append(paths, filepath.Join(p.InstallFolder, name))
		}
	}
	return paths
}

func has(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}

// sources is an install folder without Ignition files, and the installer that would make them.
type sources struct {
	entries          []fs.DirEntry
	program, version string
}

func (s sources) report(p *plan.Plan, report *probes.Report) {
	folder := probes.File(p.InstallFolder)
	// "create manifests" rightly leaves both. The state alone is what "rm dir/*" leaves.
	if has(s.entries, installer.State) && !has(s.entries, "manifests") {
		report.Find(probes.Finding{Cause: cause.OCPStaleInstallDir, Object: folder, Evidence: []probes.Evidence{{Subject: installer.State, Note: msg.IgnitionHiddenState}}})
		return
	}
	if Sources(p, s.entries) == nil {
		report.Find(probes.Finding{Cause: cause.OCPIgnitionNoSource, Object: folder, Evidence: []probes.Evidence{{Subject: p.InstallFolder}}})
		return
	}
	report.Flag(key.IgnitionToMake, true)
	switch report.Flag(key.InstallerFound, s.program != ""); {
	case s.program == "":
		report.Check(probes.Warn, msg.IgnitionNoInstaller(p.WorkFolder))
	case s.version == "":
		report.Check(probes.CouldNotCheck, msg.IgnitionInstallerSilent(s.program))
	case !strings.HasPrefix(s.version+".", p.Version+"."):
		report.Find(probes.Finding{Cause: cause.OCPInstallerVersion, Object: probes.File(s.program), Evidence: []probes.Evidence{{Subject: s.program,
			Note: msg.IgnitionOtherInstaller(s.version, p.Version)}}})
	default:
		report.Check(probes.Pass, probes.Verbatim(InstallerName+" "+s.version))
	}
}
