package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"heeler/tui/internal/lab"
)

const csrBootstrapper = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"

// csrRequest is a certificate request and who sends it.
type csrRequest struct {
	x509.CertificateRequest
	sender, signer, usages string
	groups                 []string
}

func csrToJoin(node string) csrRequest {
	return csrRequest{sender: csrBootstrapper, signer: "kubernetes.io/kube-apiserver-client-kubelet", usages: "digital signature, client auth",
		CertificateRequest: x509.CertificateRequest{Subject: pkix.Name{CommonName: "system:node:" + node, Organization: []string{"system:nodes"}}}}
}

func csrToServe(node, address string) csrRequest {
	r := csrToJoin(node)
	r.sender, r.groups, r.signer, r.usages = r.Subject.CommonName, []string{"system:nodes"}, "kubernetes.io/kubelet-serving", "digital signature, key encipherment, server auth"
	r.DNSNames, r.IPAddresses = []string{node}, []net.IP{net.ParseIP(address)}
	return r
}

func (r csrRequest) but(change func(*csrRequest)) csrRequest {
	change(&r)
	return r
}

// csrAdmin has a cluster in which anybody may send a request, and which is left without requests and nodes.
func csrAdmin(a *admin) *admin {
	a.createForNow(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: csr-senders},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:node-bootstrapper"}, subjects: [{kind: Group, name: "system:authenticated"}]}`)
	a.t.Cleanup(func() {
		must(a.t, a.Send("DELETE", "/apis/certificates.k8s.io/v1/certificatesigningrequests", ""), a.Send("DELETE", "/api/v1/nodes?labelSelector=csr-test", ""))
	})
	return a
}

// csrSend lets the API server fill in the sender, as it does for a kubelet.
func (a *admin) csrSend(name string, r csrRequest) {
	a.t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(a.t, err)
	der, err := x509.CreateCertificateRequest(rand.Reader, &r.CertificateRequest, key)
	must(a.t, err)
	body := fmt.Sprintf(`{apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, metadata: {name: %s}, spec: {signerName: %s, usages: [%s], request: %q}}`,
		name, r.signer, r.usages, base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})))
	must(a.t, lab.Eventually(patience, func() error {
		return a.CreateAs(r.sender, r.groups, "/apis/certificates.k8s.io/v1/certificatesigningrequests", "---\n"+body)
	}))
}

func (a *admin) csrNode(name, address string) {
	a.t.Helper()
	must(a.t, a.Send("POST", "/api/v1/nodes", fmt.Sprintf(`{"metadata": {"name": %q, "labels": {"csr-test": ""}},
"status": {"addresses": [{"type": "InternalIP", "address": %q}], "conditions": [{"type": "Ready", "status": "True"}]}}`, name, address)))
}

