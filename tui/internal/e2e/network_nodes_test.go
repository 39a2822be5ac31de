package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/fleet"
	"heeler/tui/internal/lab/standin"
)

func TestNetworkLeavesHeldPortsAlone(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"other programs": func(s *networkSite) {
			var api net.Listener
			var tunnel net.PacketConn
			var errs [2]error
			s.Hosts[0].Inside(func() {
				api, errs[0] = net.Listen("tcp", ":6443")
				tunnel, errs[1] = net.ListenPacket("udp", ":8472")
			})
			must(s.t, errs[:]...)
			defer func() { must(s.t, api.Close(), tunnel.Close()) }()

			s.check().only("node.port-in-use").draws(".++", "?.+", "?+.").
				says("only connected to: 6443/tcp on 192.0.2.11", "8472/udp on 192.0.2.11: in use", "Full-size packets pass")
			must(s.t, tunnel.SetReadDeadline(time.Now().Add(100*time.Millisecond)))
			if _, from, err := tunnel.ReadFrom(make([]byte, 1)); err == nil {
				s.t.Fatalf("%s sent to the held UDP port", from)
			}
			for range 2 {
				connection, err := api.Accept()
				must(s.t, err)
				if sent, err := io.ReadAll(connection); len(sent) > 0 || err != nil {
					s.t.Fatalf("sent to the held TCP port: %q, %v", sent, err)
				}
			}
		},
		"a running tunnel": func(s *networkSite) {
			for _, host := range s.Hosts {
				host.Run(`mkdir -p /var/lib/rancher/rke2/agent/etc; touch /var/lib/rancher/rke2/agent/client-kubelet.crt
					ip link add name flannel.1 type vxlan id 1 dstport 8472 dev eth0; ip link set flannel.1 up`)
			}
			s.Hosts[2].Filter("input", "ip saddr 192.0.2.11 udp dport 8472 drop")
			s.check().draws(".+x", "+.+", "++.").names("net.overlay-blocked", "fail", "192.0.2.13 drops 8472/udp from 192.0.2.11")
			if taken := s.Hosts[1].Run("cat /sys/class/net/flannel.1/statistics/rx_packets"); taken != "0\n" {
				s.t.Fatalf("the tunnel took in %s packets", taken)
			}
		},
		"a port that is led elsewhere": func(s *networkSite) {
			s.Hosts[0].Run(`nft 'add table ip detour; add chain ip detour in { type nat hook prerouting priority -100; }; add rule ip detour in tcp dport 9345 redirect to 22'`)
			s.check().only("network.intercepted").names("network.intercepted", "warn", "192.0.2.11 is not who answers 192.0.2.12, 192.0.2.13 on 9345/tcp")
		},
	})
}

