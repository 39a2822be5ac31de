package endpoint

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/internal/trust"
)

const (
	rancherName = "rancher.corp.test"
	day         = 24 * time.Hour
)

type issued struct {
	*x509.Certificate
	key ed25519.PrivateKey
}

// issue makes a server's certificate for a name with a dot, and otherwise a CA's. The zero issuer makes it self-signed.
func (by issued) issue(t *testing.T, name string, from, until time.Duration) issued {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(from), NotAfter: time.Now().Add(until), BasicConstraintsValid: true}
	if template.IsCA = !strings.Contains(name, "."); !template.IsCA {
		template.DNSNames = []string{name}
	}
	if by.key == nil {
		by = issued{template, private}
	}
	raw, err := x509.CreateCertificate(rand.Reader, template, by.Certificate, public, by.key)
	if err == nil {
		template, err = x509.ParseCertificate(raw)
	}
	if err != nil {
		t.Fatal(err)
	}
	return issued{template, private}
}

func answer(path string, status int, body string) reply {
	return reply{progress: progress{stage: answered}, path: path, status: status, body: body, header: http.Header{}, received: time.Now()}
}

// scene is a healthy Rancher behind one address, for a case to spoil.
type scene struct {
	*walk
	*visit
}

func (s scene) serves(chain ...issued) {
	s.ping.chain = nil
	for _, one := range chain {
		s.ping.chain = append(s.ping.chain, one.Certificate)
	}
}

func (s scene) hasCACerts(text string) {
	s.setting, s.rawCA = answer("/v3/settings/cacerts", 200, fmt.Sprintf(`{"value":%q}`, text)), answer("/cacerts", 200, strings.TrimSuffix(text, "\n")+"\n")
}

func (s scene) announces(url string) {
	s.script = answer("", 200, "#!/bin/sh\n"+serverURLVariable+"="+url+"\n")
}

func (s scene) stopsAt(stage stage, err error) {
	*s.visit = visit{address: s.address, ping: reply{progress: progress{stage: stage}, err: err}}
}

