package host

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const bridgeFilter, detachMounts = "net.bridge.bridge-nf-call-iptables", "fs.may_detach_mounts"

var forwarding = []string{"net.ipv4.ip_forward", "net.ipv4.conf.all.forwarding"}

type savedSysctl struct{ value, file string }

// sysctls has the values in force that matter on this node, and all that files set.
type sysctls struct {
	inForce map[string]string
	saved   map[string]savedSysctl
	// lacksEtcdUser is looked into only under RKE2's CIS profile.
	lacksEtcdUser bool
}

func (in *inspector) sysctls() sysctls {
	s := sysctls{inForce: map[string]string{}, saved: map[string]savedSysctl{}}
	var names []string
	if in.running() {
		names = []string{forwarding[0], bridgeFilter, detachMounts}
	}
	if in.config.Value("profile") != "" || in.config.On("protect-kernel-defaults") {
		for _, wanted := range in.table.CISSysctls {
			names = append(names, wanted.Name)
		}
	}
	for _, name := range names {
		if value := ""; !in.misses(func() { value = in.read("/proc/sys/" + strings.ReplaceAll(name, ".", "/")) }) {
			s.inForce[name] = value
		}
	}
	for _, file := range append(in.dropIns("/etc/sysctl.d", "/run/sysctl.d", "/usr/lib/sysctl.d"), "/etc/sysctl.conf") {
		for name, value := range assignments(in.read(file)) {
			s.saved[strings.ReplaceAll(strings.TrimPrefix(name, "-"), "/", ".")] = savedSysctl{value, file}
		}
	}
	if in.distribution == rke2 && in.config.Value("profile") != "" && in.has(content.EtcdDuty) {
		users, ok := in.require("/etc/passwd")
		s.lacksEtcdUser = ok && !strings.Contains("\n"+users, "\netcd:")
	}
	return s
}

// checkForwarding accepts a zero before the first start, when the node sets these itself.
// A zero in a file is trouble at any time: the next "sysctl --system" cuts the pods off.
func (a *analysis) checkForwarding(s sysctls) {
	finding := probes.Finding{Cause: cause.NodeSysctlWrong, Severity: content.Warn, Values: content.Values{}}
	switches := append(slices.Clone(forwarding), bridgeFilter)
	if a.cni == "cilium" || a.distribution == openShift {
		switches = forwarding
	}
	for _, name := range switches {
		// RHEL 7 ships the bridge switch off, in a file that is applied before its module exists.
		if setting := s.saved[name]; setting.value == "0" && strings.HasPrefix(setting.file, "/etc/") {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: setting.file, Text: name + " = 0"})
			finding.Handouts = append(finding.Handouts, command(msg.HostSysctlInFile,
				content.Command("sudo sed -i --follow-symlinks {script} {file}").Fill(content.Values{key.Script: "/" + name + "/s/= *0/= 1/", key.File: setting.file})))
		}
	}
	// OVN forwards by interface, and leaves the general switch off.
	for _, name := range []string{forwarding[0], bridgeFilter} {
		if a.distribution != openShift && slices.Contains(switches, name) && s.inForce[name] == "0" {
			finding.Severity = content.Fail
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: "sysctl", Text: name + " = 0"})
		}
	}
	if s.inForce[detachMounts] == "0" {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: "sysctl", Text: detachMounts + " = 0"})
		finding.Values[key.DetachMounts] = content.Yes
	}
	if finding.Evidence != nil {
		a.find(finding)
	}
}

func (a *analysis) checkHardening(s sysctls) {
	var unmet []probes.Evidence
	for _, wanted := range a.table.CISSysctls {
		if have, read := s.inForce[wanted.Name]; read && have != wanted.Value {
			unmet = append(unmet, probes.Evidence{Subject: wanted.Name, Text: have, Note: msg.HostMustBe(wanted.Value)})
		}
	}
	if s.lacksEtcdUser {
		unmet = append(unmet, probes.Evidence{Subject: "/etc/passwd", Note: msg.HostLacks("etcd")})
	}
	if unmet != nil {
		a.find(probes.Finding{Cause: cause.RKE2CisPrerequisitesMissing, Evidence: unmet})
	}
}
