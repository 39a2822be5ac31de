package rke2

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/rke2/internal/artifacts"
)

// Where the software comes from.
const (
	online  = "online"
	offline = "offline"
	present = "installed"
)

// stable is the channel that the installers follow unless told otherwise.
const stable = "stable"

func (n *node) folder(path string) (artifacts.Folder, error) {
	return artifacts.Open(n.Artifacts, path, runtime.GOARCH)
}

// Sources looks for an installed program and for downloaded files.
func Sources(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	source := online
	options := []probes.Option{{Value: offline, Note: content.Msg("rke2.source-offline")}, {Value: online, Note: content.Msg("rke2.source-online", "url", n.ScriptURL)}}
	usual := n.id + "-artifacts"
	for _, path := range []string{n.answer("artifacts"), ".", usual, "~/" + usual, "~/", env.Machine.Path("/root/" + usual)} {
		if folder, _ := n.folder(env.Machine.UserPath(path)); path != "" && folder.Has(folder.ProgramName()) {
			source = offline
			report.Fact("found-artifacts", folder.Path)
			report.Check(probes.Pass, content.Msg("rke2.artifacts-found", "path", folder.Path))
			break
		}
	}
	if n.installed() {
		options = append(options, probes.Option{Value: present, Note: content.Msg("rke2.source-installed")})
		// Downloads beside a program that never came up suggest an install that left its images behind.
		if source == online || n.liveKind(ctx) != "" {
			source = present
		}
	}
	report.Fact("found-software", source)
	report.Offer("source", options)
}

// Software checks what is to be installed, and that the Rancher to come runs on it.
func Software(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About("software")
	limit, limited := n.rancherLimit(report)
	asked, have := n.askedRelease(), n.Artifacts.ReleaseOf(n.program())
	var release string
	switch n.answer("source") {
	case offline:
		release = n.checkArtifacts(ctx, report)
	case present:
		release = have
		n.checkPresent(have, report)
	default:
		if release = cmp.Or(asked, have); release == "" && limit.Newest() != "" {
			release = "v" + limit.Newest()
		}
		report.Check(probes.Pass, content.Msg("rke2.will-download", "distribution", n.needs.Name, "release", cmp.Or(release, stable)))
	}
	report.Fact("known-release", cmp.Or(release, asked))
	report.Fact("kubernetes-version", release)
	if source := n.answer("source"); source != present {
		report.Fact("connectivity", source)
	}
	if registry := n.config.Value("system-default-registry"); n.id == "rke2" && strings.Contains(registry, "/") && !strings.Contains(registry, "://") &&
		!n.table.RegistryPathFrom.includes(release) {
		report.Find(probes.Finding{Cause: "rke2.registry-value-invalid", Evidence: n.cite("system-default-registry"), Detail: detail("rke2.registry-path-early", "release", release)})
	}
	switch rancher := n.answer("rancher-version"); {
	case release == "":
	case asked != "" && !fits(release, asked):
		report.Find(unusable("release", asked, content.Msg("rke2.release-differs", "release", release)))
	case n.settled() && have != "" && !fits(have, release):
		report.Find(fixed("release", have, release))
	case limited && !limit.Allows(release):
		finding := probes.Finding{Cause: "helm.kube-version", Values: content.Values{"walked": "yes"},
			Detail: detail("rke2.too-new", "release", release, "rancher", rancher, "newest", limit.Newest())}
		if !n.settled() {
			finding.Values["not-installed"] = "yes"
		}
		report.Find(finding)
	case limited:
		report.Check(probes.Pass, content.Msg("rke2.rancher-fits", "rancher", rancher, "release", release))
	}
}

// askedRelease is a line such as v1.30, a whole release such as v1.30.4+rke2r1, or "".
func (n *node) askedRelease() string {
	number, build, hasBuild := strings.Cut(strings.NewReplacer("-rke2", "+rke2", "-k3s", "+k3s").Replace(strings.TrimPrefix(n.answer("release"), "v")), "+")
	switch {
	case number == "":
		return ""
	case hasBuild:
		return "v" + number + "+" + build
	case strings.Count(number, ".") > 1:
		return "v" + number + n.FirstBuild
	}
	return "v" + number
}

// fits reports that release is the wanted one, or of the wanted line.
func fits(release, wanted string) bool {
	return release == wanted || strings.HasPrefix(release, wanted+".")
}

func (n *node) checkPresent(release string, report *probes.Report) {
	if !n.installed() {
		report.Find(unusable("source", present, content.Msg("rke2.not-installed", "distribution", n.needs.Name)))
		return
	}
	n.reportRelease(release, report)
	if archives, _ := filepath.Glob(n.data("agent/images/*.tar*")); archives == nil && !n.settled() && !n.hasRegistry() {
		report.Check(probes.Warn, content.Msg("rke2.no-images-here", "path", n.data("agent/images")))
	}
}

func (n *node) reportRelease(release string, report *probes.Report) {
	if release == "" {
		report.Check(probes.CouldNotCheck, content.Msg("rke2.release-unknown"))
	} else {
		report.Check(probes.Pass, content.Msg("rke2.release", "distribution", n.needs.Name, "release", release))
	}
}

func (n *node) hasRegistry() bool {
	return n.answer("registry") != "" || n.config.Value("system-default-registry") != "" || exists(n.registriesPath())
}

// artifactsPath takes a file for the folder that it is in.
func (n *node) artifactsPath() string {
	if info, err := os.Stat(n.answer("artifacts")); err == nil && !info.IsDir() {
		return filepath.Dir(n.answer("artifacts"))
	}
	return n.answer("artifacts")
}

func (n *node) checkArtifacts(ctx context.Context, report *probes.Report) (release string) {
	folder, err := n.folder(n.artifactsPath())
	if err != nil {
		report.Block(probes.Unreadable(folder.Path, err))
		return ""
	}
	verdict := folder.Check(ctx, n.answer("cni"), report.Progress)
	sets := n.extraImageSets(verdict.Release)
	verdict.Missing = append(verdict.Missing, folder.Lacks(sets...)...)
	for _, finding := range verdict.Unreadable {
		report.Block(finding)
	}
	finding := probes.Finding{Cause: "rke2.artifact-mismatch", Evidence: append(verdict.Faults, verdict.Missing...), Values: content.Values{"folder-given": "yes"}}
	if verdict.Missing != nil && n.hasRegistry() {
		finding.Detail = detail("rke2.images-from-registry")
		if verdict.Faults == nil {
			finding.Severity = content.Warn
		}
	} else if verdict.Missing != nil {
		finding.Detail = detail("rke2.images-missing", "cni", strings.Join(union([]string{n.answer("cni")}, sets), ", "))
	}
	if finding.Evidence != nil {
		report.Find(finding)
	} else if verdict.Unreadable == nil {
		report.Check(probes.Pass, content.Msg("rke2.artifacts-sound", "names", strings.Join(verdict.Verified, ", ")))
		n.reportRelease(verdict.Release, report)
	}
	if verdict.Strays != nil {
		report.Find(probes.Finding{Cause: "rke2.image-list-among-artifacts", Evidence: verdict.Strays})
	}
	return verdict.Release
}
