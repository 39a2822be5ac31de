package register

import (
	"cmp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/pasted"
	"heeler/probes/internal/probetest"
	"heeler/probes/internal/service"
	"heeler/probes/machine/machinetest"
)

// found are such as "register.no-plan Node/a".
func found(findings []probes.Finding) string {
	var all []string
	for _, finding := range findings {
		all = append(all, strings.TrimSuffix(finding.Cause.String()+" "+finding.Object.Kind+"/"+finding.Object.Name, " /"))
	}
	return strings.Join(all, ", ")
}

func TestRanchersRecordsOfNodes(t *testing.T) {
	first := member{record: "m-0", name: "a", address: "192.0.2.1", roles: pasted.AllRoles}
	planless := func(name, address string) member {
		return member{record: "m-" + address, name: name, address: address, planless: true}
	}
	for want, members := range map[string][]member{
		"": {first, {record: "m-1", name: "b", address: "192.0.2.2"}},
		"register.no-plan Node/b, register.no-plan Node/c": {first, planless("b", "192.0.2.2"), planless("c", "192.0.2.3")},
		"node.hostname-localhost Node/localhost":           {first, {record: "m-1", name: "localhost"}},
		"node.hostname-duplicate Node/a":                   {first, {record: "m-1", name: "A"}},
		"node.address-duplicate Host/192.0.2.1":            {first, {record: "m-1", name: "b", address: first.address}},
		"register.roles-incomplete Cluster/c-1":            {planless("b", "192.0.2.2"), planless("c", "192.0.2.3")},
	} {
		if got := found((&downstream{id: "c-1", members: members}).analyze().Findings); got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestRanchersServerURL(t *testing.T) {
	const wrong = "register.server-url-wrong Setting/server-url"
	for value, want := range map[string]string{"https://r.test": "", "https://localhost:8443": wrong, "http://r.test": wrong, "": wrong} {
		if got := found(analyzeSettings([]setting{{ObjectMeta: metav1.ObjectMeta{Name: "server-url"}, Value: value}}, false).Findings); got != want {
			t.Errorf("%q: got %q", value, got)
		}
	}
	if unread := analyzeSettings(nil, false); unread.Complete() || unread.Findings != nil {
		t.Errorf("without settings: %+v", unread)
	}
}

func TestAnImportsAgent(t *testing.T) {
	agent := func(phase corev1.PodPhase) []corev1.Pod {
		return []corev1.Pod{{ObjectMeta: metav1.ObjectMeta{Name: "agent"}, Status: corev1.PodStatus{Phase: phase}}}
	}
	for want, result := range map[string]probes.Result{
		"": analyzeImport(agent("Running"), false, false),
		"register.agent-absent Deployment/cattle-cluster-agent": analyzeImport(nil, false, false),
		"namespace.terminating Namespace/cattle-system":         analyzeImport(nil, true, false),
		"cluster.pod-not-ready Pod/agent, register.pod-view":    analyzeImport(agent("Pending"), false, false),
		"register.pod-view": analyzeImport(agent("Pending"), false, true),
	} {
		if got := found(result.Findings); got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestACommandAndItsChecksum(t *testing.T) {
	command := "docker run rancher/rancher-agent:v2.7.3 --server https://r.test --token " + strings.Repeat("z", 54)
	for _, test := range []struct {
		probe  probes.Probe
		values content.Values
		want   string
	}{
		{Command, content.Values{key.Command: command + " --worker"}, "register.command"},
		{Command, content.Values{key.Command: command + " --insecure --worker"}, "register.unknown-flag, register.command"},
		{Command, content.Values{key.Command: command}, "register.option-missing"},
		{Command, content.Values{key.Command: "helm list"}, "register.not-a-command"},
		{Checksum, content.Values{key.Agent: key.AgentIsDocker, key.RancherCAChecksum: "ab", key.CAChecksum: "ab"}, ""},
		{Checksum, content.Values{key.Agent: key.AgentIsDocker, key.RancherCAChecksum: "ab"}, "register.checksum-missing"},
		{Checksum, content.Values{key.UntrustedCA: "Corp", key.FetchVerifies: content.Yes}, "register.download-untrusted"},
	} {
		var report probes.Report
		test.probe(t.Context(), probes.Env{Machine: machinetest.New(nil), Values: test.values}, &report)
		if got := found(report.Result().Findings); got != test.want {
			t.Errorf("%v: want %q, got %q", test.values, test.want, got)
		}
	}
}

func TestOnlyThisAttemptsFailureEndsAWatch(t *testing.T) {
	catalogue := probetest.Catalogue()
	g, err := gather.New(probes.Env{Catalogue: catalogue})
	if err != nil {
		t.Fatal(err)
	}
	g.Since = time.Date(2024, 5, 1, 10, 0, 0, 0, time.UTC)
	failed := func(after time.Duration) agentLogs {
		return agentLogs{Gathering: g, node: service.Node{Others: []service.Unit{{State: "failed", Started: g.Since.Add(after)}}}}
	}
	dead := installed.Detect(machinetest.New(map[string]string{"/var/lib/docker/containers/1a/config.v2.json": `{"Name":"/agent","Args":["--server"],"Config":{"Image":"rancher/rancher-agent"},"Created":"2024-05-01T10:00:01Z","State":{"ExitCode":1}}`}))
	for name, test := range map[string]struct {
		down *probes.Finding
		want cause.ID
	}{
		"a failed unit":    {failed(time.Second).down(service.Exits{}, true), cause.NodeServiceDown},
		"an earlier unit":  {down: failed(time.Second).down(service.Exits{}, false)},
		"an earlier start": {down: failed(-time.Hour).down(service.Exits{}, true)},
		"a dead container": {agentLogs{Gathering: g, found: dead}.down(service.Exits{}, false), cause.RegisterAgentExits},
	} {
		if cmp.Or(test.down, &probes.Finding{}).Cause != test.want {
			t.Errorf("%s: got %+v", name, test.down)
		}
	}
}
