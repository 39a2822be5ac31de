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

// managedDevices are the network plugin's that a running NetworkManager has not been told to leave alone.
func (in *inspector) managedDevices() []string {
	wanted := in.needs.CNIs[in.cni].Unmanaged
	if len(wanted) == 0 || !in.seesProcesses() || !in.runs("NetworkManager") {
		return nil
	}
	unmanaged := in.unmanagedDevices()
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return slices.ContainsFunc(unmanaged, func(pattern string) bool { matched, _ := path.Match(pattern, name); return matched })
	})
}

func (a *analysis) checkNetworkManager(managed []string) {
	if len(managed) > 0 {
		// "+=" keeps what other files have listed.
		a.find(probes.Finding{Cause: cause.NodeNetworkmanagerInterferes,
			Evidence: []probes.Evidence{{Subject: "unmanaged-devices", Note: msg.HostLacks(strings.Join(managed, " "))}},
			Values:   content.Values{key.Setting: "unmanaged-devices+=interface-name:" + strings.Join(a.needs.CNIs[a.cni].Unmanaged, ";interface-name:")}})
	}
}

func (in *inspector) unmanagedDevices() []string {
	files := slices.Concat(in.glob("/usr/lib/NetworkManager/conf.d/*.conf"),
		[]string{"/etc/NetworkManager/NetworkManager.conf"}, in.glob("/etc/NetworkManager/conf.d/*.conf"))
	var specs string
	for _, file := range files {
		values := assignments(in.read(file))
		if replaced, set := values["unmanaged-devices"]; set {
			specs = replaced
		}
		specs += ";" + values["unmanaged-devices+"]
	}
	return strings.Fields(strings.NewReplacer("interface-name:", "", ";", " ", ",", " ").Replace(specs))
}

const cloudSetupService = "nm-cloud-setup.service"

// cloudSetupUnits are those that are enabled. OpenShift does not mind them.
func (in *inspector) cloudSetupUnits() []string {
	return slices.DeleteFunc([]string{cloudSetupService, "nm-cloud-setup.timer"}, func(unit string) bool { return in.distribution == openShift || !in.enabled(unit) })
}

func (a *analysis) checkCloudSetup(units []string) {
	var enabled []probes.Evidence
	for _, unit := range units {
		enabled = append(enabled, probes.Evidence{Subject: unit, Text: "enabled"})
	}
	if enabled != nil {
		refuses := units[0] == cloudSetupService && a.isEngine() && !a.toleratesCloudSetup() && !a.running()
		a.find(probes.Finding{Cause: cause.NodeNmCloudSetupEnabled, Severity: failIf(refuses), Evidence: enabled})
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
