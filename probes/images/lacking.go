package images

import (
	"path"
	"slices"
	"strings"

	"heeler/content/key"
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
	report.Fact(key.MissingLines, strings.Join(slices.Compact(lines), ""))
	switch destinations = slices.Compact(destinations); {
	case mapped:
		report.Fact(key.LoadWith, key.LoadWithIsOc)
	case len(destinations) == 1 && destinations[0] != "":
		report.Fact(key.LoadWith, key.LoadWithIsScript)
		report.Fact(key.LoadInto, destinations[0])
	default:
		report.Fact(key.LoadWith, key.LoadWithIsHand)
	}
}

// destination is what Rancher's script must put before a line for the image to land in its place, or "" if nothing would do.
func destination(line string, place registry.Place) string {
	image, _ := registry.ParseReference(line)
	name := path.Join(image.Host, image.Repository)
	if !strings.Contains(name, "/") {
		name = "rancher/" + name
	}
	if prefix, found := strings.CutSuffix(path.Join(place.Client.Host, place.Image.Repository), "/"+name); found {
		return prefix
	}
	return ""
}
