// Package chart knows Rancher's Helm chart: what each release allows, and what an archive holds.
package chart

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
)

// ErrUnknown is for a Rancher version that cannot be read, or whose line the table lacks.
var ErrUnknown = errors.New("not a Rancher version that heeler knows")

type table struct {
	Kubernetes []struct {
		From  string `yaml:"from"`
		Below string `yaml:"below"`
	} `yaml:"kubernetes"`
	Releases           []string `yaml:"releases"`
	PSPByDefault       span     `yaml:"psp-by-default"`
	AgentTLSMode       span     `yaml:"agent-tls-mode"`
	StrictByDefault    span     `yaml:"strict-by-default"`
	RegistryMovesImage span     `yaml:"registry-moves-image"`
	ShortTimeouts      span     `yaml:"short-timeouts"`
	IngressClass       span     `yaml:"ingress-class"`
	CertManager        []struct {
		From string `yaml:"from"`
		Line string `yaml:"line"`
	} `yaml:"cert-manager"`
}

type span struct {
	From   string `yaml:"from"`
	Before string `yaml:"before"`
}

func (s span) holds(v *version.Version) bool {
	return v.AtLeast(version.MustParseGeneric(s.From)) && (s.Before == "" || v.LessThan(version.MustParseGeneric(s.Before)))
}

func readTable(catalogue *content.Catalogue) (table, error) {
	return content.Table[table](catalogue, "rancher/versions.yaml")
}

// Limit is the Kubernetes that a Rancher runs on. Its charts set no lower bound, and the zero Limit allows all.
type Limit struct{ below *version.Version }

// Allows takes a version such as v1.25.7+rke2r1. One that cannot be read is not allowed.
func (l Limit) Allows(kubernetes string) bool {
	have, err := version.ParseGeneric(kubernetes)
	return err == nil && (l.below == nil || have.LessThan(l.below))
}

// Newest is the last line allowed, such as 1.25, or "" if the chart sets no limit.
func (l Limit) Newest() string {
	if l.below == nil {
		return ""
	}
	if l.below.Patch() > 0 {
		return line(l.below)
	}
	return line(l.below.SubtractMinor(1))
}

// Kubernetes is the limit of a Rancher such as v2.7.3. A line such as 2.7 stands for its last community release.
func Kubernetes(catalogue *content.Catalogue, rancher string) (Limit, error) {
	t, err := readTable(catalogue)
	if err != nil {
		return Limit{}, err
	}
	return t.limit(rancher)
}

func (t table) limit(rancher string) (Limit, error) {
	have, err := version.ParseGeneric(rancher)
	if err != nil {
		return Limit{}, ErrUnknown
	}
	last := slices.IndexFunc(t.Releases, func(release string) bool { return strings.HasPrefix(release, line(have)+".") })
	if last < 0 {
		return Limit{}, ErrUnknown
	}
	if len(have.Components()) == 2 {
		have = version.MustParseGeneric(t.Releases[last])
	}
	var limit Limit
	for _, row := range t.Kubernetes {
		if have.AtLeast(version.MustParseGeneric(row.From)) {
			limit.below, _ = version.ParseGeneric(row.Below) // An empty one is no limit.
		}
	}
	return limit, nil
}

func line(v *version.Version) string { return version.MajorMinor(v.Major(), v.Minor()).String() }