func TestEachLinksFaults(t *testing.T) {
	catalogue := probetest.Catalogue()
	valid := func(by issued, name string) issued { return by.issue(t, name, -day, 90*day) }
	pemOf := func(ca issued) string { return strings.TrimSpace(trust.Certificates{ca.Certificate}.PEM()) }
	ca, other := valid(issued{}, "Corp Root CA"), valid(issued{}, "Lab Root CA")
	here, elsewhere := []netip.Addr{netip.MustParseAddr("192.0.2.1")}, []netip.Addr{netip.MustParseAddr("192.0.2.2")}
	viaProxy := func(s scene, stage stage) {
		s.proxy = &proxy{hostPort: hostPort{"proxy", "3128"}, url: &url.URL{}}
		s.stopsAt(stage, io.EOF)
	}
	for name, test := range map[string]struct {
		spoil func(scene)
		want  string
	}{
		"healthy": {func(scene) {}, ""},

		"unknown name":           {func(s scene) { s.lookup, s.visits = lookup{}, nil }, "fail dns.unresolved URL, unchecked"},
		"only in the hosts file": {func(s scene) { s.lookup = lookup{hosts: here} }, "warn dns.unresolved URL"},
		"hosts file against DNS": {func(s scene) { s.lookup.hosts = elsewhere }, "warn dns.hosts-disagree File"},
		"closed resolv.conf":     {func(s scene) { s.lookup, s.visits = lookup{err: fs.ErrPermission}, nil }, "unchecked"},
		"proxy down":             {func(s scene) { viaProxy(s, dialling) }, "fail net.proxy-unusable Host, unchecked"},
		"proxy refuses":          {func(s scene) { viaProxy(s, connected) }, "fail net.proxy-bypass-missing Host, unchecked"},
		"refused":                {func(s scene) { s.stopsAt(dialling, syscall.ECONNREFUSED) }, "fail net.refused URL, unchecked"},
		"dropped":                {func(s scene) { s.stopsAt(dialling, context.DeadlineExceeded) }, "fail net.unreachable URL, unchecked"},

		"stalled handshake": {func(s scene) { s.stopsAt(handshaking, context.DeadlineExceeded) }, "fail tls.handshake-failed URL, unchecked"},
		"closed handshake":  {func(s scene) { s.stopsAt(handshaking, io.EOF) }, "fail lb.backend-down URL, unchecked"},
		"placeholder":       {func(s scene) { s.serves(valid(issued{}, placeholderNames[1])) }, "fail tls.ingress-default-cert URL, unchecked"},
		"other name":        {func(s scene) { s.serves(valid(ca, "old.corp.test")) }, "fail tls.hostname-mismatch URL"},
		"no SAN":            {func(s scene) { s.serves(valid(ca, "rancher")) }, "fail tls.no-san URL"},
		"expired":           {func(s scene) { s.serves(ca.issue(t, rancherName, -9*day, -day)) }, "fail tls.expired URL"},
		"not yet valid":     {func(s scene) { s.serves(ca.issue(t, rancherName, day, 90*day)) }, "fail tls.not-yet-valid URL"},
		"expiring":          {func(s scene) { s.now = trust.At(time.Now().Add(61 * day)) }, "warn tls.expiring URL, warn tls.expiring URL"},
		"over a month left": {func(s scene) { s.now = trust.At(time.Now().Add(59 * day)) }, ""},
		"clock off":         {func(s scene) { s.ping.header.Set("Date", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)) }, "warn node.clock-skew Host"},

		"bad gateway":  {func(s scene) { s.ping.status = 502 }, "fail lb.backend-down URL, unchecked"},
		"another site": {func(s scene) { s.ping.status = 404 }, "fail endpoint.not-rancher URL, unchecked"},
		"redirect loop": {func(s scene) {
			s.setting.status = 302
			s.setting.header.Set("Location", "https://"+rancherName+s.setting.path)
		}, "fail lb.forwarded-proto-missing URL, unchecked"},

		"other CA":                         {func(s scene) { s.serves(valid(other, rancherName)) }, "fail tls.unknown-authority URL"},
		"intermediate not sent":            {func(s scene) { s.serves(valid(valid(ca, "Corp Issuing CA"), rancherName)) }, "fail tls.chain-incomplete URL"},
		"cacerts is not PEM":               {func(s scene) { s.hasCACerts("LS0t") }, "fail tls.cacerts-invalid URL"},
		"another checksum":                 {func(s scene) { s.checksum = strings.Repeat("ab", 32) }, "fail tls.ca-checksum-mismatch "},
		"public CA":                        {func(s scene) { s.hasCACerts(""); s.store.All = trust.Certificates{ca.Certificate} }, ""},
		"strict without cacerts":           {func(s scene) { s.hasCACerts(""); s.tlsMode, s.store.Err = strict, fs.ErrPermission }, "fail tls.cacerts-empty URL"},
		"closed store":                     {func(s scene) { s.hasCACerts(""); s.store.Err = fs.ErrPermission }, "unchecked"},
		"closed store and a stale cacerts": {func(s scene) { s.hasCACerts(pemOf(other)); s.store.Err = fs.ErrPermission }, "unchecked"},

		"upgrade stripped":           {func(s scene) { s.upgrade = answer("", 401, "failed authentication") }, "fail lb.websocket-blocked URL"},
		"server-url unset":           {func(s scene) { s.announces("") }, "fail register.server-url-wrong Setting"},
		"server-url is loopback":     {func(s scene) { s.announces("https://localhost:8443") }, "fail register.server-url-wrong Setting"},
		"server-url is HTTP":         {func(s scene) { s.announces("http://" + rancherName) }, "fail register.server-url-wrong Setting"},
		"server-url has a path":      {func(s scene) { s.announces("https://" + rancherName + "/dashboard") }, "fail register.server-url-wrong Setting"},
		"server-url is another name": {func(s scene) { s.announces("https://other.test") }, "warn register.server-url-wrong Setting"},
		"wrong token":                {func(s scene) { s.walk.token, s.visits[0].token = "a", new(answer("", 400, "cluster not found")) }, "fail register.token-invalid "},
	} {
		v := &visit{address: here[0], ping: answer("/ping", 200, "pong"), upgrade: answer("", 403, "origin not allowed")}
		s := scene{&walk{answers: answers{server: hostPort{rancherName, "443"}}, catalogue: catalogue, now: trust.At(time.Now()),
			lookup: lookup{answers: []dnsAnswer{{addresses: here}}}, visits: []*visit{v}}, v}
		s.serves(valid(ca, rancherName))
		s.hasCACerts(pemOf(ca))
		s.announces("https://" + rancherName)
		test.spoil(s)

		links := account{report: &probes.Report{}}
		links.add(msg.EndpointLinkDNS, s.judgeDNS())
		s.analyze(&links)
		var got []string
		for _, finding := range links.report.Result().Findings {
			got = append(got, fmt.Sprint(finding.Severity, " ", finding.Cause, " ", finding.Object.Kind))
			// A fault of this machine, such as its clock or its routes, must be able to explain it.
			if !slices.Contains(append(finding.Affects, finding.Object), probes.ThisHost()) {
				t.Errorf("%s does not affect this machine", name)
			}
		}
		if !links.report.Result().Complete() {
			got = append(got, "unchecked")
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s: want %q, got %q", name, test.want, got)
		}
	}
}
