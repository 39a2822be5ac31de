package e2e

import "testing"

func TestTriageJudgesTheSettingsInForce(t *testing.T) {
	t.Parallel()
	triage := func(config, flags string) document {
		return newRKE2Machine(t, map[string]string{rke2Config: config, "/etc/systemd/system/multi-user.target.wants/rke2-server.service": "",
			rke2DropIn:                         "[Service]\nExecStart=\nExecStart=/usr/local/bin/rke2 server " + flags + "\n",
			"/mnt/rke2/agent/logs/kubelet.log": "started\n"}).json(anyVerdict, "run", "triage")
	}
	triage("node-name: bad_name\n", "--node-name good -d /mnt/rke2").says("/mnt/rke2/agent/logs/kubelet.log").neverSays("node.hostname-invalid")
	triage("node-name: good\n", "--node-name bad_name").says("node.hostname-invalid", rke2DropIn)
}
