package host

import (
	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

func checkDocker(e *exam) {
	finding := probes.Finding{Cause: cause.NodeDockerUnusable}
	switch packaged := e.hasProgram("dockerd"); {
	case !packaged && e.exists("/snap/bin/docker"):
		finding.Detail, finding.Values = detail(msg.HostDockerSnap), content.Values{key.Snap: content.Yes}
	case e.runs("dockerd", "dockerd-current"):
		return
	case !packaged:
		finding.Detail = detail(msg.HostDockerMissing)
	case e.seesProcesses():
		finding.Detail, finding.Values = detail(msg.HostDockerStopped), content.Values{key.Stopped: content.Yes}
	default:
		return
	}
	e.find(finding)
}
