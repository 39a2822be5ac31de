package triage

import (
	"context"
	"slices"

	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/gather"
)

// Health reports the nodes and system pods that are not ready, with the causes that their logs show.
func Health(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) {
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	look := clusterLook{g, client, report}
	nodes, _ := look.nodes(ctx)
	_, unready := look.pods(ctx)
	g.ReportCauses(env.Values, report)
	for _, symptom := range slices.Concat(nodes, unready) {
		report.Find(symptom)
	}
}
