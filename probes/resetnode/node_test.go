package resetnode

import (
	"strings"
	"testing"

	"github.com/moby/sys/mountinfo"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine/machinetest"
)

const (
	dataDir = "/var/lib/rancher/rke2"
	etcdDir = dataDir + "/server/db/etcd/member"
)

// testNode has found its parts on a recorded machine, so nothing here can reach a real file.
func testNode(t *testing.T, files map[string]string, answers content.Values, mounts ...string) *Node {
	known, err := content.Table[table](probetest.Catalogue(), "resetnode/parts.yaml")
	if err != nil {
		t.Fatal(err)
	}
	n := &Node{machine: machinetest.New(files), answers: answers, state: "/state", table: known, Host: "host1", name: "node1",
		allMounts: Mounts{{ID: 1, Mountpoint: "/", Root: "/"}}}
	for i, point := range mounts {
		n.allMounts = append(n.allMounts, &mountinfo.Info{ID: i + 2, Parent: 1, Minor: i + 1, Mountpoint: point, Root: "/", Source: "/dev/sdb"})
	}
	n.findParts()
	return n
}

func TestWhatGoesAndWhatStopsAReset(t *testing.T) {
	const config, agent = "/etc/rancher/rke2/config.yaml", dataDir + "/agent/"
	for name, test := range map[string]struct {
		files            map[string]string
		answers          content.Values
		mounts, refusals []string
		goes, want, says string
	}{
		"nothing":        {says: msg.ResetnodeNothingHere.ID},
		"only a kubelet": {files: map[string]string{"/var/lib/kubelet/a": "a"}, says: msg.ResetnodeNothingHere.ID},
		"RKE2":           {files: map[string]string{agent: "", "/var/lib/kubelet/": ""}, goes: dataDir + " /var/lib/kubelet", says: "reset-possible"},
		"volumes stay":   {files: map[string]string{agent: "", dataDir + "/storage/pvc": "a", dataDir + "/mine": "a"}, goes: dataDir + "/agent"},
		"moved":          {files: map[string]string{config: "data-dir: /data", "/data/agent/containerd/": "", "/data/server/mine": "a"}, goes: "/data/agent /etc/rancher/rke2"},
		"on a disk":      {files: map[string]string{agent: ""}, mounts: []string{dataDir}, want: "resetnode.server-side Node node1; resetnode.data-elsewhere fail Host", says: "/dev/sdb"},
		"disk named":     {files: map[string]string{agent: ""}, mounts: []string{dataDir}, answers: content.Values{key.AlsoEmpty: dataDir}, goes: dataDir + "/agent"},
		"hidden folder":  {files: map[string]string{config: "data-dir: ["}, goes: "/etc/rancher/rke2", want: "resetnode.settings-unreadable File " + config},
		"kubeadm":        {files: map[string]string{agent: "", "/etc/kubernetes/kubelet.conf": "a"}, goes: dataDir, want: "resetnode.other-cluster Host"},
		"Harvester":      {files: map[string]string{agent: "", "/oem/harvester.config": "a"}, goes: dataDir, want: "resetnode.other-cluster Host", says: `"harvester":"yes"`},
		"rootless":       {files: map[string]string{"/home/a/.rancher/k3s/server/": ""}, want: "resetnode.rootless Host"},
		"unfinished":     {files: map[string]string{agent: ""}, refusals: []string{"busy"}, goes: dataDir, want: "resetnode.unfinished Host"},
		"afterwards":     {answers: content.Values{key.ResetParts: "system-agent"}, want: "resetnode.server-side Node node1", says: `"managed":"yes"`},
	} {
		t.Run(name, func(t *testing.T) {
			n := testNode(t, test.files, test.answers, test.mounts...)
			n.refusals = test.refusals
			n.findRootless()
			n.findOtherCluster()
			if probetest.WantFindings(t, probetest.Reported(n.analyze), test.want, test.says); strings.Join(n.Paths(), " ") != test.goes {
				t.Errorf("%q would go", n.Paths())
			}
		})
	}
}

func TestARecordingIsNeverReset(t *testing.T) {
	env := probes.Env{Catalogue: probetest.Catalogue(), Machine: machinetest.New(nil)}
	probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { Look(t.Context(), env, r) }), "resetnode.not-here", `"blocked":true`)
}

