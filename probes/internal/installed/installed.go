// Package installed tells from a machine's files which parts of a cluster it runs.
package installed

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// Role is one part that a machine plays.
type Role string

// The roles.
const (
	RKE2Server    Role = "rke2-server"
	RKE2Agent     Role = "rke2-agent"
	K3sServer     Role = "k3s-server"
	K3sAgent      Role = "k3s-agent"
	RKE1Node      Role = "rke1-node"
	RancherDocker Role = "rancher-docker"
	SystemAgent   Role = "system-agent"
	OpenShiftNode Role = "openshift-node"
)

const wanted = "/etc/systemd/system/multi-user.target.wants/"

// signs are tried in order. A server has an agent's files too, so it comes first and rules the agent out.
// The agent's folder itself is no sign: images are put there before an offline install.
var signs = []struct {
	role, unless Role
	paths        []string
}{
	{RKE2Server, "", []string{wanted + "rke2-server.service", "/var/lib/rancher/rke2/server", "/etc/rancher/rke2/rke2.yaml"}},
	{RKE2Agent, RKE2Server, []string{wanted + "rke2-agent.service", "/var/lib/rancher/rke2/agent/etc", "/var/lib/rancher/rke2/agent/logs", "/var/lib/rancher/rke2/agent/containerd", "/var/lib/rancher/rke2/agent/client-ca.crt"}},
	{K3sServer, "", []string{wanted + "k3s.service", "/var/lib/rancher/k3s/server", "/etc/rancher/k3s/k3s.yaml"}},
	{K3sAgent, K3sServer, []string{wanted + "k3s-agent.service", "/var/lib/rancher/k3s/agent/etc", "/var/lib/rancher/k3s/agent/containerd", "/var/lib/rancher/k3s/agent/client-ca.crt"}},
	{RKE1Node, "", []string{"/var/lib/rancher/rke", "/etc/kubernetes/ssl/kube-node.pem", "/etc/kubernetes/ssl/certs/serverca"}},
	{SystemAgent, "", []string{"/etc/systemd/system/rancher-system-agent.service", "/etc/rancher/agent"}},
	{OpenShiftNode, "", []string{"/etc/machine-config-daemon", "/usr/local/bin/bootkube.sh"}},
}

// Found is what a machine runs.
type Found struct {
	Roles []Role
	// Possible are roles whose program is here but has left no trace of a start, as when it fails at once.
	Possible   []Role
	Containers []Container
	// Hidden are the places that could not be looked into.
	Hidden []string
}

// Detect reads files only.
func Detect(m machine.Machine) Found {
	var found Found
	exists := func(path string) bool { return found.exists(m, path) }
	for _, sign := range signs {
		if !found.Has(sign.unless) && slices.ContainsFunc(sign.paths, exists) {
			found.Roles = append(found.Roles, sign.role)
		}
	}
	programs := []string{"/usr/local/bin/rke2", "/usr/bin/rke2", "/opt/rke2/bin/rke2"}
	if found.Distribution() == "" && slices.ContainsFunc(programs, exists) {
		found.Possible = []Role{RKE2Server, RKE2Agent}
	}
	found.findContainers(m)
	return found
}

func (f *Found) exists(m machine.Machine, path string) bool {
	_, err := m.Lstat(path)
	if err != nil && !machine.IsAbsent(err) {
		f.Hidden = append(f.Hidden, path)
	}
	return err == nil
}

// Distribution is empty on a machine that is no node.
func (f Found) Distribution() string {
	of := map[Role]string{RKE2Server: key.DistributionIsRKE2, RKE2Agent: key.DistributionIsRKE2, K3sServer: key.DistributionIsK3s,
		K3sAgent: key.DistributionIsK3s, RKE1Node: key.DistributionIsRKE1, OpenShiftNode: key.DistributionIsOpenshift}
	for _, role := range f.Roles {
		if of[role] != "" {
			return of[role]
		}
	}
	return ""
}

// Has reports a role.
func (f Found) Has(role Role) bool { return slices.Contains(f.Roles, role) }

// Facts are what advice and summaries need to know of the machine.
func (f Found) Facts() content.Values {
	var roles []string
	for _, role := range f.Roles {
		roles = append(roles, string(role))
	}
	facts := content.Values{key.Roles: strings.Join(roles, ", "), key.Distribution: f.Distribution()}
	if match := rancherImage.FindStringSubmatch(f.RancherContainer().Image); match != nil {
		if facts[key.InstallOption] = "Docker"; strings.HasPrefix(match[1], "v") {
			facts[key.RancherVersion] = match[1]
		}
	}
	if f.Has(RKE2Agent) || f.Has(K3sAgent) {
		facts[key.Role] = key.RoleIsAgent
	}
	return facts
}

var roleMessages = map[Role]content.Message{
	RKE2Server:    msg.SurveyRoleRKE2Server,
	RKE2Agent:     msg.SurveyRoleRKE2Agent,
	K3sServer:     msg.SurveyRoleK3sServer,
	K3sAgent:      msg.SurveyRoleK3sAgent,
	RKE1Node:      msg.SurveyRoleRKE1Node,
	RancherDocker: msg.SurveyRoleRancherDocker,
	SystemAgent:   msg.SurveyRoleSystemAgent,
	OpenShiftNode: msg.SurveyRoleOpenshiftNode,
}

// Report says what the machine is.
func (f Found) Report(report *probes.Report) {
	for _, role := range f.Roles {
		report.Check(probes.Pass, roleMessages[role])
	}
	switch {
	case len(f.Hidden) > 0:
		f.ReportHidden(report)
	case len(f.Possible) > 0:
		report.Check(probes.Warn, msg.SurveyNeverRan)
	case len(f.Roles) == 0:
		report.Check(probes.Skipped, msg.SurveyNoRole)
	}
}

// ReportHidden keeps a role that could not be seen from passing for one that is absent.
func (f Found) ReportHidden(report *probes.Report) {
	if len(f.Hidden) > 0 {
		report.Check(probes.CouldNotCheck, msg.SurveyHidden(f.Hidden[0]))
	}
}
