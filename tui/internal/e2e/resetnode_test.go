package e2e

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"heeler/tui/internal/lab/sandbox"
	"heeler/tui/internal/lab/standin"
)

func TestResetNodeSandboxIsCutOff(t *testing.T) {
	t.Parallel()
	r := newResetRig(t)
	if err := sandbox.Verify(strconv.Itoa(os.Getpid()), "any"); err == nil {
		t.Error("the real machine passed for a sandbox")
	}
	r.lacks(r.home, binary)
	r.prints(`ls /sys/class/net; test -w /usr/bin || echo read-only`, "lo\nread-only")
}

func TestResetNodeTakesAnRKE2ServerOffAndRestoreBringsItsFilesBack(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Server, resetSystemAgent, resetUninstaller, `
		put /etc/ceph/keyring; put /var/lib/longhorn/replica; chmod 600 /etc/rancher/rke2/config.yaml
		daemon /opt/mine/containerd-shim 'sleep 603; :'; ip link add br0 type bridge`)
	r.sh("put /var/lib/rancher/rke2/agent/client-kubelet.crt '" + standin.SelfSigned(t, "system:node:joined-as").PEM() + "'")
	r.refused("resetnode.last-member").says("etcd does not answer", "accept-loss=joined-as", "etcd-snapshot-1")
	r.refused("resetnode.last-member", "--set", "accept-loss=another-node").says("but this node is joined-as")
	r.leavesAlone(func() {
		r.run(0, "run", "reset-node", "--dry-run", "--yes", "--set", "accept-loss=joined-as").says("/var/lib/kubelet", "cni0", "dry run").neverSays("s3cret")
		r.json(1, "run", "reset-node", "--set", "accept-loss=joined-as").finding("heeler.needs-yes")
	})

	d := r.reset("--set", "accept-loss=Joined-As")
	r.lacks("/var/lib/rancher/rke2", "/var/lib/rancher/agent", "/var/lib/kubelet", "/etc/rancher/rke2", "/etc/rancher/node", "/etc/rancher/agent", "/etc/cni",
		"/usr/local/bin/rke2", "/usr/local/bin/rke2-killall.sh", "/usr/local/bin/rancher-system-agent", "/sys/class/net/cni0",
		"/etc/systemd/system/multi-user.target.wants/rke2-agent.service")
	r.has("/srv/volume/data", "/etc/ceph/keyring", "/var/lib/longhorn/replica", "/sys/class/net/br0", "/srv/flushed")
	r.prints(`cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\0' ' ' | grep -o 'sleep 60[1-9]' | sort -u`, "sleep 603")
	r.prints("cat /root/calls", `systemctl disable rancher-system-agent.service
systemctl stop rancher-system-agent.service
systemctl disable rke2-agent.service
systemctl stop rke2-agent.service
uninstall /var/lib/rancher/rke2
systemctl daemon-reload`)
	d.says("RKE2 server", "In Rancher, delete joined-as")
	if commands := d.finding("resetnode.server-side").Commands; !slices.Contains(commands, "kubectl -n kube-system delete secret joined-as.node-password.rke2 --ignore-not-found") {
		t.Errorf("the password is not named: %q", commands)
	}
	r.leavesAlone(func() { r.run(anyVerdict, "run", "reset-node", "--yes").says("No RKE2, K3s, RKE1 or system-agent") })

	r.run(0, "restore", d.Run, "--yes")
	r.prints(`cd /var/lib/rancher/rke2/server; cat db/snapshots/* token /etc/rancher/rke2/config.yaml; stat -c %a /etc/rancher/rke2/config.yaml`,
		"snapshot\nserver-token\ntoken: s3cret-join-token\n600")
	r.has("/etc/rancher/node/password", "/etc/rancher/agent/cattle-id", "/usr/local/lib/systemd/system/rke2-agent.service")
	r.lacks("/etc/systemd/system/multi-user.target.wants/rke2-agent.service")
}

