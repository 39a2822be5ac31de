package host

import (
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

// lacksSELinuxPolicy looks for the package's file and its labels, since only root may read the policy store.
func (in *inspector) lacksSELinuxPolicy() bool {
	return in.isEngine() && in.read("/sys/fs/selinux/enforce") == "1" && len(in.glob("/usr/share/selinux/packages/"+in.distribution+".pp*")) == 0 &&
		!strings.Contains(in.read("/etc/selinux/targeted/contexts/files/file_contexts"), "/var/lib/rancher/"+in.distribution)
}

func (a *analysis) checkSELinux(lacksPolicy bool) {
	if lacksPolicy {
		// An online install fetches the policy, and a running node is evidently getting by.
		a.find(probes.Finding{Cause: cause.NodeSelinuxPolicyMissing, Severity: failIf(a.wasNode() && !a.running()),
			Detail: detail(msg.HostSelinuxEnforcing(a.distribution + "-selinux"))})
	}
}
