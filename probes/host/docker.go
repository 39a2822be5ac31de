package host

import (
	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

func (a *analysis) checkDocker(packaged, snap bool) {
	finding := probes.Finding{Cause: cause.NodeDockerUnusable}
	switch {
	case !packaged && snap:
		finding.Detail, finding.Values = detail(msg.HostDockerSnap), content.Values{key.Snap: content.Yes}
	case a.runs("dockerd", "dockerd-current"):
		return
	case !packaged:
		finding.Detail = detail(msg.HostDockerMissing)
	case a.seesProcesses():
		finding.Detail, finding.Values = detail(msg.HostDockerStopped), content.Values{key.Stopped: content.Yes}
	default:
		return
	}
	a.find(finding)
}
