package e2e

import (
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

func (m rke2Machine) isStill(before map[string]string) {
	m.t.Helper()
	if after := m.files(); !maps.Equal(before, after) {
		m.t.Fatalf("the machine's files changed:\n%v\n%v", before, after)
	}
}

// hasStarted gives the machine a cluster's data, and a service that has been up for an hour.
func (m rke2Machine) hasStarted(name string) {
	for path, text := range map[string]string{"/usr/local/bin/rke2": "rke2-runtime:v1.25.7-rke2r1", "/usr/local/lib/systemd/system/rke2-server.service": "",
		"/var/lib/rancher/rke2/server/db/etcd/member/.keep": "", "/proc/900/comm": "rke2\n",
		"/var/lib/rancher/rke2/agent/client-kubelet.crt": standin.NewCA(m.t, "system:node:"+name).PEM()} {
		m.write("root"+path, text)
	}
	began := time.Now().Add(-time.Hour)
	m.write("rke2-server.active", "UnitFileState=enabled\nActiveState=active\nExecMainStartTimestamp="+began.UTC().Format("Mon 2006-01-02 15:04:05 MST\n"))
	must(m.t, os.Chtimes(m.home+"/root"+rke2Config, began, began.Add(-time.Hour)))
}

func TestRKE2ChangesNothingWithoutConsent(t *testing.T) {
	t.Parallel()
	m := newRKE2Machine(t, map[string]string{rke2Config: rke2Pasted})
	before := m.files()
	m.rke2(0, "--dry-run", "rancher-version=2.7.3").
		says("https://get.rke2.io", "INSTALL_RKE2_CHANNEL=v1.25", "systemctl start --no-block rke2-server").neverSays(rke2Password)
	m.rke2(1, "source=online").finding("heeler.needs-yes")
	m.run(2, "run", "rke2", "--yes").says("source")
	for setting, hint := range map[string]string{"node-name=lab_platform1": "underscore", "node-labels=“tier=control”": "without quotes", "servers=2": "1 or 3",
		"join-address=http://platform1": "https://", "registry=harbor\nmirrors:": "A registry looks like"} {
		m.run(2, "run", "rke2", "--yes", "--set", setting).says(hint)
	}
	for setting, cause := range map[string]string{"node-ip=192.0.2.200": "rke2.answer-unusable",
		"cluster-cidr=192.0.0.0/16": "net.cidr-overlap", "node-labels=node-role.kubernetes.io/worker=true": "rke2.node-label-forbidden"} {
		m.rke2(1, "--yes", "source=online", "rancher-version=2.7.3", setting).finding(cause)
	}
	m.rke2(2, "--yes", "source=offline", "artifacts=nowhere").finding("heeler.file-unreadable")
	m.isStill(before)
	m.holds("curl-got", "")

	m.write("root"+rke2Config+".d/10-site.yaml", "cni: Calico\n")
	m.rke2(1, "--yes", "source=online").finding("rke2.cni-unknown")
	m.rke2(0, "--dry-run", "cni=calico").says(`+cni: \"calico\"`)

	m.write("root"+rke2Config+".d/10-site.yaml", "node-taint: [\n")
	m.write("root/etc/rancher/rke2/registries.yaml", "\x00")
	before = m.files()
	d := m.rke2(1, "--yes", "source=online")
	d.finding("rke2.config-syntax")
	d.finding("heeler.file-unreadable")
	m.isStill(before)
}

func TestRKE2RefusesAnOldCPUForAReleaseThatNeedsMore(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("x86-64-v2 concerns amd64 alone")
	}
	m := newRKE2Machine(t, map[string]string{"/proc/cpuinfo": rke2CPUs(rke2OldCPU)})
	before := m.files()
	if level := m.rke2(1, "--yes", "source=offline", "artifacts="+m.downloads("files", "v1.34.7+rke2r1", rke2Bundle)).finding("node.cpu-level"); level.Severity != "fail" {
		t.Errorf("the CPU is a %s", level.Severity)
	}
	m.isStill(before)
}

