package host

import (
	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

func checkClock(e *exam) {
	if inSync, err := e.env.Machine.ClockInSync(); err != nil {
		e.couldNotRead("adjtimex", err)
	} else if !inSync {
		finding := probes.Finding{Cause: cause.NodeClockUnsynchronised, Detail: detail(msg.HostNoTimeDaemon)}
		for _, daemon := range []key.ID{key.Chronyd, key.Ntpd, key.SystemdTimesyn} {
			if e.runs(daemon.String()) {
				finding.Detail, finding.Values = detail(msg.HostTimeDaemonIdle), content.Values{daemon: content.Yes, key.HasDaemon: content.Yes}
			}
		}
		e.find(finding)
	}
}
