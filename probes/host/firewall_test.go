package host

import (
	"strings"
	"testing"

	"heeler/content/key"
)

func TestAFirewallPassesOnlyIfItIsOpenToEveryNode(t *testing.T) {
	const (
		ports   = `<port protocol="tcp" port="2379-10250"/><port protocol="udp" port="8472"/>`
		public  = "/etc/firewalld/zones/public.xml"
		limited = "only to some sources"
	)
	rich := func(body string) change {
		return file(public, "<zone>"+ports+`<rule family="ipv4">`+body+"</rule></zone>")
	}
	internal := func(binding string) change {
		return func(m *fixture) {
			m.files[public], m.files["/etc/firewalld/zones/internal.xml"] = "<zone/>", "<zone>"+binding+ports+"</zone>"
		}
	}
	ufwOpen := []string{ufwPods, "allow any 2379:10250 0.0.0.0/0 any 0.0.0.0/0 in"}
	for _, test := range []struct {
		name            string
		change          change
		verdicts, words string
	}{
		{"open", file(public, "<zone>"+ports+"</zone>"), "", "not in the way"},
		{"a zone that nothing is in", internal(""), "fail node.firewall-blocks", "does not open 6443/tcp"},
		{"the zone of another interface", internal(`<interface name="eth1"/>`), "fail node.firewall-blocks", "6443/tcp"},
		{"the zone of this interface", internal(`<interface name="eth0"/>`), "", "not in the way"},
		{"the zone of node-ip", func(m *fixture) {
			internal(`<interface name="eth1"/>`)(m)
			m.route("eth1", "198.51.100.0/24", false)
			m.values[key.NodeIP] = "198.51.100.11"
		}, "", "not in the way"},
		{"a zone from NetworkManager", file("/etc/NetworkManager/system-connections/lan.nmconnection", "[connection]\ninterface-name=eth0\nzone=dmz"), "fail node.firewall-blocks", "--add-port=6443/tcp --zone=dmz"},
		{"the zone of this network", internal(`<source address="192.0.2.0/24"/>`), "", limited},
		{"the zone of another network", internal(`<source address="203.0.113.0/24"/>`), "warn node.firewall-blocks", "but not to 192.0.2.0/24"},
		{"a rule that rejects", rich(`<port protocol="udp" port="8472"/><reject/>`), "fail node.firewall-blocks", "does not open 8472/udp"},
		{"a rule that comes last", file(public, "<zone>"+ports+`<rule priority="5"><source address="192.0.2.0/24"/><drop/></rule></zone>`), "", "not in the way"},
		{"a rule that drops the others", rich(`<source address="192.0.2.0/24" invert="True"/><drop/>`), "", limited},
		{"ufw denies first", ufwWith(append([]string{"deny tcp 6443 0.0.0.0/0 any 0.0.0.0/0 in comment=6869"}, ufwOpen...)...), "fail node.firewall-blocks", "does not open 6443/tcp\n"},
		{"ufw denies too late", ufwWith(append(ufwOpen, "deny tcp 6443 0.0.0.0/0 any 0.0.0.0/0 in")...), "", "not in the way"},
		{"ufw on another interface", ufwWith(ufwPods, "allow any any 0.0.0.0/0 any 0.0.0.0/0 in_eth1"), "fail node.firewall-blocks", "6443/tcp"},
		{"ufw for one node", ufwWith(ufwPods, "allow any any 0.0.0.0/0 any 192.0.2.12 in"), "", limited},
		{"dual stack", set(key.ClusterCIDR, "10.42.0.0/16,fd00:42::/56"), "", "IPv6"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			m := rhel9()
			m.values[key.Distribution] = "k3s"
			if !strings.HasPrefix(test.name, "ufw") {
				firewalldOpen(m)
			}
			test.change(m)
			o := m.examine(t)
			if o.expect(t, test.verdicts, test.words); test.words != "not in the way" && strings.Contains(o.text, "not in the way") {
				t.Errorf("it passes:\n%s", o.text)
			}
		})
	}
}

func TestTheServicesOwnSettingsAreJudged(t *testing.T) {
	const dropIn = "/etc/systemd/system/rke2-server.service.d/site.conf"
	for _, test := range []struct{ name, text, verdicts, words string }{
		{"/etc/default/rke2-server", "RKE2_NODE_NAME=my_node", "fail node.hostname-invalid", "my_node"},
		{dropIn, "[Service]\nExecStart=\nExecStart=/usr/bin/rke2 server --cluster-cidr 192.0.0.0/16", "fail net.cidr-overlap", "192.0.0.0/16"},
		{dropIn, "[Service]\nEnvironment=\"HTTPS_PROXY=proxy:3128\"", "fail net.proxy-bypass-missing", "Environment=\"NO_PROXY=%s\""},
	} {
		m := rhel9()
		m.files[test.name] = test.text
		m.examine(t).expect(t, test.verdicts, test.words)
	}
}
