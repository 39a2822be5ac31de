package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"heeler/content"
	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/sandbox"
)

// resetRig is root on a throwaway machine called node-7. Its heeler can run nowhere else.
type resetRig struct {
	*user
	machine *sandbox.Machine
}

// resetWords are the shell functions that the set-up scripts share.
const resetWords = `
put() { mkdir -p "$(dirname "$1")"; printf '%s\n' "${2-x}" > "$1"; }
program() { put "$1" "#!/bin/sh
$2"; chmod 755 "$1"; }
bind() { mkdir -p "$2"; mount --bind "$1" "$2"; }
disk() { mkdir -p "$1"; mount -t tmpfs "${2-disk}" "$1"; }
start() { setsid "$@" </dev/null >/dev/null 2>&1 & }
daemon() { local path=$1; shift; mkdir -p "$(dirname "$path")"; cp /bin/sh "$path"; start "$path" -c "${1-sleep 600; :}"; }
pod=/var/lib/kubelet/pods/1
`

func newResetRig(t testing.TB, scripts ...string) *resetRig {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has nodes")
	}
	if os.Geteuid() != 0 {
		missing(t, errors.New("the sandbox needs root"))
	}
	self, err := os.Executable()
	must(t, err)
	lent := map[string]string{"heeler": filepath.Dir(binary), "tests": filepath.Dir(self)}
	if etcd, _ := filepath.Glob(filepath.Join(lab.Folder(), "1.34*/bin/etcd")); len(etcd) > 0 {
		lent["lab"] = filepath.Dir(etcd[0])
	}
	machine, err := sandbox.Start(t.TempDir(), lent)
	if err != nil {
		missing(t, err)
	}
	t.Cleanup(machine.Stop)
	r := &resetRig{newUser(t), machine}
	r.program = filepath.Join(r.home, "heeler")
	must(t, sandbox.WriteProgram(r.program, "#!/bin/sh\nexec "+content.Quote(machine.Door)+` /lent/heeler/heeler "$@"`+"\n"))
	// Mounts are shared, as under systemd, though only with each other.
	r.sh(`hostname node-7; ip link set lo up; mount --make-shared /; mkdir -p /run/systemd/system
		program /usr/local/sbin/systemctl 'echo "systemctl $*" >> /root/calls'
		put /srv/volume/data precious`)
	for _, script := range scripts {
		r.sh(script)
	}
	return r
}

func (r *resetRig) sh(script string) string {
	r.t.Helper()
	output, err := r.machine.Shell(resetWords + script)
	must(r.t, err)
	return output
}

func (r *resetRig) needs(program string) {
	r.t.Helper()
	if _, err := r.machine.Shell("command -v " + program); err != nil {
		missing(r.t, fmt.Errorf("%s: %w", program, exec.ErrNotFound))
	}
}

func (r *resetRig) awaits(script string) {
	r.t.Helper()
	must(r.t, lab.Eventually(patience, func() error {
		_, err := r.machine.Shell(script)
		return err
	}))
}

func (r *resetRig) prints(script, want string) {
	r.t.Helper()
	if got := r.sh(script); got != want {
		r.t.Fatalf("%s: want %q, got %q", script, want, got)
	}
}

func (r *resetRig) has(paths ...string) {
	r.t.Helper()
	r.each(paths, `[ -e "$p" -o -L "$p" ] || echo "lost $p"`)
}

func (r *resetRig) lacks(paths ...string) {
	r.t.Helper()
	r.each(paths, `[ ! -e "$p" -a ! -L "$p" ] || find "$p"`)
}

func (r *resetRig) each(paths []string, complaint string) {
	r.t.Helper()
	var words []string
	for _, path := range paths {
		words = append(words, content.Quote(path))
	}
	r.prints("for p in "+strings.Join(words, " ")+"; do "+complaint+"; done", "")
}

// state is every file outside heeler's own, with its content, and every mount.
func (r *resetRig) state() string {
	r.t.Helper()
	return r.sh(`find /etc /var /opt /run /srv /mnt /usr/local -path /etc/alternatives -prune -o -type f -exec cksum {} + -o -print | sort; cat /proc/mounts`)
}

