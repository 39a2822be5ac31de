package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestResetNodeNeverDeletesThroughAMountOrALink(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]string{
		"a disk bound twice, as CSI does": `disk /srv/disk; put /srv/disk/data; bind /srv/disk /var/lib/kubelet/plugins/csi/global; bind /var/lib/kubelet/plugins/csi/global $pod/csi`,
		"bound files":                     `touch $pod/file /etc/rancher/rke2/bound; mount --bind /srv/volume/data $pod/file; mount --bind /srv/volume/data /etc/rancher/rke2/bound`,
		"odd names":                       `bind /srv/volume "$pod/my volume"; bind /srv/volume "$pod/"$'tab\tline\nslash\\ 卷*'`,
		"stacked":                         `put /srv/upper/data; bind /srv/volume $pod/s; mount --make-private $pod/s; bind /srv/upper $pod/s; mount --make-private $pod/s; disk $pod/s`,
		"hidden below another":            `bind /srv/volume $pod/a/b; disk $pod/a`,
		"shared, with a mount inside":     `disk /srv/volume/inner; put /srv/volume/inner/data; mkdir $pod/r; mount --rbind /srv/volume $pod/r`,
		"busy":                            `cd $pod/volumes/pv; start sleep 600`,
		"in the data folder":              `bind /srv/volume /var/lib/rancher/rke2/agent/containerd/v; bind /srv/volume /run/k3s/rootfs; bind /srv/volume /var/lib/rancher/rke2/server/tls`,
		"a pod's network":                 `ip netns add cni-1; ip netns add mine; ip netns delete mine`,
		"links out":                       `ln -s /srv/volume $pod/dir; ln -s ../../../../../srv/volume/data $pod/file; ln -s /srv /etc/rancher/rke2/l; ln -s loop $pod/loop; ln -s /nowhere /var/lib/cni`,
		"a link above the data folder":    `mv /var/lib/rancher /mnt/rancher; ln -s /mnt/rancher /var/lib/rancher`,
		"a server that never answers": `mkdir $pod/dead /etc/rancher/rke2/dead; exec 3<>/dev/fuse
			mount -ic -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 dead $pod/dead; start sleep 600; exec 3<>/dev/fuse
			mount -ic -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 dead /etc/rancher/rke2/dead; start sleep 600`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, resetUninstaller)
			if strings.Contains(setUp, "fuse") && r.sh("test -e /dev/fuse || echo no") != "" {
				t.Skip("this kernel has no FUSE")
			}
			r.sh(setUp)
			const outside = `find /srv ! -name flushed | sort; cat /srv/volume/data; grep ' /srv' /proc/mounts || true`
			before := r.sh(outside)
			r.reset()
			r.prints(outside, before)
			r.lacks("/var/lib/kubelet", "/var/lib/rancher/rke2", "/etc/rancher/rke2", "/run/k3s", "/run/netns/cni-1")
			r.prints("grep -rl precious /root/.local || true", "")
		})
	}
}

func TestResetNodeKeepsAVolumeThatLiesAmongTheNodesFiles(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent, resetUninstaller, `put /var/lib/kubelet/local/pv-1/data; bind /var/lib/kubelet/local/pv-1 $pod/volumes/local/pv-1`)
	r.reset()
	r.prints("find /var/lib/kubelet ! -type d", "/var/lib/kubelet/local/pv-1/data")
}

func TestResetNodeLeavesAMountWhoseTwinWouldGoWithIt(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent, `disk /srv/volume; put /srv/volume/on-disk`)
	r.json(1, "run", "reset-node", "--yes").says("would unmount /srv/volume too").finding("resetnode.unfinished")
	r.has("/srv/volume/on-disk", "/var/lib/kubelet/pki/kubelet.crt")
}

