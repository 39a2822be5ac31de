package e2e

import (
	"bytes"
	"net"
	"strings"
	"testing"
	"time"
)

const prepMirror = "mirror: {registry: 'registry.example.test:5000', address: 192.0.2.11}"

func (s *prepSite) checkHelper(status int) document {
	s.t.Helper()
	return s.json(status, "run", "openshift-helper", "--set", "helper-task=check")
}

func TestOpenShiftHelperServesEveryRecord(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.3.0", prepMirror)
	s.checkHelper(1).open("ocp.dns-server-silent", "ocp.balancer-closed", "ocp.file-server-broken", "ocp.pxe-loader-missing")
	s.run(0, "run", "openshift-helper", "--dry-run").says("/etc/haproxy/haproxy.cfg", "srv-host=")
	s.json(1, "run", "openshift-helper").open("heeler.needs-yes")
	s.helper.Run("test ! -e /root/openshift/helper; test ! -e /etc/dnsmasq.d; test ! -e /run/restarted")

	s.json(0, "run", "openshift-helper", "--yes").open().says("all 22 records are right", "listens on 6443, 22623, 80, 443", "and no others", "serves /var/www/html")
	if again := s.json(0, "run", "openshift-helper", "--yes"); len(again.Changes) > 0 {
		t.Fatalf("a second run changed something:\n%s", again.stdout)
	}

	for script, says := range map[string]string{
		"/^host-record=api-int/d":                 "api-int.ocp4.example.test",
		"/^address=/s/apps/console.apps/":         "*.apps.ocp4.example.test",
		"/^srv-host.*etcd-1/d":                    "SRV _etcd-server-ssl._tcp",
		"/^srv-host/s/2380/2379/":                 "etcd-0.ocp4.example.test:2379",
		"/^host-record=etcd-2/s/23$/22/":          "is 192.0.2.22; should be 192.0.2.23",
		"/^host-record=registry/d":                "registry.example.test",
		"1a host-record=old.test,192.0.2.21":      "is old.test; should be master0.ocp4.example.test",
		"/^host-record=worker1/d;/^dhcp-host=/d;": "PTR 192.0.2.25",
	} {
		s.edit("dnsmasq", script)
		s.checkHelper(1).open("ocp.dns-record-missing").says(says)
		s.helper.Run("cp /root/openshift/helper/dnsmasq.conf /etc/dnsmasq.d/openshift-ocp4.conf")
	}

	// The file is right again, and the running server is not.
	s.helper.Run("rm /run/restarted")
	s.json(0, "run", "openshift-helper", "--yes").open()
	if restarted := s.helper.Run("cat /run/restarted"); restarted != "dnsmasq\n" {
		t.Errorf("restarted: %s", restarted)
	}
	s.helper.Run("echo nameserver 127.0.0.1 > /etc/resolv.conf")
	s.checkHelper(0).open("ocp.own-resolver")
	s.helper.Run("chmod 600 /var/www/html/heeler-check.txt")
	s.checkHelper(1).open("ocp.file-server-broken", "ocp.own-resolver").says("403")
}

func TestOpenShiftHelperBalancesThePlannedMachines(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.16.20", "")
	backends := map[string]string{"https://192.0.2.11:6443": "192.0.2.21:6443", "https://192.0.2.11:22623": "192.0.2.20:22623",
		"http://192.0.2.11": "192.0.2.24:80", "https://192.0.2.11": "192.0.2.25:443"}
	for _, backend := range backends {
		s.nodeServes(backend)
	}
	s.json(0, "run", "openshift-helper", "--yes").open().neverSays("etcd")
	for url, backend := range backends {
		prepHas(t, s.nodes.Run(`curl -ksS "$1"`, url), backend)
	}

	// Bootstrap's keys and the nodes' config are not for other networks.
	s.nodes.Run("ip address add 198.51.100.7/32 dev eth0")
	s.helper.Run("ip route add 198.51.100.7 dev eth0")
	prepHas(t, s.nodes.Run(`ask() { curl -ks -o /dev/null -w '%{http_code} ' --interface 198.51.100.7 "$1" || true; }
		ask https://192.0.2.11:6443; ask https://192.0.2.11:22623; ask http://192.0.2.11:8080/heeler-check.txt`), "200 000 403")

	for script, says := range map[string]string{
		"/master1 .*:22623/d":                      "master1 192.0.2.22:22623",
		"/worker1 .*:80 /s/2.25/2.52/":             "is in the balancer, but not in the plan",
		"/bind :6443/a tcp-request content reject": "not through the balancer",
	} {
		s.edit("haproxy", script)
		s.checkHelper(1).open("ocp.balancer-backends").says(says)
		s.helper.Run("cp /root/openshift/helper/haproxy.cfg /etc/haproxy")
	}
	s.edit("haproxy", "s/bind :443/bind :8443/")
	s.checkHelper(1).says("ocp.balancer-closed", "192.0.2.11:443")

	// Once a master serves, bootstrap may go, and is not put back.
	s.nodeServes("192.0.2.21:22623")
	s.edit("haproxy", "s/bind :8443/bind :443/; /server bootstrap/d")
	s.run(0, "run", "openshift-helper", "--yes").says("taken out")
	s.helper.Run("if grep bootstrap /etc/haproxy/haproxy.cfg; then exit 1; fi")
}

