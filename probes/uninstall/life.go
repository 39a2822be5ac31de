package uninstall

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

func (s *Survey) clusterAPI() *content.Controller { return s.Owners.Named("Cluster API") }

func (s *Survey) rancher() *content.Controller { return s.Owners.Named("Rancher") }

// isStoppable reports a sign from a workload that is heeler's to stop, or from a leader lock.
func (s *Survey) isStoppable(sign namespace.Sign) bool {
	item, space := s.byUID[sign.UID], s.namespaces[sign.Namespace]
	if item == nil {
		// It began after the survey.
		return len(sign.Images) == 0 || space != nil && space.proven
	}
	return len(sign.Images) == 0 || item.proven || s.isChosen(space.Item) || space.proven && !s.isForeign(item)
}

// sortSigns sorts a controller's signs into those of Rancher's installation and those of another.
func (s *Survey) sortSigns(owner *content.Controller, signs []namespace.Sign) (own, others []namespace.Sign) {
	for _, sign := range signs {
		switch {
		case (owner.Rancher || owner == s.clusterAPI()) && s.isStoppable(sign):
			own = append(own, sign)
		case !owner.Rancher || slices.ContainsFunc(sign.Images, s.footprint.Images.MatchString):
			// Anybody may call a workload "rancher".
			others = append(others, sign)
		}
	}
	return own, others
}

func (s *Survey) readLife(ctx context.Context, reader *namespace.Reader) error {
	for _, owner := range s.Owners.Controllers {
		signs, err := reader.Signs(ctx, owner)
		if err != nil {
			return err
		}
		own, others := s.sortSigns(owner, signs)
		s.Running, s.strangers[owner] = append(s.Running, own...), others
	}
	return nil
}

// StillRunning looks again for signs of those of the owners that are Rancher's.
func (s *Survey) StillRunning(ctx context.Context, client *cluster.Client, owners []*content.Controller) ([]namespace.Sign, error) {
	var signs []namespace.Sign
	reader := namespace.NewReader(client)
	for _, owner := range owners {
		all, err := reader.Signs(ctx, owner)
		if err != nil {
			return nil, err
		}
		own, _ := s.sortSigns(owner, all)
		signs = append(signs, own...)
	}
	return signs, nil
}

// PodsStillRunning looks again for those that go or whose owner does, whatever program they run.
func (s *Survey) PodsStillRunning(ctx context.Context, client *cluster.Client) ([]namespace.Sign, error) {
	var signs []namespace.Sign
	reader := namespace.NewReader(client)
	for _, space := range s.Namespaces {
		pods, err := s.goingPods(ctx, reader, space)
		if err != nil {
			return nil, err
		}
		for _, pod := range pods {
			if pod.Running {
				signs = append(signs, namespace.Sign{Ref: pod.Object.Ref(), Evidence: probes.Evidence{Subject: pod.Object.String()}})
			}
		}
	}
	return signs, nil
}

// goingPods also looks in the namespaces that stay, where Rancher's own pods go all the same.
func (s *Survey) goingPods(ctx context.Context, reader *namespace.Reader, space *Namespace) ([]namespace.Pod, error) {
	if !slices.ContainsFunc(space.Contents, func(item *Item) bool { return item.Goes && isWorkload(item.Object) }) {
		return nil, nil
	}
	pods, err := reader.PodsIn(ctx, space.Name)
	return slices.DeleteFunc(pods, func(pod namespace.Pod) bool {
		return !s.goes(pod.Object.UID) && (s.Knows(pod.Object) || !slices.ContainsFunc(pod.Object.Owners, s.goes))
	}), err
}

func (s *Survey) readPods(ctx context.Context, reader *namespace.Reader) (err error) {
	for _, space := range s.Namespaces {
		if space.Pods, err = s.goingPods(ctx, reader, space); err != nil {
			return err
		}
	}
	return nil
}

// MustStop reports that some program runs or may start. Any of them may act on a deletion, not only those that heeler knows.
func (s *Survey) MustStop() bool {
	return len(s.Running) > 0 || slices.ContainsFunc(s.Namespaces, func(space *Namespace) bool {
		mayStart := func(item *Item) bool { return item.Goes && isLongLived(item.Object) && !item.Deleting }
		return space.Record != nil && !space.Deleting && slices.ContainsFunc(space.Contents, mayStart) ||
			slices.ContainsFunc(space.Pods, func(pod namespace.Pod) bool { return pod.Running })
	})
}

// Workloads are those to delete to stop all that goes. The server comes first, since it reinstalls the others.
func (s *Survey) Workloads() (server, others []*Item) {
	for _, item := range s.Items {
		if !item.Goes || !isWorkload(item.Object) {
			continue
		}
		switch top, names := s.topOf(item), s.rancher().Workloads; {
		case slices.Contains(server, top) || slices.Contains(others, top):
		case top.proven && (s.isServer(top.Object) || slices.Contains(names, top.Name) || slices.Contains(names, top.Labels["app"])):
			server = append(server, top)
		default:
			others = append(others, top)
		}
	}
	return server, others
}

// topOf climbs to what would make the workload again. Rancher's records make nothing once it has stopped.
func (s *Survey) topOf(item *Item) *Item {
	for seen := map[*Item]bool{}; !seen[item]; {
		seen[item] = true
		owners := s.graph.Owners(item.Object)
		if i := slices.IndexFunc(owners, func(owner *cluster.Object) bool {
			return s.goes(owner.UID) && owner.Namespace != "" && (isWorkload(owner) || owner.IsCustom() && !s.IsRecord(owner) && s.byUID[owner.UID].Chosen)
		}); i >= 0 {
			item = s.byUID[owners[i].UID]
		}
	}
	return item
}
