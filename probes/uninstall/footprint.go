package uninstall

import (
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"heeler/content/key"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

// footprint is tables/footprint.yaml, which explains each field.
type footprint struct {
	Namespaces struct{ Core, Programs, Generated, Drawn, Apps, Base *regexp.Regexp }
	Groups     struct {
		Own, Telltale, Protected, Harvester, Virtual *regexp.Regexp
		ClusterAPI                                   *regexp.Regexp `yaml:"cluster-api"`
	}
	Fleet            struct{ Namespaces, Groups, Rights *regexp.Regexp }
	AppGroups        map[string]string `yaml:"app-groups"`
	PartsOfNamespace []string          `yaml:"parts-of-namespace"`
	Deployers        []string

	Chart, Releases, Workloads, Images, Objects, Subjects, Supplied *regexp.Regexp
	OwnImages                                                       *regexp.Regexp `yaml:"own-images"`
	LookAlike                                                       *regexp.Regexp `yaml:"look-alike"`
	TelltaleFinalizers                                              *regexp.Regexp `yaml:"telltale-finalizers"`
	Marks                                                           struct{ Labels, Annotations *regexp.Regexp }
}

const (
	home      = key.NamespaceIsCattleSystem
	agentName = "cattle-cluster-agent"

	creatorLabel = "cattle.io/creator"
	projectLabel = "field.cattle.io/projectId"
	fleetLabel   = "fleet.cattle.io/managed"

	systemAnnotation           = "management.cattle.io/system-namespace"
	releaseAnnotation          = "meta.helm.sh/release-name"
	releaseNamespaceAnnotation = "meta.helm.sh/release-namespace"
	applierAnnotation          = "objectset.rio.cattle.io/owner-gvk"
)

// installation is the object of what is about this Rancher as a whole. It stays the same while its parts go.
var installation = namespace.Ref(home)

// matters picks the annotations that a scan keeps. Others can be as large as their object.
func (f footprint) matters(annotation string) bool {
	return f.Marks.Annotations.MatchString(annotation) ||
		slices.Contains([]string{systemAnnotation, releaseAnnotation, releaseNamespaceAnnotation, applierAnnotation, corev1.ServiceAccountUIDKey}, annotation)
}

func isRBAC(object *cluster.Object) bool { return object.Resource.Group == rbacv1.GroupName }

func isDefinition(object *cluster.Object) bool {
	return object.Is("customresourcedefinitions.apiextensions.k8s.io")
}

// isLongLived reports a workload that somebody installed, as opposed to a task that runs once.
func isLongLived(object *cluster.Object) bool {
	return object.Is("deployments.apps", "statefulsets.apps", "daemonsets.apps")
}

func isWorkload(object *cluster.Object) bool {
	return isLongLived(object) || object.Is("replicasets.apps", "jobs.batch", "cronjobs.batch", "pods")
}

func holdsData(object *cluster.Object) bool {
	return object.Is("persistentvolumeclaims", "persistentvolumes")
}

// release is a Helm release.
type release struct{ namespace, name string }

func isReleaseRecord(object *cluster.Object) bool {
	return object.Is("secrets", "configmaps") && object.Labels["owner"] == "helm" && object.Labels["name"] != ""
}

// releaseOf is the zero value for an object that Helm did not make.
func releaseOf(object *cluster.Object) release {
	if isReleaseRecord(object) {
		return release{object.Namespace, object.Labels["name"]}
	}
	return release{object.Annotations[releaseNamespaceAnnotation], object.Annotations[releaseAnnotation]}
}
