package e2e

import (
	"slices"
	"strings"
	"testing"
)

// hostWithNeighbour has the address 192.0.2.11, and a neighbour at .12 whose connections to the kubelet's port are really tried.
const hostWithNeighbour = `
ip netns add peer; ip link add eth0 type veth peer name eth0 netns peer
ip address add 192.0.2.11/24 dev eth0; ip link set eth0 up; ip route add default via 192.0.2.12
nsenter --net=/run/netns/peer sh -c 'ip address add 192.0.2.12/24 dev eth0; ip link set eth0 up'
`

// neighbourReaches: nothing listens, so a packet that passes is answered with a reset.
const neighbourReaches = `{ nsenter --net=/run/netns/peer timeout 1 bash -c 'exec 3<>/dev/tcp/192.0.2.11/10250' 2>&1 || :; } | grep -c -m1 refused || :`

func TestHostJudgesTheRulesInTheKernel(t *testing.T) {
	t.Parallel()
	const (
		open, limited, closed = "not in the way", "only to some sources", "does not open 10250/tcp"
		input                 = `nft -f - <<EOF
table inet mine {
	set nodes { type ipv4_addr; flags interval; elements = { 192.0.2.0/25 }; }
	chain lan { tcp dport { 22, 10000-11000 } accept; udp dport 8472 ct state { new, untracked } accept; }
	chain wan { tcp dport 22 accept; reject with icmpx type admin-prohibited; }
	chain input { type filter hook input priority 0; policy drop; ct state established,related accept; ct state invalid drop; iif lo accept
		ip6 saddr ::/0 accept; ip saddr 10.42.0.0/15 accept; RULE; }
}
EOF`
		stock = `iptables -A INPUT -m state --state RELATED,ESTABLISHED -j ACCEPT; iptables -A INPUT -i lo -j ACCEPT; iptables -A INPUT -s 10.42.0.0/15 -j ACCEPT
			iptables -A INPUT -p tcp ! --syn -m state --state NEW -j DROP; iptables -A INPUT -j REJECT --reject-with icmp-host-prohibited; `
	)
	nft := func(rule string) string { return strings.Replace(input, "RULE", rule, 1) }
	for name, test := range map[string]struct{ rules, says string }{
		"only the cluster's":   {"iptables -N KUBE-FIREWALL; iptables -A INPUT -j KUBE-FIREWALL; iptables -A KUBE-FIREWALL -m mark --mark 0x8000 -j DROP", open},
		"added after a reject": {stock + "iptables -A INPUT -p tcp --dport 10250 -j ACCEPT", closed},
		"opened in a chain": {stock + `iptables -N K; iptables -I INPUT -j K; iptables -A K -j LOG; iptables -A K -p udp --dport 8472 -j ACCEPT
			iptables -A K -p tcp -m multiport --dports 80,10000:11000 -m comment --comment 'not -j DROP' -j ACCEPT`, open},
		"the other iptables": {"iptables-legacy -A INPUT -p tcp --dport 10250 -j DROP", closed},
		"a map of zones":     {nft(`iifname vmap { "eth0" : goto lan, "eth1" : goto wan }`), open},
		"the wrong zone":     {nft(`iifname != "eth0" jump lan; goto wan`), closed},
		"a set of sources":   {nft("ip saddr @nodes jump lan"), limited},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newResetRig(t, hostWithNeighbour)
			r.needs("nft")
			r.needs("iptables-legacy")
			r.sh(test.rules)
			examine := func() document {
				return r.json(anyVerdict, "run", "host", "--set", "distribution=k3s", "--set", "role=agent")
			}
			d := examine().says(test.says)
			if test.says != open {
				d.neverSays(open)
			}
			if test.says == closed {
				r.prints(neighbourReaches, "0")
				commands := slices.DeleteFunc(d.finding("node.firewall-blocks").Commands, func(command string) bool { return strings.Contains(command, "heeler") })
				r.sh(strings.ReplaceAll(strings.Join(commands, "\n"), "sudo ", ""))
				examine().neverSays("node.firewall-blocks")
			}
			r.prints(neighbourReaches, "1")
		})
	}
}
