package host

import (
	"context"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
)

// ExamineRunning checks only what can break a node after its install: the room on its disks, and its firewall.
func ExamineRunning(ctx context.Context, env probes.Env, report *probes.Report) {
	env.Values = nil
	examine(ctx, env, report, func(*inspector) []topic {
		return []topic{{"disk", examineSpace, msg.HostDiskUnread}, {"firewall", examineFirewall, msg.HostSecurityUnread}}
	})
}

func examineSpace(in *inspector, a *analysis) content.Message {
	data := in.volumeOf(in.dataDir)
	a.checkSpace(data, in.volumeOf("/var/lib/kubelet"))
	return msg.HostDiskFit(gigabytes(float64(data.Free)), data.kind, data.point)
}

func examineFirewall(in *inspector, a *analysis) content.Message {
	a.checkFirewalls(in.firewalls())
	return msg.HostNoFirewallInTheWay
}
