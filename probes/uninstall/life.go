package uninstall

import (
	"context"
	"slices"

	"heeler/content"
	"heeler/probes/namespace"
)

func (s *Survey) clusterAPI() *content.Controller { return s.env.Catalogue.Owners.Named("Cluster API") }

// isAtHome reports a sign from a workload that heeler can stop, or from a leader lock.
func (s *Survey) isAtHome(sign namespace.Sign) bool {
	return s.footprint.Namespaces.Core.MatchString(sign.Namespace) || len(sign.Images) == 0
}

// signsOf sorts a controller's signs into those of Rancher's installation and those of another.
func (s *Survey) signsOf(ctx context.Context, judge *namespace.Judge, owner *content.Controller) (own, others []namespace.Sign, err error) {
	signs, err := judge.Signs(ctx, owner)
	for _, sign := range signs {
		switch {
		case (owner.Rancher || owner == s.clusterAPI()) && s.isAtHome(sign):
			own = append(own, sign)
		case !owner.Rancher || slices.ContainsFunc(sign.Images, s.footprint.Images.MatchString):
			// Anybody may call a workload "rancher".
			others = append(others, sign)
		}
	}
	return own, others, err
}

func (s *Survey) findStrangers(ctx context.Context) (err error) {
	for _, owner := range s.env.Catalogue.Owners.Controllers {
		if _, s.strangers[owner], err = s.signsOf(ctx, s.judge, owner); err != nil {
			return err
		}
	}
	return nil
}

func (s *Survey) findRunning(ctx context.Context) (err error) {
	s.Running, err = s.running(ctx, s.judge, s.env.Catalogue.Owners.Controllers)
	return err
}

func (s *Survey) running(ctx context.Context, judge *namespace.Judge, owners []*content.Controller) ([]namespace.Sign, error) {
	var signs []namespace.Sign
	for _, owner := range owners {
		own, _, err := s.signsOf(ctx, judge, owner)
		if err != nil {
			return nil, err
		}
		// With no trace of Rancher, a Fleet that was not there for the journal is somebody's own.
		signs = append(signs, slices.DeleteFunc(own, func(sign namespace.Sign) bool {
			return s.trace == nil && owner != s.rancher() && !s.goes(sign.UID)
		})...)
	}
	return signs, nil
}

func (s *Survey) rancher() *content.Controller { return s.env.Catalogue.Owners.Named("Rancher") }

// StillRunning looks afresh for signs of those of the owners that are Rancher's.
func (s *Survey) StillRunning(ctx context.Context, owners []*content.Controller) ([]namespace.Sign, error) {
	return s.running(ctx, namespace.NewJudge(s.env, s.client), owners)
}

// Workloads are those to delete to stop Rancher. The server comes first, since it reinstalls the others.
func (s *Survey) Workloads() (server, others []*Item) {
	for _, item := range s.Items {
		if !item.Goes || item.Chosen || !isWorkload(item.Object) || s.hasWorkloadOwner(item) {
			continue
		}
		names := s.rancher().Workloads
		if s.isServer(item.Object) || slices.Contains(names, item.Name) || slices.Contains(names, item.Labels["app"]) {
			server = append(server, item)
		} else {
			others = append(others, item)
		}
	}
	return server, others
}

func (s *Survey) hasWorkloadOwner(item *Item) bool {
	for _, uid := range item.Owners {
		if s.goes(uid) && isWorkload(s.byUID[uid].Object) {
			return true
		}
	}
	return false
}
