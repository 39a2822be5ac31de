package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

const (
	rke2Config    = "/etc/rancher/rke2/config.yaml"
	rke2Images    = "/var/lib/rancher/rke2/agent/images/"
	rke2Tarball   = "rke2.linux-" + runtime.GOARCH + ".tar.gz"
	rke2Bundle    = "rke2-images.linux-" + runtime.GOARCH + ".tar.zst"
	rke2Checksums = "sha256sum-" + runtime.GOARCH + ".txt"
	rke2OldCPU    = "fpu cx8 sse sse2 lahf_lm pni cx16"
)

// rke2Script stands in for the installer. Like the real one, it skips an archive that has no checksum, and all split ones.
const rke2Script = `#!/bin/sh
set -e
env | grep ^INSTALL_ | sort > "$HOME/installer-got"
top=$HEELER_TEST_ROOT from=${INSTALL_RKE2_ARTIFACT_PATH:-$HOME/internet}
mkdir -p "$top/usr/local" "$top` + rke2Images + `"
tar xzf "$from/` + rke2Tarball + `" -C "$top/usr/local"
if [ -f "$from/` + rke2Bundle + `" ] && grep -q ` + rke2Bundle + ` "$from/` + rke2Checksums + `"; then cp "$from/` + rke2Bundle + `" "$top` + rke2Images + `"; fi
`

// rke2Systemctl keeps each unit's state in files, and notes every command that changes one.
// A start is a good one, with its journal, unless the unit has been given a course.
const rke2Systemctl = `for unit; do :; done
case $1 in
show) ` + nextOfCourse + `
  cat "$HOME/$unit.enabled" "$HOME/$unit.active" 2>/dev/null; exit 0 ;;
enable) echo UnitFileState=enabled > "$HOME/$unit.enabled" ;;
start|restart) date -u "+ActiveState=active%nExecMainStartTimestamp=%a %F %T UTC" > "$HOME/$unit.active"
  [ ! -f "$HOME/$unit.next-course" ] || mv "$HOME/$unit.next-course" "$HOME/$unit.course"
  cp "$HOME/$unit.next-journal" "$HOME/$unit.journal" ;;
*) exit 3 ;;
esac
echo "$*" >> "$HOME/systemctl-got"`

// rke2Machine is a fit CentOS 7 machine on which nothing is installed.
type rke2Machine struct{ *user }

func newRKE2Machine(t *testing.T, files map[string]string) rke2Machine {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can be a node")
	}
	const kernel = "3.10.0-1160.el7.x86_64"
	all := map[string]string{
		"/etc/os-release":                         "NAME=\"CentOS Linux\"\nID=\"centos\"\nVERSION_ID=\"7\"\n",
		"/etc/resolv.conf":                        "nameserver 192.0.2.53\n",
		"/proc/sys/kernel/osrelease":              kernel,
		"/proc/sys/kernel/hostname":               "platform1\n",
		"/proc/cpuinfo":                           rke2CPUs(rke2OldCPU + " ssse3 sse4_1 sse4_2 popcnt"),
		"/proc/meminfo":                           "MemTotal: 16000000 kB\n",
		"/proc/cgroups":                           "cpuset\t6\t1\t1\ncpu\t3\t60\t1\nmemory\t9\t60\t1\n",
		"/proc/swaps":                             "Filename\tType\tSize\tUsed\tPriority\n",
		"/proc/modules":                           "",
		"/proc/self/mountinfo":                    "40 0 253:0 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n",
		"/proc/net/route":                         "eth0\t00000000\t010200C0\t0003\t0\t0\t0\t00000000\t0\t0\t0\neth0\t000200C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n",
		"/proc/net/fib_trie":                      "  |-- 192.0.2.31\n     /32 host LOCAL\n",
		"/proc/net/tcp":                           "",
		"/proc/1/comm":                            "systemd\n",
		"/run/systemd/system/.keep":               "",
		"/usr/sbin/iptables":                      "",
		"/var/lib/.keep":                          "",
		"/lib/modules/" + kernel + "/modules.dep": "overlay.ko:\nbr_netfilter.ko:\nnf_conntrack.ko:\niptable_nat.ko:\niptable_filter.ko:\nvxlan.ko:\n",
	}
	maps.Copy(all, files)
	m := rke2Machine{newUser(t).onMachine(all)}
	m.hasProgram("systemctl", rke2Systemctl)
	m.hasProgram("journalctl", journalctl)
	for unit, log := range map[string]string{"rke2-server": "rke2-server", "rke2-agent": "rke2-agent", "k3s": "k3s", "k3s-agent": "k3s"} {
		m.write(unit+".next-journal", healthyLog(t, log+".journal", time.Now()))
	}
	// No test may reach the internet.
	m.hasProgram("curl", `echo "$*" >> "$HOME/curl-got"; cp "$HOME/internet/install.sh" "$5"`)
	return m
}

func rke2CPUs(flags string) string {
	return strings.Repeat("processor\t: 0\nflags\t\t: "+flags+"\n\n", 4)
}

// read takes a path in the home folder, and gives "" for a file that is not there.
func (m rke2Machine) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(m.home, name))
	return string(text)
}

