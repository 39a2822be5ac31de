package host

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
)

// asPlainUser closes some paths and, since root ignores modes, gives up root until the test ends.
func asPlainUser(t *testing.T, env probes.Env, closed ...string) {
	t.Helper()
	must(t, os.Chmod(filepath.Dir(env.Machine.Root), 0o755))
	for _, name := range closed {
		must(t, os.Chmod(env.Machine.Path(name), 0))
		t.Cleanup(func() { must(t, os.Chmod(env.Machine.Path(name), 0o755)) })
	}
	if os.Geteuid() == 0 {
		must(t, syscall.Seteuid(65534))
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
}

func TestARunningNodeWithoutRoot(t *testing.T) {
	m := rhel9()
	m.runRKE2()
	m.files[rke2Config] = "token: secret"
	env, system := m.build(t)
	asPlainUser(t, env, rke2Config, "/var/lib/rancher/rke2/server", "/var/lib/rancher/rke2/agent", "/proc/2000/fd", "/proc/2001/fd")
	o := run(t.Context(), t, env, system)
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
	env, system := m.build(t)
	system.syncTimes = timeSyncs
	asPlainUser(t, env, "/etc/firewalld", "/var/lib")
	o := run(t.Context(), t, env, system)
	o.expect(t, "warn node.firewall-active", "rules could not be read")
	o.expect(t, "warn node.firewall-active", "Disk speed not measured")
}

func TestAHiddenHolderOnABareMachine(t *testing.T) {
	m := rhel9()
	held(6443, "haproxy", "haproxy.service")(m)
	env, system := m.build(t)
	asPlainUser(t, env, "/proc/4000/fd")
	run(t.Context(), t, env, system).expect(t, "fail node.port-in-use", "sudo would show by whom")
}

func here(t testing.TB) probes.Env {
	return environment(t, probes.Machine{Root: "/", Getenv: os.Getenv}, content.Values{key.Distribution: rke2, key.Role: "server"})
}

func TestThisMachineNamesWhoHoldsAPort(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:9345")
	if err != nil {
		t.Skip("the port is really in use:", err)
	}
	t.Cleanup(func() { must(t, listener.Close()) })
	o := run(t.Context(), t, here(t), thisSystem())
	if want := fmt.Sprintf("9345/tcp host.test, pid %d", os.Getpid()); o.Blocked || !strings.Contains(o.text, want) {
		t.Errorf("want %q in:\n%s", want, o.text)
	}
}

func TestTimingLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	times, err := timeSyncs(t.Context(), folder)
	must(t, err)
	if left, _ := os.ReadDir(folder); len(times) < 5 || len(left) > 0 {
		t.Errorf("%d samples, and left %v", len(times), left)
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