func TestNetworkComparesTheNodes(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"clones, versions and settings": func(s *networkSite) {
			s.nodes[1] = "root@192.0.2.12=server"
			for i, host := range s.Hosts {
				host.Write("/usr/local/bin/rke2", "#!/bin/sh\necho rke2 version "+[]string{"v1.30.4", "v1.30.4", "v1.31.1"}[i]+"+rke2r1 '(abc)'")
			}
			for _, host := range s.Hosts[1:] {
				host.Write("/etc/machine-id", "0123456789abcdef0123456789abcdef\n")
				host.Write("/etc/rancher/agent/cattle-id", "one-agent-id\n")
			}
			s.Hosts[0].Write("/etc/rancher/rke2/config.yaml", "cni: calico\nagent-token: first-secret\nservice-cidr: 10.43.0.0/16\ncluster-domain: corp.local\n")
			s.Hosts[1].Write("/etc/rancher/rke2/config.yaml.d/50.yaml", "cni: [calico]\ningress-controller: traefik\n")
			s.Hosts[1].Write("/etc/default/rke2-server", "RKE2_AGENT_TOKEN=second-secret\n")
			s.Hosts[1].Write("/etc/systemd/system/rke2-server.service", "[Service]\nEnvironmentFile=/etc/default/%N\nExecStart=/usr/local/bin/rke2 server --disable rke2-coredns\n")
			s.Hosts[2].Write("/etc/rancher/rke2/config.yaml", "node-ip: 192.0.2.13,2001:db8::13\n")
			s.Hosts[2].Filter("input", "udp dport 4789 drop")
			s.check().says("RKE2 with calico", "Dual stack on 192.0.2.13").
				names("net.overlay-blocked", "fail", "192.0.2.13 drops 4789/udp from everyone: 192.0.2.11, 192.0.2.12").
				names("network.machine-id-duplicate", "warn", "/etc/machine-id 192.0.2.12, 192.0.2.13").
				names("network.agent-id-duplicate", "fail", "/etc/rancher/agent/cattle-id 192.0.2.12, 192.0.2.13").
				names("network.versions-differ", "fail", "v1.30.4+rke2r1 192.0.2.11, 192.0.2.12", "v1.31.1+rke2r1 192.0.2.13").
				names("rke2.server-config-mismatch", "fail", "192.0.2.11 a different agent-token", "192.0.2.12 a different agent-token",
					"192.0.2.11 cluster-domain: corp.local", "192.0.2.12 cluster-domain: cluster.local",
					"192.0.2.11 disable is not set", "192.0.2.12 disable: rke2-coredns",
					"192.0.2.11 ingress-controller: ingress-nginx", "192.0.2.12 ingress-controller: traefik").
				neverSays("-secret", "one-agent-id")
		},
		"addresses, and a fault of one machine": func(s *networkSite) {
			s.Hosts[0].Run("ip address add 192.0.2.111/24 dev eth0; echo localhost > /proc/sys/kernel/hostname")
			s.Hosts[1].Write("/etc/rancher/rke2/config.yaml", "node-ip: 192.0.2.112\n")
			s.Hosts[1].Run("ip address add 192.0.2.112/24 dev eth0")
			s.Hosts[1].Filter("input", "ip daddr 192.0.2.112 tcp dport 10250 drop")
			s.nodes = []string{"root@192.0.2.111=server", "root@192.0.2.12=agent", "root@192.0.2.112=agent"}
			s.check().only("net.unreachable", "network.address-shared", "node.hostname-localhost", "network.other-address").
				names("net.unreachable", "fail", "192.0.2.12 drops 10250/tcp from 192.0.2.111").
				names("network.other-address", "warn", "192.0.2.111 tested at 192.0.2.111, would use 192.0.2.11").says("On 192.0.2.111.")
		},
		"Rancher from every node": func(s *networkSite) {
			ca, server := standin.NewCA(s.t, "Corp Root CA"), "https://"+fleet.Gateway
			s.Inside(func() {
				standin.StartRancher(s.t, standin.Settings{Version: "v2.7.3", CACerts: ca.PEM(), ServerURL: server}).ServeTLS(fleet.Gateway+":443", ca.Issue(fleet.Gateway))
			})
			s.Hosts[1].Filter("output", "ip daddr "+fleet.Gateway+" tcp dport 443 reject with tcp reset")
			s.check("server="+server).only("net.refused").says("2 of 3 nodes can use Rancher", "On the way to Rancher from 192.0.2.12.")
		},
		"the commands of firewalld and ufw": func(s *networkSite) {
			s.Hosts[1].Write("/etc/ufw/ufw.conf", "ENABLED=yes\n")
			s.Hosts[2].Run("cp /bin/sleep /usr/local/bin/firewalld; firewalld 600 > /dev/null 2>&1 &")
			for _, host := range s.Hosts[1:] {
				host.Filter("input", "tcp dport 30000-32767 reject with icmpx admin-prohibited")
			}
			s.check().draws(".!!", "+.!", "+!.").says("The cluster forms without these ports",
				"sudo ufw allow from 192.0.2.0/24 to any port 30000:32767 proto tcp",
				"--add-rich-rule='rule family=ipv4 source address=192.0.2.0/24 port port=30000-32767 protocol=tcp accept'")
		},
	})
}