func TestResetNodeByKeysInChinese(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Server, `put /mnt/ssd/logs/old; rm -r /var/log/pods; ln -s /mnt/ssd/logs /var/log/pods`)
	term := r.open("run", "reset-node", "--lang", "zh").sees("集群可能随本节点一起丢失").choose("我同意丢失").
		sees("请输入 node-7：").enter("node-7").
		sees("查看重置计划").choose("选择要清空").
		sees("才勾选").press("Space", "Enter").
		choose("查看重置计划").sees("请输入 node-7 并按回车").enter("yes").sees("未做任何更改")
	r.has("/etc/rancher/rke2/config.yaml")
	term.enter("node-7").sees("均已清除", "集群中可能还留有本节点的记录").choose("检查本机能否加入集群").sees("按其他发行版")
	r.lacks("/var/lib/rancher/rke2", "/mnt/ssd/logs/old")
	r.has("/srv/volume/data", "/var/log/pods")
}

func TestResetNodeKeepsK3sVolumesAndWhatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetK3s, `
		put /var/lib/rancher/k3s/server/db/state.db sqlite
		put /var/lib/rancher/k3s/storage/pvc-1/data
		put /var/lib/rancher/k3s/my-backup.tar
		put /etc/rancher/k3s/config.yaml 'default-local-storage-path: /var/lib/rancher/k3s/agent/volumes'
		put /var/lib/rancher/k3s/agent/volumes/pvc-2/data
		put /etc/systemd/system/k3s-backup.service ExecStart=/usr/local/bin/backup
		put /etc/cni/net.d/87-podman.conflist; put /etc/cni/net.d/10-flannel.conflist; put /opt/cni/bin/bridge
		ln -s /opt/mine/crictl /usr/local/bin/crictl
		program /usr/local/bin/k3s-killall.sh :
		program /usr/local/bin/k3s-uninstall.sh 'rm -rf /var/lib/rancher/k3s'`)
	r.refused("resetnode.last-member").says("SQLite")
	d := r.reset("--set", "accept-loss=node-7").says("node-7.node-password.k3s")
	r.has("/var/lib/rancher/k3s/storage/pvc-1/data", "/var/lib/rancher/k3s/agent/volumes/pvc-2/data", "/var/lib/rancher/k3s/my-backup.tar",
		"/etc/systemd/system/k3s-backup.service", "/etc/cni/net.d/87-podman.conflist", "/opt/cni/bin/bridge", "/usr/local/bin/crictl")
	r.lacks("/var/lib/rancher/k3s/server", "/var/lib/rancher/k3s/agent/client-ca.crt", "/etc/cni/net.d/10-flannel.conflist", "/usr/local/bin/kubectl",
		"/usr/local/bin/k3s", "/etc/systemd/system/k3s.service", "/etc/systemd/system/k3s.service.env")
	r.run(0, "restore", d.Run, "--yes")
	r.prints("cat /var/lib/rancher/k3s/server/db/state.db", "sqlite")
}

func TestResetNodeTakesOnlyItsOwnFromAMovedDataFolder(t *testing.T) {
	t.Parallel()
	for name, setting := range map[string]string{
		"config":  `put /etc/rancher/k3s/config.yaml $'\xef\xbb\xbf# mine\r\n\r\ndata-dir: "/mnt/big disk/"\r'`,
		"drop-in": `put /etc/rancher/k3s/config.yaml.d/50-rancher.yaml '{"data-dir": "/mnt/big disk"}'`,
		"flag": `echo "	'-d' \\
	'/mnt/big disk' \\" >> /etc/systemd/system/k3s.service`,
		"env": `put /etc/systemd/system/k3s.service.env "K3S_DATA_DIR='/mnt/big disk'"`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetK3s, setting, `
				put /etc/rancher/k3s/config.yaml.d/kubelet.yaml 'kubelet-arg+: [root-dir=/mnt/kubelet]'
				mkdir -p /mnt/kubelet/pod-resources; bind /srv/volume /mnt/kubelet/pods/1/pv
				disk '/mnt/big disk'; cd '/mnt/big disk'; put agent/containerd/layer; put data/mine; put server/mine; put photos/1`)
			r.reset()
			r.lacks("/mnt/big disk/agent", "/mnt/kubelet/pods")
			r.has("/mnt/big disk/data/mine", "/mnt/big disk/server/mine", "/mnt/big disk/photos/1", "/srv/volume/data")
		})
	}
}