func TestRKE2DoesNotStartAfterAnInstallerThatSkippedTheImages(t *testing.T) {
	t.Parallel()
	m := newRKE2Machine(t, nil)
	folder := m.downloads("files", "v1.25.7+rke2r1", rke2Bundle)
	m.write("files/install.sh", strings.Replace(rke2Script, "then cp", "then true", 1))
	m.rke2(1, "--yes", "source=offline", "artifacts="+folder).open("rke2.step-not-done").says(rke2Images + rke2Bundle)
	m.holds("systemctl-got", "")
}

func TestRKE2LeavesTheConfigurationWholeOnAFullDisk(t *testing.T) {
	t.Parallel()
	if err := exec.Command("unshare", "--mount", "true").Run(); err != nil {
		missing(t, err)
	}
	m := newRKE2Machine(t, map[string]string{rke2Config: rke2Pasted})
	heeler, original := m.program, m.write("original", rke2Pasted)
	m.program = "unshare"
	m.run(1, "--mount", "sh", "-c", `folder=$1 original=$2; shift 2
mount -t tmpfs -o size=16k tmpfs "$folder" && cp "$original" "$folder/config.yaml" || exit 9
cat /dev/zero > "$folder/filler" 2>/dev/null
"$@"; status=$?
cmp "$original" "$folder/config.yaml" && [ "$(ls -A "$folder" | wc -l)" = 2 ] || exit 9
exit $status`, "sh", m.home+"/root/etc/rancher/rke2", original, heeler, "run", "rke2", "--yes", "--set", "source=online").says("The disk is full")
	m.holds("curl-got", "")
}

func TestRKE2NamesWhyAJoinWouldFail(t *testing.T) {
	t.Parallel()
	s, apart := startRKE2Supervisor(t, "rke2", rke2Password), startRKE2Supervisor(t, "rke2", "agents-only")
	balancer, rancher := standin.FreeAddress(t), standin.FreeAddress(t)
	standin.ServeTLS(t, balancer, s.ca.Issue("platform1"), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(s.ca.PEM())) }))
	s.serve(t, rancher, http.NotFoundHandler())
	m := newRKE2Machine(t, nil)
	before := m.files()
	for _, c := range []struct{ address, token, cause, says string }{
		{standin.FreeAddress(t), s.token, "net.refused", ""},
		{rancher, s.token, "rke2.not-a-server", "404"},
		{balancer, s.token, "rke2.address-not-in-certificate", ""},
		{s.address, s.token + "0", "register.token-invalid", "refuses it"},
		{s.address, apart.token, "register.token-invalid", "was not sent"},
		{apart.address, "agents-only", "register.token-invalid", "agents only"},
		{s.address, s.token, "node.hostname-duplicate", "platform1 is among"},
	} {
		d := m.rke2(1, "--yes", "source=online", "node-role=server", "join-address="+c.address, "join-token="+c.token).open(c.cause).says(c.says)
		d.neverSays(rke2Password)
	}
	m.isStill(before)
	m.rke2(0, "--dry-run", "join-address="+s.address, "join-token="+s.token, "server-names=platform1", "used-names=platform1", "agent-names=worker1").
		says("INSTALL_RKE2_TYPE=agent", `node-name: \"worker1\"`)
	m.rke2(1, apart.joined("--dry-run", "agent-token=agents")...).says("refuses this agent-token")

	m.write("root"+rke2Config, "server: https://"+s.address+"\ntoken: "+s.token+"\nnode-name: platform2\n")
	m.write("root"+rke2Config+".d/20-net.YML", "cluster-cidr: 10.70.0.0/16 # ours\n")
	m.rke2(0, "--dry-run").says("the cluster has 10.60.0.0/16", `+cluster-cidr: \"10.60.0.0/16\" # ours`)

	m.write("root/var/lib/rancher/rke2/server/db/etcd/member/.keep", "")
	m.write("root/var/lib/rancher/rke2/agent/server-ca.crt", apart.ca.PEM())
	m.rke2(1, "--yes", "source=online").says("With that data it never joins")
}

