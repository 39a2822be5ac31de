package triage

import (
	"context"
	"crypto/tls"
	"errors"
	"maps"
	"slices"
	"sync"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/health"
	"heeler/probes/host"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/service"
)

// Machine judges this machine, and sees whether there is a cluster to ask as well.
func Machine(ctx context.Context, env probes.Env, report *probes.Report) {
	seen := examine(ctx, env, report)
	if report.Result().Blocked {
		return
	}
	report.Flag(key.MachineRead, seen.learnt)

	// Having no kubeconfig is normal on an agent, and no fault here.
	var search probes.Report
	cluster.Find(ctx, env, &search)
	kubeconfig, alone := search.Result(), env.Values[key.Nodes] == ""
	if absent := kubeconfig.Blocked && kubeconfig.Findings[0].Cause == cause.ClusterNoKubeconfig; !absent || env.Values[key.Kubeconfig] != "" {
		report.Adopt(kubeconfig)
		if futile := !kubeconfig.Blocked && seen.deadAPI != "" && onlyServer(env, kubeconfig.Facts) == seen.deadAPI; futile {
			report.Check(probes.CouldNotCheck, msg.TriageClusterNotAsked(seen.deadAPI))
		} else {
			report.Flag(key.HasCluster, !kubeconfig.Blocked)
		}
	} else if seen.bare && alone {
		report.Block(probes.Finding{Cause: cause.TriageNothingHere})
		return
	}
	if kubeconfig.Blocked && !seen.learnt && alone {
		report.Block(probes.Finding{Cause: cause.TriageNothingRead})
	}
}

// onlyServer is empty if the user has yet to choose one.
func onlyServer(env probes.Env, kubeconfig content.Values) string {
	env.Values = content.Values{key.Kubeconfig: kubeconfig[key.Kubeconfig], key.Context: env.Values[key.Context]}
	config, err := cluster.Config(env)
	if err != nil || kubeconfig[key.SeveralContexts] != "" {
		return ""
	}
	return config.Host
}

// Node judges a machine that is reached over SSH. Its faults are its node's, so that they join what the cluster says of that.
func Node(ctx context.Context, env probes.Env, report *probes.Report) {
	var own probes.Report
	seen := examine(ctx, env, &own)
	result := own.Result()
	for i, finding := range result.Findings {
		if node := probes.Node(seen.name); seen.name != "" && finding.Object == probes.ThisHost() && finding.Cause.Family() == "node" {
			others := slices.DeleteFunc(slices.Clone(finding.Affects), func(ref probes.Ref) bool { return ref == node })
			result.Findings[i].Object, result.Findings[i].Affects = node, append(others, probes.ThisHost())
		}
	}
	report.Adopt(result)
	report.Fact(key.NodeNames, seen.name) // For a summary to alias.
	switch {
	case seen.bare:
		report.Block(probes.Finding{Cause: cause.TriageNothingHere})
	case !seen.learnt:
		report.Block(probes.Finding{Cause: cause.TriageNothingRead})
	default:
		report.Flag(key.MachineRead, true)
	}
}

// outcome is how far a look at a machine got.
type outcome struct {
	// name is the node's in its cluster.
	name string
	// learnt: a state or a log was seen. bare: nothing is installed.
	learnt, bare bool
	// deadAPI is the address of its own API server, if a failure that was found explains why that cannot be used.
	deadAPI string
}

// examine asks what is true now, and then reads the logs for the reason.
func examine(ctx context.Context, env probes.Env, report *probes.Report) outcome {
	report.About("machine")
	found := installed.Detect(env.Machine)
	found.Report(report)
	var (
		state   nodeState
		fitness probes.Report
		group   sync.WaitGroup
	)
	group.Go(func() { state = inspectNode(ctx, env, found) })
	if found.Distribution() != "" && env.Machine.IsLocal() {
		group.Go(func() { host.ExamineRunning(ctx, env, &fitness) })
	}
	g, err := gather.New(env)
	group.Wait()
	if err == nil {
		g.Working = state.working()
		err = g.Machine(ctx, found)
	}
	if err != nil {
		report.Block(gather.Unreadable(err))
		return outcome{}
	}
	if g.Working != nil {
		report.Check(probes.Pass, msg.TriageNodeReady(state.Record.Name, state.Unit.Name))
	}
	var logs probes.Report
	g.Report(found.Facts(), &logs)
	explained := len(g.Failures(found.Facts())) > 0

	now := state.analyze(explained)
	now.Checks = append(now.Checks, fitness.Result().Checks...)
	now.Findings = append(now.Findings, state.weigh(fitness.Result().Findings)...)
	if state.Record != nil {
		now.Findings = append(now.Findings, health.OfNode(ctx, env, state.Record, state.now.Add(state.Skew), g.Reader)...)
	}
	for i := range now.Findings {
		now.Findings[i] = state.own(now.Findings[i], found.Facts())
	}
	report.Adopt(withReasons(now, logs.Result()))
	g.Account(report)
	seen := outcome{name: state.Name, learnt: g.SawLog || state.Record != nil || explained || state.Down(explained) != nil,
		bare: len(g.Places)+len(found.Roles)+len(found.Hidden) == 0}
	_, distrusted := errors.AsType[*tls.CertificateVerificationError](state.APIError)
	if state.Unit.Active() && (state.api.fails() || state.ServesAPI && distrusted && state.hasInvalidCertificate()) {
		seen.learnt, seen.deadAPI = true, state.APIAddress
	}
	return seen
}

// own puts a finding on this machine and its node, with advice for somebody who is there.
func (s nodeState) own(finding probes.Finding, facts content.Values) probes.Finding {
	values := content.Values{key.Node: s.Name, key.OnNode: content.Yes, key.Distribution: facts[key.Distribution], key.Role: facts[key.Role]}
	maps.Copy(values, finding.Values)
	finding.Object, finding.Values = probes.ThisHost(), values
	if s.Name != "" && finding.Values[key.Unit] != service.AgentUnit && finding.Affects == nil {
		finding.Affects = []probes.Ref{probes.Node(s.Name)}
	}
	return finding
}

// withReasons puts the state first. A log that shows the same fault adds its lines.
func withReasons(state, logs probes.Result) probes.Result {
	var all []probes.Finding
	for _, finding := range slices.Concat(state.Findings, logs.Findings) {
		i := slices.IndexFunc(all[:min(len(all), len(state.Findings))], func(seen probes.Finding) bool {
			return seen.Cause == finding.Cause && seen.Object == finding.Object && seen.Values[key.OnNode] != "" && finding.Cause != cause.NodeServiceDown
		})
		if i < 0 {
			all = append(all, finding)
			continue
		}
		evidence := slices.Concat(all[i].Evidence, finding.Evidence)
		all[i].Evidence = evidence[:min(len(evidence), probes.MaxEvidence)]
	}
	return probes.Result{Checks: state.Checks, Findings: all, Facts: logs.Facts}
}
