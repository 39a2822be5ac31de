package images

import (
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

const (
	installerPrefix = "rancher/system-agent-installer-"
	rke2Runtime     = "rancher/rke2-runtime"
)

// engineVersion matches a release, or the tag of its images.
var engineVersion = regexp.MustCompile(`^v?(\d+\.\d+\.\d+(?:-rc\d+)?)[+-]((rke2|k3s)r?\d+)$`)

// withNeeded adds what a node that Rancher sets up pulls first, whether or not the list has it.
func withNeeded(listed []entry, values content.Values) []entry {
	entries := slices.Clone(listed)
	need := func(repository, tag string) {
		if !slices.ContainsFunc(listed, func(e entry) bool { return e.Image.Repository == repository && e.Image.Tag == tag }) {
			entries = append(entries, entry{Image: registry.Reference{Repository: repository, Tag: tag}})
		}
	}
	if match := engineVersion.FindStringSubmatch(values[key.NodeVersion]); match != nil {
		tag := "v" + match[1] + "-" + match[2]
		if need(installerPrefix+match[3], tag); match[3] == key.DistributionIsRKE2 {
			need(rke2Runtime, tag)
		}
	}
	if version := values[key.AgentVersion]; version != "" {
		need("rancher/rancher-agent", "v"+strings.TrimPrefix(version, "v"))
	}
	return entries
}

// explainNeeded says why an image that is on no list counts as missing.
func explainNeeded(report *probes.Report, listed, entries []entry, outcomes []registry.Outcome) {
	if listed == nil {
		report.Check(probes.CouldNotCheck, msg.ImagesNoList)
	}
	for i, item := range entries {
		if i >= len(listed) && strings.HasPrefix(item.Image.Repository, installerPrefix) && outcomes[i].Lacking() {
			report.Find(installerMissing(outcomes[i]))
		}
	}
}

// impliedInstaller goes with a list of one RKE2 release's own images, which never has it.
func impliedInstaller(entries []entry) (entry, bool) {
	runtimes := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.Image.Repository != rke2Runtime })
	if len(runtimes) != 1 || slices.ContainsFunc(entries, func(e entry) bool { return strings.HasPrefix(e.Image.Repository, installerPrefix) }) {
		return entry{}, false
	}
	return entry{Image: registry.Reference{Repository: installerPrefix + "rke2", Tag: runtimes[0].Image.Tag}}, true
}

// remarkOnInstaller does not fail, since a cluster installed by hand does without.
func remarkOnInstaller(report *probes.Report, outcome registry.Outcome) {
	if outcome.Lacking() {
		finding := installerMissing(outcome)
		finding.Severity, finding.Detail = content.Info, []content.Message{msg.ImagesInstallerOnlyForRancher}
		report.Find(finding)
	}
}

func installerMissing(outcome registry.Outcome) probes.Finding {
	values := content.Values{key.Image: outcome.String(), key.Distribution: key.DistributionIsRKE2}
	if match := engineVersion.FindStringSubmatch(outcome.Image.Tag); match != nil {
		values[key.Release], values[key.Distribution] = "v"+match[1]+"+"+match[2], match[3]
	}
	return probes.Finding{Cause: cause.ImagesInstallerMissing, Object: outcome.Client.Ref(), Evidence: []probes.Evidence{{Subject: outcome.String()}}, Values: values}
}
