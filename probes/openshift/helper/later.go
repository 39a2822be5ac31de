package helper

import (
	"context"
	"slices"

	"heeler/probes"
	"heeler/probes/openshift/plan"
)

// Balances reports whether the HAProxy that runs on this machine has the node in one of its pools.
func Balances(ctx context.Context, env probes.Env, node plan.Node) (bool, error) {
	members, err := readMembers(ctx, env.Machine)
	return slices.ContainsFunc(plan.RulesOf(env.Catalogue).Pools, func(pool plan.Pool) bool {
		return slices.ContainsFunc(members, func(m member) bool { return m.is(pool, node) })
	}), err
}

// CheckLoaders says whether the TFTP folder has a program that reads the machines' PXE entries.
func CheckLoaders(env probes.Env, p *plan.Plan, report *probes.Report) {
	checkLoaders(p, plan.RulesOf(env.Catalogue), report)
}
