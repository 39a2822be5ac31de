package e2e

import (
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
)

func journalOf(lines ...string) string {
	return "cat <<'END'\n-- Logs begin at Wed 2024-05-01. --\n2024-05-01T10:00:00+0800 shanghai-07 " +
		strings.Join(lines, "\n2024-05-01T10:00:05+0800 shanghai-07 ") + "\nEND"
}

const starting = "systemd[1]: Starting Rancher Kubernetes Engine v2 (agent)..."

func TestTriageReadsANodesLogsAndSaysWhereTheyAre(t *testing.T) {
	u := newUser(t).onMachine(map[string]string{
		"/etc/rancher/rke2/config.yaml":                         "server: https://lb.acme.lan:9345\ntoken: Join1secret\n",
		"/var/lib/rancher/rke2/agent/logs/kubelet.log":          "I0501 10:00:00.000000 1 kubelet.go:1] started\n",
		"/var/lib/rancher/rke2/agent/containerd/containerd.log": `level=info msg="trying next host" error="Head \"https://harbor.acme.lan/v2/a/manifests/1\": x509: certificate signed by unknown authority"` + "\n",
	})
	u.hasProgram("journalctl", journalOf(starting, `rke2[1]: level=fatal msg="yaml: line 1: did not find expected key"`, starting, starting,
		`rke2[1]: level=error msg="failed to pull: Get \"https://index.docker.io/v2/\": dial tcp: i/o timeout"`))

	// The YAML error is from three starts ago, and the public pull follows from the registry's certificate.
	result := u.json(1, "run", "triage").open("registry.untrusted-ca").says("This machine is an RKE2 agent", "journalctl -u rke2-agent", `"symptom_of": "registry.untrusted-ca"`)
	if fix := result.finding("registry.untrusted-ca").Fix; !strings.Contains(fix, "configs, harbor.acme.lan, tls") || !strings.Contains(fix, "restart rke2-agent") || strings.Contains(fix, "OpenShift") {
		t.Errorf("the fix is not this machine's:\n%s", fix)
	}
	u.run(0, "report").says("rke2-agent", "harbor.domain-1.example").neverSays("acme", "shanghai-07", "Join1secret")
}

func TestTriageSaysWhatItMayNotRead(t *testing.T) {
	u := newUser(t).onMachine(map[string]string{"/usr/local/bin/rke2": ""})
	u.hasProgram("journalctl", "echo 'Hint: You are currently not seeing messages from other users.' >&2; echo '-- No entries --'")
	u.json(2, "run", "triage").open("triage.nothing-read").says("has never come up").checked("could-not-check", "journalctl -u rke2-server: permission denied")
}

func TestTriageOnABareMachinePointsElsewhere(t *testing.T) {
	newUser(t).onMachine(nil).json(2, "run", "triage").open("triage.nothing-here")
}

func TestTriageLeadsFromAClusterIntoTheFlowThatFixesIt(t *testing.T) {
	a := onEmptyCluster(t, lab.Newest)
	a.onMachine(nil)
	a.create(lab.LeftByRancher("triaged"), namespaceWith("cattle-triage"),
		`{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: cattle-triage}, spec: {nodeName: w, containers: [{name: main, image: "r.test/a:1"}]}}`,
		`{apiVersion: v1, kind: Event, metadata: {name: over, namespace: cattle-triage}, type: Warning, reason: Failed, involvedObject: {kind: Pod, name: gone, namespace: cattle-triage},
  message: "Failed to pull image \"r.test/b:1\": manifest unknown"}`,
		`{apiVersion: v1, kind: Event, metadata: {name: pull, namespace: cattle-triage}, type: Warning, reason: Failed, involvedObject: {kind: Pod, name: a, namespace: cattle-triage},
  message: "Failed to pull image \"r.test/a:1\": http: server gave HTTP response to HTTPS client"}`)
	must(t, a.Send("PATCH", "/api/v1/namespaces/cattle-triage/pods/a/status", `{"status":{"containerStatuses":[{"name":"main","state":{"waiting":{"reason":"ImagePullBackOff"}}}]}}`))
	a.forceAtOnce("triaged")
	a.json(1, "run", "triage", "--yes").says("registry.plain-http", "Namespace/triaged").neverSays("registry.image-missing")
	a.wrote()

	a.open().choose("Something is wrong").choose("Look into the stuck namespace").sees("Remove a stuck namespace", "Which namespace?").choose("triaged").
		choose("Show me the plan").sees("To go ahead").enter("triaged").sees("triaged is gone", "Nothing is left to do")
	a.leftNothingOf("triaged")

	gone := httptest.NewServer(nil)
	gone.Close()
	a.env = append(a.env, "KUBECONFIG="+a.write("dead", lab.Kubeconfig("https://"+gone.Listener.Addr().String(), a.Authority(), "a")))
	a.json(1, "run", "triage").open("cluster.unreachable")
}

