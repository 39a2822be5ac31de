package rke2

import (
	"fmt"
	"maps"
	"net/netip"
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

const (
	configFile = "/etc/rancher/rke2/config.yaml"
	dropIn     = configFile + ".d/10-site.yaml"
	unitDropIn = "/etc/systemd/system/rke2-server.service.d/site.conf"
	dataDir    = "/var/lib/rancher/rke2"
)

type files = map[string]string

func withFlags(flags string) string {
	return "[Service]\nExecStart=\nExecStart=/usr/local/bin/rke2 server " + flags + "\n"
}

func testEnv(on files, answers content.Values) probes.Env {
	all := files{"/proc/sys/kernel/hostname": "node1\n"}
	maps.Copy(all, on)
	return probes.Env{Catalogue: probetest.Catalogue(), Machine: machinetest.New(all), State: "/state",
		Values: withValues(content.Values{key.Distribution: key.DistributionIsRKE2, key.NodeRole: key.NodeRoleIsFirst}, answers)}
}

func testNode(t *testing.T, on files, answers content.Values) *node {
	t.Helper()
	n, trouble := inspect(t.Context(), testEnv(on, answers))
	if trouble != nil {
		t.Fatal(*trouble)
	}
	n.addresses = []netip.Addr{netip.MustParseAddr("192.0.2.31")}
	return n
}

// started makes it a server that has been part of a cluster.
func started(n *node) *node {
	n.hasDatabase, n.certifiedName, n.registeredName, n.liveKind = true, "node1", "node1", key.RoleIsServer
	return n
}

func TestAHiddenFileDoesNotPassForAbsent(t *testing.T) {
	for _, path := range []string{configFile, dataDir + "/server", dataDir + "/agent/client-kubelet.crt", "/etc/token", "/usr/local/bin"} {
		recording := machinetest.Recording(files{configFile: "token-file: /etc/token\n", "/etc/token": "a", "/usr/local/bin/": "",
			dataDir + "/server/token": "a", dataDir + "/agent/client-kubelet.crt": "a"})
		recording.Denied = []string{path}
		env := testEnv(nil, nil)
		env.Machine = machine.Recorded(recording)
		if result := probetest.Reported(func(r *probes.Report) { Existing(t.Context(), env, r) }); !result.Blocked || result.Findings[0].Cause != cause.HeelerFileUnreadable {
			t.Errorf("%s: got %+v", path, result)
		}
	}
}

func TestExistingConfiguration(t *testing.T) {
	agent := content.Values{key.NodeRole: key.NodeRoleIsAgent}
	for name, test := range map[string]struct {
		on         files
		answers    content.Values
		want, says string
	}{
		"sound":                  {files{configFile: "node-name: a\n"}, nil, "", msg.RKE2ConfigSound(1).ID},
		"syntax":                 {files{dropIn: "node-taint: [\n"}, nil, "rke2.config-syntax File " + dropIn, "config-broken"},
		"bad name":               {files{configFile: "node-name: a_b\n"}, nil, "node.hostname-invalid File " + configFile, ""},
		"bad name, replaced":     {files{configFile: "node-name: a_b\n", unitDropIn: withFlags("--node-name good")}, nil, "", ""},
		"bad name in a flag":     {files{configFile: "node-name: good\n", unitDropIn: withFlags("--node-name a_b")}, nil, "node.hostname-invalid File " + unitDropIn, ""},
		"first server joins":     {files{"/etc/default/rke2-server": "RKE2_URL=https://192.0.2.11:9345\n"}, nil, "rke2.first-server-has-server-url File /etc/default/rke2-server", ""},
		"agent joins itself":     {files{configFile: "server: https://192.0.2.31:9345\ntoken: a\n"}, agent, "rke2.first-server-has-server-url File " + configFile, ""},
		"full token":             {files{configFile: "token: K10ab::server:c\n"}, nil, "rke2.first-server-full-token File " + configFile, ""},
		"full token with its CA": {files{configFile: "token: K10ab::server:c\n", dataDir + "/server/tls/server-ca.crt": "a"}, nil, "", ""},
		"plugin":                 {files{dropIn: "cni: Calico\n"}, nil, "rke2.cni-unknown File " + dropIn, ""},
		"unknown keys in two files": {files{configFile: "frobnicate: 1\n", dropIn: "zzyzx: 1\n"}, nil,
			"rke2.unknown-key warn File " + configFile + "; rke2.unknown-key warn File " + dropIn, `"key":"zzyzx"`},
		"server's key on an agent": {files{configFile: "cni: calico\n"}, agent, "rke2.unknown-key warn File " + configFile, msg.RKE2KeyForServers.ID},
		"misplaced":                {files{"/etc/rancher/config.yaml": "a: b"}, nil, "rke2.config-misplaced warn File /etc/rancher/config.yaml", ""},
		"registries not text":      {files{"/etc/rancher/rke2/registries.yaml": "\x00"}, nil, "heeler.file-unreadable File /etc/rancher/rke2/registries.yaml", ""},
		"server made an agent":     {files{dataDir + "/server/token": "a"}, agent, "rke2.setting-fixed Host", `"blocked":true`},
		"plugin for K3s":           {nil, content.Values{key.Distribution: key.DistributionIsK3s, key.CNI: "calico"}, "rke2.answer-unusable", msg.RKE2K3sHasFlannel.ID},
	} {
		t.Run(name, func(t *testing.T) {
			n := testNode(t, test.on, test.answers)
			file := n.readRegistries(t.Context(), testEnv(test.on, nil).Machine)
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { n.judgeExisting(file, r) }), test.want, test.says)
		})
	}
}

