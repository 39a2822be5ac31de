package host

import (
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
)

func (m *fixture) asPlainUser(t *testing.T, closed ...string) probes.Env {
	t.Helper()
	r := m.recording()
	r.IsRoot, r.Denied = false, closed
	if slices.Contains(closed, "/var/lib") {
		r.SyncTimes = nil
	}
	return m.envOf(t, r)
}

func TestARunningNodeWithoutRoot(t *testing.T) {
	m := rhel9()
	m.runRKE2()
	m.files[rke2Config] = "token: secret"
	env := m.asPlainUser(t, rke2Config, "/var/lib/rancher/rke2/server", "/var/lib/rancher/rke2/agent", "/proc/2000/fd", "/proc/2001/fd")
	o := run(t.Context(), t, env)
	for _, words := range []string{"could not read " + rke2Config, "Ports and leftovers not fully checked", "with sudo"} {
		o.expect(t, "", words)
	}
	if o.Complete() || o.Facts[key.NodeRunning] == "" {
		t.Errorf("want an incomplete result on a running node:\n%s", o.text)
	}
}

func TestFaultsWithoutRoot(t *testing.T) {
	m := rhel9()
	firewalldOpen(m)
	env := m.asPlainUser(t, "/etc/firewalld", "/var/lib")
	o := run(t.Context(), t, env)
	o.expect(t, "warn node.firewall-active", "rules could not be read")
	o.expect(t, "warn node.firewall-active", "Disk speed not measured")
}

func TestAHiddenHolderOnABareMachine(t *testing.T) {
	m := rhel9()
	held(6443, "haproxy", "haproxy.service")(m)
	env := m.asPlainUser(t, "/proc/4000/fd")
	run(t.Context(), t, env).expect(t, "fail node.port-in-use", "sudo would show by whom")
}

func here(t testing.TB) probes.Env {
	return environment(t, machine.Local(), content.Values{key.Distribution: rke2, key.Role: "server"})
}

func TestThisMachineNamesWhoHoldsAPort(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:9345")
	if err != nil {
		t.Skip("the port is really in use:", err)
	}
	t.Cleanup(func() { must(t, listener.Close()) })
	o := run(t.Context(), t, here(t))
	if want := fmt.Sprintf("9345/tcp host.test, pid %d", os.Getpid()); o.Blocked || !strings.Contains(o.text, want) {
		t.Errorf("want %q in:\n%s", want, o.text)
	}
}

func BenchmarkHost(b *testing.B) {
	env := here(b)
	for b.Loop() {
		report := &probes.Report{}
		if Examine(b.Context(), env, report); report.Result().Blocked {
			b.Fatal("blocked")
		}
	}
}

func TestWhatCannotBeReadIsNotMissing(t *testing.T) {
	for _, closed := range []string{"/run/systemd", "/usr/sbin", "/sys/fs/cgroup", "/run/systemd/resolve", "/proc/cpuinfo", "/proc/meminfo", kernelRelease, hostname} {
		m := ubuntu2004()
		m.values[key.Version] = "1.35"
		m.files["/sys/fs/cgroup/cgroup.controllers"] = "cpu cpuset memory"
		run(t.Context(), t, m.asPlainUser(t, closed)).expect(t, "", "not fully checked: "+closed)
	}
}
