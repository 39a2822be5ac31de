package host

import (
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

func checkSELinux(e *exam) {
	if !e.isEngine() || e.read("/sys/fs/selinux/enforce") != "1" || e.hasPolicy() {
		return
	}
	// An online install fetches the policy, and a running node is evidently getting by.
	e.find(probes.Finding{Cause: cause.NodeSelinuxPolicyMissing, Severity: failIf(e.wasNode() && !e.running()),
		Detail: detail(msg.HostSelinuxEnforcing(e.distribution + "-selinux"))})
}

// hasPolicy looks for the package's file and its labels, since only root may read the policy store.
func (e *exam) hasPolicy() bool {
	return len(e.glob("/usr/share/selinux/packages/"+e.distribution+".pp*")) > 0 ||
		strings.Contains(e.read("/etc/selinux/targeted/contexts/files/file_contexts"), "/var/lib/rancher/"+e.distribution)
}
