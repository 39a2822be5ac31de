package netfilter

import (
	"net/netip"
	"testing"
)

func TestAPacketFollowsTheRulesOfIptables(t *testing.T) {
	packet := Packet{Protocol: "tcp", Port: 6443, From: netip.MustParsePrefix("192.0.2.0/24"), To: netip.MustParseAddr("192.0.2.11"), Device: "eth0"}
	for rules, want := range map[string]string{
		"": "no",
		"-A INPUT -p tcp -m tcp --dport 6443 -j ACCEPT":   "yes",
		"-A INPUT -p udp -m udp --dport 6443 -j ACCEPT":   "no",
		"-A INPUT -s 192.0.2.12/32 -j ACCEPT":             "some",
		"-A INPUT -i eth1 -j ACCEPT":                      "no",
		"-A INPUT -p tcp -j DROP\n-A INPUT -j ACCEPT":     "no",
		":OWN - [0:0]\n-A INPUT -j OWN\n-A OWN -j ACCEPT": "yes",
	} {
		passes := ParseIptables("iptables", "*filter\n:INPUT DROP [0:0]\n"+rules+"\nCOMMIT\n")[0].Passes(packet)
		if (passes == Yes) != (want == "yes") || (passes == No) != (want == "no") {
			t.Errorf("%q: want %s, got %v", rules, want, passes)
		}
	}
}
