package content

import (
	"regexp"
	"slices"
)

// Owners says whose a finalizer or a service is.
type Owners struct {
	// Controllers are tried in order.
	Controllers []*Controller `yaml:"controllers"`
	// RancherServices are patterns over namespace/name.
	RancherServices []*regexp.Regexp `yaml:"rancher-services"`
	// StatelessAPIs are aggregated groups that store no objects.
	StatelessAPIs []string `yaml:"stateless-apis"`
}

// Controller is a program that puts finalizers on objects.
type Controller struct {
	Name string `yaml:"name"`
	// Rancher marks Rancher's own parts. BuiltIn marks Kubernetes's, which clear theirs unaided.
	Rancher bool `yaml:"rancher"`
	BuiltIn bool `yaml:"built-in"`
	// Finalizers it owns. With Groups, only on objects of those API groups.
	Finalizers []*regexp.Regexp `yaml:"finalizers"`
	Groups     *regexp.Regexp   `yaml:"groups"`
	// Clusters are the resources, as resource.group, on whose deletion it tears down a whole cluster or what runs there.
	Clusters []string `yaml:"clusters"`
	// Signs that it runs: workloads by name or app label, another label of its pods, images, a leader lease in kube-system.
	Workloads []string       `yaml:"workloads"`
	PodLabel  string         `yaml:"pod-label"`
	Images    *regexp.Regexp `yaml:"images"`
	Lease     string         `yaml:"lease"`
}

// OfFinalizer returns nil when the owner is not known.
func (o Owners) OfFinalizer(finalizer, group string) *Controller {
	return find(o.Controllers, func(c *Controller) bool {
		return matchesAny(c.Finalizers, finalizer) && (c.Groups == nil || c.Groups.MatchString(group))
	})
}

// OfCluster returns nil for a resource that does not stand for a cluster.
func (o Owners) OfCluster(resource string) *Controller {
	return find(o.Controllers, func(c *Controller) bool { return slices.Contains(c.Clusters, resource) })
}

// Named returns nil for an unknown controller.
func (o Owners) Named(name string) *Controller {
	return find(o.Controllers, func(c *Controller) bool { return c.Name == name })
}

// IsRancherService judges a webhook or an APIService by where it points, since its own name proves nothing.
func (o Owners) IsRancherService(namespace, name string) bool {
	return matchesAny(o.RancherServices, namespace+"/"+name)
}

func matchesAny(patterns []*regexp.Regexp, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}
