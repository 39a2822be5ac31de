package host

import (
	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

func (in *inspector) clockIsUnsynchronised() bool {
	inSync, err := in.env.Machine.ClockInSync()
	if err != nil {
		in.couldNotRead("adjtimex", err)
	}
	return err == nil && !inSync
}

func (a *analysis) checkClock(unsynchronised bool) {
	if !unsynchronised {
		return
	}
	finding := probes.Finding{Cause: cause.NodeClockUnsynchronised, Detail: detail(msg.HostNoTimeDaemon)}
	for _, daemon := range []key.ID{key.Chronyd, key.Ntpd, key.SystemdTimesyn} {
		if a.runs(daemon.String()) {
			finding.Detail, finding.Values = detail(msg.HostTimeDaemonIdle), content.Values{daemon: content.Yes, key.HasDaemon: content.Yes}
		}
	}
	a.find(finding)
}
