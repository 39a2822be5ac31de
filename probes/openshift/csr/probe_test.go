package csr

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
)

func TestHowFarEachNodeIs(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	_, private, _ := ed25519.GenerateKey(nil)
	join := func(node string) []Request {
		der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{Subject: pkix.Name{CommonName: nodePrefix + node, Organization: []string{nodeGroup}}}, private)
		if err != nil {
			t.Fatal(err)
		}
		var request Request
		request.Spec.Request = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})
		request.Spec.Username, request.Spec.Usages = bootstrapper, []string{"digital signature", "client auth"}
		request.Spec.Groups = []string{"system:serviceaccounts", "system:serviceaccounts:" + bootstrapperHome, authenticated}
		return []Request{request}
	}
	joined := func(age time.Duration, names ...string) (nodes []corev1.Node) {
		for _, name := range names {
			nodes = append(nodes, corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.NewTime(now.Add(-age))}})
		}
		return nodes
	}
	for name, c := range map[string]struct {
		nodes     []corev1.Node
		requests  []Request
		rejoining []string
		want      string
	}{
		"settled":         {joined(time.Hour, "w0", "w1"), nil, nil, "pass"},
		"just joined":     {joined(time.Minute, "w0", "w1"), nil, nil, "ocp.node-silent Node/w0; ocp.node-silent Node/w1"},
		"one asks":        {joined(time.Hour, "w0"), join("w1"), nil, "ocp.csr-pending; ocp.node-silent Node/w1"},
		"a stranger asks": {joined(time.Hour, "w0", "w1"), join("w9"), nil, "ocp.csr-refused"},
		"a name is taken": {joined(time.Hour, "w0", "w1"), join("w1"), nil, "ocp.csr-refused"},
		"one joins again": {joined(time.Hour, "w0", "w1"), join("w1"), []string{"W1"}, "ocp.csr-pending"},
	} {
		planned, _ := readRoster(content.Values{key.Nodes: "w0, w1"})
		s, report := &Survey{roster: planned, nodes: c.nodes, rejoining: c.rejoining}, &probes.Report{}
		s.analyze(c.requests, now)
		s.report(report)
		s.reportAwaited(report)
		clustertest.Want(t, name, report, c.want)
		if pending := report.Result().Findings; len(s.Approvable()) > 0 && !slices.Equal(pending[0].Affects, []probes.Ref{probes.Node("w1")}) {
			t.Errorf("%s: affects %v", name, pending[0].Affects)
		}
	}
}

func TestListsOfNodesThatCannotBeUsed(t *testing.T) {
	for list, faults := range map[string]int{"w0 = 192.0.2.1，W1": 0, "": 1, "192.0.2.1": 1, "w0=192.0.2.300": 1, "w0=192.0.2.1,w1=192.0.2.1,w_2": 2} {
		if _, got := readRoster(content.Values{key.Nodes: list}); len(got) != faults {
			t.Errorf("%q: got %v", list, got)
		}
	}
}
