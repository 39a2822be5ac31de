package wizard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
)

func on(id cause.ID, object probes.Ref, affects ...probes.Ref) probes.Finding {
	return probes.Finding{Cause: id, Object: object, Affects: affects}
}

func quoting(finding probes.Finding, line string) probes.Finding {
	finding.Evidence = []probes.Evidence{{Text: line}}
	return finding
}

func TestFindingsFoldAndJoinByObject(t *testing.T) {
	w := newTrial(t, Options{Answers: content.Values{}}).wizard
	one, two, shop := probes.Node("one"), probes.Node("two"), probes.Ref{Kind: "Deployment", Namespace: "shop", Name: "cart"}
	pod := func(node string) probes.Ref {
		return probes.Ref{Kind: "Pod", Namespace: "shop", Name: "cart-" + node, Host: node}
	}
	full, notReady, unready := cause.NodeDiskFull, cause.ClusterNodeNotReady, cause.ClusterPodNotReady
	for name, test := range map[string]struct {
		probes [][]probes.Finding
		want   string
	}{
		"a full disk hides only its own node": {[][]probes.Finding{{on(full, probes.ThisHost())}, {on(notReady, one), on(notReady, two)}},
			"node.disk-full one 0, cluster.node-not-ready two 0, cluster.node-not-ready one 0 under node.disk-full"},
		"pods fold under their node": {[][]probes.Finding{{on(notReady, two), on(unready, shop, pod("two"))}},
			"cluster.node-not-ready two 0, cluster.pod-not-ready cart 0 under cluster.node-not-ready"},
		"but not if some are elsewhere": {[][]probes.Finding{{on(notReady, two), on(unready, shop, pod("two"), pod("three"))}},
			"cluster.node-not-ready two 0, cluster.pod-not-ready cart 0"},
		"a pull that the node's log shows too": {[][]probes.Finding{{on(cause.RegistryPlainHTTP, probes.ThisHost())}, {on(cause.RegistryPlainHTTP, shop, pod("one"))}},
			"registry.plain-http one 0, registry.plain-http cart 0 under registry.plain-http"},
		"a pull that the node's log only warns of": {[][]probes.Finding{{{Cause: cause.RegistryPlainHTTP, Object: probes.ThisHost(), Severity: content.Warn}}, {on(cause.RegistryPlainHTTP, shop, pod("one"))}},
			"registry.plain-http cart 0, registry.plain-http one 0 under registry.plain-http"},
		"a webhook that a log shows too": {[][]probes.Finding{{on(cause.WebhookUnreachable, probes.Ref{})}, {on(cause.WebhookUnreachable, probes.Ref{Kind: "MutatingWebhookConfiguration", Name: "policy"})}},
			"webhook.unreachable policy 0, webhook.unreachable  0 under webhook.unreachable"},
		"two probes see one fault": {[][]probes.Finding{{quoting(on(full, two), "log")}, {quoting(on(full, two), "df")}}, "node.disk-full two 2"},
		"one probe sees two":       {[][]probes.Finding{{quoting(on(full, two), "/var"), quoting(on(full, two), "/opt")}}, "node.disk-full two 1, node.disk-full two 1"},
		"the same line twice":      {[][]probes.Finding{{quoting(on(full, probes.Ref{}), "log")}, {quoting(on(full, probes.Ref{}), "log")}}, "node.disk-full  1"},
		"two lines about nothing known": {[][]probes.Finding{{quoting(on(full, probes.Ref{}), "a")}, {quoting(on(full, probes.Ref{}), "b")}},
			"node.disk-full  1, node.disk-full  1"},
	} {
		var results []*probes.Result
		for _, findings := range test.probes {
			results = append(results, &probes.Result{Findings: findings})
		}
		var got []string
		for _, f := range w.findings(results, content.Values{key.ThisHost: "one"}) {
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%s %s %d under %s", f.ID, f.Object.Name, len(f.Evidence), f.SymptomOf), " under "))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s:\nwant %s\ngot  %s", name, test.want, strings.Join(got, ", "))
		}
	}
}

func TestAFixOnOneObjectResolvesOnlyItsFinding(t *testing.T) {
	one, two, unnamed := on(cause.NodeDiskFull, probes.Node("one")), on(cause.NodeDiskFull, probes.Node("two")), on(cause.NodeDiskFull, probes.Ref{})
	for name, test := range map[string]struct {
		before   []probes.Finding
		resolved []string
	}{
		"by object":                   {[]probes.Finding{one, two}, []string{"one"}},
		"a run saved without objects": {[]probes.Finding{unnamed}, nil},
	} {
		var resolved []string
		for _, finding := range withHistory(probes.Result{Findings: []probes.Finding{two}}, &probes.Result{Findings: test.before}).Findings {
			if finding.Resolved {
				resolved = append(resolved, finding.Object.Name)
			}
		}
		if !slices.Equal(resolved, test.resolved) {
			t.Errorf("%s: resolved on %q", name, resolved)
		}
	}
}