func TestNetworkTakesTheNodesAsTypedOrFromAFile(t *testing.T) {
	onNetworks(t, map[string]func(*networkSite){
		"by keys, after a slip": func(s *networkSite) {
			s.write("nodes.txt", "\uFEFF# 生产\r\n192.0.2.11 Server\r\n\r\nroot＠192.0.2.12，agent\r\n")
			s.open("run", "network", "--ssh-config", s.SSHConfig).choose("Type the nodes").sees("Your nodes").enter("192.0.2.11=boss").
				sees(`"boss" is not a role`, "Your nodes").press("C-u").enter("nodes.txt").sees("What will the nodes run").choose("K3s").
				sees("Which network plugin").press("Enter").sees("Rancher's address").press("Enter").sees("K3s with flannel", "2 192.0.2.12").
				choose("Change the nodes").sees("logs in to each node").choose("Change the nodes").
				sees("Your nodes").press("Enter").sees("What will the nodes run", "› K3s")
		},
	})
}

func TestNetworkReadsTheNodesFromACluster(t *testing.T) {
	a, s := newAdmin(t, clusters[lab.Newest]), newNetworkSite(t, 3)
	member := func(host int, labels string) string {
		return fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: network-%d, labels: {%s}, annotations: {k3s.io/hostname: x, projectcalico.org/IPv4Address: x}},
  status: {addresses: [{type: Hostname, address: x}, {type: InternalIP, address: %s}]}}`, host, labels, s.Hosts[host].Address)
	}
	a.createForNow(member(0, "node-role.kubernetes.io/control-plane: 'true', node-role.kubernetes.io/etcd: 'true'"), member(1, ""), member(2, "kubernetes.io/os: windows"))
	s.Inside(func() { standin.Serve(t, "127.0.0.1:8001", a.Relay(func(*http.Request) {})) })
	s.nodes = []string{"cluster"}
	s.check("ssh-user=root", "kubeconfig="+s.write("kubeconfig", `{current-context: lab, contexts: [{name: lab, context: {cluster: lab}}],
  clusters: [{name: lab, cluster: {server: 'http://127.0.0.1:8001'}}]}`)).
		only().draws(".+", "+.").says("K3s with calico", "etcd,controlplane", "network-2 runs Windows")
}

func TestNetworkRefusesWhatItCannotUse(t *testing.T) {
	u := newUser(t)
	u.run(2, "run", "network").says("nodes")
	u.json(2, "run", "network", "--set", "nodes=lists/nodes").open("heeler.file-unreadable")
	u.json(2, "run", "network", "--set", "nodes=-oProxyCommand=server").open("network.list-invalid")
	u.json(2, "run", "network", "--set", "nodes=local", "--ssh-config", "absent").open("heeler.file-unreadable")
	u.json(2, "reach", "127.0.0.1", "70000").open("network.answer-invalid")
}

func TestNetworkWithoutSSH(t *testing.T) {
	t.Parallel()
	s := newNetworkSite(t, 2)
	for _, host := range s.Hosts {
		host.Install(binary, "/usr/local/bin/heeler")
	}
	s.Hosts[0].Filter("input", "udp dport 8472 drop")
	s.program = s.Hosts[0].Wrap("/usr/local/bin/heeler")
	s.env = append(s.env, "XDG_STATE_HOME=/root")
	listener := s.open("listen").sees("Leave this running", "heeler reach")
	_, shown, _ := strings.Cut(listener.screen(), "\nheeler reach ")
	shown, _, _ = strings.Cut(shown, "\n")

	s.program = s.Hosts[1].Wrap("/usr/local/bin/heeler")
	arguments := append([]string{"reach"}, strings.Fields(shown)...)
	networkResultOf(s.json(1, arguments...)).only("net.overlay-blocked").
		names("net.overlay-blocked", "fail", "192.0.2.11 drops 8472/udp from 192.0.2.12").says("Open from 192.0.2.12 to 192.0.2.11: 6443/tcp 9345/tcp")
	listener.sees("drops 8472/udp from 192.0.2.12").scrollsTo("sudo nft insert rule inet lab input ip saddr 192.0.2.12 udp dport 8472 accept")

	// The listener has ended, and silence is then no proof against the network.
	s.json(2, arguments...).open("network.no-test")
	s.json(2, "listen", "--set", "listen-for=1s").open("network.no-test")
}
