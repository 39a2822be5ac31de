package uninstall

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

// Marks are what an object that stays loses.
type Marks struct {
	*Item
	Holds []namespace.Hold
	// GoingOwners are indexes of its ownerReferences. Left there, they would have it collected as garbage.
	GoingOwners               []int
	LabelKeys, AnnotationKeys []string
}

// Names lists the marks.
func (m Marks) Names() []string {
	var names []string
	for _, hold := range m.Holds {
		names = append(names, hold.Finalizer)
	}
	if len(m.GoingOwners) > 0 {
		names = append(names, "ownerReferences")
	}
	return slices.Compact(slices.Concat(names, m.LabelKeys, m.AnnotationKeys))
}

func (s *Survey) findMarks(isolated bool) {
	for _, item := range s.all() {
		if item.Goes || item.UID == "" || s.isOrphan(item) {
			continue
		}
		marks := Marks{Item: item}
		for index, owner := range item.Owners {
			if s.goes(owner) || item.spared && s.byUID[owner] != nil && s.byUID[owner].pending {
				marks.GoingOwners = append(marks.GoingOwners, index)
			}
		}
		if s.mayUnmark(item) {
			s.addMarks(&marks, isolated)
		}
		if len(marks.Names()) > 0 {
			s.Marked = append(s.Marked, marks)
		}
	}
}

func (s *Survey) mayUnmark(item *Item) bool {
	// Its last finalizer is all that keeps a forced namespace from orphaning its contents.
	space := s.namespaces[item.Name]
	wouldOrphan := space != nil && space.Item == item && item.Deleting && !space.Swept() && len(space.Contents) > 0
	return (s.trace != nil || s.journal.Format > 0) && !wouldOrphan && !item.Is("events") &&
		!s.footprint.Groups.Own.MatchString(item.Resource.Group) && !s.isUnwritable(item) && !s.footprint.Groups.Protected.MatchString(item.Resource.Group)
}

// ranchersHolds are the finalizers to take off an item that stays.
func (s *Survey) ranchersHolds(item *Item) []namespace.Hold {
	return slices.DeleteFunc(s.holdsOn(item, item.Finalizers), func(hold namespace.Hold) bool {
		// Other programs use the wrangler library for their own kinds, and Fleet can be installed alone.
		ambiguous := !s.footprint.TelltaleFinalizers.MatchString(hold.Finalizer) && (item.IsCustom() || s.trace == nil)
		return hold.Owner == nil || !hold.Owner.Rancher || ambiguous || s.fleetAlone && isPartOfFleet(hold.Owner)
	})
}

func (s *Survey) addMarks(marks *Marks, isolated bool) {
	marks.Holds = s.ranchersHolds(marks.Item)
	// Controllers select and copy by what is on these, and an object that is going needs no tidying.
	if marks.Deleting || len(marks.Owners) > len(marks.GoingOwners) || marks.Is("pods", "endpoints") || s.IsRecord(marks.Object) {
		return
	}
	marks.AnnotationKeys = matchingKeys(marks.Annotations, s.footprint.Marks.Annotations)
	marks.LabelKeys = slices.DeleteFunc(matchingKeys(marks.Labels, s.footprint.Marks.Labels), func(key string) bool {
		// On what is Rancher's and stays, the label is the evidence.
		return marks.proven || key == projectLabel && isolated
	})
}

func matchingKeys(values map[string]string, pattern *regexp.Regexp) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(key string) bool { return !pattern.MatchString(key) })
}

// isolatesProjects reports a NetworkPolicy that stays and admits traffic by project. Without the label it would admit none.
func (s *Survey) isolatesProjects(ctx context.Context, client *cluster.Client) (bool, error) {
	type policy struct {
		metav1.ObjectMeta `json:"metadata"`
		Spec              json.RawMessage `json:"spec"`
	}
	resource := schema.GroupVersionResource{Group: "networking.k8s.io", Version: "v1", Resource: "networkpolicies"}
	policies, err := cluster.List[policy](ctx, client, resource, "", metav1.ListOptions{})
	return slices.ContainsFunc(policies, func(p policy) bool { return !s.goes(p.UID) && strings.Contains(string(p.Spec), projectLabel) }), err
}
