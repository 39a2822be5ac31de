package uninstall

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

func (s *Survey) clusterAPI() *content.Controller { return s.env.Catalogue.Owners.Named("Cluster API") }

func (s *Survey) rancher() *content.Controller { return s.env.Catalogue.Owners.Named("Rancher") }

// isStoppable reports a sign from a workload that is heeler's to stop, or from a leader lock.
func (s *Survey) isStoppable(sign namespace.Sign) bool {
	item, space := s.byUID[sign.UID], s.namespaces[sign.Namespace]
	if item == nil {
		// It began after the survey.
		return len(sign.Images) == 0 || space != nil && space.proven
	}
	return len(sign.Images) == 0 || item.proven || s.isChosen(space.Item) || space.proven && !s.isLodger(item)
}

// signsOf sorts a controller's signs into those of Rancher's installation and those of another.
func (s *Survey) signsOf(ctx context.Context, judge *namespace.Judge, owner *content.Controller) (own, others []namespace.Sign, err error) {
	signs, err := judge.Signs(ctx, owner)
	for _, sign := range signs {
		switch {
		case (owner.Rancher || owner == s.clusterAPI()) && s.isStoppable(sign):
			own = append(own, sign)
		case !owner.Rancher || slices.ContainsFunc(sign.Images, s.footprint.Images.MatchString):
			// Anybody may call a workload "rancher".
			others = append(others, sign)
		}
	}
	return own, others, err
}

func (s *Survey) findLife(ctx context.Context) error {
	for _, owner := range s.env.Catalogue.Owners.Controllers {
		own, others, err := s.signsOf(ctx, s.judge, owner)
		if err != nil {
			return err
		}
		s.Running, s.strangers[owner] = append(s.Running, own...), others
	}
	return nil
}

// StillRunning looks again for signs of those of the owners that are Rancher's.
func (s *Survey) StillRunning(ctx context.Context, owners []*content.Controller) ([]namespace.Sign, error) {
	var signs []namespace.Sign
	judge := namespace.NewJudge(s.env, s.client)
	for _, owner := range owners {
		own, _, err := s.signsOf(ctx, judge, owner)
		if err != nil {
			return nil, err
		}
		signs = append(signs, own...)
	}
	return signs, nil
}

// PodsStillRunning looks again for those that go or whose owner does, whatever program they run.
func (s *Survey) PodsStillRunning(ctx context.Context) ([]namespace.Sign, error) {
	var signs []namespace.Sign
	judge := namespace.NewJudge(s.env, s.client)
	for _, space := range s.Namespaces {
		pods, err := s.goingPods(ctx, judge, space)
		if err != nil {
			return nil, err
		}
		for _, pod := range pods {
			if pod.Running {
				signs = append(signs, namespace.Sign{Namespace: space.Name, Evidence: probes.Evidence{Subject: pod.Object.String()}})
			}
		}
	}
	return signs, nil
}

// goingPods also looks in the namespaces that stay, where Rancher's own pods go all the same.
func (s *Survey) goingPods(ctx context.Context, judge *namespace.Judge, space *Namespace) ([]namespace.Pod, error) {
	if !slices.ContainsFunc(space.Contents, func(item *Item) bool { return item.Goes && isWorkload(item.Object) }) {
		return nil, nil
	}
	pods, err := judge.PodsIn(ctx, space.Name)
	return slices.DeleteFunc(pods, func(pod namespace.Pod) bool {
		return !s.goes(pod.Object.UID) && (s.Knows(pod.Object) || !slices.ContainsFunc(pod.Object.Owners, s.goes))
	}), err
}

func (s *Survey) findPods(ctx context.Context) (err error) {
	for _, space := range s.Namespaces {
		if space.Pods, err = s.goingPods(ctx, s.judge, space); err != nil {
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
