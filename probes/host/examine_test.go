package host

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
)

func TestHealthyMachinesRaiseNothing(t *testing.T) {
	for name, base := range map[string]func() *fixture{"CentOS Linux 7": centOS7, "Ubuntu 20.04": ubuntu2004, "Red Hat Enterprise Linux 9.4": rhel9} {
		for _, distribution := range []string{rke2, k3s, rke1} {
			for _, role := range []string{"server", "agent", "etcd,controlplane,worker"} {
				t.Run(name+" "+distribution+" "+role, func(t *testing.T) {
					m := base()
					withDocker(m)
					m.values[key.Distribution], m.values[key.Role] = distribution, role
					o := m.examine(t)
					if o.expect(t, "", name); !o.Complete() || len(o.Checks) > 11 {
						t.Errorf("want a complete account that fits on a screen:\n%s", o.text)
					}
				})
			}
		}
	}
}

func TestValuesThatMakeNoSenseBlock(t *testing.T) {
	for key, value := range map[key.ID]string{key.Distribution: "eks", key.Role: "boss", key.Version: "latest", key.ServiceCIDR: "10.43.0.0/99"} {
		m := rhel9()
		m.values[key] = value
		o := m.examine(t)
		if o.expect(t, "fail host.answer-unusable", key.String()+" "+value); !o.Blocked {
			t.Errorf("%s=%s did not block", key, value)
		}
	}
}

func TestSubjectOutlivesARename(t *testing.T) {
	m := centOS7()
	before := m.examine(t).Subject
	m.files[hostname] = "other"
	if after := m.examine(t).Subject; before == "" || after != before {
		t.Errorf("subject went from %q to %q", before, after)
	}
}

func TestSecretsStayOutOfTheResult(t *testing.T) {
	m := rhel9()
	m.env["HTTPS_PROXY"], m.files[rke2Config] = "http://user:hunter2@proxy:3128", "token:hunter2"
	o := m.examine(t)
	if o.expect(t, "fail rke2.config-syntax, warn net.proxy-bypass-missing", ""); strings.Contains(o.text, "hunt") {
		t.Errorf("a secret shows in:\n%s", o.text)
	}
}

func TestAnEmptyRootPassesNothing(t *testing.T) {
	m := &fixture{values: content.Values{key.Role: "agent"}}
	o := m.examine(t)
	for _, check := range o.Checks {
		if check.Status == probes.Pass {
			t.Errorf("%s passed", check.Message.ID)
		}
	}
}

func TestMacOSIsNotChecked(t *testing.T) {
	m := rhel9()
	r := m.recording()
	r.OS = "darwin"
	o := run(t.Context(), t, m.envOf(t, r))
	if o.expect(t, "fail host.not-linux", "darwin"); !o.Blocked {
		t.Error("not blocked")
	}
}

func TestCancellingLeavesAHungCallBehind(t *testing.T) {
	m := rhel9()
	r := m.recording()
	ctx, cancel := context.WithCancel(t.Context())
	r.Files = hanging{r.Files.(fstest.MapFS), "var/lib/kubelet", func() {
		cancel()
		<-t.Context().Done()
	}}
	if o := run(ctx, t, m.envOf(t, r)); o.Complete() || !strings.Contains(o.text, "(disk) got no answer") {
		t.Errorf("the disk is not reported as unchecked:\n%s", o.text)
	}
}

// hanging waits at one name, as a dead mount does.
type hanging struct {
	fstest.MapFS
	name string
	wait func()
}

func (h hanging) Lstat(name string) (fs.FileInfo, error) {
	if name == h.name {
		h.wait()
	}
	return h.MapFS.Lstat(name)
}

func TestAFindingIsAboutTheHostOrItsFile(t *testing.T) {
	m := rhel9()
	m.files[rke2Config], m.space.Free = "token: a\n\tcni: b", gigabyte
	o := m.examine(t)
	if o.expect(t, "fail rke2.config-syntax, fail node.disk-full", ""); o.Findings[0].Object != probes.File(rke2Config) || o.Findings[1].Object != probes.ThisHost() {
		t.Errorf("got %+v", o.Findings)
	}
}

func TestThisMachinesNetworkGivesDefaults(t *testing.T) {
	m := rhel9()
	env := m.envOf(t, m.recording())
	got := fmt.Sprint(ReadSubnet(t.Context(), env), Addresses(t.Context(), env), UsableName(t.Context(), env, "localhost"))
	if want := "{192.0.2.11 192.0.2.1 192.0.2.0/24 [192.0.2.53] example.com} [192.0.2.11]node-192-0-2-11"; got != want {
		t.Errorf("got %s", got)
	}
}