func TestOpenShiftHelperLeasesAndBootsOnlyPlannedMachines(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.16.20", "")
	s.json(0, "run", "openshift-helper", "--yes")
	var conn net.PacketConn
	var err error
	s.nodes.Inside(func() { conn, err = net.ListenPacket("udp4", ":68") })
	must(t, err)
	defer func() { _ = conn.Close() }()
	discover := func(mac, architecture byte) {
		packet := make([]byte, 236)
		copy(packet, []byte{1, 1, 6, 0, 0, 0, 0, mac, 0, 0, 0x80})
		copy(packet[28:], []byte{0x52, 0x54, 0, 0, 0, mac})
		packet = append(packet, 99, 130, 83, 99, 53, 1, 1, 93, 2, 0, architecture, 55, 4, 1, 3, 6, 12, 255)
		_, err := conn.WriteTo(packet, &net.UDPAddr{IP: net.IPv4bcast, Port: 67})
		must(t, err)
	}
	for architecture, loader := range map[byte]string{0: "pxelinux.0", 7: "grubx64.efi", 11: "grubaa64.efi"} {
		// The server answers in order, so an offer to the stranger would come first.
		discover(0x99, architecture)
		discover(0x22, architecture)
		offer := make([]byte, 1500)
		must(t, conn.SetReadDeadline(time.Now().Add(patience)))
		_, _, err := conn.ReadFrom(offer)
		must(t, err)
		if offer[7] != 0x22 || net.IP(offer[16:20]).String() != "192.0.2.22" {
			t.Fatalf("offer %x of %v", offer[7], net.IP(offer[16:20]))
		}
		for _, part := range []string{loader + "\x00", "\x0c\x07master1", "\x03\x04\xc0\x00\x02\x01", "\x06\x04\xc0\x00\x02\x0b", "\x01\x04\xff\xff\xff\x00"} {
			if !bytes.Contains(offer, []byte(part)) {
				t.Errorf("no %q in the offer %q", part, bytes.Trim(offer, "\x00"))
			}
		}
	}
	prepHas(t, s.nodes.Run("curl -sS tftp://192.0.2.11/pxelinux.0"), "the loader")
	s.helper.Run("rm /var/lib/tftpboot/*")
	s.checkHelper(0).open("ocp.pxe-loader-missing")
}

func TestOpenShiftHelperZonesPassBIND(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.3.0", prepMirror)
	s.helper.Write("/usr/local/bin/named", "#!/bin/sh\n")
	s.helper.Write("/usr/local/bin/systemctl", "#!/bin/sh\n[ $1 = daemon-reload ]\n")
	s.json(1, "run", "openshift-helper", "--yes", "--set", "dns-server=bind").open("heeler.change-failed")
	prepHas(t, s.helper.Run("named-checkconf -z /etc/bind/named.conf; cat /etc/dnsmasq.d/*"),
		"zone ocp4.example.test/IN: loaded", "zone 2.0.192.in-addr.arpa/IN: loaded", "zone registry.example.test/IN: loaded", "port=0")
	loaded := s.helper.Run(`cd /root/openshift/helper; for zone in *.zone; do named-checkzone -k fail -n fail -i local -D -o - "${zone%.zone}" "$zone"; done`)
	prepHas(t, strings.Join(strings.Fields(loaded), " "), "api-int.ocp4.example.test. 300 IN A 192.0.2.11", "*.apps.ocp4.example.test. 300 IN A 192.0.2.11",
		"etcd-2.ocp4.example.test. 300 IN A 192.0.2.23", "_etcd-server-ssl._tcp.ocp4.example.test. 300 IN SRV 0 10 2380 etcd-1.ocp4.example.test.",
		"24.2.0.192.in-addr.arpa. 300 IN PTR worker0.ocp4.example.test.", "11.2.0.192.in-addr.arpa. 300 IN PTR api-int.ocp4.example.test.",
		"registry.example.test. 300 IN A 192.0.2.11")
}

