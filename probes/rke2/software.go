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
	"heeler/probes/machine"
	"heeler/probes/rke2/internal/artifacts"
)

// stable is the channel that the installers follow unless told otherwise.
const stable = "stable"

// artifactsFolder takes a file for the folder that it is in.
func (n *node) artifactsFolder(m machine.Machine) (artifacts.Folder, error) {
	path := n.values[key.Artifacts]
	if info, err := m.Stat(path); err == nil && !info.IsDir() {
		path = filepath.Dir(path)
	}
	return artifacts.Open(m, n.Artifacts, path, m.Architecture())
}

// Sources looks for an installed program and for downloaded files.
var Sources = onNode(func(_ context.Context, env probes.Env, n *node, report *probes.Report) {
	source := key.SourceIsOnline
	options := []probes.Option{{Value: key.SourceIsOffline, Note: msg.RKE2SourceOffline}, {Value: key.SourceIsOnline, Note: msg.RKE2SourceOnline(n.ScriptURL)}}
	usual := n.id + "-artifacts"
	for _, path := range []string{n.values[key.Artifacts], ".", usual, "~/" + usual, "~/", "/root/" + usual} {
		if folder, _ := artifacts.Open(env.Machine, n.Artifacts, env.Machine.UserPath(path), env.Machine.Architecture()); path != "" && folder.Has(folder.ProgramName()) {
			source = key.SourceIsOffline
			// The answer needs no default, and may be a temporary copy from another machine.
			if path != n.values[key.Artifacts] {
				report.Fact(key.FoundArtifacts, folder.Path)
			}
			report.Check(probes.Pass, msg.RKE2ArtifactsFound(folder.Path))
			break
		}
	}
	if n.installed {
		options = append(options, probes.Option{Value: key.SourceIsInstalled, Note: msg.RKE2SourceInstalled})
		// Downloads beside a program that never came up suggest an install that left its images behind.
		if source == key.SourceIsOnline || n.liveKind != "" {
			source = key.SourceIsInstalled
		}
	}
	report.Fact(key.FoundSoftware, source)
	report.Offer(key.Source, options)
})

// software is what the machine has to install from.
type software struct {
	// have is the release of the installed program.
	have                     string
	hasArchives, hasRegistry bool
	// folder and verdict are those of an offline install.
	folder  artifacts.Folder
	verdict artifacts.Verdict
}

// Software checks what is to be installed, and that the Rancher to come runs on it.
var Software = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	m := env.Machine
	archives, _ := m.Glob(n.data("agent/images/*.tar*")) // Without them there is a warning.
	s := software{have: n.Artifacts.ReleaseOf(m, n.program), hasArchives: archives != nil,
		hasRegistry: n.values[key.Registry] != "" || n.config.Value("system-default-registry") != "" || exists(m, n.registriesPath())}
	if n.values[key.Source] == key.SourceIsOffline {
		var err error
		if s.folder, err = n.artifactsFolder(m); err != nil {
			s.verdict.Unreadable = []probes.Finding{probes.Unreadable(s.folder.Path, err)}
		} else {
			s.verdict = s.folder.Check(ctx, n.values[key.CNI], report.Progress)
		}
	}
	n.judgeSoftware(s, report)
})

func (n *node) judgeSoftware(s software, report *probes.Report) {
	report.About("software")
	limit, limited := n.rancherLimit(report)
	asked, have := n.askedRelease(), s.have
	var release string
	switch n.values[key.Source] {
	case key.SourceIsOffline:
		release = s.verdict.Release
		n.judgeArtifacts(s, report)
	case key.SourceIsInstalled:
		release = have
		n.judgeInstalled(s, report)
	default:
		if release = cmp.Or(asked, have); release == "" && limit.Newest() != "" {
			release = "v" + limit.Newest()
		}
		report.Check(probes.Pass, msg.RKE2WillDownload(n.needs.Name, cmp.Or(release, stable)))
	}
	report.Fact(key.KnownRelease, cmp.Or(release, asked))
	report.Fact(key.KubernetesVersion, release)
	if source := n.values[key.Source]; source != key.SourceIsInstalled {
		report.Fact(key.Connectivity, source)
	}
	if registry := n.config.Value("system-default-registry"); n.id == key.DistributionIsRKE2 && strings.Contains(registry, "/") && !strings.Contains(registry, "://") &&
		!n.table.RegistryPathFrom.includes(release) {
		report.Find(perFile(probes.Finding{Cause: cause.RKE2RegistryValueInvalid, Detail: detail(msg.RKE2RegistryPathEarly(release))}, n.cite("system-default-registry"))[0])
	}
	switch rancher := n.values[key.RancherVersion]; {
	case release == "":
	case asked != "" && !isRelease(release, asked):
		report.Find(unusable("release", asked, msg.RKE2ReleaseDiffers(release)))
	case n.settled() && have != "" && !isRelease(have, release):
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
	number, build, hasBuild := strings.Cut(strings.NewReplacer("-rke2", "+rke2", "-k3s", "+k3s").Replace(strings.TrimPrefix(n.values[key.Release], "v")), "+")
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

// isRelease reports that release is the wanted one, or of the wanted line.
func isRelease(release, wanted string) bool {
	return release == wanted || strings.HasPrefix(release, wanted+".")
}

func (n *node) judgeInstalled(s software, report *probes.Report) {
	if !n.installed {
		report.Find(unusable("source", key.SourceIsInstalled, msg.RKE2NotInstalled(n.needs.Name)))
		return
	}
	n.reportRelease(s.have, report)
	if !s.hasArchives && !n.settled() && !s.hasRegistry {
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

// judgeArtifacts names no object: the folder is an answer, and on another machine a copy whose path changes.
func (n *node) judgeArtifacts(s software, report *probes.Report) {
	verdict, sets := s.verdict, n.extraImageSets(s.verdict.Release)
	if verdict.Unreadable == nil {
		verdict.Missing = append(verdict.Missing, s.folder.Lacks(sets...)...)
	}
	for _, finding := range verdict.Unreadable {
		report.Block(finding)
	}
	finding := probes.Finding{Cause: cause.RKE2ArtifactMismatch, Evidence: append(verdict.Faults, verdict.Missing...), Values: content.Values{key.FolderGiven: content.Yes}}
	if verdict.Missing != nil && s.hasRegistry {
		finding.Detail = detail(msg.RKE2ImagesFromRegistry)
		if verdict.Faults == nil {
			finding.Severity = content.Warn
		}
	} else if verdict.Missing != nil {
		finding.Detail = detail(msg.RKE2ImagesMissing(strings.Join(union([]string{n.values[key.CNI]}, sets), ", ")))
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
}
