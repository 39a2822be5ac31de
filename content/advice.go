package content

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content/key"
)

var versionKeys = map[string]key.ID{"rancher": key.RancherVersion, "kubernetes": key.KubernetesVersion, "openshift": key.OpenshiftVersion}

// Names are written as one name or as a list.
type Names []key.ID

// UnmarshalYAML takes either form.
func (n *Names) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = Names{key.Named(node.Value)}
		return nil
	}
	return node.Decode((*[]key.ID)(n))
}

// Applies reports whether the advice suits what is known of the user's system.
// What is not known rules nothing out.
func (a Advice) Applies(values Values) bool {
	if distribution := values[key.Distribution]; distribution != "" && a.Only != nil && !slices.Contains(a.Only, distribution) {
		return false
	}
	known := func(name key.ID) bool { return values[name] != "" }
	if slices.ContainsFunc(a.If, func(name key.ID) bool { return !known(name) }) || slices.ContainsFunc(a.Unless, known) {
		return false
	}
	return a.Versions == nil || a.Versions.holds(values[versionKeys[a.Versions.Of]])
}

func (r VersionRange) holds(text string) bool {
	have, err := version.ParseGeneric(text)
	if err != nil {
		return true
	}
	return (r.From == "" || have.AtLeast(version.MustParseGeneric(r.From))) &&
		(r.Before == "" || have.LessThan(version.MustParseGeneric(r.Before)))
}

// WithEngine adds {engine} and {unit}, the folder and service names of RKE2 or K3s.
// Unless the distribution is known to be K3s, they are RKE2's.
func WithEngine(values Values) Values {
	completed := Values{key.Engine: "rke2", key.Unit: "rke2-server"}
	agent := values[key.Role] == key.RoleIsAgent
	switch k3s := values[key.Distribution] == key.DistributionIsK3s; {
	case k3s && agent:
		completed = Values{key.Engine: "k3s", key.Unit: "k3s-agent"}
	case k3s:
		completed = Values{key.Engine: "k3s", key.Unit: "k3s"}
	case agent:
		completed[key.Unit] = "rke2-agent"
	}
	maps.Copy(completed, values)
	return completed
}

// NamesEngine reports advice whose wording depends on the guess that WithEngine makes.
func (a Advice) NamesEngine() bool {
	text := a.En + string(a.Run)
	return strings.Contains(text, "{engine}") || strings.Contains(text, "{unit}")
}