func TestRKE2JoinsAnAgentOnlineUnderANameThatTheClusterLacks(t *testing.T) {
	a, s, m := newAdmin(t, clusters[lab.Oldest]), startRKE2Supervisor(t, "rke2", rke2Password), newRKE2Machine(t, nil)
	api := standin.FreeAddress(t)
	s.serve(t, api, a.Relay(func(*http.Request) {}))
	a.createForNow(rke2Node("worker1", "v1.30.4+rke2r1", "True"))
	m.downloads("internet", "v1.30.4+rke2r1")
	join := []string{"--yes", "source=online", "release=1.30.4", "node-role=agent", "join-address=" + s.address, "join-token=" + s.token, "node-name=worker1"}
	m.rke2(1, append(join, "kubeconfig="+m.write("copy.yaml", lab.Kubeconfig("https://"+api, m.write("ca.pem", s.ca.PEM()), "any")))...).open("node.hostname-duplicate")

	m.becomes(a, "/var/lib/rancher/rke2/agent/kubelet.kubeconfig", "worker2", "v1.30.4+rke2r1", "True")
	m.rke2(0, append(join, "node-name=worker2")...).says("worker2 is Ready")
	m.holds("root"+rke2Config, `server: "https://`+s.address+"\"\ntoken: \""+s.token+"\"\nnode-name: \"worker2\"\n")
	m.holds("installer-got", "INSTALL_RKE2_TYPE=agent\nINSTALL_RKE2_VERSION=v1.30.4+rke2r1\n")
	m.holds("systemctl-got", "enable rke2-agent\nstart --no-block rke2-agent\n")
	outcome{t: t, stdout: m.read("curl-got")}.says("https://get.rke2.io")
	if again := m.rke2(0, append(join, "node-name=worker2")...); len(again.Changes) > 0 {
		t.Errorf("a second run changed something:\n%s", again.stdout)
	}
}

func TestRKE2InstallsK3sOffline(t *testing.T) {
	a, m := newAdmin(t, clusters[lab.Oldest]), newRKE2Machine(t, nil)
	program, archive := strings.TrimSuffix("k3s-"+runtime.GOARCH, "-amd64"), "k3s-airgap-images-"+runtime.GOARCH+".tar.zst"
	folder := m.withChecksums("files", `#!/bin/sh
env | grep ^INSTALL_ | sort > "$HOME/installer-got"
[ "$INSTALL_K3S_SKIP_DOWNLOAD" = true ] && [ -x "$HEELER_TEST_ROOT/usr/local/bin/k3s" ] || exit 1
mkdir -p "$HEELER_TEST_ROOT/etc/systemd/system" && touch "$HEELER_TEST_ROOT/etc/systemd/system/k3s.service"
`, map[string]string{program: "-X github.com/k3s-io/k3s/pkg/version.Version=v1.30.4+k3s1 -X", archive: "images"})
	m.becomes(a, "/etc/rancher/k3s/k3s.yaml", "platform1", "v1.30.4+k3s1", "True")
	m.rke2(0, "--yes", "distribution=k3s", "servers=3", "source=offline", "artifacts="+folder, "release=1.30", "registry=http://192.0.2.5:5000").says("platform1 is Ready")
	m.holds("root/etc/rancher/k3s/config.yaml", "cluster-init: true\nnode-name: \"platform1\"\n")
	m.holds("root/etc/rancher/k3s/registries.yaml", `mirrors:
  docker.io:
    endpoint:
      - "http://192.0.2.5:5000"
  "192.0.2.5:5000":
    endpoint:
      - "http://192.0.2.5:5000"
`)
	m.holds("root/var/lib/rancher/k3s/agent/images/"+archive, "images")
	m.holds("installer-got", "INSTALL_K3S_EXEC=server\nINSTALL_K3S_SKIP_DOWNLOAD=true\nINSTALL_K3S_SKIP_START=true\n")
	m.holds("systemctl-got", "enable k3s\nstart --no-block k3s\n")
}

func TestRKE2GivesAFurtherK3sServerTheSettingsOfItsCluster(t *testing.T) {
	t.Parallel()
	s, m := startRKE2Supervisor(t, "k3s", rke2Password), newRKE2Machine(t, nil)
	join := []string{"--dry-run", "node-name=platform2", "join-address=" + s.address, "join-token=" + s.token}
	m.rke2(1, append(join, "distribution=rke2")...).open("rke2.not-a-server")
	m.rke2(0, append(join, "distribution=k3s")...).
		says(`+flannel-backend: \"wireguard-native\"\n+disable:\n+  - \"traefik\"`, "https://get.k3s.io").neverSays("cluster-init", "cluster-domain")
}

