package firewall

import (
	"net/netip"
	"strings"
	"testing"

	"heeler/content"
)

func TestCommandsSuitTheFirewall(t *testing.T) {
	in := Opening{Ports: []content.Port{{Number: 8472, UDP: true}}, Peer: netip.MustParsePrefix("192.0.2.11/32")}
	out, sixth := in, in
	out.Out, sixth.Peer = true, netip.MustParsePrefix("2001:db8::/64")
	for _, test := range []struct {
		wall    Wall
		opening Opening
		want    string
	}{
		{Wall{}, in, ""},
		{Wall{Manager: "firewalld"}, in, "sudo firewall-cmd --permanent --add-rich-rule='rule family=ipv4 source address=192.0.2.11 port port=8472 protocol=udp accept'\nsudo firewall-cmd --reload"},
		{Wall{Manager: "firewalld"}, out, ""},
		{Wall{Manager: "ufw"}, out, "sudo ufw allow out to 192.0.2.11 port 8472 proto udp"},
		{Wall{IptablesIn: true}, sixth, "sudo ip6tables -I INPUT -s 2001:db8::/64 -p udp --dport 8472 -j ACCEPT"},
		{Wall{IptablesIn: true}, out, ""},
		{Wall{In: []Chain{{"ip6", "a", "b"}, {"inet", "my table", "input"}}}, in, "sudo nft insert rule inet 'my table' input ip saddr 192.0.2.11 udp dport 8472 accept"},
	} {
		if got := strings.Join(test.wall.Commands([]Opening{test.opening}), "\n"); got != test.want {
			t.Errorf("%+v: want %q, got %q", test.wall, test.want, got)
		}
	}
}

func TestOnlyRulesThatCanStopAPacketCount(t *testing.T) {
	for rules, want := range map[string]bool{
		"-P INPUT ACCEPT\n-A INPUT -j KUBE-FIREWALL\n-A INPUT -j cali-INPUT": false,
		"-P INPUT DROP":                        true,
		"-P INPUT ACCEPT\n-A INPUT -j REJECT":  true,
		"-P INPUT ACCEPT\n-A INPUT -g my-site": true,
	} {
		if iptablesStops(rules) != want {
			t.Errorf("%q: want %t", rules, want)
		}
	}
}
