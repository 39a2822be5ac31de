package network

import (
	"net/netip"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"heeler/probes"
	"heeler/probes/site"
)

// alikeNodes are two servers and an agent that agree in all that they should.
func alikeNodes() (nodes []*node) {
	for i, role := range []string{"server", "server", "agent"} {
		label := strconv.Itoa(i + 1)
		n := &node{Node: site.Node{Login: probes.Login{Host: label}}, number: i + 1, label: label, address: netip.MustParseAddr("192.0.2.1" + label)}
		n.info.Name, n.info.MachineID, n.info.MainAddress = "node"+label, label, n.address
		n.info.Version, n.info.Settings = "v1.30.4+rke2r1", map[string]string{"cni": "canal"}
		n.setRole(role)
		nodes = append(nodes, n)
	}
	return nodes
}

func TestNodesAreCompared(t *testing.T) {
	for want, change := range map[string]func(one, two, agent *node){
		"":                                   func(_, _, agent *node) { agent.info.Settings["cni"] = "calico" },
		"node.hostname-duplicate fail 1 2":   func(one, two, _ *node) { two.info.Name = one.info.Name },
		"node.hostname-duplicate warn 1 2":   func(one, two, _ *node) { two.info.Name, two.info.Hidden = one.info.Name, true },
		"network.machine-id-duplicate  1 3":  func(one, _, agent *node) { agent.info.MachineID = one.info.MachineID },
		"network.agent-id-duplicate  2 3":    func(_, two, agent *node) { two.info.AgentID, agent.info.AgentID = "a", "a" },
		"network.address-shared  1 2":        func(one, two, _ *node) { two.address, two.info.MainAddress = one.address, one.address },
		"network.versions-differ  1 2 3":     func(_, _, agent *node) { agent.info.Version = "v1.29.9+rke2r1" },
		"network.versions-differ fail 1 2 3": func(_, _, agent *node) { agent.info.Version = "v1.31.0+rke2r1" },
		"rke2.server-config-mismatch  1 2":   func(_, two, _ *node) { two.info.Settings["cni"] = "calico" },
		"network.other-address  object 3":    func(_, _, agent *node) { agent.info.MainAddress = netip.MustParseAddr("10.0.2.15") },
	} {
		nodes := alikeNodes()
		change(nodes[0], nodes[1], nodes[2])
		var words []string
		for _, finding := range differences(nodes, nodes) {
			if words = append(words, finding.Cause.String(), string(finding.Severity)); !finding.Object.IsZero() {
				words = append(words, "object", finding.Object.Name)
			}
			for _, affected := range finding.Affects {
				words = append(words, affected.Name)
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestAClustersNodeShowsItsRoleAndPlugin(t *testing.T) {
	for _, test := range []struct{ roles, annotations, want string }{
		{"", "", "worker "},
		{"etcd control-plane", "rke2.io/hostname flannel.alpha.coreos.com/public-ip projectcalico.org/IPv4Address", "etcd+controlplane canal"},
		{"master", "k3s.io/hostname flannel.alpha.coreos.com/public-ip", "controlplane flannel"},
		{"master worker", "machineconfiguration.openshift.io/state k8s.ovn.org/node-subnets", "etcd+controlplane+worker ovn"},
	} {
		var member corev1.Node
		member.Labels, member.Annotations = map[string]string{}, map[string]string{}
		for role := range strings.FieldsSeq(test.roles) {
			member.Labels["node-role.kubernetes.io/"+role] = "true"
		}
		for name := range strings.FieldsSeq(test.annotations) {
			member.Annotations[name] = "x"
		}
		if got := roleOf(member) + " " + pluginOf(member); got != test.want {
			t.Errorf("want %q, got %q", test.want, got)
		}
	}
}
