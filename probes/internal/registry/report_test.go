package registry

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"k8s.io/client-go/util/cert"

	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

func TestTroubles(t *testing.T) {
	chain, _, err := cert.GenerateSelfSignedCertKey("harbor.test", nil, nil)
	served, parseErr := cert.ParseCertsPEM(chain)
	if err = errors.Join(err, parseErr); err != nil {
		t.Fatal(err)
	}
	verified := func(options x509.VerifyOptions) error {
		options.Roots = x509.NewCertPool()
		_, err := served[0].Verify(options)
		return &tls.CertificateVerificationError{UnverifiedCertificates: served, Err: err}
	}
	const here, years = " Registry harbor.test", 20 * 365 * 24 * time.Hour
	for want, err := range map[string]error{
		"registry.bad-answer" + here:         errNotRegistry,
		"heeler.file-unreadable File /ca":    fileError{"/ca", fs.ErrPermission},
		"heeler.file-unreadable File /other": fileError{"/other", machine.ErrNotCollected},
		"registry.ca-unusable File /ca":      fileError{"/ca", errNoCertificate},
		"registry.client-certificate" + here: clientCertificateError{io.EOF},
		"registry.proxy-in-the-way" + here:   proxyError{"proxy:3128", io.EOF},
		"registry.other-host" + here:         otherHostError{"auth.test"},
		"registry.plain-http" + here:         ErrPlainHTTP,
		"registry.rate-limited" + here:       errRateLimited,
		"registry.unauthorized" + here:       &transport.Error{StatusCode: http.StatusUnauthorized},
		"registry.untrusted-ca" + here:       verified(x509.VerifyOptions{}),
		"tls.hostname-mismatch" + here:       verified(x509.VerifyOptions{DNSName: "other.test"}),
		"tls.expired" + here:                 verified(x509.VerifyOptions{CurrentTime: time.Now().Add(years)}),
		"tls.not-yet-valid" + here:           verified(x509.VerifyOptions{CurrentTime: time.Now().Add(-years)}),
		"tls.no-san" + here:                  &tls.CertificateVerificationError{UnverifiedCertificates: []*x509.Certificate{{}}, Err: x509.HostnameError{Certificate: &x509.Certificate{}}},
		"dns.unresolved" + here:              &net.DNSError{},
		"net.refused" + here:                 &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED},
		"net.unreachable" + here:             &net.OpError{Op: "dial", Err: syscall.EHOSTUNREACH},
	} {
		probetest.WantFindings(t, probes.Result{Findings: []probes.Finding{Access{Address: Address{Host: "harbor.test"}}.Trouble(err)}}, want)
	}
}

func TestOutcomes(t *testing.T) {
	in := func(host string, state State, err error) Outcome {
		return Outcome{Place: Place{&Client{Access: Access{Address: Address{Host: host}}}, Reference{Repository: "a"}}, State: state, Err: err}
	}
	for _, test := range []struct {
		outcomes   []Outcome
		want, says string
	}{
		{[]Outcome{in("a", Present, nil)}, "", `"pass"`},
		{[]Outcome{in("a", Missing, nil), in("b", Missing, nil), in("a", Missing, nil)}, "registry.image-missing Registry a; registry.image-missing Registry b", `"count":2`},
		{[]Outcome{in("a", Incomplete, nil), in("a", WrongArchitecture, nil)}, "registry.image-incomplete Registry a; registry.wrong-architecture Registry a", `"fail"`},
		{[]Outcome{in("a", Forbidden, &transport.Error{StatusCode: http.StatusForbidden})}, "registry.unauthorized Registry a", "could-not-check"},
		{[]Outcome{in("a", Unanswered, errRateLimited)}, "registry.rate-limited Registry a", "could-not-check"},
		{[]Outcome{in("a", Present, otherHostError{"s3.test"})}, "registry.other-host warn Registry a", "could-not-check"},
	} {
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { Report(r, test.outcomes) }), test.want, test.says)
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{"https://Harbor.test/mirror/": "harbor.test/mirror", "http://h:5000/v2/": "http://h:5000", "h/harbor/projects/3": "h", "h。test：443": "h.test:443",
		"h x": "", "h:500000": "", "ftp://h": "", "admin:secret@h": "", "h/rancher/shell:v1": ""} {
		if address, ok := ParseAddress(text); ok != (want != "") || ok && address.Typed() != want {
			t.Errorf("%s: got %v, %t", text, address, ok)
		}
	}
}

func TestLogins(t *testing.T) {
	m := machinetest.New(map[string]string{"/broken": "{\n\"auths\": secret", "/sound": `{"auths": {"h": {"username": "all", "password": "p"}, "h/team": {"username": "team", "password": "p"}}}`})
	logins, err := ReadLogins(m, "/sound")
	for address, want := range map[Address]string{{Host: "h"}: "all", {Host: "h", Prefix: "team/a"}: "team", {Host: "h", Prefix: "teams"}: "all", {Host: "h:443"}: ""} {
		if got := logins.For(address).Secret.Username; err != nil || got != want {
			t.Errorf("%s: got %q (%v)", address, got, err)
		}
	}
	_, err = ReadLogins(m, "/broken")
	probetest.WantFindings(t, probes.Result{Findings: []probes.Finding{UnusableLogins("/broken", err)}}, "registry.logins-unusable File /broken", `"line":2`)
}