func (a *admin) csrApproved() []string {
	var names []string
	for line := range strings.Lines(a.kubectl("get", "csr", "--no-headers")) {
		if strings.Contains(line, "Approved") {
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}

func (a *admin) csrApprovedAre(want ...string) {
	a.t.Helper()
	if got := a.csrApproved(); !slices.Equal(got, want) {
		a.t.Fatalf("want %v approved, got %v", want, got)
	}
}

func csrRun(nodes string, more ...string) []string {
	return append([]string{"run", "openshift-csr", "--set", "wait=0", "--set", "nodes=" + nodes}, more...)
}

func TestCSRLeavesImpostorsAndSaysWhy(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		csrAdmin(a).csrNode("master-0", "192.0.2.11")
		join, serve := csrToJoin("worker-0"), csrToServe("worker-1", "192.0.2.22")
		impostors := map[string]struct {
			csrRequest
			reason string
		}{
			"stranger":      {csrToJoin("worker-9"), "not among your nodes"},
			"longer-name":   {csrToJoin("worker-01"), "not among your nodes"},
			"other-domain":  {csrToJoin("worker-2.evil.test"), "not among your nodes"},
			"existing":      {csrToJoin("master-0"), "has joined already"},
			"rival":         {csrToJoin("worker-0.evil.test"), "several names"},
			"person":        {join.but(func(r *csrRequest) { r.Subject.CommonName = "admin" }), "no node"},
			"masters":       {join.but(func(r *csrRequest) { r.Subject.Organization = []string{"system:nodes", "system:masters"} }), "system:masters"},
			"sender":        {join.but(func(r *csrRequest) { r.sender = "mallory" }), "sent by mallory"},
			"sender-groups": {join.but(func(r *csrRequest) { r.groups = []string{"guests"} }), "sent by"},
			"renewal":       {join.but(func(r *csrRequest) { r.sender = r.Subject.CommonName }), "renewal"},
			"signer":        {join.but(func(r *csrRequest) { r.signer = "kubernetes.io/kube-apiserver-client" }), "signer"},
			"usage":         {join.but(func(r *csrRequest) { r.usages += ", cert sign" }), "cert sign"},
			"named":         {join.but(func(r *csrRequest) { r.DNSNames = []string{"worker-0"} }), "no host names"},
			"both-usages":   {serve.but(func(r *csrRequest) { r.usages += ", client auth" }), "client auth"},
			"for-another":   {serve.but(func(r *csrRequest) { r.sender = "system:node:worker-0" }), "sent by system:node:worker-0"},
			"api-name":      {serve.but(func(r *csrRequest) { r.DNSNames = []string{"worker-1", "kubernetes.default.svc"} }), "kubernetes.default.svc"},
			"foreign-name":  {serve.but(func(r *csrRequest) { r.DNSNames = []string{"worker-1.evil.test"} }), "worker-1.evil.test"},
			"uri":           {serve.but(func(r *csrRequest) { r.URIs = []*url.URL{{Scheme: "spiffe", Host: "x"}} }), "URI"},
			"address":       {csrToServe("worker-1", "192.0.2.11"), "192.0.2.11, which is not"},
			"unvouched":     {csrToServe("worker-3", "192.0.2.99"), "worker-3=192.0.2.99"},
		}
		for name, impostor := range impostors {
			a.csrSend(name, impostor.csrRequest)
		}
		a.csrNode("worker-4.ocp.test", "192.0.2.25")
		a.csrSend("good-0", join)
		a.csrSend("good-1", serve)
		a.csrSend("good-2", csrToJoin("worker-2"))
		a.csrSend("good-3", csrToJoin("worker-3.ocp.test"))
		a.csrSend("good-4", csrToServe("worker-4.ocp.test", "192.0.2.25"))
		const nodes = "master-0=192.0.2.11， Worker-0 = 192.0.2.21,worker-1＝192.0.2.22,worker-2.ocp.test,worker-3,worker-4"

		a.json(1, csrRun(nodes)...).says("good-0")
		a.json(1, csrRun(nodes, "--yes", "--dry-run")...).says("reports of itself")
		a.wrote()
		waiting := append(slices.Repeat([]string{"ocp.node-silent"}, 4), "ocp.csr-refused")
		done := a.json(1, csrRun(nodes, "--yes")...).open(waiting...)
		a.csrApprovedAre("good-0", "good-1", "good-2", "good-3", "good-4")
		left := done.finding("ocp.csr-refused").Evidence
		if len(left) != len(impostors) || !done.finding("ocp.csr-pending").Resolved {
			t.Fatalf("want %d left and the rest resolved:\n%s", len(impostors), done.stdout)
		}
		for _, request := range left {
			if reason := impostors[request.Subject].reason; !strings.Contains(request.Text, reason) {
				t.Errorf("%s: want %q in %q", request.Subject, reason, request.Text)
			}
		}

		a.json(1, csrRun(nodes, "--dry-run")...).open(waiting...)
		a.json(1, csrRun(nodes, "--yes", "--set", "rejoin=master-0")...)
		a.csrApprovedAre("existing", "good-0", "good-1", "good-2", "good-3", "good-4")
	})
}

