package uninstall

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
)

// readStakes reads all that accept-loss could mean before anything is decided, so that a name means the same at every step.
func (s *Survey) readStakes(ctx context.Context, client *cluster.Client, reader *namespace.Reader) error {
	var exposed []*cluster.Object
	for _, item := range s.all() {
		if item.Deleting || item.evidence.ID != "" && item.Is("namespaces") {
			exposed = append(exposed, item.Object)
		}
	}
	exposed = append(exposed, s.graph.Cascade(exposed...)...)
	for _, item := range s.Items {
		if s.isOrphan(item) {
			exposed = append(exposed, item.Object)
		}
	}
	claims, err := reader.ClaimsAmong(ctx, exposed, "")
	if err != nil {
		return err
	}
	records, err := s.readClusters(ctx, client)
	s.settleStakes(claims, records)
	return err
}

func (s *Survey) settleStakes(claims []namespace.Loss, records map[types.UID]clusterRecord) {
	s.claims = claims
	s.findDownstream(records)
	var stakes []*namespace.Stake
	for _, claim := range s.claims {
		space := s.namespaces[claim.Object.Namespace]
		stakes, space.Claims = append(stakes, claim.Stake), append(space.Claims, claim)
	}
	for _, managed := range s.clusters {
		stakes = append(stakes, managed.Stake)
	}
	s.agent = namespace.NewStake("deployment", agentName, home+"/"+agentName)
	if s.find(func(item *Item) bool { return isAgent(item.Object) }) != nil {
		stakes = append(stakes, s.agent)
	}
	s.ambiguous = namespace.Settle(s.AcceptLoss, stakes)
}

// pendingClaims are those that somebody else's deletion takes once Rancher is out of its way.
func (s *Survey) pendingClaims() []namespace.Loss {
	return slices.DeleteFunc(slices.Clone(s.claims), func(claim namespace.Loss) bool {
		item := s.byUID[claim.Object.UID]
		return !item.pending || item.Deleting && len(s.ranchersHolds(item)) == 0
	})
}

// LostClaims are the bound claims that go.
func (s *Survey) LostClaims() []namespace.Loss {
	going := slices.DeleteFunc(slices.Clone(s.claims), func(claim namespace.Loss) bool { return !s.goes(claim.Object.UID) })
	return append(going, s.pendingClaims()...)
}

// Losses are what no backup of objects brings back.
func (s *Survey) Losses() []probes.Evidence {
	losses := slices.Concat(s.dependants().Evidence, s.connection().Evidence)
	for _, claim := range s.LostClaims() {
		losses = append(losses, probes.Evidence{Subject: claim.Object.Path(), Note: claim.Fate()})
	}
	return losses
}
