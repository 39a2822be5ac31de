package supervisor

import (
	"maps"
	"slices"
	"strings"
)

// RKE2 turns the choice of a network plugin and of ingress controllers into Disables: it adds the chart and the CRD chart
// of each that was not chosen (pkg/cli/cmds/server.go). A server that starts deletes every chart in its own Disables.
var (
	plugins     = []string{"canal", "calico", "cilium", "flannel"}
	controllers = []string{Nginx, Traefik}
	// ofK3s are disabled by every RKE2 server, except servicelb, which has a key of its own.
	ofK3s = []string{"ccm", "coredns", "local-storage", "metrics-server", "runtimes", "servicelb", "traefik"}
)

// The values of ingress-controller. None is one of cni too.
const (
	Nginx   = "ingress-nginx"
	Traefik = "traefik"
	None    = "none"
)

// passedOver is false for a chart that was chosen and then named in "disable", which leaves its CRDs.
func (c *Cluster) passedOver(name string) bool {
	return c.Disables["rke2-"+name] && c.Disables["rke2-"+name+"-crd"]
}

// isRecent: the release is from June 2024 or later. Those all have Flannel, and no earlier one has ingress-controller.
func (c *Cluster) isRecent() bool { return c.fields["SupervisorMetrics"] != nil }

// Plugins are the network plugins that the cluster may have chosen: one as a rule, and nothing for K3s or before v1.21.
func (c *Cluster) Plugins() []string {
	chosen := slices.DeleteFunc(slices.Clone(plugins), func(name string) bool { return c.Disables["rke2-"+name] })
	if len(chosen) == 0 || chosen[0] == "flannel" {
		chosen = slices.DeleteFunc(slices.Clone(plugins), c.passedOver)
	}
	switch {
	case len(chosen) == 0:
		return []string{None}
	case len(chosen) > 2 || len(chosen) == 2 && chosen[1] != "flannel":
		return nil
	case chosen[0] == "flannel" && !c.isRecent():
		// A release that lacks Flannel does not disable it.
		return []string{"flannel", None}
	default:
		return chosen[:1]
	}
}

// HasMultus means something only if there are Plugins.
func (c *Cluster) HasMultus() bool { return !c.Disables["rke2-multus"] }

// Ingress is the value of ingress-controller, or "" where there is nothing to choose. hasTraefik is about the release.
// It is not known if the cluster has both controllers, and from v1.36, which leaves them out of Disables.
func (c *Cluster) Ingress(hasTraefik bool) (value string, known bool) {
	switch noNginx, noTraefik := c.passedOver(Nginx), c.passedOver(Traefik); {
	case noNginx && (noTraefik || !hasTraefik):
		return None, true
	case noNginx:
		return Traefik, true
	case noTraefik:
		return Nginx, true
	}
	return "", !hasTraefik || !c.isRecent()
}

// Disabled is the cluster's "disable": what Disables holds beyond that which other settings put there.
func (c *Cluster) Disabled() []string {
	chosen := c.Plugins()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Disables)), func(name string) bool {
		if c.program == "k3s" {
			return name == "" || !c.Disables[name] || name == "ccm" && c.Value(Shared{Field: "DisableCCM"}) == "true"
		}
		item := strings.TrimSuffix(strings.TrimPrefix(name, "rke2-"), "-crd")
		return name == "" || !c.Disables[name] || slices.Contains(ofK3s, name) || name == "rke2-multus" ||
			slices.Contains(controllers, item) && c.passedOver(item) || slices.Contains(plugins, item) && chosen != nil && !slices.Contains(chosen, item)
	})
}