func TestCSRBothWavesByKeys(t *testing.T) {
	a := csrAdmin(newAdmin(t, clusters[lab.Newest]))
	a.csrSend("csr-first", csrToJoin("worker-0.ocp.test"))
	term := a.open("run", "openshift-csr")
	term.sees("Which nodes may join?").enter("worker-0=192.0.2.300").sees("no IP address").choose("Correct the list")
	term.sees("Which nodes may join?").press("C-u").enter("worker-0=192.0.2.21")
	term.sees("Approve these requests to join", "csr-first").choose("Go ahead").sees("Waiting for the nodes' next requests", "not asked yet")
	a.csrNode("worker-0.ocp.test", "192.0.2.21")
	a.csrSend("csr-second", csrToServe("worker-0.ocp.test", "192.0.2.21"))
	term.sees("to serve logs and exec", "192.0.2.21").choose("Go ahead").sees("The nodes have their certificates")
	a.csrApprovedAre("csr-first", "csr-second")
}

// csrRelay gives heeler a way in that shows each request to before, and hides the paths with that prefix.
func (a *admin) csrRelay(hidden string, before func(*http.Request)) string {
	relay := a.Relay(before)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if hidden != "" && strings.HasPrefix(request.URL.Path, hidden) {
			http.NotFound(w, request)
		} else {
			relay.ServeHTTP(w, request)
		}
	}))
	a.t.Cleanup(server.Close)
	return "--kubeconfig=" + a.write("relayed", lab.Kubeconfig(server.URL, "", ""))
}

func TestCSRFallsBackToV1beta1AndFollowsManyWaves(t *testing.T) {
	a := csrAdmin(newAdmin(t, clusters[lab.Oldest]))
	arrivals := []csrRequest{csrToServe("w0", "192.0.2.20"), csrToJoin("w1"), csrToServe("w1", "192.0.2.21"), csrToJoin("w2"), csrToServe("w2", "192.0.2.22")}
	a.csrSend("wave-0", csrToJoin("w0"))
	sent := 0
	way := a.csrRelay("/apis/certificates.k8s.io/v1/", func(request *http.Request) {
		if request.Method == http.MethodPut && strings.Contains(request.URL.Path, "/v1beta1/") && sent < len(arrivals) {
			sent++
			a.csrSend(fmt.Sprint("wave-", sent), arrivals[sent-1])
		}
	})
	a.json(0, "run", "openshift-csr", "--yes", way, "--set", "nodes=w0=192.0.2.20,w1=192.0.2.21,w2=192.0.2.22").open()
	a.csrApprovedAre("wave-0", "wave-1", "wave-2", "wave-3", "wave-4", "wave-5")
}

func TestCSRSwappedAfterItWasJudgedIsLeftAlone(t *testing.T) {
	a := csrAdmin(newAdmin(t, clusters[lab.Newest]))
	a.csrSend("swapped", csrToJoin("worker-0"))
	swap := sync.OnceFunc(func() {
		a.kubectl("delete", "csr", "swapped")
		a.csrSend("swapped", csrToJoin("stranger"))
	})
	way := a.csrRelay("", func(request *http.Request) {
		if strings.HasSuffix(request.URL.Path, "/swapped") {
			swap()
		}
	})
	a.json(1, csrRun("worker-0", "--yes", way)...).says("left alone")
	a.csrApprovedAre()
}

func TestCSRRefusesBadListsAndLackOfRights(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	for _, nodes := range []string{"192.0.2.21", "a=b", "a=192.0.2.1,b=192.0.2.1", "*", ",", "a="} {
		a.json(2, csrRun(nodes)...).open("ocp.node-list-invalid")
	}
	a.json(2, csrRun("worker-0", "--kubeconfig", a.Kubeconfig(lab.Nobody))...).open("cluster.forbidden")
}
