package evidence

import (
	"fmt"
	"strings"
	"testing"

	"heeler/content"
	"heeler/probes"
)

// objects are such as "node.disk-full Node/a Pod/b": a fault, its object and what it affects.
func objects(findings []probes.Finding) string {
	var all []string
	for _, finding := range findings {
		if blank().severity(lead{Finding: finding}) == content.Info {
			continue
		}
		text := finding.Cause.String()
		for _, ref := range append([]probes.Ref{finding.Object}, finding.Affects...) {
			text += " " + ref.Kind + "/" + ref.Name
		}
		all = append(all, text)
	}
	return strings.Join(all, ", ")
}

const noSpace = "write /var/lib/a: no space left on device"

func TestAPastedTextNamesItsNodes(t *testing.T) {
	journal := func(host string) string { return "May  1 10:00:00 " + host + " rke2[1]: " + noSpace + "\n" }
	row := func(node, status string) string { return node + "   " + status + "   <none>   3d   v1.30.4+rke2r1\n" }
	described := func(node, pressure, reason, ready string) string {
		return "Name:               " + node + "\nRoles:              <none>\nConditions:\n  Type   Status   Reason\n  DiskPressure   " + pressure + "   " + reason + "\n  Ready   " + ready + "   KubeletNotReady\n\n"
	}
	for name, test := range map[string]struct{ text, want string }{
		"one machine's journal":  {journal("a"), "node.disk-full /"},
		"two machines' journals": {journal("a") + journal("B"), "node.disk-full Node/a, node.disk-full Node/b"},
		"a large journal":        {journal("a") + strings.Repeat("all is well\n", LongestLine/10) + journal("b") + journal("a"), "node.disk-full Node/a, node.disk-full Node/b"},
		"a journal and a list":   {journal("a") + row("b", "NotReady") + row("c", "Ready"), "node.disk-full Node/a, cluster.node-not-ready Node/b"},
		"a line of no machine":   {"error: " + noSpace + "\n" + row("b", "NotReady,SchedulingDisabled"), "node.disk-full /, cluster.node-not-ready Node/b"},
		"a node that came up":    {row("a", "NotReady") + row("a", "Ready"), ""},
		"an event":               {"5m   Normal   NodeHasDiskPressure   node/a   Node a status is now: NodeHasDiskPressure\n" + row("b", "NotReady"), "node.disk-full Node/a, cluster.node-not-ready Node/b"},
		"descriptions": {described("a", "True", "KubeletHasDiskPressure", "True") + described("b", "False", "KubeletHasNoDiskPressure", "Unknown"),
			"node.disk-full Node/a, cluster.node-not-ready Node/b"},
		"a line after a description": {described("b", "False", "KubeletHasNoDiskPressure", "False") + "level=error msg=\"" + noSpace + "\"\n", "node.disk-full /, cluster.node-not-ready Node/b"},
		"YAML":                       {"kind: Node\nmetadata:\n  name: a\nstatus:\n  conditions:\n  - status: \"False\"\n    type: Ready\n", "cluster.node-not-ready Node/a"},
		"a pod":                      {"kind: Pod\nmetadata:\n  name: a\nstatus:\n  conditions:\n  - status: \"False\"\n    type: Ready\n", ""},
	} {
		if got := objects(read(t, test.text)); got != test.want {
			t.Errorf("%s: want %q, got %q", name, test.want, got)
		}
	}
}

func TestAStatementsFaultIsOnTheThingToChange(t *testing.T) {
	const pullFails = `Failed to pull image "r.test/a:1": http: server gave HTTP response to HTTPS client`
	pod := func(workload, name, node string) Subject {
		return Subject{probes.Ref{Kind: "Deployment", Name: workload}, probes.Ref{Kind: "Pod", Name: name, Host: node}}
	}
	here, own := Subject{Object: probes.ThisHost()}, Subject{Object: probes.Node("own")}
	for want, statements := range map[string][]Statement{
		"registry.plain-http Deployment/x Pod/x1 Pod/x2, registry.plain-http Deployment/y Pod/y1": {{pod("x", "x1", "a"), pullFails}, {pod("y", "y1", "a"), pullFails}, {pod("x", "x2", "b"), pullFails}},
		"node.disk-full Node/a Pod/x1 Pod/y1":                                                     {{pod("x", "x1", "a"), noSpace}, {pod("y", "y1", "a"), noSpace}},
		"node.disk-full Host/ Node/own, node.disk-full Node/a":                                    {{here, noSpace}, {own, noSpace}, {Subject{Object: probes.Node("a")}, noSpace}},
		"webhook.unreachable /":                                                                   {{here, `failed calling webhook "a.test": service "a" not found`}},
	} {
		reader := blank().Fresh()
		reader.OwnNode = "own"
		reader.Statements("events", statements)
		if got := objects(reader.Findings(nil)); got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestVeryManyObjectsShareOneFinding(t *testing.T) {
	var findings []probes.Finding
	for i := range 1000 {
		findings = append(findings, notReady(fmt.Sprint("n", i), []probes.Evidence{{Text: "NotReady"}}).Finding)
	}
	if few := ByObject(findings[:maxObjects]); len(few) != maxObjects {
		t.Errorf("%d nodes have %d findings", maxObjects, len(few))
	}
	if all := ByObject(findings); len(all) != 1 || !all[0].Object.IsZero() || all[0].Count != len(findings) || len(all[0].Affects) != probes.MaxEvidence {
		t.Errorf("got %+v", all)
	}
}
