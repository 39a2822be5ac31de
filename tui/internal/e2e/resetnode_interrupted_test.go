package e2e

import (
	"strings"
	"testing"
)

const resetPause = `touch /root/paused; until [ -e /root/go-on ]; do sleep 0.05; done`

func TestResetNodeOutlivesItsTerminal(t *testing.T) {
	t.Parallel()
	for name, begin := range map[string]func(*resetRig) *terminal{
		"full screen": func(r *resetRig) *terminal {
			return r.open("run", "reset-node").choose("Show me the plan").sees("type node-7").enter("node-7")
		},
		"with --yes": func(r *resetRig) *terminal { return r.open("run", "reset-node", "--yes") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, resetUninstaller, resetHook(resetPause))
			term := begin(r)
			r.awaits("test -e /root/paused")
			term.hangUp()
			r.awaits(`[ "$(cut -d' ' -f7 /proc/$(` + resetHeelerPID + `)/stat)" = 0 ]`)
			// A login shell passes the hang-up on, and logind follows it up.
			r.sh(`for signal in HUP HUP TERM; do kill -$signal $(` + resetHeelerPID + `); done; touch /root/go-on`)
			r.awaits(`! ` + resetHeelerPID)
			r.lacks("/var/lib/rancher/rke2", "/etc/rancher/rke2", "/usr/local/bin/rke2", "/sys/class/net/cni0")
			r.run(anyVerdict, "resume").says("interfaces are gone", "node-7.node-password.rke2").neverSays("stopped early")
		})
	}
}

// resetHeelerPID sees only the sandbox's processes.
const resetHeelerPID = `{ grep -slx heeler /proc/[0-9]*/comm || true; } | cut -d/ -f3 | grep .`

func TestResetNodeFinishesAfterKill9(t *testing.T) {
	t.Parallel()
	const kill = `kill -9 $PPID`
	for name, hook := range map[string]string{
		"at the services":   `program /usr/local/sbin/systemctl '[ -e /root/hooked ] || { touch /root/hooked; ` + kill + `; }'`,
		"at the interfaces": resetHook(kill),
		"in the script":     `echo '` + kill + `' >> /usr/local/bin/rke2-uninstall.sh`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Server, resetSystemAgent, resetUninstaller, hook)
			if output, err := r.command("run", "reset-node", "--yes", "--set", "accept-loss=node-7").CombinedOutput(); err == nil || !strings.Contains(err.Error(), "killed") {
				t.Fatalf("not killed: %v\n%s", err, output)
			}
			d := r.json(anyVerdict, "resume", "--yes").says("interfaces are gone", "node-7.node-password.rke2")
			r.prints("find /etc/rancher /var/lib /usr/local/bin /usr/local/lib /etc/systemd ! -type d; ls /sys/class/net; cat /srv/volume/data", "lo\nprecious")
			r.run(0, "restore", d.Run, "--yes")
			r.prints("cat /var/lib/rancher/rke2/server/db/snapshots/*", "snapshot")
		})
	}
}
