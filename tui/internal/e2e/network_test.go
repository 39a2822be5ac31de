package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestNetworkNamesEachFaultWithItsNodes(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"clean": func(s *networkSite) {
			s.nodes[1] = "root@192.0.2.12=server"
			result := s.check().only().draws(".++", "+.+", "++.").says("Reached 3 of 3", "42 of 42 paths", "Full-size packets pass (MTU 1500)", "Names and ids differ")
			if result.neverSays("could-not-check"); result.state.ExitCode() != 0 && !strings.Contains(result.stdout, `"severity": "fail"`) {
				s.t.Fatalf("exit status %d without a failure", result.state.ExitCode())
			}
			s.leftNothing()
		},
		"dropped UDP and rejected TCP": func(s *networkSite) {
			s.Hosts[1].Filter("input", "udp dport 8472 drop")
			s.Hosts[0].Filter("input", "ip saddr 192.0.2.13 tcp dport { 6443, 9345 } reject with tcp reset")
			result := s.check().only("net.overlay-blocked", "net.refused").draws(".x+", "+.+", "xx.").
				names("net.overlay-blocked", "fail", "192.0.2.12 drops 8472/udp from everyone: 192.0.2.11, 192.0.2.13").
				names("net.refused", "fail", "192.0.2.11 rejects 6443/tcp 9345/tcp from 192.0.2.13")
			result.repair("net.overlay-blocked", s.Hosts[1])
			result.repair("net.refused", s.Hosts[0])
			s.check().only()
		},
		"one-way block": func(s *networkSite) {
			s.Hosts[2].Filter("input", "ip saddr 192.0.2.12 ct state new drop")
			s.check().only("net.unreachable").draws(".++", "+.x", "++.").
				names("net.unreachable", "fail", "192.0.2.13 is not reached on any port from 192.0.2.12, though packets pass the other way")
		},
		"one-way block that also loses the answers": func(s *networkSite) {
			s.Hosts[2].Filter("input", "ip saddr 192.0.2.12 drop")
			s.check().only("net.unreachable").
				names("net.unreachable", "fail", "192.0.2.13 is not reached on any port from 192.0.2.12, though packets pass the other way")
		},
		"the sender's own firewall": func(s *networkSite) {
			s.Hosts[1].Filter("output", "udp dport 8472 drop")
			s.Hosts[1].Filter("output", "tcp dport 10250 drop")
			result := s.check().only("net.overlay-blocked", "net.unreachable").draws(".++", "x.x", "++.").
				names("net.overlay-blocked", "fail", "192.0.2.12 does not let 8472/udp out to 192.0.2.11, 192.0.2.13").
				names("net.unreachable", "fail", "192.0.2.12 reaches 10250/tcp on no node: 192.0.2.11, 192.0.2.13")
			result.repair("net.overlay-blocked", s.Hosts[1])
			result.repair("net.unreachable", s.Hosts[1])
			s.check().only()
		},
		"small MTU on the way": func(s *networkSite) {
			// SSH must still get through, as it does where a router clamps TCP.
			s.Run("ip link set node3 mtu 1400; ip link set br0 mtu 1400")
			s.check().only("net.mtu-small").draws(".+x", "+.x", "xx.").names("net.mtu-small", "fail",
				"192.0.2.13 gets packets of 1400 bytes from 192.0.2.11, 192.0.2.12, but not of 1500",
				"192.0.2.13 gets packets of 1400 bytes through to 192.0.2.11, 192.0.2.12, but not of 1500")
		},
		"a router that reports its small MTU": func(s *networkSite) {
			s.Run(`ip link set node3 nomaster mtu 1400; ip address add 198.51.100.1/24 dev node3; echo 1 > /proc/sys/net/ipv4/ip_forward`)
			s.Hosts[2].Run(`ip address flush dev eth0; ip link set eth0 mtu 1400; ip address add 198.51.100.13/24 dev eth0; ip route add default via 198.51.100.1`)
			s.nodes[2] = "root@198.51.100.13=agent"
			s.check().only("net.mtu-small").draws(".+!", "+.!", "++.").
				names("net.mtu-small", "warn", "198.51.100.13 gets packets of 1400 bytes from 192.0.2.11, 192.0.2.12, but not of 1500")
		},
		"duplicate name and dead node": func(s *networkSite) {
			s.Hosts[2].Run("echo Node1 > /proc/sys/kernel/hostname")
			s.Hosts[1].Unplug()
			result := s.check().only("net.unreachable", "node.hostname-duplicate").draws(".?+", "?.?", "+?.").
				names("node.hostname-duplicate", "fail", "node1 192.0.2.11, 192.0.2.13")
			if dead := result.says("set-hostname node-192-0-2-13").finding("net.unreachable").Evidence; len(dead) != 1 || dead[0].Subject != "192.0.2.12" {
				s.t.Fatalf("the dead node: %+v", dead)
			}
			s.leftNothing()
		},
	})
}

func BenchmarkNetwork(b *testing.B) {
	for _, hosts := range []int{3, 30, 120} {
		b.Run(fmt.Sprint(hosts, "-nodes"), func(b *testing.B) {
			s := newNetworkSite(b, hosts)
			for i := range 3 {
				s.nodes[i] = strings.Replace(s.nodes[i], "agent", "server", 1)
			}
			b.Run("clean", func(b *testing.B) {
				for b.Loop() {
					reportMemory(b, s.check().only().outcome)
				}
			})
			s.Hosts[1].Filter("input", "udp dport 8472 drop")
			b.Run("one-port-dropped", func(b *testing.B) {
				for b.Loop() {
					s.check().only("net.overlay-blocked")
				}
			})
		})
	}
}
