package register

import (
	"cmp"
	"context"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/service"
	"heeler/probes/poll"
)

const watchInterval = 2 * time.Second

// Watch goes on until the node has joined, the agent or the node's service loops, or the time is up. The logs only say why.
func Watch(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("agent")
	limit, _ := time.ParseDuration(env.Values[key.Wait]) // The answer's format has been checked.
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	began, exits := time.Now(), service.Exits{}
	// The check keeps its own deadline, and a cancelled watch has nothing to report.
	_ = poll.Until(ctx, poll.Forever, poll.Every(watchInterval), func() bool {
		g = g.Fresh()
		// What an earlier attempt logged, good or bad, says nothing of this one. A node that runs has no more to log.
		if env.Values[key.NodeRunning] == "" {
			g.Since, _ = time.Parse(time.RFC3339, env.Values[key.CheckedAt])
		}
		logs, err := readAgent(ctx, env, g)
		if err != nil {
			report.Block(gather.Unreadable(err))
			return true
		}
		waited, down := time.Since(began), logs.down(exits, agentUnitWritten(env, logs.Since))
		if logs.joined() || down != nil || logs.closed() || waited >= limit {
			logs.conclude(env, down, report)
			return true
		}
		report.Suspect(logs.Failures(logs.found.Facts()))
		if logs.empty() {
			report.Doing(msg.RegisterWatchingNothing)
		} else {
			report.Doing(msg.RegisterWatching)
		}
		report.Progress(int64(waited.Seconds()), int64(limit.Seconds()))
		return false
	})
}

// agentUnitWritten: the command writes the agent's unit again, so an older one is an earlier attempt's.
func agentUnitWritten(env probes.Env, since time.Time) bool {
	file, err := env.Machine.Stat("/etc/systemd/system/rancher-system-agent.service")
	return err == nil && !file.ModTime().Before(since)
}

// down is the finding for what this attempt has started, if that has failed. A stopped unit may only be waiting for its plan.
func (logs agentLogs) down(exits service.Exits, unitWritten bool) *probes.Finding {
	if name := logs.found.DeadAgent(logs.Since).Name; name != "" {
		finding := probes.Finding{Cause: cause.RegisterAgentExits, Object: probes.ThisHost(), Values: content.Values{key.Container: name}}
		if logs.explained() {
			finding.Severity = content.Info
		}
		return &finding
	}
	for _, unit := range logs.node.Units() {
		if unitWritten && (exits.Loops(unit) || unit.Stopped() && unit.State == "failed" && !unit.Started.Before(logs.Since.Truncate(time.Second))) {
			return new(unit.Down(logs.explained()))
		}
	}
	return nil
}

func (logs agentLogs) conclude(env probes.Env, down *probes.Finding, report *probes.Report) {
	var account probes.Report
	logs.report(env, &account)
	result := account.Result()
	switch {
	case logs.joined():
		for i, finding := range result.Findings {
			if cmp.Or(finding.Severity, env.Catalogue.Cause(finding.Cause).Severity) == content.Fail {
				result.Findings[i].Severity, result.Findings[i].Detail = content.Warn, append(finding.Detail, msg.WatchJoinedAnyway)
			}
		}
	case down != nil:
		result.Findings = append(result.Findings, *down)
	case !logs.closed() && !logs.explained():
		result.Findings = append(result.Findings, probes.Finding{Cause: cause.RegisterNotJoined, Object: probes.ThisHost()})
	}
	report.Adopt(result)
}
