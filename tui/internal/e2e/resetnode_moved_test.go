package e2e

import "testing"

func TestResetNodeFindsASystemAgentInItsOwnFolders(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, `put /etc/systemd/system/rancher-system-agent.service '[Service]
Environment=CATTLE_AGENT_CONFIG=/mnt/etc/config.yaml
ExecStart=/mnt/sw/bin/rancher-system-agent sentinel'
		put /mnt/etc/config.yaml 'workDirectory: /mnt/var/work
appliedPlanDirectory: /mnt/var/applied
localPlanDirectory: /mnt/var
connectionInfoFile: /mnt/var/rancher2_connection_info.json'
		put /mnt/etc/cattle-id id; put /mnt/etc/mine; put /mnt/var/applied/1-applied.plan; put /mnt/var/rancher2_connection_info.json; put /mnt/var/mine
		put /var/lib/rancher/capr/idempotence/stamp; daemon /mnt/sw/bin/rancher-system-agent 'sleep 604; :'; put /mnt/sw/bin/mine`)
	d := r.json(anyVerdict, "run", "reset-node", "--yes").says("interfaces are gone")
	r.prints("find /mnt -type f | sort; grep -ls '60[4]' /proc/[0-9]*/cmdline | xargs -r grep -L find || :", "/mnt/etc/mine\n/mnt/sw/bin/mine\n/mnt/var/mine")
	r.lacks("/var/lib/rancher/capr")
	r.run(0, "restore", d.Run, "--yes")
	r.has("/mnt/etc/cattle-id", "/mnt/etc/config.yaml", "/mnt/var/rancher2_connection_info.json")
}

func TestResetNodeFindsRKE1UnderItsPrefix(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetDocker+`
		container kubelet rancher/hyperkube '' '"/etc/kubernetes":{"Source":"/mnt/rke/etc/kubernetes","RW":true}'
		put /mnt/rke/etc/kubernetes/ssl/kube-node.pem; put /mnt/rke/var/lib/etcd/member/snap/db; put /mnt/rke/var/lib/kubelet/cpu_manager_state; put /mnt/rke/mine`)
	r.refused("resetnode.last-member").says("/mnt/rke/var/lib/etcd/member")
	r.json(anyVerdict, "run", "reset-node", "--yes", "--set", "accept-loss=10.0.0.7").says("interfaces are gone")
	r.prints("find /mnt -type f", "/mnt/rke/mine")
}

func TestResetNodeFindsADataFolderThatNoWholeFileNames(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]string{
		"a broken config.yaml": `put /etc/rancher/k3s/config.yaml 'token: "open
data-dir: /mnt/k3s'`,
		"another config file": `put /etc/systemd/system/k3s.service.env K3S_CONFIG_FILE=/srv/k3s.yaml; put /srv/k3s.yaml 'data-dir: /mnt/k3s'`,
		"a running shim":      `put /mnt/k3s/data/0a1b/bin/k3s; daemon /mnt/k3s/data/0a1b/bin/containerd-shim-runc-v2`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetK3s, setUp, "put /mnt/k3s/agent/containerd/layer; put /mnt/k3s/mine")
			r.reset()
			r.prints("find /mnt -type f", "/mnt/k3s/mine")
		})
	}
}

func TestResetNodeStopsAtAFolderThatItCannotRead(t *testing.T) {
	t.Parallel()
	newResetRig(t, resetK3s, `put /etc/rancher/k3s/config.yaml 'data-dir: "/mnt/k3s'`).refused("resetnode.settings-unreadable").says("config.yaml")
}

func TestResetNodeDoesNotCallAMachineWithRootlessK3sClean(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, "put /home/ada/.rancher/k3s/server/db/state.db")
	r.refused("resetnode.rootless").says("/home/ada/.rancher/k3s").neverSays("No RKE2, K3s")
	r.sh(resetK3s)
	r.refused("resetnode.rootless")
}
