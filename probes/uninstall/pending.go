package uninstall

import (
	"slices"

	"heeler/probes/cluster"
)

// findPending looks for what somebody else has deleted, and only Rancher's leftovers still hold.
// The removal lets it go, so what it takes along is planned and saved too.
func (s *Survey) findPending() {
	var roots []*cluster.Object
	for _, item := range s.all() {
		if item.Deleting && !item.Goes && (item.Is("namespaces") || s.mayUnmark(item) && len(s.ranchersHolds(item)) > 0) {
			roots = append(roots, item.Object)
		}
	}
	if len(roots) == 0 {
		return
	}
	taken, spared := s.graph.Fallout(roots...)
	for _, object := range slices.Concat(roots, taken) {
		if item := s.byUID[object.UID]; item != nil && !item.Goes {
			item.pending, s.Pending = true, append(s.Pending, item)
		}
	}
	for _, object := range spared {
		s.byUID[object.UID].spared = true
	}
}