func TestResetNodeStopsAtAFolderThatIsAMountOrALinkUntilItIsNamed(t *testing.T) {
	t.Parallel()
	const data = "/var/lib/rancher/rke2"
	for _, test := range []struct{ name, folder, setUp string }{
		{"bind mount", data, `mv $f /mnt/behind; bind /mnt/behind $f`},
		{"link", data, `mv $f /mnt/behind; ln -s /mnt/behind $f`},
		{"disk in fstab", data + "/server", `disk /mnt/behind; mv $f/* /mnt/behind; bind /mnt/behind $f; put /etc/fstab "/dev/sdb $f/ ext4 defaults"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Server, resetUninstaller, "f="+test.folder+"; "+test.setUp+"; mkdir /mnt/behind/lost+found")
			before := r.sh("find /mnt/behind")
			r.json(1, "run", "reset-node", "--yes", "--set", "accept-loss=node-7").says("also-empty=" + test.folder).finding("resetnode.data-elsewhere")
			r.prints("find /mnt/behind; ! grep uninstall /root/calls", before)
			d := r.reset("--set", "accept-loss=node-7", "--set", "also-empty="+test.folder+"/")
			r.prints("ls "+test.folder+"/ /mnt/behind | grep -c lost+found; ls /mnt/behind", "2\nlost+found")
			r.run(0, "restore", d.Run, "--yes")
			r.prints("cat "+data+"/server/db/snapshots/*", "snapshot")
		})
	}
}

func TestResetNodeEmptiesNoSystemFolder(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent, `ln -s /srv /var/lib/calico; put /etc/rancher/rke2/config.yaml 'data-dir: /'; put /server/mine`)
	r.reset("--set", "also-empty=/var/lib/calico,/srv,/")
	r.has("/srv/volume/data", "/server/mine", "/bin")
}

// resetHook runs a script in the midst of the reset, between the data and the configuration.
func resetHook(script string) string {
	return fmt.Sprintf(`program /usr/local/sbin/ip '[ -e /root/hooked ] || { touch /root/hooked; %s; }; PATH=/usr/sbin:/sbin exec ip "$@"'`, script)
}

func TestResetNodeSparesWhatAppearsAfterItHasUnmounted(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ hook, says string }{
		"a bind mount":              {`mkdir -p /etc/rancher/rke2/a/b; mount --bind /srv/volume /etc/rancher/rke2/a/b`, "something is mounted here"},
		"a bound file":              {`mount --bind /srv/volume/data /etc/rancher/rke2/config.yaml`, "something is mounted here"},
		"a mount in a script's way": {`mkdir -p /var/lib/kubelet/late; mount --bind /srv/volume /var/lib/kubelet/late`, "it would reach /var/lib/kubelet/late"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, resetUninstaller, resetHook(test.hook))
			r.json(anyVerdict, "run", "reset-node", "--yes").says(test.says)
			r.prints("cat /srv/volume/data", "precious")
		})
	}
}

func TestResetNodeShowsThePlanAgainForAVolumeMountedMeanwhile(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent, `mkdir -p $pod/late`)
	term := r.open("run", "reset-node").choose("Show me the plan").sees("type node-7")
	// A read-only folder of a real file system, since what is in memory counts as no volume.
	r.sh(`mount --bind /lent/heeler $pod/late`)
	term.enter("node-7").sees("Something changed", "/var/lib/kubelet/pods/1/late")
	r.has("/etc/rancher/rke2/config.yaml")
	term.enter("node-7").sees("interfaces are gone")
	r.has("/srv/volume/data")
}

func TestResetNodeRunsNoScriptThatIsUnsafe(t *testing.T) {
	t.Parallel()
	for says, setUp := range map[string]string{
		"not root's alone":               "chmod g+w /usr/local/bin/rke2-killall.sh",
		"also reach /srv/volume":         "echo 'rm -r -f /srv/volume/' >> /usr/local/bin/rke2-uninstall.sh",
		"also reach /var/lib/kubelet-ok": "bind /srv/volume /var/lib/kubelet-ok",
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, resetUninstaller, setUp)
			r.run(0, "run", "reset-node", "--dry-run").says(says)
			r.reset()
			r.prints("grep uninstall /root/calls || cat /srv/volume/data", "precious")
			r.lacks("/usr/local/bin/rke2", "/usr/local/bin/rke2-uninstall.sh")
		})
	}
}

func TestResetNodeFollowsNoLinkThatReplacesAFolderMeanwhile(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent, resetHook(`rm -r /etc/rancher/rke2; ln -s /srv/volume /etc/rancher/rke2`))
	r.reset()
	r.has("/srv/volume/data")
}

func TestResetNodesCommandsDoTheSameByHand(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent, resetUninstaller, `bind /srv/volume "$pod/my volume"; put /etc/rancher/rke2/config.yaml 'data-dir: /mnt/a b'; put '/mnt/a b/agent/client-ca.crt'`)
	_, commands, _ := strings.Cut(r.run(0, "run", "reset-node", "--dry-run").stdout, "which makes no backup")
	commands, _, _ = strings.Cut(commands, "This is a dry run")
	r.sh(`bind /srv/volume '/mnt/a b/agent/late'; bind /srv/volume /etc/cni/late`)
	r.sh("sleep() { timeout 60 sh -c 'until [ -e /srv/flushed ]; do sleep .1; done'; }\n" + commands + "true")
	r.lacks("/var/lib/kubelet", "/etc/rancher/rke2", "/usr/local/bin/rke2", "/sys/class/net/cni0")
	r.has("/srv/volume/data", "/mnt/a b/agent/late/data", "/srv/flushed")
	r.awaits(`! cat /proc/[0-9]*/cmdline | tr '\0' ' ' | grep -e 'sleep 60[01]' -e 'containerd-shi[m]'`)
}

func BenchmarkResetNodeWith1000MountsAnd100000Files(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		r := newResetRig(b, resetRKE2Agent, `for n in {1..1000}; do bind /srv/volume $pod/$n; done
			for n in {1..100}; do mkdir -p /var/lib/rancher/rke2/agent/$n; touch /var/lib/rancher/rke2/agent/$n/{1..1000}; done`)
		b.StartTimer()
		reportMemory(b, r.reset().outcome)
	}
}
