package rancher

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

const (
	testHost = "rancher.corp.test"
	day      = 24 * time.Hour
)

type testCertificate struct {
	*x509.Certificate
	private ed25519.PrivateKey
}

// issue makes a CA unless the name has a dot, and signs it by itself if c is empty.
func (c testCertificate) issue(name string, left time.Duration, changes ...func(*x509.Certificate)) testCertificate {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-9 * day), NotAfter: time.Now().Add(left), BasicConstraintsValid: true, IsCA: true}
	if strings.Contains(name, ".") {
		template.IsCA, template.DNSNames = false, []string{name}
	}
	for _, change := range changes {
		change(template)
	}
	if c.Certificate == nil {
		c = testCertificate{template, private}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, c.Certificate, public, c.private)
	signed, parseErr := x509.ParseCertificate(der)
	if err = errors.Join(err, parseErr); err != nil {
		panic(err)
	}
	return testCertificate{signed, private}
}

func (c testCertificate) pem() string { return trust.Certificates{c.Certificate}.PEM() }

func (c testCertificate) key() string {
	der, _ := x509.MarshalPKCS8PrivateKey(c.private)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

var (
	root    = testCertificate{}.issue("Root", 99*day)
	issuing = root.issue("Issuing", 99*day)
	leaf    = issuing.issue(testHost, 99*day)
	chain   = leaf.pem() + issuing.pem()
)

func TestCertificateFiles(t *testing.T) {
	const unusable = "tls.file-unusable File /a/crt"
	lapsed, oldRoot := root.issue("Lapsed", -day), testCertificate{}.issue("Old Root", day)
	for name, test := range map[string]struct {
		probe                            probes.Probe
		certificate, key, ca, want, says string
	}{
		"sound":            {Certificate, chain, "", "", "", msg.RancherCertificateFits("", "").ID},
		"wildcard":         {Certificate, root.issue("*.corp.test", 99*day).pem(), "", "", "", `"pass"`},
		"reversed":         {Certificate, issuing.pem() + leaf.pem(), "", "", "", msg.RancherChainReordered.ID},
		"other name":       {Certificate, root.issue("a.test", 99*day).pem(), "", "", "tls.hostname-mismatch File /a/crt", ""},
		"no SAN":           {Certificate, root.issue(testHost, 99*day, func(c *x509.Certificate) { c.DNSNames = nil }).pem(), "", "", "tls.no-san File /a/crt", ""},
		"expired":          {Certificate, root.issue(testHost, -day).pem(), "", "", "tls.expired File /a/crt", ""},
		"expiring":         {Certificate, root.issue(testHost, day).pem(), "", "", "tls.expiring File /a/crt", ""},
		"the CA instead":   {Certificate, root.pem(), "", "", unusable, msg.RancherPemCA("").ID},
		"the key instead":  {Certificate, leaf.key(), "", "", unusable, msg.RancherPemKey.ID},
		"a request":        {Certificate, "-----BEGIN CERTIFICATE REQUEST-----", "", "", unusable, msg.RancherPemRequest.ID},
		"cut off":          {Certificate, chain[:len(chain)-60], "", "", unusable, msg.RancherPemDamaged.ID},
		"binary":           {Certificate, "\x30\x82\x00\x01", "", "", unusable, msg.FileNotText.ID},
		"its key":          {Key, chain, leaf.key(), "", "", msg.RancherKeyFits("").ID},
		"no key":           {Key, chain, "", "", "", "could-not-check"},
		"another key":      {Key, chain, root.key(), "", "tls.key-mismatch File /b/key", ""},
		"locked key":       {Key, chain, strings.ReplaceAll(leaf.key(), "PRIVATE", "ENCRYPTED PRIVATE"), "", "tls.file-unusable File /b/key", msg.RancherPemEncrypted.ID},
		"its CA":           {Authority, chain, "", root.pem(), "", msg.RancherPrivateCA("", "").ID},
		"chain in the CA":  {Authority, leaf.pem(), "", issuing.pem() + root.pem(), "", `"pass"`},
		"no CA":            {Authority, chain, "", "", "tls.ca-mismatch File /a/crt", msg.RancherCANeeded("").ID},
		"no root":          {Authority, chain, "", issuing.pem(), "tls.ca-mismatch File /c/ca", msg.RancherCANotRoot("").ID},
		"root made again":  {Authority, chain, "", testCertificate{}.issue("Root", 99*day).pem(), "tls.ca-mismatch File /c/ca", msg.RancherCASameName("").ID},
		"no intermediate":  {Authority, leaf.pem(), "", root.pem(), "tls.chain-incomplete File /a/crt", ""},
		"expired issuer":   {Authority, lapsed.issue(testHost, 99*day).pem() + lapsed.pem(), "", root.pem(), "tls.expired File /a/crt", "Lapsed"},
		"an expiring root": {Authority, oldRoot.issue(testHost, 99*day).pem(), "", oldRoot.pem(), "tls.expiring File /c/ca", "Old Root"},
	} {
		t.Run(name, func(t *testing.T) {
			env := probes.Env{Machine: machinetest.New(map[string]string{"/a/crt": test.certificate, "/b/key": test.key, "/c/ca": test.ca}),
				Values: content.Values{key.RancherHost: testHost, key.TLSCertificate: "/a/crt"}}
			if test.key != "" {
				env.Values[key.TLSKey] = "/b/key"
			}
			if test.ca != "" {
				env.Values[key.TLSCA] = "/c/ca"
			}
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { test.probe(t.Context(), env, r) }), test.want, test.says)
		})
	}
}

