package service

import (
	"slices"
	"testing"

	"heeler/probes"
	"heeler/probes/internal/installed"
	"heeler/probes/machine/machinetest"
)

func TestANodesNameNeedNotBeItsHosts(t *testing.T) {
	for _, test := range []struct{ path, text, want string }{
		{"/etc/motd", "", ""},
		{"/var/lib/rancher/rke2/server/", "", "host.corp.test"},
		{"/var/lib/rancher/k3s/server/", "node-name: Other", "other"},
		{"/var/lib/rancher/rke/", "", "host"},
	} {
		m := machinetest.New(map[string]string{"/proc/sys/kernel/hostname": "Host.corp.test\n", test.path: "", "/etc/rancher/k3s/config.yaml": test.text})
		if got := NodeName(m, installed.Detect(m)); got != test.want {
			t.Errorf("%s: want %q, got %q", test.path, test.want, got)
		}
	}
}

func TestOnlyTheDistributionsUnitTakesTheNodeDown(t *testing.T) {
	down := Node{Name: "a", Unit: shown("k3s", "ActiveState=failed"), Others: []Unit{shown("rancher-system-agent", "ActiveState=failed")}}.Down(false)
	if len(down) != 2 || down[0].Object != probes.ThisHost() || !slices.Equal(down[0].Affects, []probes.Ref{probes.Node("a")}) || down[1].Affects != nil {
		t.Errorf("got %+v", down)
	}
}