func TestOpenShiftHelperKeepsTheZonesOfARunningBIND(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.16.20", "")
	const own = "include \"/etc/bind/named.conf.local\";\n// zone \"old.test\" {};\nzone \"office.test\" { type master; file \"office\"; };\n"
	s.helper.Write("/etc/bind/named.conf", own)
	s.helper.Write("/usr/local/bin/named", "#!/bin/sh\n")
	s.helper.Write("/usr/local/bin/systemctl", "#!/bin/sh\n[ \"$*\" = 'is-active named' ]\n")
	s.json(1, "run", "openshift-helper", "--yes", "--set", "dns-server=bind").open("ocp.helper-shared").
		says("named.conf.local", "office.test", "accept-loss=named").neverSays("old.test")
	if after := s.helper.Run("cat /etc/bind/named.conf"); after != own {
		t.Errorf("named.conf became: %s", after)
	}
}

func TestOpenShiftHelperRespectsWhatIsThere(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.16.20", "")
	s.helper.Run("mv /usr/sbin/haproxy /usr/sbin/haproxy.away")
	s.json(1, "run", "openshift-helper", "--yes").open("ocp.helper-program-missing").says("install -y haproxy")
	s.helper.Run("mv /usr/sbin/haproxy.away /usr/sbin/haproxy")

	var web net.Listener
	var err error
	s.helper.Inside(func() { web, err = net.Listen("tcp", ":80") })
	must(t, err)
	s.json(1, "run", "openshift-helper", "--yes").open("node.port-in-use").says("192.0.2.11:80")
	must(t, web.Close())
	s.helper.Run("test ! -e /etc/dnsmasq.d")

	const own = "listen shop\n  bind :8443\n"
	s.helper.Write("/etc/haproxy/haproxy.cfg", own)
	s.helper.Write("/usr/local/bin/firewall-cmd", `#!/bin/sh
case $1 in --query-*) grep -qsx -e "--add-${1#--query-}" /run/opened ;; --permanent | --add-*) echo "$@" >> /run/opened ;; esac
`)
	s.run(0, "run", "openshift-helper", "--dry-run").says("replaced whole", "/etc/haproxy/haproxy.cfg")
	run := s.json(0, "run", "openshift-helper", "--yes").open().Run
	prepHas(t, s.helper.Run("cat /run/opened"), "--permanent --add-port=22623/tcp\n--add-port=22623/tcp", "--add-service=dns", "--add-service=tftp", "--add-port=8080/tcp")

	// A balancer of the user's own that does the job stays.
	s.edit("haproxy", "1d; s/listen api/listen mine/")
	if again := s.json(0, "run", "openshift-helper", "--yes").open(); len(again.Changes) > 0 {
		t.Fatalf("a second run changed something:\n%s", again.stdout)
	}
	s.helper.Run("cp /root/openshift/helper/haproxy.cfg /etc/haproxy")
	s.run(anyVerdict, "restore", run, "--yes")
	if back := s.helper.Run("cat /etc/haproxy/haproxy.cfg"); back != own {
		t.Errorf("restored: %s", back)
	}
}

func TestOpenShiftHelperDoesNotEndWhatServesOthers(t *testing.T) {
	t.Parallel()
	s := newPrepSite(t).hasPlan("4.16.20", "")
	const shop = "listen shop\n  bind :8443\n"
	s.helper.Write("/etc/haproxy/haproxy.cfg", shop)
	s.helper.Write("/etc/dnsmasq.d/office.conf", "# address=/old.test/192.0.2.98\naddress=/printer.test/192.0.2.99\n")
	s.helper.Run("systemctl restart haproxy; systemctl restart dnsmasq; rm /run/restarted")
	s.json(1, "run", "openshift-helper", "--yes").open("ocp.helper-shared").says("listen shop", "printer.test", "accept-loss=dnsmasq,haproxy").neverSays("old.test")
	s.json(1, "run", "openshift-helper", "--yes", "--set", "accept-loss=dnsmasq").open("ocp.helper-shared").neverSays("printer.test")
	prepHas(t, s.helper.Run("test ! -e /run/restarted; cat /etc/haproxy/haproxy.cfg"), shop)

	term := s.open("run", "openshift-helper", "--set", "plan="+prepFolder+"/plan.yaml", "--set", "helper-task=set-up", "--set", "dns-server=dnsmasq")
	term.choose("Nothing needs that").sees("may take over").enter("haproxy, dnsmasq").sees("may stop working", "listen shop").enter("ocp4").sees("records are right")

	// What an earlier plan had is nobody else's.
	s.helper.Run("sed -i 's/192.0.2.25/192.0.2.26/' /root/openshift/plan.yaml")
	s.json(0, "run", "openshift-helper", "--yes").open()

	// A section added to heeler's own file is somebody's too.
	s.edit("haproxy", `$a listen shop\n  bind :8443`)
	s.json(1, "run", "openshift-helper", "--yes").open("ocp.helper-shared").says("listen shop").neverSays(`"text": "listen api"`)
}