func (m rke2Machine) holds(name, want string) {
	m.t.Helper()
	if got := m.read(name); got != want {
		m.t.Fatalf("%s: want\n%s\ngot\n%s", name, want, got)
	}
}

// files are all that the machine has, with their text.
func (m rke2Machine) files() map[string]string {
	files := map[string]string{}
	must(m.t, fs.WalkDir(os.DirFS(m.home), "root", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = m.read(path)
		}
		return err
	}))
	return files
}

// downloads writes one release's files into a folder of the home, and returns its path.
func (m rke2Machine) downloads(folder, release string, archives ...string) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	packer := tar.NewWriter(zipper)
	for name, text := range map[string]string{"bin/rke2": "\x7fELF\x00rancher/rke2-runtime:" + strings.ReplaceAll(release, "+", "-") + "\x00",
		"lib/systemd/system/rke2-server.service": "", "lib/systemd/system/rke2-agent.service": ""} {
		must(m.t, packer.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(text))}))
		_, err := packer.Write([]byte(text))
		must(m.t, err)
	}
	must(m.t, packer.Close(), zipper.Close())
	files := map[string]string{rke2Tarball: packed.String()}
	for _, name := range archives {
		files[name] = "images of " + name + " for " + release
	}
	return m.withChecksums(folder, rke2Script, files)
}

func (m rke2Machine) withChecksums(folder, script string, files map[string]string) string {
	var sums strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		m.write(folder+"/"+name, files[name])
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256([]byte(files[name])), name)
	}
	m.write(folder+"/"+rke2Checksums, sums.String())
	return filepath.Dir(m.write(folder+"/install.sh", script))
}

// becomes puts the node into the real API server, as its kubelet would, and gives the machine the kubeconfig at that path.
func (m rke2Machine) becomes(a *admin, kubeconfig, name, release, ready string) {
	m.write("root"+kubeconfig, lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Admin)))
	a.createForNow(rke2Node(name, release, ready))
}

func rke2Node(name, release, ready string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {nodeInfo: {kubeletVersion: %q},
 conditions: [{type: Ready, status: %q, message: cni plugin not initialized}]}}`, name, release, ready)
}

// rke2 runs the flow without a terminal. Each setting is a KEY=VALUE or a flag.
func (m rke2Machine) rke2(status int, settings ...string) document {
	m.t.Helper()
	arguments := []string{"run", "rke2", "--set", "wait=20s"}
	for _, setting := range settings {
		if !strings.HasPrefix(setting, "--") {
			arguments = append(arguments, "--set")
		}
		arguments = append(arguments, setting)
	}
	return m.json(status, arguments...)
}

// rke2Supervisor stands in for a server's join port, with the pages and logins of the real one.
type rke2Supervisor struct {
	address, token string
	ca             standin.Certificate
	// logins counts the requests that brought a password.
	logins atomic.Int32
}

const rke2Password = "7d41b0c2a9e84f56b1d3c8e7f2a60b94"

// rke2Clusters are servers' configurations: an RKE2 with Calico and pods in 10.60.0.0/16, and a K3s without Traefik.
var rke2Clusters = map[string]string{"k3s": `{"ClusterDomain":"cluster.local","FlannelBackend":"wireguard-native","EncryptSecrets":false,"Disables":{"traefik":true}}`,
	"rke2": `{"ClusterIPRanges":[{"IP":"10.60.0.0","Mask":"//8AAA=="}],"ServiceIPRanges":[{"IP":"10.43.0.0","Mask":"//8AAA=="}],
"ClusterDNSs":["10.43.0.10"],"ClusterDomain":"corp.local","DisableCCM":false,"DisableServiceLB":true,"EncryptSecrets":true,"DisableKubeProxy":true,
"EgressSelectorMode":"agent","Disables":{"rke2-canal":true,"rke2-cilium":true,"rke2-metrics-server":true}}`}

func startRKE2Supervisor(t *testing.T, program, agentPassword string) *rke2Supervisor {
	s := &rke2Supervisor{address: standin.FreeAddress(t), ca: standin.NewCA(t, program+"-server-ca")}
	s.token = fmt.Sprintf("K10%x::server:%s", sha256.Sum256([]byte(s.ca.PEM())), rke2Password)
	pages := http.NewServeMux()
	page := func(path, user, password, body string) {
		pages.HandleFunc("GET "+path, func(w http.ResponseWriter, request *http.Request) {
			gotUser, gotPassword, given := request.BasicAuth()
			if given {
				s.logins.Add(1)
			}
			if user != "" && (gotUser != user || gotPassword != password) {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			_, _ = w.Write([]byte(body))
		})
	}
	page("/cacerts", "", "", s.ca.PEM())
	page("/v1-"+program+"/config", "node", agentPassword, rke2Clusters[program])
	page("/v1-"+program+"/encrypt/status", "server", rke2Password, "{}")
	page("/db/info", "server", rke2Password, `{"members":[{"name":"platform1-0a1b2c3d"}]}`)
	s.serve(t, s.address, pages)
	return s
}

func (s *rke2Supervisor) serve(t *testing.T, address string, handler http.Handler) {
	host, _, _ := net.SplitHostPort(address)
	standin.ServeTLS(t, address, s.ca.Issue(host), handler)
}
