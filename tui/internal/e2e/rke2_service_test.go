package e2e

import (
	"runtime"
	"strings"
	"testing"
)

const rke2DropIn = "/etc/systemd/system/rke2-server.service.d/site.conf"

func TestRKE2JudgesTheSettingsInForce(t *testing.T) {
	t.Parallel()
	withFlags := func(flags string) string {
		return "[Service]\nExecStart=\nExecStart=/usr/local/bin/rke2 server " + flags + "\n"
	}
	m := newRKE2Machine(t, map[string]string{rke2Config: "node-name: good\n", rke2DropIn: withFlags("--node-name bad_name")})
	m.rke2(1, "--yes", "source=online").says("node.hostname-invalid", "rke2.setting-overruled", rke2DropIn)
	m.holds("root"+rke2Config, "node-name: good\n")

	m = newRKE2Machine(t, map[string]string{rke2Config: "node-name: bad_name\n", rke2DropIn: withFlags("--node-name good --cluster-cidr=192.0.0.0/16")})
	m.rke2(1, "--dry-run").says("net.cidr-overlap").neverSays("node.hostname-invalid")

	s := startRKE2Cluster(t, 34, "", rke2Password)
	m = newRKE2Machine(t, map[string]string{rke2DropIn: withFlags("--disable rke2-coredns")})
	m.rke2(1, s.joined("--yes")...).says("rke2.setting-overruled", rke2DropIn)
	m.holds("root"+rke2Config, "")
}

func TestRKE2LabelsK3sAndKeepsTheSettingsOfAUnitThatItsInstallerReplaces(t *testing.T) {
	t.Parallel()
	m := newRKE2Machine(t, map[string]string{"/sys/fs/selinux/enforce": "1", "/usr/share/selinux/packages/k3s.pp": "",
		"/etc/systemd/system/k3s.service":     "[Service]\nEnvironmentFile=-/etc/systemd/system/k3s.service.env\nExecStart=/usr/local/bin/k3s server '--disable' 'traefik'\n",
		"/etc/systemd/system/k3s.service.env": "K3S_TOKEN='kept-in-the-unit'\n"})
	m.hasProgram("restorecon", `for path; do [ -e "$path" ] && echo "${path#$HEELER_TEST_ROOT}"; done >> "$HOME/order"`)
	program, archive := strings.TrimSuffix("k3s-"+runtime.GOARCH, "-amd64"), "k3s-airgap-images-"+runtime.GOARCH+".tar.zst"
	folder := m.withChecksums("files", "#!/bin/sh\n"+`echo "$INSTALL_K3S_SKIP_DOWNLOAD $K3S_TOKEN $*" >> "$HOME/order"`, map[string]string{program: "k3s", archive: "images"})
	m.rke2(1, "--yes", "distribution=k3s", "source=offline", "artifacts="+folder, "wait=0").neverSays("kept-in-the-unit")
	const data = "/var/lib/rancher/k3s"
	m.holds("order", "/usr/local/bin/k3s\n"+data+"\n"+data+"/agent\n"+data+"/agent/images\n"+data+"/agent/images/"+archive+"\ntrue kept-in-the-unit --disable traefik\n")
}