const resetDocker = `
container() { put /var/lib/docker/containers/id-$1/config.v2.json "{\"Name\":\"/$1\",\"Args\":[\"--hostname-override=10.0.0.7\"],
	\"Config\":{\"Image\":\"$2\",\"Labels\":{${3-}}},\"MountPoints\":{${4-}}}"; }
program /usr/local/sbin/docker 'echo "docker $*" >> /root/calls; [ $3 = rm ] || exit 0
[ ! -e /root/docker-down ] || { echo Cannot connect to the Docker daemon; exit 1; }
for word; do case $word in id-*) rm -r /var/lib/docker/containers/$word;; esac; done'
`

func TestResetNodeTakesRKE1OffAndLeavesOtherContainers(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetDocker+`
		container kubelet rancher/hyperkube; container etcd registry.local/etcd '"io.rancher.rke.container.name":"etcd"'
		container share-mnt rancher/rancher-agent:v2.5.7; container k8s_web nginx '"io.kubernetes.pod.uid":"1"'
		container nginx-proxy jwilder/nginx-proxy
		container rancher rancher/rancher:v2.5.7 '' '"/var/lib/rancher":{"Source":"/var/lib/rancher","RW":true}'
		put /var/lib/rancher/k3s/server/db/state.db; put /var/lib/rancher/k3s/agent/client-ca.crt
		put /etc/kubernetes/ssl/kube-node.pem; put /var/lib/etcd/member/snap/db; put /var/lib/rancher/rke/log/a
		put /opt/rke/etcd-snapshots/1.zip zip; put /opt/rke/cluster.rkestate
		bind /var/lib/rancher /var/lib/rancher; mkdir /var/lib/kubelet; bind /var/lib/kubelet /var/lib/kubelet; bind /srv/volume $pod/volumes/pv
		touch /root/docker-down`)
	r.refused("resetnode.unfinished", "--set", "accept-loss=10.0.0.7").says("Cannot connect to the Docker daemon")
	r.sh("rm /root/docker-down /root/calls")
	d := r.json(anyVerdict, "run", "reset-node", "--yes", "--set", "accept-loss=10.0.0.7").says("interfaces are gone", "delete node 10.0.0.7")
	r.prints("ls /var/lib/docker/containers; grep -w rm /root/calls | cut -d' ' -f7-", "id-nginx-proxy\nid-rancher\nid-etcd id-kubelet id-share-mnt\nid-k8s_web")
	r.lacks("/etc/kubernetes", "/var/lib/etcd", "/var/lib/kubelet", "/var/lib/rancher/rke", "/opt/rke/etcd-snapshots")
	r.has("/srv/volume/data", "/opt/rke/cluster.rkestate", "/var/lib/rancher/k3s/server/db/state.db")
	r.run(0, "restore", d.Run, "--yes")
	r.prints("cat /opt/rke/etcd-snapshots/1.zip", "zip")
}

func TestResetNodeWithOnlyTheSystemAgentLeavesTheKubeletsFolders(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetSystemAgent, "put /etc/cni/net.d/mine; ip link add cni0 type bridge")
	r.json(anyVerdict, "run", "reset-node", "--yes").says("interfaces are gone")
	r.lacks("/etc/rancher/agent", "/etc/systemd/system/rancher-system-agent.service")
	r.has("/etc/cni/net.d/mine", "/sys/class/net/cni0")
}

