package host

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

func checkNetworkManager(e *exam) {
	wanted := e.needs.CNIs[e.cni].Unmanaged
	if len(wanted) == 0 || !e.seesProcesses() || !e.runs("NetworkManager") {
		return
	}
	unmanaged := e.unmanagedDevices()
	managed := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return slices.ContainsFunc(unmanaged, func(pattern string) bool { matched, _ := path.Match(pattern, name); return matched })
	})
	if len(managed) == 0 {
		return
	}
	// "+=" keeps what other files have listed.
	e.find(probes.Finding{Cause: cause.NodeNetworkmanagerInterferes,
		Evidence: []probes.Evidence{{Subject: "unmanaged-devices", Note: msg.HostLacks(strings.Join(managed, " "))}},
		Values:   content.Values{key.Setting: "unmanaged-devices+=interface-name:" + strings.Join(wanted, ";interface-name:")}})
}

func (e *exam) unmanagedDevices() []string {
	files := slices.Concat(e.glob("/usr/lib/NetworkManager/conf.d/*.conf"),
		[]string{"/etc/NetworkManager/NetworkManager.conf"}, e.glob("/etc/NetworkManager/conf.d/*.conf"))
	var specs string
	for _, file := range files {
		values := assignments(e.read(file))
		if replaced, set := values["unmanaged-devices"]; set {
			specs = replaced
		}
		specs += ";" + values["unmanaged-devices+"]
	}
	return strings.Fields(strings.NewReplacer("interface-name:", "", ";", " ", ",", " ").Replace(specs))
}

func checkCloudSetup(e *exam) {
	const service, timer = "nm-cloud-setup.service", "nm-cloud-setup.timer"
	if e.distribution == openShift {
		return
	}
	var enabled []probes.Evidence
	for _, unit := range []string{service, timer} {
		if e.enabled(unit) {
			enabled = append(enabled, probes.Evidence{Subject: unit, Text: "enabled"})
		}
	}
	if enabled != nil {
		refuses := enabled[0].Subject == service && e.isEngine() && !e.toleratesCloudSetup() && !e.running()
		e.find(probes.Finding{Cause: cause.NodeNmCloudSetupEnabled, Severity: failIf(refuses), Evidence: enabled})
	}
}

func (n *node) toleratesCloudSetup() bool {
	releases := n.needs.CloudSetupToleratedFrom
	for i, release := range releases {
		if n.from(release) && (i == len(releases)-1 || n.version.Minor() == version.MustParseGeneric(release).Minor()) {
			return true
		}
	}
	return false
}
