package rke2

import (
	"crypto/x509"
	"net"
	"syscall"
	"testing"
	"time"

	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/rke2/internal/supervisor"
)

func joining(t *testing.T, on files, address, token string) *node {
	return testNode(t, on, content.Values{key.NodeRole: key.NodeRoleIsServer, key.JoinAddress: address, key.JoinToken: token})
}

func TestJoinAnswers(t *testing.T) {
	for _, test := range []struct{ address, token, want string }{
		{"lb.test", "secret", ""},
		{"lb.test", "", ""},
		{"192.0.2.31", "secret", "rke2.first-server-has-server-url"},
		{"https://node1:9345/", "secret", "rke2.first-server-has-server-url"},
		{"lb.test:6443", "secret", "rke2.server-port-wrong"},
		{"lb.test", "K10abc", "register.token-invalid"},
	} {
		_, trouble := joining(t, files{configFile: "token-file: /token\n", "/token": "stored\n"}, test.address, test.token).joinToken()
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { refused(trouble, r) }), test.want)
	}
}

func TestWhyAServerCannotBeAsked(t *testing.T) {
	n := joining(t, nil, "lb.test", "secret")
	for _, test := range []struct {
		err  error
		want string
	}{
		{supervisor.ErrNotSupervisor, "rke2.not-a-server Host lb.test"},
		{supervisor.ErrOtherCA, "register.token-invalid"},
		{supervisor.ErrRefused, "register.token-invalid"},
		{x509.CertificateInvalidError{Reason: x509.Expired}, "node.clock-skew Host"},
		{x509.HostnameError{Certificate: &x509.Certificate{}}, "rke2.address-not-in-certificate Host lb.test"},
		{&net.DNSError{}, "dns.unresolved Host lb.test"},
		{&net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}, "net.refused Host lb.test"},
		{&net.OpError{Op: "dial", Err: syscall.EHOSTUNREACH}, "net.unreachable Host lb.test"},
	} {
		probetest.WantFindings(t, probes.Result{Findings: []probes.Finding{*n.joinTrouble(test.err)}}, test.want)
	}
}

func TestAdmission(t *testing.T) {
	ca, _, err := cert.GenerateSelfSignedCertKey("lb.test", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		ownCA []byte
		skew  time.Duration
		want  string
	}{{nil, 0, ""}, {ca, time.Second, ""}, {[]byte("another"), 0, "node.stale-state Host"}, {nil, -time.Hour, "node.clock-skew warn Host"}} {
		a := admission{Supervisor: &supervisor.Supervisor{CA: ca, Skew: test.skew}}
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { started(joining(t, nil, "lb.test", "a")).judgeAdmission(a, test.ownCA, r) }), test.want)
	}
}

func TestAFurtherServersCharts(t *testing.T) {
	without := func(charts ...string) *supervisor.Cluster {
		cluster := &supervisor.Cluster{Disables: map[string]bool{"rke2-multus": true}}
		for _, chart := range charts {
			cluster.Disables["rke2-"+chart], cluster.Disables["rke2-"+chart+"-crd"] = true, true
		}
		return cluster
	}
	calico := without("canal", "cilium", "flannel", "traefik")
	for _, test := range []struct {
		cluster    *supervisor.Cluster
		on         files
		want, says string
	}{
		{calico, nil, "", msg.RKE2ChartsRead.ID},
		{calico, files{configFile: "cni: cilium\n", dropIn: "disable: [mine]\n"}, "rke2.server-config-mismatch warn File " + configFile + "; rke2.server-config-mismatch warn File " + dropIn, "calico"},
		{without("canal", "calico", "cilium"), nil, "rke2.cluster-setting-unknown", `"wanted-key":"cni"`},
	} {
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { joining(t, test.on, "lb.test", "a").judgeCharts(test.cluster, r) }), test.want, test.says)
	}
}