func TestResetNodeRefuses(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, setUp, state, cause string }{
		{"beside kubeadm", "put /etc/kubernetes/kubelet.conf", "", "resetnode.other-cluster"},
		{"beside an unknown kubelet", "daemon /opt/other/kubelet", "", "resetnode.other-cluster"},
		{"a backup in a folder that goes", "", "/var/lib/kubelet/state", "resetnode.backup-inside"},
		{"a backup behind a link into one", "ln -s /var/lib/kubelet /root/link", "/root/link/state", "resetnode.backup-inside"},
		{"a backup behind a link in one", "ln -s /root /var/lib/kubelet/link", "/var/lib/kubelet/link/state", "resetnode.backup-inside"},
		{"a backup on a bind mount of one", "bind /var/lib/kubelet/pki /root/bound", "/root/bound", "resetnode.backup-inside"},
		{"a backup that does not fit", "mkdir /root/small; mount -t tmpfs -o size=1m small /root/small; truncate -s 2M /etc/rancher/rke2/big", "/root/small", "resetnode.backup-too-large"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, test.setUp)
			r.env = append(r.env, "XDG_STATE_HOME="+test.state)
			r.json(1, "run", "reset-node", "--yes").finding(test.cause)
			r.has("/etc/rancher/rke2/config.yaml", "/var/lib/kubelet/pods/1/volumes/pv/data", "/sys/class/net/cni0")
			r.lacks("/root/calls")
		})
	}
}

func TestResetNodeRefusesFromAPodWithoutRootAndOnAnotherRoot(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent)
	r.sh("chmod 1777 /tmp; cp /lent/heeler/heeler /lent/tests/*.test /tmp")
	r.leavesAlone(func() {
		for command, want := range map[string]string{
			`/var/lib/rancher/rke2/data/v1/bin/containerd-shim-runc-v2 -c '/tmp/heeler run reset-node --yes; :'`: "runs in one of this node's containers",
			`HOME=/tmp setpriv --reuid=65534 /tmp/heeler run reset-node --yes`:                                   "Only root can reset",
			rootVariable + `=/srv /tmp/e2e.test run reset-node --yes`:                                            "Only the Linux machine that heeler runs on",
		} {
			if output := r.sh(command + " || true"); !strings.Contains(output, want) {
				t.Errorf("want %q in:\n%s", want, output)
			}
		}
	})
}

func TestResetNodeCopesWithWhatIsOddOrBroken(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ setUp, says string }{
		"a unit that systemd has not loaded": {`program /usr/local/sbin/systemctl '[ $1 != stop ] || exit 5'`, ""},
		"no systemd":                         {`rm -r /run/systemd; program /usr/local/sbin/systemctl 'exit 1'`, ""},
		"a script that fails":                {resetUninstaller + `program /usr/local/bin/rke2-uninstall.sh 'echo yum is locked; exit 1'`, "yum is locked"},
		"records of a Docker that is gone":   {resetDocker + `container kubelet rancher/hyperkube; rm /usr/local/sbin/docker`, "old records"},
		"a configuration that is no YAML":    {`put /etc/rancher/rke2/config.yaml 'token: "s3cret'`, ""},
		"OpenRC": {`put /etc/init.d/k3s 'command="/usr/local/bin/k3s"'; program /usr/local/sbin/rc-service '[ "$*" = "k3s stop" ]'
			program /usr/local/sbin/rc-update :; put /etc/rancher/k3s/config.yaml`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, test.setUp)
			r.json(anyVerdict, "run", "reset-node", "--yes").says("interfaces are gone", test.says).neverSays("s3cret")
			r.lacks("/var/lib/rancher/rke2", "/etc/rancher/rke2", "/usr/local/bin/rke2", "/usr/local/bin/rke2-uninstall.sh", "/etc/init.d/k3s")
		})
	}
}

func TestResetNodeDeletesNothingWhileAServiceWillNotStop(t *testing.T) {
	t.Parallel()
	newResetRig(t, resetRKE2Agent, `program /usr/local/sbin/systemctl 'echo Connection timed out; exit 1'`).refused("resetnode.unfinished").says("Connection timed out")
}
