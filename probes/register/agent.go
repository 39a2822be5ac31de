package register

import (
	"context"
	"slices"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/service"
)

// agentLogs is one look at the node, and one reading of the logs of Rancher's agent and what it starts.
type agentLogs struct {
	*gather.Gathering
	found installed.Found
	node  service.Node
}

func readAgent(ctx context.Context, env probes.Env, g *gather.Gathering) (agentLogs, error) {
	logs := agentLogs{Gathering: g, found: installed.Detect(env.Machine)}
	logs.node = service.Look(ctx, env, logs.found)
	g.Working = logs.node.Working(env.Machine.Now())
	// Rancher's own log is about every cluster, and would speak for other nodes.
	logs.found.Containers = slices.DeleteFunc(logs.found.Containers, installed.Container.IsRancher)
	return logs, g.Machine(ctx, logs.found)
}

// joined goes by the log only where there is no unit to ask, as with the Docker agent.
func (logs agentLogs) joined() bool {
	return logs.Working != nil || logs.node.Unit.State == "" && logs.Fact(key.Joined) != ""
}

func (logs agentLogs) explained() bool { return len(logs.Failures(logs.found.Facts())) > 0 }

func (logs agentLogs) empty() bool {
	lines, _ := logs.Lines()
	return lines == 0
}

// closed: this user may not read them, so waiting will not help.
func (logs agentLogs) closed() bool {
	return logs.empty() && (len(logs.found.Hidden) > 0 || !probes.Result{Checks: logs.Checks}.Complete())
}

func (logs agentLogs) report(env probes.Env, report *probes.Report) {
	report.Flag(key.Joined, logs.joined())
	switch {
	case logs.joined():
		report.Check(probes.Pass, msg.RegisterJoined)
		logs.ReportCauses(logs.found.Facts(), report)
	case logs.closed():
		report.Check(probes.CouldNotCheck, msg.RegisterLogClosed)
	case logs.empty() && env.Values[key.RancherContainer] != "":
		report.Check(probes.Skipped, msg.RegisterLogOnNodes)
	case logs.empty():
		report.Check(probes.CouldNotCheck, msg.RegisterNoAgentLog)
	default:
		logs.Report(logs.found.Facts(), report)
	}
	logs.Account(report)
}

// Agent reads the log of the agent on this machine once.
func Agent(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("agent")
	var logs agentLogs
	g, err := gather.New(env)
	if err == nil {
		logs, err = readAgent(ctx, env, g)
	}
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	logs.report(env, report)
	report.Adopt(probes.Result{Findings: logs.node.Down(logs.explained())})
}
