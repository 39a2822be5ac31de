package survey

import (
	"strings"
	"testing"

	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine/machinetest"
)

func TestASurveySaysWhatTheMachineIs(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"node1|linux||":                           nil,
		"a|Rocky Linux 9|rke2|rke2-server":        {"/proc/sys/kernel/hostname": "a\n", "/etc/os-release": `PRETTY_NAME="Rocky Linux 9"`, "/var/lib/rancher/rke2/server/": "", "/var/lib/rancher/rke2/agent/etc/": ""},
		"node1|linux|k3s|k3s-agent, system-agent": {"/var/lib/rancher/k3s/agent/etc/": "", "/etc/rancher/agent/": ""},
	} {
		var report probes.Report
		Survey(t.Context(), probes.Env{Machine: machinetest.New(files)}, &report)
		facts := report.Result().Facts
		if got := strings.Join([]string{facts[key.ThisHost], facts[key.OS], facts[key.Distribution], facts[key.Roles]}, "|"); got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}