// roots demands these failures, each with its object, and that these objects' symptoms are folded.
func (d document) roots(open, folded string) {
	d.t.Helper()
	var got [2][]string
	for _, f := range decoded[struct {
		Findings []struct {
			ID, Severity string
			SymptomOf    string `json:"symptom_of"`
			Object       struct{ Name string }
		}
	}](d.t, d.stdout).Findings {
		if f.SymptomOf != "" {
			got[1] = append(got[1], f.Object.Name+" under "+f.SymptomOf)
		} else if f.Severity == "fail" {
			got[0] = append(got[0], f.ID+" "+f.Object.Name)
		}
	}
	if strings.Join(got[0], ", ") != open || strings.Join(got[1], ", ") != folded {
		d.t.Fatalf("want %q and %q, got %q:\n%s", open, folded, got, d.stdout)
	}
}

func TestTriageFoldsOnlyAFullDisksOwnNode(t *testing.T) {
	a := onEmptyCluster(t, lab.Oldest)
	pressed := func(name string) string {
		return strings.Replace(rke2Node(name, "v1.20.3", "False"), "[", `[{type: DiskPressure, status: "True", reason: KubeletHasDiskPressure}, `, 1)
	}
	a.createForNow(rke2Node("apart", "v1.20.3", "False"), pressed("pressed"), pressed("renamed"))
	a.onMachine(map[string]string{
		"/etc/rancher/rke2/config.yaml":                "node-name: renamed\n",
		"/var/lib/rancher/rke2/agent/logs/kubelet.log": "E0501 10:00:00.000000 1 kubelet.go:1] write /var/lib/a: no space left on device\n",
	}).hasUnits()
	a.json(1, "run", "triage").roots("node.disk-full shanghai-07, net.cni-not-ready apart, node.disk-full pressed", "pressed under node.disk-full, shanghai-07 under node.disk-full")
}

func TestTriageLogsInOnlyToTheNodeThatIsChosen(t *testing.T) {
	a := onEmptyCluster(t, lab.Oldest)
	a.onMachine(nil)
	calls := a.write("calls", "")
	a.hasProgram("ssh", `echo "$@" >> `+calls+`; echo 'ssh: connect to host 192.0.2.13 port 22: Connection refused' >&2; exit 255`)
	a.create(`{apiVersion: v1, kind: Node, metadata: {name: rancher3}, status: {conditions: [{type: Ready, status: Unknown}], addresses: [{type: InternalIP, address: 192.0.2.13}]}}`)
	a.json(1, "run", "triage", "--yes").open("cluster.node-not-ready")
	term := a.open("run", "triage").sees("rancher3: A node is not Ready")
	term.choose("Look at a node that is not Ready").sees("192.0.2.13", "rancher3, not Ready")
	if called, _ := os.ReadFile(calls); len(called) > 0 {
		t.Fatalf("before the choice: ssh %s", called)
	}
	term.press("Enter").sees("refused")
	if called, _ := os.ReadFile(calls); !strings.Contains(string(called), "192.0.2.13") {
		t.Errorf("after the choice: ssh %s", called)
	}
}
