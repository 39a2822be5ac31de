package rke2

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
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
	return artifacts.Open(n.env.Machine, n.Artifacts, path, n.env.Machine.Architecture())
}

// Sources looks for an installed program and for downloaded files.
func Sources(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	source := online
	options := []probes.Option{{Value: offline, Note: msg.RKE2SourceOffline}, {Value: online, Note: msg.RKE2SourceOnline(n.ScriptURL)}}
	usual := n.id + "-artifacts"
	for _, path := range []string{n.answer(key.Artifacts), ".", usual, "~/" + usual, "~/", "/root/" + usual} {
		if folder, _ := n.folder(env.Machine.UserPath(path)); path != "" && folder.Has(folder.ProgramName()) {
			source = offline
			report.Fact(key.FoundArtifacts, folder.Path)
			report.Check(probes.Pass, msg.RKE2ArtifactsFound(folder.Path))
			break
		}
	}
	if n.installed() {
		options = append(options, probes.Option{Value: present, Note: msg.RKE2SourceInstalled})
		// Downloads beside a program that never came up suggest an install that left its images behind.
		if source == online || n.liveKind(ctx) != "" {
			source = present
		}
	}
	report.Fact(key.FoundSoftware, source)
	report.Offer(key.Source, options)
}

// Software checks what is to be installed, and that the Rancher to come runs on it.
func Software(ctx context.Context, env probes.Env, report *probes.Report) {
	n, loaded := loadFor(env, report)
	if !loaded {
		return
	}
	report.About("software")
	limit, limited := n.rancherLimit(report)
	asked, have := n.askedRelease(), n.Artifacts.ReleaseOf(env.Machine, n.program())
	var release string
	switch n.answer(key.Source) {
	case offline:
		release = n.checkArtifacts(ctx, report)
	case present:
		release = have
		n.checkPresent(have, report)
	default:
		if release = cmp.Or(asked, have); release == "" && limit.Newest() != "" {
			release = "v" + limit.Newest()
		}
		report.Check(probes.Pass, msg.RKE2WillDownload(n.needs.Name, cmp.Or(release, stable)))
	}
	report.Fact(key.KnownRelease, cmp.Or(release, asked))
	report.Fact(key.KubernetesVersion, release)
	if source := n.answer(key.Source); source != present {
		report.Fact(key.Connectivity, source)
	}
	if registry := n.config.Value("system-default-registry"); n.id == "rke2" && strings.Contains(registry, "/") && !strings.Contains(registry, "://") &&
		!n.table.RegistryPathFrom.includes(release) {
		report.Find(probes.Finding{Cause: cause.RKE2RegistryValueInvalid, Evidence: n.cite("system-default-registry"), Detail: detail(msg.RKE2RegistryPathEarly(release))})
	}
	switch rancher := n.answer(key.RancherVersion); {
	case release == "":
	case asked != "" && !fits(release, asked):
		report.Find(unusable("release", asked, msg.RKE2ReleaseDiffers(release)))
	case n.settled() && have != "" && !fits(have, release):
		report.Find(fixed("release", have, release))
	case limited && !limit.Allows(release):
		finding := probes.Finding{Cause: cause.HelmKubeVersion, Values: content.Values{key.Walked: content.Yes},
			Detail: detail(msg.RKE2TooNew(limit.Newest(), rancher, release))}
		if !n.settled() {
			finding.Values[key.NotInstalled] = content.Yes
		}
		report.Find(finding)
	case limited:
		report.Check(probes.Pass, msg.RKE2RancherFits(rancher, release))
	}
}

// askedRelease is a line such as v1.30, a whole release such as v1.30.4+rke2r1, or "".
func (n *node) askedRelease() string {
	number, build, hasBuild := strings.Cut(strings.NewReplacer("-rke2", "+rke2", "-k3s", "+k3s").Replace(strings.TrimPrefix(n.answer(key.Release), "v")), "+")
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
		report.Find(unusable("source", present, msg.RKE2NotInstalled(n.needs.Name)))
		return
	}
	n.reportRelease(release, report)
	if archives, _ := n.env.Machine.Glob(n.data("agent/images/*.tar*")); archives == nil && !n.settled() && !n.hasRegistry() {
		report.Check(probes.Warn, msg.RKE2NoImagesHere(n.data("agent/images")))
	}
}

func (n *node) reportRelease(release string, report *probes.Report) {
	if release == "" {
		report.Check(probes.CouldNotCheck, msg.RKE2ReleaseUnknown)
	} else {
		report.Check(probes.Pass, msg.RKE2Release(n.needs.Name, release))
	}
}

func (n *node) hasRegistry() bool {
	return n.answer(key.Registry) != "" || n.config.Value("system-default-registry") != "" || exists(n.env.Machine, n.registriesPath())
}

// artifactsPath takes a file for the folder that it is in.
func (n *node) artifactsPath() string {
	if info, err := n.env.Machine.Stat(n.answer(key.Artifacts)); err == nil && !info.IsDir() {
		return filepath.Dir(n.answer(key.Artifacts))
	}
	return n.answer(key.Artifacts)
}

func (n *node) checkArtifacts(ctx context.Context, report *probes.Report) (release string) {
	folder, err := n.folder(n.artifactsPath())
	if err != nil {
		report.Block(probes.Unreadable(folder.Path, err))
		return ""
	}
	verdict := folder.Check(ctx, n.answer(key.CNI), report.Progress)
	sets := n.extraImageSets(verdict.Release)
	verdict.Missing = append(verdict.Missing, folder.Lacks(sets...)...)
	for _, finding := range verdict.Unreadable {
		report.Block(finding)
	}
	finding := probes.Finding{Cause: cause.RKE2ArtifactMismatch, Evidence: append(verdict.Faults, verdict.Missing...), Values: content.Values{key.FolderGiven: content.Yes}}
	if verdict.Missing != nil && n.hasRegistry() {
		finding.Detail = detail(msg.RKE2ImagesFromRegistry)
		if verdict.Faults == nil {
			finding.Severity = content.Warn
		}
	} else if verdict.Missing != nil {
		finding.Detail = detail(msg.RKE2ImagesMissing(strings.Join(union([]string{n.answer(key.CNI)}, sets), ", ")))
	}
	if finding.Evidence != nil {
		report.Find(finding)
	} else if verdict.Unreadable == nil {
		report.Check(probes.Pass, msg.RKE2ArtifactsSound(strings.Join(verdict.Verified, ", ")))
		n.reportRelease(verdict.Release, report)
	}
	if verdict.Strays != nil {
		report.Find(probes.Finding{Cause: cause.RKE2ImageListAmongArtifacts, Evidence: verdict.Strays})
	}
	return verdict.Release
}