func TestRKE2FollowsTheLogsOfThisStartOnly(t *testing.T) {
	a, m := newAdmin(t, clusters[lab.Oldest]), newRKE2Machine(t, nil)
	install := []string{"--yes", "source=offline", "artifacts=" + m.downloads("files", "v1.25.7+rke2r1", rke2Bundle)}
	complains := func(at time.Time) {
		m.write("root/var/lib/rancher/rke2/agent/logs/kubelet.log", "E"+at.Format("0102 15:04:05.000000")+` 1 kubelet_node_status.go:92] "Unable to register node with API server" `+
			`err="Node \"a_b\" is invalid: metadata.name: Invalid value: \"a_b\": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters"`+"\n")
	}
	m.becomes(a, "/etc/rancher/rke2/rke2.yaml", "platform1", "v1.25.7+rke2r1", "False")
	complains(time.Now().Add(-time.Hour))
	m.rke2(1, append(install, "node-role=first", "wait=0")...).open("rke2.not-ready").says("cni plugin not initialized")
	complains(time.Now().Add(time.Minute))
	m.rke2(1, append(install, "node-role=first", "wait=0")...).open("node.hostname-invalid")

	// An install that left the images behind is completed, without running the script again.
	must(t, os.Remove(filepath.Join(m.home, "root", rke2Images, rke2Bundle)), os.Remove(filepath.Join(m.home, "installer-got")))
	m.rke2(1, append(install, "node-role=first", "wait=0")...)
	m.holds("root"+rke2Images+rke2Bundle, m.read("files/"+rke2Bundle))
	m.holds("installer-got", "")
}

func TestRKE2TouchesARunningServerOnlyWhereThatIsSafe(t *testing.T) {
	const config = "server: https://platform1:9345\n\ntoken:   secret-one\ntls-san: old.example.test\nfrobnicate: true\n"
	a, m := newAdmin(t, clusters[lab.Oldest]), newRKE2Machine(t, map[string]string{rke2Config: config})
	m.hasStarted("platform1")
	m.becomes(a, "/etc/rancher/rke2/rke2.yaml", "platform1", "v1.25.7+rke2r1", "True")
	before := m.files()
	m.rke2(0, "--yes").says("platform1 is Ready", "frobnicate")
	for _, setting := range []string{"cluster-cidr=10.70.0.0/16", "cni=calico", "node-name=other"} {
		m.rke2(1, "--yes", setting).finding("rke2.setting-fixed")
	}
	m.rke2(2, "--yes", "node-role=agent").finding("rke2.setting-fixed")
	m.rke2(1, "--yes", "source=online", "release=1.26").finding("rke2.setting-fixed")
	m.isStill(before)
	m.holds("systemctl-got", "")

	for _, slip := range []string{"cluster-cdir: 10.70.0.0/16\n", "token: “secret-two”\n", "node_ip: 192.0.2.32\n"} {
		m.write("root"+rke2Config, slip)
		m.rke2(1, "--yes").open("rke2.setting-fixed")
		m.holds("root"+rke2Config, slip)
	}

	m.write("root"+rke2Config, config)
	d := m.rke2(0, "--yes", "fixed-address=lb.example.test")
	m.holds("root"+rke2Config, "server: https://platform1:9345\ntoken: secret-one\ntls-san:\n  - old.example.test\n  - \"lb.example.test\"\nfrobnicate: true\n")
	m.holds("systemctl-got", "restart --no-block rke2-server\n")
	m.run(anyVerdict, "restore", d.Run, "--yes")
	m.holds("root"+rke2Config, config)

	m.write("root"+rke2Config+".d/50-rancher.yaml", `{"cni": "canal"}`)
	m.rke2(0, "--yes", "fixed-address=lb.example.test").says("Rancher manages this node")
	m.holds("root"+rke2Config, config)
}
