package uninstall

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes/cluster"
)

// This file separates Rancher's objects from other people's inside Rancher's namespaces.

// judgeWorkload takes an exact name or Rancher's own images for proof, in the namespaces where Rancher runs its programs.
func (s *Survey) judgeWorkload(item *Item) {
	if !isWorkload(item.Object) || !s.footprint.Namespaces.Programs.MatchString(item.Namespace) {
		return
	}
	switch named := s.footprint.Workloads.MatchString; {
	case named(item.Name), item.Is("pods") && named(item.Labels["app"]):
		item.prove(msg.UninstallWhyExactName)
	case s.runsOwnImages(item):
		item.prove(msg.UninstallWhyImage(item.Images[0]))
	}
}

func (s *Survey) runsOwnImages(item *Item) bool {
	return len(item.Images) > 0 && !slices.ContainsFunc(item.Images, func(image string) bool { return !s.footprint.OwnImages.MatchString(image) })
}

// judgeOffspring follows what Rancher's programs have made in its namespaces, such as pods and certificates.
func (s *Survey) judgeOffspring() {
	for grew := true; grew; {
		grew = false
		for _, item := range s.Items {
			if item.proven || item.Namespace == "" || !s.namespaces[item.Namespace].proven || s.isPartOfNamespace(item) {
				continue
			}
			if maker := s.makerOf(item); maker != "" {
				item.prove(msg.UninstallWhyOwned(maker))
				grew = true
			}
		}
	}
}

// makerOf names the object of Rancher's that made the item, if one did. Anybody may name an owner,
// so one of Rancher's records counts only for the kinds that Rancher makes for its records.
func (s *Survey) makerOf(item *Item) string {
	if isLongLived(item.Object) || releaseOf(item.Object) != (release{}) {
		return ""
	}
	madeForRecords := item.Is("jobs.batch", "pods") || s.footprint.Groups.ClusterAPI.MatchString(item.Resource.Group)
	// Rancher's library leaves this in place of a reference, as "group/version, Kind=Kind".
	applier := item.Annotations[applierAnnotation]
	if group, _, _ := strings.Cut(applier, "/"); madeForRecords && s.isRanchersGroup(group) {
		return applier
	}
	owners := s.graph.Owners(item.Object)
	if len(owners) == 0 || slices.ContainsFunc(owners, func(object *cluster.Object) bool {
		if owner := s.byUID[object.UID]; !s.isRanchersKind(owner) {
			return !owner.proven || owner.Namespace == ""
		}
		return !madeForRecords || s.isDeployer(object)
	}) {
		return ""
	}
	return owners[0].Path()
}

// isDeployer reports a record of Rancher's that owns what a user has asked it to install.
func (s *Survey) isDeployer(object *cluster.Object) bool { return object.Is(s.footprint.Deployers...) }

// isPartOfNamespace reports the kinds for which the namespace is all the evidence that there is: Rancher does not mark its own.
func (s *Survey) isPartOfNamespace(item *Item) bool {
	return item.Is(s.footprint.PartsOfNamespace...) || s.isRanchersKind(item)
}

// isForeign reports something that somebody else has put in a namespace of Rancher's. What heeler does not know is somebody else's.
func (s *Survey) isForeign(item *Item) bool {
	owners := s.graph.Owners(item.Object)
	switch garbage := len(item.Owners) > 0 && len(owners) == 0; {
	case item.proven || item.Deleting || garbage || s.isRanchersKind(item):
		return false
	case !s.isPartOfNamespace(item):
		return !s.isDefinedByRancher(item.Resource.GroupResource())
	}
	return releaseOf(item.Object) != release{}
}

func (s *Survey) isDefinedByRancher(resource schema.GroupResource) bool {
	return slices.ContainsFunc(s.definitions, func(crd *definition) bool { return crd.proven && crd.Name == resource.String() })
}

// doubtOnNamespace names the first thing in it that somebody else has or needs. An owner is named before what it has made.
func (s *Survey) doubtOnNamespace(space *Namespace) (doubt content.Message) {
	for _, item := range space.Contents {
		switch {
		case !space.proven:
		case s.isForeign(item) && len(item.Owners) == 0:
			return msg.UninstallDoubtLodger(item.String())
		case s.isForeign(item):
			doubt = msg.UninstallDoubtLodger(item.String())
		case item.needed.ID != "" && doubt.ID == "" && !isRBAC(item.Object):
			doubt = msg.UninstallDoubtHoldsNeeded(item.String(), item.needed.Values[key.Object])
		}
	}
	return doubt
}
