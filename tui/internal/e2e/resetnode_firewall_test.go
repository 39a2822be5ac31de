package e2e

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

const resetRules = "{ iptables-save; ip6tables-save; } | grep -E '^(-A|:[^ ]+ - )' || :"

// resetKillall filters the saved rules by words, as the killall scripts of RKE2 and K3s do.
const resetKillall = resetUninstaller + `
program /usr/local/bin/rke2-killall.sh 'for family in iptables ip6tables; do $family-save | grep -v -e KUBE- -e CNI- -e cali- | grep -iv flannel | $family-restore; done'
sed -i '1a /usr/local/bin/rke2-killall.sh' /usr/local/bin/rke2-uninstall.sh
`

const resetClusterRules = `iptables -N KUBE-SERVICES; iptables -N KUBE-SVC-NPX46M4PTMTKRN6Y; iptables -A KUBE-SERVICES -j KUBE-SVC-NPX46M4PTMTKRN6Y
iptables -I FORWARD -p tcp -j KUBE-SERVICES; iptables -t raw -N cali-OUTPUT; iptables -t raw -A OUTPUT -g cali-OUTPUT
iptables -A FORWARD -s 10.42.0.0/16 -m comment --comment 'flanneld forward' -j ACCEPT; iptables -A FORWARD -m comment --comment cali:S93hcgKJrXEqnTfs -j ACCEPT
ip6tables -N CNI-0123456789abcdef01234567; ip6tables -A FORWARD -j CNI-0123456789abcdef01234567`

func TestResetNodeRemovesOnlyTheClustersFirewallRules(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		own        string
		scriptRuns bool
	}{
		"a rule that no script drops": {"iptables -N MINE; iptables -A INPUT -j MINE; iptables -A MINE -p tcp --dport 23 -j DROP", true},
		"a rule about flannel":        {"iptables -A INPUT -i flannel.1 -p tcp --dport 22 -j DROP", false},
		"a comment in IPv6":           {"ip6tables -A INPUT -p udp --dport 8472 -m comment --comment 'Flannel, not -j KUBE-SERVICES ' -j DROP", false},
		"a chain with a like name":    {"iptables -N KUBE-ADMINS; iptables -A INPUT -j KUBE-ADMINS; iptables -A KUBE-ADMINS -p tcp --dport 6443 -j DROP", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, resetKillall)
			r.needs("iptables-save")
			own := r.sh(test.own + "; " + resetRules)
			r.sh(resetClusterRules)
			r.reset()
			r.prints(resetRules, own)
			r.lacks("/usr/local/bin/rke2", "/usr/local/bin/rke2-uninstall.sh")
			if ran := strings.Contains(r.sh("cat /root/calls"), "uninstall"); ran != test.scriptRuns {
				t.Errorf("the script ran: %t", ran)
			}
		})
	}
}

func TestResetNodesFirewallCommandByHandKeepsTheUsersRules(t *testing.T) {
	t.Parallel()
	r := newResetRig(t, resetRKE2Agent)
	r.needs("iptables-save")
	own := r.sh(`iptables -N KUBE-ADMINS; iptables -A INPUT -i flannel.1 -m comment --comment 'not -j KUBE-SERVICES or cali:' -j KUBE-ADMINS; ` + resetRules)
	r.sh(resetClusterRules)
	var command string
	must(t, json.Unmarshal([]byte(regexp.MustCompile(`"iptables-save \| (?:[^"\\]|\\.)*"`).FindString(r.json(0, "run", "reset-node", "--dry-run").stdout)), &command))
	r.sh(command)
	r.prints(resetRules, own)
}

func TestResetNodeSkipsAScriptThatWouldTakeTheUsersOwn(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]string{
		"unit": `put /etc/systemd/system/rke2-backup.service; put /root/mine
			echo 'find /etc/systemd/system -name "rke2-*.service" -delete -exec rm /root/mine ";"' >> /usr/local/bin/rke2-uninstall.sh`,
		"routes": `put /root/mine; program /usr/local/sbin/tailscale 'rm /root/mine'; echo 'tailscale set --advertise-routes=' >> /usr/local/bin/rke2-killall.sh`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, resetRKE2Agent, resetKillall, setUp)
			r.reset()
			r.has("/root/mine")
			r.lacks("/usr/local/bin/rke2")
		})
	}
}
