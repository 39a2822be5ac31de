package register

import (
	"context"
	"slices"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
)

const (
	watchInterval = 2 * time.Second
	// A node that joins well shows the settlingCauses for a while too.
	settlingTime = 2 * time.Minute
)

var settlingCauses = []string{"register.no-plan", "register.roles-incomplete", "net.refused", "webhook.unreachable", "namespace.apiservice-unavailable", "dns.loopback-resolver"}

// agentLogs is one reading of the logs of Rancher's agent and what it starts.
type agentLogs struct {
	*gather.Gathering
	found installed.Found
}

func readAgent(ctx context.Context, env probes.Env, g *gather.Gathering) (agentLogs, error) {
	logs := agentLogs{g, installed.Detect(env.Machine)}
	// Rancher's own log is about every cluster, and would speak for other nodes.
	logs.found.Containers = slices.DeleteFunc(logs.found.Containers, installed.Container.IsRancher)
	return logs, g.Machine(ctx, logs.found)
}

func (logs agentLogs) joined() bool { return logs.Fact("joined") != "" }

func (logs agentLogs) empty() bool {
	lines, _ := logs.Lines()
	return lines == 0
}

// closed: this user may not read them, so waiting will not help.
func (logs agentLogs) closed() bool {
	return logs.empty() && (len(logs.found.Hidden) > 0 || !probes.Result{Checks: logs.Checks}.Complete())
}

func (logs agentLogs) report(env probes.Env, report *probes.Report) {
	report.Flag("joined", logs.joined())
	switch {
	case logs.closed():
		report.Check(probes.CouldNotCheck, content.Msg("register.log-closed"))
	case logs.empty() && env.Values["rancher-container"] != "":
		report.Check(probes.Skipped, content.Msg("register.log-on-nodes"))
	case logs.empty():
		report.Check(probes.CouldNotCheck, content.Msg("register.no-agent-log"))
	case logs.joined():
		report.Check(probes.Pass, content.Msg("register.joined"))
		logs.ReportCauses(logs.found.Facts(), report)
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
}

// Watch reads it again and again, until the node has joined, a cause appears or the time is up.
func Watch(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("agent")
	limit, _ := time.ParseDuration(env.Values["wait"]) // The answer's format has been checked.
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	for began := time.Now(); ; {
		g = g.Anew()
		// What an earlier attempt logged, good or bad, says nothing of this one. A node that runs has no more to log.
		if env.Values["node-running"] == "" {
			g.Since, _ = time.Parse(time.RFC3339, env.Values["checked-at"])
		}
		logs, err := readAgent(ctx, env, g)
		if err != nil {
			report.Block(gather.Unreadable(err))
			return
		}
		waited := time.Since(began)
		failed := slices.ContainsFunc(logs.Failures(logs.found.Facts()), func(cause string) bool {
			return waited >= min(limit, settlingTime) || !slices.Contains(settlingCauses, cause)
		})
		if settled := logs.joined() || failed || logs.closed(); settled || waited >= limit {
			if !settled {
				report.Find(probes.Finding{Cause: "register.not-joined"})
			}
			logs.report(env, report)
			return
		}
		if logs.empty() {
			report.Doing(content.Msg("register.watching-nothing"))
		} else {
			report.Doing(content.Msg("register.watching"))
		}
		report.Progress(int64(waited.Seconds()), int64(limit.Seconds()))
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchInterval):
		}
	}
}
