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

const bridgeFilter = "net.bridge.bridge-nf-call-iptables"

var forwarding = []string{"net.ipv4.ip_forward", "net.ipv4.conf.all.forwarding"}

func (e *exam) sysctl(name string) string {
	return e.read("/proc/sys/" + strings.ReplaceAll(name, ".", "/"))
}

// checkForwarding accepts a zero before the first start, when the node sets these itself.
// A zero in a file is trouble at any time: the next "sysctl --system" cuts the pods off.
func checkForwarding(e *exam) {
	finding := probes.Finding{Cause: cause.NodeSysctlWrong, Severity: content.Warn, Values: content.Values{}}
	switches := append(slices.Clone(forwarding), bridgeFilter)
	if e.cni == "cilium" || e.distribution == openShift {
		switches = forwarding
	}
	saved := e.savedSysctls()
	for _, name := range switches {
		// RHEL 7 ships the bridge switch off, in a file that is applied before its module exists.
		if setting := saved[name]; setting.value == "0" && strings.HasPrefix(setting.file, "/etc/") {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: setting.file, Text: name + " = 0"})
			finding.Handouts = append(finding.Handouts, command(msg.HostSysctlInFile,
				content.Command("sudo sed -i --follow-symlinks {script} {file}").Fill(content.Values{key.Script: "/" + name + "/s/= *0/= 1/", key.File: setting.file})))
		}
	}
	// OVN forwards by interface, and leaves the general switch off.
	for _, name := range []string{forwarding[0], bridgeFilter} {
		if e.running() && e.distribution != openShift && slices.Contains(switches, name) && e.sysctl(name) == "0" {
			finding.Severity = content.Fail
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: "sysctl", Text: name + " = 0"})
		}
	}
	if e.running() && e.sysctl("fs.may_detach_mounts") == "0" {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: "sysctl", Text: "fs.may_detach_mounts = 0"})
		finding.Values[key.DetachMounts] = content.Yes
	}
	if finding.Evidence != nil {
		e.find(finding)
	}
}

type savedSysctl struct{ value, file string }

func (e *exam) savedSysctls() map[string]savedSysctl {
	saved := map[string]savedSysctl{}
	for _, file := range append(e.dropIns("/etc/sysctl.d", "/run/sysctl.d", "/usr/lib/sysctl.d"), "/etc/sysctl.conf") {
		for name, value := range assignments(e.read(file)) {
			saved[strings.ReplaceAll(strings.TrimPrefix(name, "-"), "/", ".")] = savedSysctl{value, file}
		}
	}
	return saved
}

func checkHardening(e *exam) {
	if e.config.Value("profile") == "" && !e.config.On("protect-kernel-defaults") {
		return
	}
	var unmet []probes.Evidence
	for _, wanted := range e.table.CISSysctls {
		if have := e.sysctl(wanted.Name); have != wanted.Value {
			unmet = append(unmet, probes.Evidence{Subject: wanted.Name, Text: have, Note: msg.HostMustBe(wanted.Value)})
		}
	}
	if e.distribution == rke2 && e.config.Value("profile") != "" && e.has(content.EtcdDuty) && !strings.Contains("\n"+e.read("/etc/passwd"), "\netcd:") {
		unmet = append(unmet, probes.Evidence{Subject: "/etc/passwd", Note: msg.HostLacks("etcd")})
	}
	if unmet != nil {
		e.find(probes.Finding{Cause: cause.RKE2CisPrerequisitesMissing, Evidence: unmet})
	}
}