func TestWhatTheClusterLoses(t *testing.T) {
	const last, running = "resetnode.last-member Node node1", "resetnode.running Node node1"
	etcd := func(v *vote) []database { return []database{{path: etcdDir, vote: v}} }
	for name, test := range map[string]struct {
		inPod                             bool
		databases                         []database
		accept, obstacles, cautions, says string
	}{
		"an agent":      {},
		"in a pod":      {inPod: true, obstacles: "resetnode.inside-pod"},
		"one of three":  {databases: etcd(&vote{2, 2, true}), cautions: running},
		"SQLite":        {databases: []database{{path: "/state.db"}}, obstacles: last, says: msg.ResetnodeSqlite.ID},
		"silent":        {databases: etcd(nil), obstacles: last, says: msg.ResetnodeEtcdSilent.ID},
		"alone":         {databases: etcd(&vote{0, 1, true}), obstacles: last, says: msg.ResetnodeEtcdAlone.ID},
		"unlisted":      {databases: etcd(&vote{2, 0, true}), obstacles: last, says: msg.ResetnodeEtcdUnlisted(2).ID},
		"no majority":   {databases: etcd(&vote{1, 2, true}), obstacles: last, says: msg.ResetnodeEtcdNoMajority(1).ID},
		"no leader":     {databases: etcd(&vote{2, 2, false}), obstacles: last},
		"another name":  {databases: etcd(nil), accept: "node2", obstacles: last, says: "node2"},
		"loss accepted": {databases: etcd(nil), accept: "Node1", cautions: "resetnode.last-member warn Node node1"},
	} {
		t.Run(name, func(t *testing.T) {
			n := &Node{name: "node1", answers: content.Values{key.AcceptLoss: test.accept}, parts: []part{{Kubelet: true}}}
			n.judgeCluster(test.inPod, test.databases)
			probetest.WantFindings(t, probes.Result{Findings: n.Obstacles}, test.obstacles, test.says)
			probetest.WantFindings(t, probes.Result{Findings: n.Cautions}, test.cautions)
		})
	}
}

func TestVotes(t *testing.T) {
	const metrics = "#\netcd_server_has_leader 1\n" + `etcd_network_active_peers{Local="1",Remote="a"} 1` + "\n" + `etcd_network_active_peers{Local="1",Remote="b"} 0` + "\n"
	for members, want := range map[string]vote{
		`[{"id":1},{"id":10},{"id":11}]`:                  {1, 2, true},
		`[{"id":1},{"id":10,"isLearner":true},{"id":11}]`: {0, 2, true},
		"": {1, 0, true},
	} {
		if got := countVotes(metrics, members); got != want {
			t.Errorf("%s: got %+v", members, got)
		}
	}
}

func TestTheBackup(t *testing.T) {
	for _, test := range []struct {
		backup
		obstacles, cautions string
	}{
		{backup{size: 1, free: 1}, "", ""},
		{backup{size: 1, free: -1}, "", ""},
		{backup{size: 2, free: 1}, "resetnode.backup-too-large File /state", ""},
		{backup{inside: dataDir}, "resetnode.backup-inside File /state", ""},
		{backup{snapshots: []probes.Evidence{{Subject: "a"}}}, "", "resetnode.snapshots Host"},
	} {
		n := &Node{state: "/state"}
		n.judgeBackup(test.backup)
		probetest.WantFindings(t, probes.Result{Findings: n.Obstacles}, test.obstacles)
		probetest.WantFindings(t, probes.Result{Findings: n.Cautions}, test.cautions)
	}
}

func TestOnlyTheClustersRulesGo(t *testing.T) {
	n := testNode(t, nil, nil)
	n.chains = n.table.Chains
	for rules, want := range map[string]string{
		":KUBE-SERVICES - [0:0]\n-A OUTPUT -j KUBE-SERVICES\n":                 "*nat\n:KUBE-SERVICES - [0:0]\n-D OUTPUT -j KUBE-SERVICES\n-X KUBE-SERVICES\nCOMMIT\n",
		":KUBE-MINE - [0:0]\n-A OUTPUT -j KUBE-MINE\n":                         "",
		"-A OUTPUT -m comment --comment \"not -j KUBE-SERVICES \" -j ACCEPT\n": "",
	} {
		if got, _ := n.firewalls()[0].split("*nat\n" + rules + "COMMIT\n"); got != want {
			t.Errorf("%q: got %q", rules, got)
		}
	}
}

func TestWhatAScriptSweeps(t *testing.T) {
	for script, want := range map[string]string{"rm -f /a": "", `$SUDO rm -rf "/a/" b /c/$X || true`: "/a /c/*", "f() { /bin/rm --recursive /a; }": "/a"} {
		if got, err := sweepsIn(script); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q (%v)", script, got, err)
		}
	}
}
