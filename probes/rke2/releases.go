package rke2

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// firstReleases are where a feature came to each line, oldest first. Every later line has it from the start.
type firstReleases []string

// includes takes a line such as v1.30 for its newest release, and "" for the stable one.
func (f firstReleases) includes(release string) bool {
	have, err := version.ParseGeneric(release)
	if err != nil {
		return true
	}
	for _, first := range slices.Backward(f) {
		from := version.MustParseGeneric(first)
		switch {
		case have.Minor() < from.Minor():
		case have.Minor() > from.Minor() || len(have.Components()) == 2 || have.Patch() > from.Patch():
			return true
		default:
			return have.Patch() == from.Patch() && buildOf(release) >= buildOf(first)
		}
	}
	return false
}

func buildOf(release string) string {
	_, build, _ := strings.Cut(release, "+")
	return build
}
