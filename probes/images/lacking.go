package images

import (
	"context"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// reportLacking gives the fix its lines, and says what can load them.
func reportLacking(report *probes.Report, target registry.Address, entries []entry, outcomes []registry.Outcome) {
	var lines, destinations []string
	mapped := false
	for i, outcome := range outcomes {
		if outcome.Lacking() {
			line := entries[i].line(target)
			lines, destinations = append(lines, line+"\n"), append(destinations, destination(line, outcome.Place))
			mapped = mapped || entries[i].Source != ""
		}
	}
	report.Fact("missing-lines", strings.Join(slices.Compact(lines), ""))
	switch destinations = slices.Compact(destinations); {
	case mapped:
		report.Fact("load-with", "oc")
	case len(destinations) == 1 && destinations[0] != "":
		report.Fact("load-with", "script")
		report.Fact("load-into", destinations[0])
	default:
		report.Fact("load-with", "hand")
	}
}

// destination is what Rancher's script must put before a line for the image to land in its place, or "" if nothing would do.
func destination(line string, place registry.Place) string {
	image, _ := registry.ParseReference(line)
	name := path.Join(image.Host, image.Repository)
	if !strings.Contains(name, "/") {
		name = "rancher/" + name
	}
	if prefix, fits := strings.CutSuffix(path.Join(place.Client.Host, place.Image.Repository), "/"+name); fits {
		return prefix
	}
	return ""
}

// suggestProject finds out where the images are when none is where it was looked for.
func suggestProject(ctx context.Context, report *probes.Report, client *registry.Client, target registry.Address, entries []entry, outcomes []registry.Outcome) {
	if entries[0].Source != "" || slices.ContainsFunc(outcomes, func(o registry.Outcome) bool { return o.State != registry.Missing && o.State != registry.Forbidden }) {
		return
	}
	repositories, _ := client.Repositories(ctx) // Only a hint depends on it.
	listed := map[string]bool{}
	for _, item := range entries {
		listed[item.Image.Repository] = true
	}
	votes, best := map[string]int{}, target.Prefix
	for _, repository := range repositories {
		parts := strings.Split(repository, "/")
		for i := range parts {
			if prefix := path.Join(parts[:i]...); listed[path.Join(parts[i:]...)] {
				if votes[prefix]++; votes[prefix] > votes[best] {
					best = prefix
				}
			}
		}
	}
	if best != target.Prefix && 2*votes[best] >= len(listed) {
		target.Prefix = best
		report.Offer("registry", []probes.Option{{Value: target.Typed(), Note: content.Msg("images.found-there")}})
		report.Find(probes.Finding{Cause: "images.other-project", Evidence: []probes.Evidence{{Subject: target.String()}}, Values: content.Values{"registry": target.String()}})
	}
}
