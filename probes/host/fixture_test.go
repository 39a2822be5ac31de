package host

import (
	"context"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

// fixture is a made-up host. A file whose text starts with "-> " is a link.
type fixture struct {
	files    map[string]string
	env      map[string]string
	values   content.Values
	space    machine.Space
	syncTime time.Duration
	unsynced bool
	oldXFS   bool
}

const modernFlags = "fpu cx8 sse sse2 lahf_lm pni ssse3 cx16 sse4_1 sse4_2 popcnt avx2"

func linux(release, fileSystem string) *fixture {
	m := &fixture{env: map[string]string{}, values: content.Values{}, syncTime: time.Millisecond,
		space: machine.Space{Total: 100 * gigabyte, Free: 80 * gigabyte, Inodes: 6e6, FreeInodes: 5e6},
		files: map[string]string{
			kernelRelease:                   release,
			"/proc/sys/kernel/hostname":     "Node-1.example.com",
			"/proc/sys/net/ipv4/ip_forward": "0",
			"/proc/meminfo":                 "MemTotal:        7990064 kB\nMemFree:         7000000 kB",
			"/proc/swaps":                   "Filename\tType\tSize\tUsed\tPriority\n/dev/dm-1 partition\t2097148\t0\t-2",
			"/proc/modules":                 "xfs 997727 2 - Live 0xffffffffc0302000",
			mountTable:                      "18 40 0:3 / /proc rw,nosuid,nodev,noexec,relatime shared:5 - proc proc rw\n40 0 253:0 / / rw,relatime shared:1 - " + fileSystem + " /dev/mapper/root rw\n",
			routeTable:                      "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n",
			"/proc/net/ipv6_route":          strings.Repeat("0", 32) + " 00 " + strings.Repeat("0", 32) + " 00 " + strings.Repeat("0", 32) + " ffffffff 00000001 00000000 00200200       lo",
			"/proc/net/fib_trie":            "Main:\n  +-- 0.0.0.0/0 3 0 5\n     |-- 127.0.0.1\n        /32 host LOCAL\n     |-- 192.0.2.0\n        /24 link UNICAST\n     |-- 192.0.2.11\n        /32 host LOCAL",
			"/proc/net/tcp":                 "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n",
			"/etc/resolv.conf":              "# Generated\nsearch example.com\nnameserver 192.0.2.53",
			"/etc/passwd":                   "root:x:0:0:root:/root:/bin/bash",
			"/run/systemd/system/.keep":     "",
			"/usr/sbin/iptables":            "",
			"/var/lib/.keep":                "",
			"/sys/block/sda/size":           "251658240",
		}}
	for _, name := range []string{"fs/overlayfs/overlay", "net/br_netfilter", "net/nf_conntrack", "net/iptable_nat", "net/iptable_filter", "net/vxlan", "net/geneve"} {
		m.files["/lib/modules/"+release+"/modules.dep"] += "kernel/" + name + ".ko.xz: kernel/net/llc.ko.xz\n"
	}
	m.cpus(4, modernFlags)
	m.route("eth0", "0.0.0.0/0", true)
	m.route("eth0", "192.0.2.0/24", false)
	m.process("1", "systemd", "/init.scope")
	m.listen("tcp", 22, "900", "sshd", "/system.slice/sshd.service")
	return m
}

const cgroupsV1 = "#subsys_name\thierarchy\tnum_cgroups\tenabled\ncpuset\t6\t1\t1\ncpu\t3\t60\t1\nmemory\t9\t60\t1\n"

func centOS7() *fixture {
	m := linux("3.10.0-1160.el7.x86_64", "xfs")
	maps.Copy(m.files, map[string]string{
		"/etc/os-release":                  "NAME=\"CentOS Linux\"\nID=\"centos\"\nVERSION_ID=\"7\"",
		"/proc/cgroups":                    cgroupsV1,
		"/proc/sys/fs/may_detach_mounts":   "0",
		"/sys/fs/selinux/enforce":          "0",
		"/usr/lib/sysctl.d/00-system.conf": "# Disable netfilter on bridges.\nnet.bridge.bridge-nf-call-iptables = 0",
	})
	m.process("700", "chronyd", "/system.slice/chronyd.service")
	return m
}

func ubuntu2004() *fixture {
	m := linux("5.4.0-150-generic", "ext4")
	maps.Copy(m.files, map[string]string{
		"/etc/os-release":                  "NAME=\"Ubuntu\"\nID=ubuntu\nVERSION_ID=\"20.04\"",
		"/proc/cgroups":                    cgroupsV1,
		"/etc/resolv.conf":                 "nameserver 127.0.0.53\noptions edns0 trust-ad",
		"/run/systemd/resolve/resolv.conf": "nameserver 192.0.2.53",
		"/etc/ufw/ufw.conf":                "# Set to yes to start on boot.\nENABLED=no",
		"/etc/sysctl.conf":                 "#net.ipv4.ip_forward=0",
	})
	return m
}

func rhel9() *fixture {
	m := linux("5.14.0-427.13.1.el9_4.x86_64", "xfs")
	maps.Copy(m.files, map[string]string{
		"/etc/os-release":                            "NAME=\"Red Hat Enterprise Linux\"\nID=\"rhel\"\nVERSION_ID=\"9.4\"",
		"/sys/fs/cgroup/cgroup.controllers":          "cpuset cpu io memory hugetlb pids rdma misc",
		"/sys/fs/selinux/enforce":                    "1",
		"/usr/share/selinux/packages/rke2.pp":        "",
		"/usr/share/selinux/packages/k3s.pp":         "",
		"/etc/NetworkManager/conf.d/rke2-canal.conf": "[keyfile]\r\nunmanaged-devices=interface-name:cali*;interface-name:flannel*\r\n",
		"/usr/lib/firewalld/zones/public.xml":        `<?xml version="1.0" encoding="utf-8"?><zone><service name="ssh"/></zone>`,
		"/usr/lib/firewalld/services/ssh.xml":        `<service><port protocol="tcp" port="22"/></service>`,
	})
	m.process("710", "NetworkManager", "/system.slice/NetworkManager.service")
	return m
}

func (m *fixture) cpus(count int, flags string) {
	m.files["/proc/cpuinfo"] = strings.Repeat("processor\t: 0\nmodel name\t: Common KVM processor\nflags\t\t: "+flags+"\n\n", count)
}

func (m *fixture) route(device, to string, viaGateway bool) {
	prefix, gateway := netip.MustParsePrefix(to), "00000000"
	if viaGateway {
		gateway = "010200C0"
	}
	address := prefix.Addr().AsSlice()
	slices.Reverse(address)
	m.files[routeTable] += fmt.Sprintf("%s\t%X\t%s\t0001\t0\t0\t0\t%08X\t0\t0\t0\n", device, address, gateway, 1<<prefix.Bits()-1)
}

func (m *fixture) process(pid, name, cgroup string) {
	m.files["/proc/"+pid+"/comm"], m.files["/proc/"+pid+"/cgroup"] = name+"\n", "0::"+cgroup+"\n"
}

// listen leaves the socket to the kernel when pid is empty.
func (m *fixture) listen(table string, port int, pid, name, cgroup string) {
	state := "0A"
	if table == "udp" {
		state = "07"
	}
	m.files["/proc/net/"+table] += fmt.Sprintf("   0: 00000000:%04X 00000000:0000 %s 00000000:00000000 00:00000000 00000000 0 0 %d 1\n", port, state, port)
	if pid != "" {
		m.process(pid, name, cgroup)
		m.files[fmt.Sprintf("/proc/%s/fd/%d", pid, port)] = fmt.Sprintf("-> socket:[%d]", port)
	}
}

func (m *fixture) drop(file, lineWith string) {
	m.files[file] = regexp.MustCompile(`(?m)^.*`+lineWith+`.*\n?`).ReplaceAllString(m.files[file], "")
}

func (m *fixture) runRKE2() {
	maps.Copy(m.files, map[string]string{
		"/var/lib/rancher/rke2/server/db/etcd/name": "", "/var/lib/rancher/rke2/agent/client-kubelet.crt": "",
		"/etc/rancher/node/password": "", "/etc/cni/net.d/10-canal.conflist": "", "/sys/class/net/flannel.1": "",
		"/proc/sys/net/ipv4/ip_forward": "1", "/proc/sys/fs/may_detach_mounts": "1",
	})
	m.listen("tcp6", 9345, "2000", "rke2", "/system.slice/rke2-server.service")
	m.listen("tcp6", 10250, "2001", "kubelet", "/system.slice/rke2-server.service")
	m.listen("tcp6", 6443, "2002", "kube-apiserver", "/kubepods.slice/a")
	m.listen("tcp", 9099, "2003", "calico-node", "/kubepods.slice/b")
	m.listen("udp", 8472, "", "", "")
	m.route("flannel.1", "10.42.1.0/24", true)
	m.route("cali12ab", "10.42.0.5/32", false)
	m.route("eth0", "10.42.2.0/24", true)
}

func (m *fixture) recording() machine.Recording {
	r := machinetest.Recording(m.files)
	r.Env, r.ClockInSync = m.env, new(!m.unsynced)
	r.Programs = map[string]string{"iptables-legacy-save": "", "iptables-nft-save": "", "iptables-save": "", "nft": ""}
	r.DiskSpace, r.XFSHasFileTypes = map[string]machine.Space{"/": m.space}, map[string]bool{"/": !m.oldXFS}
	r.SyncTimes = map[string][]time.Duration{"/": {m.syncTime, time.Second, m.syncTime}}
	return r
}

func (m *fixture) envOf(t testing.TB, r machine.Recording) probes.Env {
	t.Helper()
	return environment(t, machine.Recorded(r), m.values)
}

func environment(t testing.TB, host machine.Machine, values content.Values) probes.Env {
	t.Helper()
	return probes.Env{Catalogue: probetest.Catalogue(), Machine: host, Values: values}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outcome is a result with all that the user would read of it, in English.
type outcome struct {
	probes.Result
	text string
}

func (m *fixture) examine(t *testing.T) outcome {
	t.Helper()
	return run(t.Context(), t, m.envOf(t, m.recording()))
}

var unfilled = regexp.MustCompile(`<[a-z-]+>|(?m)^host\.[a-z-]+$`)

// run also fails the test for an unknown cause or message, or a placeholder without a value.
func run(ctx context.Context, t *testing.T, env probes.Env) outcome {
	t.Helper()
	report := &probes.Report{}
	Examine(ctx, env, report)
	result := report.Result()
	var text []string
	say := func(message content.Message) { text = append(text, env.Catalogue.Say(content.English, message)) }
	for _, check := range result.Checks {
		say(check.Message)
	}
	for _, finding := range result.Findings {
		cause, values := env.Catalogue.Cause(finding.Cause), content.WithEngine(finding.Values)
		if cause == nil {
			t.Fatalf("unknown cause %s", finding.Cause)
		}
		for _, message := range finding.Detail {
			say(message)
		}
		for _, item := range finding.Evidence {
			text = append(text, item.Subject+" "+item.Text)
			say(item.Note)
		}
		for _, advice := range append(slices.Clone(cause.Fix), cause.Verify) {
			if advice.Applies(values) {
				text = append(text, advice.Fill(content.English, values), advice.Run.Fill(values))
			}
		}
		for _, handout := range finding.Handouts {
			say(handout.Title)
			text = append(text, handout.Text)
		}
	}
	o := outcome{result, strings.Join(text, "\n")}
	if gap := unfilled.FindString(o.text); gap != "" {
		t.Errorf("%s is not put into words in:\n%s", gap, o.text)
	}
	return o
}

// verdicts are such as "fail node.disk-full".
func (o outcome) verdicts() string {
	loaded := probetest.Catalogue()
	var verdicts []string
	for _, finding := range o.Findings {
		if finding.Severity == "" {
			finding.Severity = loaded.Cause(finding.Cause).Severity
		}
		verdicts = append(verdicts, string(finding.Severity)+" "+finding.Cause.String())
	}
	return strings.Join(verdicts, ", ")
}

func (o outcome) expect(t *testing.T, verdicts, words string) {
	t.Helper()
	if o.verdicts() != verdicts || !strings.Contains(o.text, words) {
		t.Errorf("found %q, want %q and the words %q in:\n%s", o.verdicts(), verdicts, words, o.text)
	}
}