// leavesAlone demands that nothing changes meanwhile.
func (r *resetRig) leavesAlone(meanwhile func()) {
	r.t.Helper()
	before := r.state()
	meanwhile()
	if after := r.state(); after != before {
		r.t.Fatalf("the machine changed from:\n%s\nto:\n%s", before, after)
	}
}

// reset demands a finished reset. The exit status is host's verdict on the sandbox.
func (r *resetRig) reset(arguments ...string) document {
	r.t.Helper()
	d := r.json(anyVerdict, append([]string{"run", "reset-node", "--yes"}, arguments...)...)
	if len(d.Changes) == 0 || !d.Changes[len(d.Changes)-1].Finished {
		r.t.Fatalf("the reset did not finish:\n%s", d.stdout)
	}
	d.says("processes, mounts, folders and interfaces are gone").neverSays("node.stale-state", "node.cluster-remnants")
	return d
}

// refused demands that --yes changes nothing, for that cause.
func (r *resetRig) refused(cause string, arguments ...string) (d document) {
	r.t.Helper()
	r.leavesAlone(func() { d = r.json(1, append([]string{"run", "reset-node", "--yes"}, arguments...)...) })
	if d.finding(cause).Severity != "fail" {
		r.t.Fatalf("%s is no failure:\n%s", cause, d.stdout)
	}
	return d
}

const resetRKE2Agent = `
put /etc/rancher/rke2/config.yaml 'token: s3cret-join-token'
put /etc/rancher/node/password
put /usr/local/lib/systemd/system/rke2-agent.service
ln -s /usr/local/lib/systemd/system/rke2-agent.service /etc/systemd/system/multi-user.target.wants/
put /var/lib/rancher/rke2/agent/client-ca.crt
put /var/lib/kubelet/pki/kubelet.crt
put /etc/cni/net.d/10-canal.conflist
put /var/log/pods/a/0.log
daemon /usr/local/bin/rke2
daemon /var/lib/rancher/rke2/data/v1/bin/containerd-shim-runc-v2 'sh -c "trap \"echo flushed > /srv/flushed; exit\" TERM; sleep 601 & wait"; sleep 602; :'
bind /srv/volume $pod/volumes/pv
ip link add cni0 type bridge
`

const resetRKE2Server = resetRKE2Agent + `
put /var/lib/rancher/rke2/server/token server-token
put /var/lib/rancher/rke2/server/db/etcd/member/snap/db
put /var/lib/rancher/rke2/server/db/snapshots/etcd-snapshot-1 snapshot
`

const resetSystemAgent = `
put /etc/rancher/agent/cattle-id
put /var/lib/rancher/agent/applied/plan
put /etc/systemd/system/rancher-system-agent.service
daemon /usr/local/bin/rancher-system-agent
`

const resetK3s = `
put /etc/systemd/system/k3s.service "[Service]
EnvironmentFile=-/etc/systemd/system/k3s.service.env
ExecStart=/usr/local/bin/k3s \\
    server \\"
put /etc/systemd/system/k3s.service.env K3S_TOKEN=s3cret
put /etc/rancher/k3s/k3s.yaml
put /var/lib/rancher/k3s/agent/client-ca.crt
put /var/lib/kubelet/pki/kubelet.crt
daemon /usr/local/bin/k3s
ln -s k3s /usr/local/bin/kubectl
`

// resetUninstaller stands in for RKE2's own, and is as careless of mounts.
const resetUninstaller = `
program /usr/local/bin/rke2-killall.sh :
program /usr/local/bin/rke2-uninstall.sh 'echo "uninstall $RKE2_DATA_DIR" >> /root/calls
rm -rf /etc/cni /var/lib/cni/ /var/lib/kubelet "$RKE2_DATA_DIR" /etc/rancher/rke2
rm -f /usr/local/bin/rke2 "$0"'
`
