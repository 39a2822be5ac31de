package uninstall

import (
	"regexp"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"heeler/probes/cluster"
)

// footprint is tables/rancher-footprint.yaml, which explains each field.
type footprint struct {
	Namespaces struct{ Core, Prefixed, Generated, Apps, Base *regexp.Regexp }
	Groups     struct {
		Own, Telltale, Protected, Harvester, Virtual *regexp.Regexp
		ClusterAPI                                   *regexp.Regexp `yaml:"cluster-api"`
	}
	AppGroups map[string]string `yaml:"app-groups"`

	Chart, Releases, Workloads, Images, Objects, Supplied *regexp.Regexp
	LookAlike                                             *regexp.Regexp `yaml:"look-alike"`
	TelltaleFinalizers                                    *regexp.Regexp `yaml:"telltale-finalizers"`
	Marks                                                 struct{ Labels, Annotations *regexp.Regexp }
}

const (
	home      = "cattle-system"
	agentName = "cattle-cluster-agent"

	creatorLabel = "cattle.io/creator"
	projectLabel = "field.cattle.io/projectId"
	fleetLabel   = "fleet.cattle.io/managed"

	systemAnnotation           = "management.cattle.io/system-namespace"
	releaseAnnotation          = "meta.helm.sh/release-name"
	releaseNamespaceAnnotation = "meta.helm.sh/release-namespace"
	accountAnnotation          = "kubernetes.io/service-account.uid"
)

// matters picks the annotations that a scan keeps. Others can be as large as their object.
func (f footprint) matters(annotation string) bool {
	return f.Marks.Annotations.MatchString(annotation) ||
		slices.Contains([]string{systemAnnotation, releaseAnnotation, releaseNamespaceAnnotation, accountAnnotation}, annotation)
}

// isOneOf takes resources as resource.group, since a custom kind may share its name with a built-in one.
func isOneOf(object *cluster.Object, resources ...string) bool {
	return slices.Contains(resources, object.Resource.GroupResource().String())
}

func isRBAC(object *cluster.Object) bool { return object.Resource.Group == rbacv1.GroupName }

func isDefinition(object *cluster.Object) bool {
	return isOneOf(object, "customresourcedefinitions.apiextensions.k8s.io")
}

// isLongLived reports a workload that somebody installed, as opposed to a task that runs once.
func isLongLived(object *cluster.Object) bool {
	return isOneOf(object, "deployments.apps", "statefulsets.apps", "daemonsets.apps")
}

func isWorkload(object *cluster.Object) bool {
	return isLongLived(object) || isOneOf(object, "replicasets.apps", "jobs.batch", "cronjobs.batch", "pods")
}

func holdsData(object *cluster.Object) bool {
	return isOneOf(object, "persistentvolumeclaims", "persistentvolumes")
}

// release is a Helm release.
type release struct{ namespace, name string }

func isReleaseRecord(object *cluster.Object) bool {
	return isOneOf(object, "secrets", "configmaps") && object.Labels["owner"] == "helm" && object.Labels["name"] != ""
}

// releaseOf is the zero value for an object that Helm did not make.
func releaseOf(object *cluster.Object) release {
	if isReleaseRecord(object) {
		return release{object.Namespace, object.Labels["name"]}
	}
	return release{object.Annotations[releaseNamespaceAnnotation], object.Annotations[releaseAnnotation]}
}
