package planning

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// Review compares a well-formed plan with what its version of OpenShift needs.
func Review(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About(env.Values[key.Plan])
	p := plan.Load(env, report)
	if p == nil {
		return
	}
	describe(p, report)
	report.Check(probes.Pass, msg.OCPProgressPlan(p.ClusterDomain(), p.Version))
	reportUnused(ctx, env, report)
	analyze(env.Catalogue, p, installconfig.ReadInputs(env.Machine, p), report)
}

func analyze(catalogue *content.Catalogue, p *plan.Plan, in installconfig.Inputs, report *probes.Report) {
	rules := plan.RulesOf(catalogue)
	pods := installconfig.Range{Field: "network.pods", Prefix: p.Network.Pods}
	for i := range in.PullSecretFaults {
		// It is first needed two stages on.
		in.PullSecretFaults[i].Severity = content.Warn
	}
	findings := slices.Concat(
		installconfig.CheckRanges(p, rules, []installconfig.Range{pods, {Field: "network.services", Prefix: p.Network.Services}},
			[]installconfig.Range{{Field: "network.machines", Prefix: p.Network.Machines}}),
		installconfig.CheckPodRoom(p, pods, p.Network.HostPrefix), installconfig.CheckNetworkType(p, rules, "network.type"),
		checkPorts(p, rules), in.KeyFaults, checkSizes(catalogue, p, report), checkShape(p), in.PullSecretFaults)
	if !p.Network.Gateway.IsValid() {
		findings = append(findings, probes.Finding{Cause: cause.OCPNoGateway})
	}
	report.Flag(key.OCPPlanClean, len(findings) == 0)
	stage.Report(report, stage.About(probes.File(p.Path), findings))
}

// checkPorts: the balancer takes its ports on every address of the helper.
func checkPorts(p *plan.Plan, rules plan.Rules) []probes.Finding {
	fileHost, filePort := p.FileServer.HostPort()
	mirrorHost, mirrorPort, hasPort := strings.Cut(p.Mirror.Registry, ":")
	if !hasPort {
		mirrorPort = "443"
	}
	taken := map[string]bool{}
	for _, pool := range rules.Pools {
		taken[strconv.Itoa(int(pool.Port))] = p.Balancer(pool) == p.Helper
	}
	var clashes []probes.Evidence
	for _, service := range []struct{ key, host, port string }{{"file-server.url", fileHost, filePort}, {"mirror.registry", mirrorHost, mirrorPort}} {
		if p.IsHelper(service.host) {
			if taken[service.port] {
				clashes = append(clashes, probes.Evidence{Subject: service.key, Note: msg.OCPReviewPortTaken(service.port)})
			}
			taken[service.port] = true
		}
	}
	return stage.Seen(probes.Finding{Cause: cause.OCPPlanInvalid, Evidence: clashes, Values: content.Values{key.Path: p.Path}})
}

func checkShape(p *plan.Plan) []probes.Finding {
	var odd []probes.Evidence
	if masters := len(p.NodesOf(plan.Master)); masters != 3 {
		odd = append(odd, probes.Evidence{Note: msg.OCPReviewMasters(masters)})
	}
	if len(p.NodesOf(plan.Worker)) == 1 {
		odd = append(odd, probes.Evidence{Note: msg.OCPReviewOneWorker})
	}
	return stage.Seen(probes.Finding{Cause: cause.OCPClusterShape, Evidence: odd})
}

// checkSizes also draws the table of machines.
func checkSizes(catalogue *content.Catalogue, p *plan.Plan, report *probes.Report) []probes.Finding {
	requirements, err := catalogue.Requirements()
	if err != nil {
		report.Check(probes.CouldNotCheck, probes.Verbatim(err.Error()))
		return nil
	}
	grid := probes.Grid{Title: msg.OCPReviewGrid, Columns: []content.Message{msg.OCPReviewAddress,
		msg.OCPReviewCpus, msg.OCPReviewMemory, msg.OCPReviewDisk}}
	small := probes.Finding{Cause: cause.NodeTooSmall}
	var unsized []string
	for _, node := range p.Nodes {
		least := requirements.Distributions[key.DistributionIsOpenshift].Server
		if node.Role == plan.Worker {
			least = requirements.Distributions[key.DistributionIsOpenshift].Agent
		}
		have, need := []int{node.CPUs, node.MemoryGB, node.DiskGB}, []int{least.CPUs, int(least.MemoryGB), int(least.DiskGB)}
		row := probes.Row{Label: probes.Verbatim(node.Name), Cells: []probes.Cell{{Text: probes.Verbatim(node.Address.String())}}}
		for i := range have {
			row.Cells = append(row.Cells, sizeCell(have[i], need[i]))
		}
		grid.Rows = append(grid.Rows, row)
		if slices.Contains(have, 0) {
			unsized = append(unsized, node.Name)
		}
		if slices.ContainsFunc(row.Cells, func(cell probes.Cell) bool { return cell.Status == probes.Warn }) {
			cluster.Affect(&small, p.Ref(node))
			small.Evidence = append(small.Evidence, probes.Evidence{Subject: node.Name,
				Note: msg.OCPReviewNeeds(strconv.Itoa(need[0]), strconv.Itoa(need[2]), strconv.Itoa(need[1]))})
		}
	}
	report.Draw(grid)
	if unsized != nil {
		report.Check(probes.CouldNotCheck, msg.OCPReviewUnsized(len(unsized), unsized[0]))
	}
	return stage.Seen(small)
}

func sizeCell(have, need int) probes.Cell {
	switch text := probes.Verbatim(strconv.Itoa(have)); {
	case have == 0:
		return probes.Cell{Status: probes.CouldNotCheck}
	case have < need:
		return probes.Cell{Status: probes.Warn, Text: text}
	default:
		return probes.Cell{Status: probes.Pass, Text: text}
	}
}

// describe gives the facts that other flows are called with.
func describe(p *plan.Plan, report *probes.Report) {
	var logins []string
	for _, node := range p.NodesOf(plan.Master, plan.Worker) {
		logins = append(logins, "core@"+node.Address.String()+"="+string(node.Role))
	}
	for name, value := range (content.Values{
		key.OCPLogins: strings.Join(logins, ","), key.OCPCNI: p.CNI(), key.OCPPods: p.Network.Pods.String(),
		key.OCPServices: p.Network.Services.String(), key.OCPMirror: p.Mirror.Registry,
	}) {
		report.Fact(name, value)
	}
}