func TestWhatMayBeWritten(t *testing.T) {
	const fixed = "rke2.setting-fixed Host"
	for name, test := range map[string]struct {
		on            files
		answers       content.Values
		started       bool
		want, written string
	}{
		"fresh":             {nil, content.Values{key.NodeName: "a"}, false, "", `node-name: "a"`},
		"overruled":         {files{unitDropIn: withFlags("--node-name b")}, content.Values{key.NodeName: "a"}, false, "rke2.setting-overruled File " + unitDropIn, ""},
		"forbidden label":   {nil, content.Values{key.NodeLabels: "node-role.kubernetes.io/worker=true"}, false, "rke2.node-label-forbidden File " + configFile, ""},
		"another SAN":       {nil, content.Values{key.FixedAddress: "lb.example.test"}, true, "", "lb.example.test"},
		"another range":     {nil, content.Values{key.ClusterCIDR: "10.70.0.0/16"}, true, fixed, ""},
		"another plugin":    {nil, content.Values{key.CNI: "calico"}, true, fixed, ""},
		"typo in a key":     {files{configFile: "cluster-cdir: 10.70.0.0/16\n"}, nil, true, fixed, ""},
		"typo in an IP":     {files{configFile: "node_ip: 192.0.2.32\n"}, nil, true, fixed, ""},
		"quotes in a token": {files{configFile: "token: “secret”\n"}, nil, true, fixed, ""},
	} {
		t.Run(name, func(t *testing.T) {
			n := testNode(t, test.on, test.answers)
			if test.started {
				started(n)
			}
			planned, obstacles := n.planConfig(history{config: n.asStarted()}, admission{}, false)
			probetest.WantFindings(t, probes.Result{Findings: obstacles}, test.want)
			if !strings.Contains(fmt.Sprint(planned), test.written) {
				t.Errorf("want %q in %v", test.written, planned)
			}
		})
	}
}

func TestRegistryAnswers(t *testing.T) {
	for name, test := range map[string]struct {
		answers    content.Values
		want, says string
	}{
		"sound":       {content.Values{key.Registry: "harbor.test/mirror"}, "", `"registry-name":"harbor.test/mirror"`},
		"no address":  {content.Values{key.Registry: "a b"}, "rke2.answer-unusable", msg.ImagesBadAddress.ID},
		"no password": {content.Values{key.Registry: "harbor.test", key.Username: "a"}, "rke2.answer-unusable", msg.RKE2NoPassword.ID},
		"no CA":       {content.Values{key.Registry: "harbor.test", key.CA: "/page.html"}, "rke2.answer-unusable", msg.RKE2NoCertificate.ID},
	} {
		t.Run(name, func(t *testing.T) {
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { Registry(t.Context(), testEnv(files{"/page.html": "<html>"}, test.answers), r) }), test.want, test.says)
		})
	}
}

func TestNames(t *testing.T) {
	const joins = key.NodeRoleIsServer
	for name, test := range map[string]struct {
		answers            content.Values
		started            bool
		usable, want, says string
	}{
		"first":      {content.Values{key.NodeName: "node-09.lab"}, false, "node-09.lab", "", "node-10.lab,node-11.lab"},
		"unusable":   {content.Values{key.NodeName: "localhost"}, false, "node-31", "rke2.answer-unusable", "node-31"},
		"registered": {content.Values{key.NodeName: "b"}, true, "b", "rke2.setting-fixed Host", ""},
		"taken":      {content.Values{key.NodeRole: joins, key.NodeName: "b", key.UsedNames: "a,b"}, false, "b", "node.hostname-duplicate Host", ""},
		"free":       {content.Values{key.NodeRole: joins, key.NodeName: "b", key.UsedNames: "b", key.AllNamesKnown: content.Yes}, false, "b", "", `"pass"`},
		"not known":  {content.Values{key.NodeRole: joins, key.NodeName: "b"}, false, "b", "", "could-not-check"},
	} {
		t.Run(name, func(t *testing.T) {
			n := testNode(t, nil, test.answers)
			if test.started {
				started(n)
			}
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { n.judgeName(test.usable, r) }), test.want, test.says)
		})
	}
}

func TestPlans(t *testing.T) {
	usable := map[string]string{"a": "a", "b": "b", "c": "c", "d_e": "d-e"}
	for _, test := range []struct{ servers, agents, want, says string }{
		{"b,c", "", "", `"next-join-address":"192.0.2.31"`},
		{"b", "", "rke2.answer-unusable", msg.RKE2ServersEven.ID},
		{"b,c", "a", "rke2.answer-unusable", msg.RKE2NameTwice.ID},
		{"b,c", "d_e", "rke2.answer-unusable", "d-e"},
	} {
		n := testNode(t, nil, content.Values{key.NodeName: "a", key.Servers: "3", key.ServerNames: test.servers, key.AgentNames: test.agents})
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { n.judgePlan(usable, r) }), test.want, test.says)
	}
}

func TestTheHostCheckLeavesSyntaxToTheNextStep(t *testing.T) {
	examined := probes.Result{Findings: []probes.Finding{{Cause: cause.RKE2ConfigSyntax}, {Cause: cause.NodeClockSkew}}}
	for nodeIP, want := range map[string]string{"": "node.clock-skew", "192.0.2.31": "node.clock-skew", "192.0.2.200": "node.clock-skew; rke2.answer-unusable"} {
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) {
			judgeHost(examined, nodeIP, []netip.Addr{netip.MustParseAddr("192.0.2.31")}, r)
		}), want)
	}
}