func TestAnUnreadableFileIsNotJudged(t *testing.T) {
	for path, probe := range map[string]probes.Probe{"/crt": Certificate, "/key": Key, "/ca": Authority} {
		recording := machinetest.Recording(map[string]string{"/crt": chain, "/key": leaf.key(), "/ca": root.pem()})
		recording.Denied = []string{path}
		env := probes.Env{Machine: machine.Recorded(recording), Values: content.Values{key.RancherHost: testHost, key.TLSCertificate: "/crt", key.TLSKey: "/key", key.TLSCA: "/ca"}}
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { probe(t.Context(), env, r) }), "heeler.file-unreadable File "+path, `"blocked":true`)
	}
}

func TestStoredCertificates(t *testing.T) {
	secret := func(name string, entries ...string) corev1.Secret {
		s := corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string][]byte{}}
		for pair := range slices.Chunk(entries, 2) {
			s.Data[pair[0]] = []byte(pair[1])
		}
		return s
	}
	serves := func(certificate, private string) corev1.Secret {
		return secret(IngressSecret, "tls.crt", certificate, "tls.key", private)
	}
	ca, oldRoot, oldIssuer := secret(CASecret, CAFile, root.pem()), testCertificate{}.issue("Old Root", day), root.issue("Old CA", day)
	underOld := oldIssuer.issue(testHost, 99*day)
	const ingress = " Secret " + IngressSecret
	for name, test := range map[string]struct {
		tls     TLS
		secrets []corev1.Secret
		want    string
	}{
		"sound":           {OwnSecret, []corev1.Secret{secret(CASecret, CAFile, oldRoot.pem()+root.pem()), serves(chain, leaf.key())}, ""},
		"wrong entry":     {OwnSecret, []corev1.Secret{secret(CASecret, "ca.crt", root.pem())}, "helm.tls-secret-missing Secret tls-ca"},
		"absent":          {OwnSecret, []corev1.Secret{ca}, "helm.tls-secret-missing" + ingress},
		"order":           {OwnSecret, []corev1.Secret{ca, serves(root.pem()+chain, leaf.key())}, "tls.chain-order" + ingress},
		"incomplete":      {OwnSecret, []corev1.Secret{ca, serves(leaf.pem(), leaf.key())}, "tls.chain-incomplete" + ingress},
		"key":             {OwnSecret, []corev1.Secret{ca, serves(chain, root.key())}, "tls.key-mismatch" + ingress},
		"expiring issuer": {OwnSecret, []corev1.Secret{ca, serves(underOld.pem()+oldIssuer.pem(), underOld.key())}, "tls.expiring" + ingress},
		"expiring root":   {External, []corev1.Secret{secret(CASecret, CAFile, oldRoot.pem())}, "tls.expiring Secret tls-ca"},
		"expired root":    {External, []corev1.Secret{secret(CASecret, CAFile, testCertificate{}.issue("Gone", -day).pem())}, "tls.expired Secret tls-ca"},
		"not issued yet":  {SelfMade, nil, ""},
		"both expire": {SelfMade, []corev1.Secret{secret(ownCASecret, "tls.crt", oldRoot.pem()), serves(root.issue(testHost, -day).pem(), "")},
			"tls.expiring Secret tls-rancher; tls.expired" + ingress},
	} {
		t.Run(name, func(t *testing.T) {
			s := &State{secrets: test.secrets, verifier: verifier{now: trust.At(time.Now())}}
			c := configuration{host: testHost, tls: test.tls, ingressSecret: IngressSecret, privateCA: test.tls != SelfMade}
			probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { s.judgeSecrets(c, r) }), test.want)
		})
	}
}
