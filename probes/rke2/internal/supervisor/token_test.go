package supervisor

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/util/cert"
)

func TestReadsEachFormOfToken(t *testing.T) {
	hash, bootstrap := strings.Repeat("ab", 32), "abcdef.0123456789abcdef"
	for text, want := range map[string]Token{
		"my:secret":                     {Password: "my:secret"},
		bootstrap:                       {Password: bootstrap, Bootstrap: true},
		"K10" + hash + "::server:a:b":   {Hash: hash, User: "server", Password: "a:b"},
		"K10" + hash + "::" + bootstrap: {Hash: hash, Password: bootstrap, Bootstrap: true},
	} {
		if got, whole := ParseToken(text); !whole || got != want {
			t.Errorf("%s: got %+v, %v", text, got, whole)
		}
	}
	for _, text := range []string{"", "K10" + hash, "K10" + hash[1:] + "::server:a", "K10" + hash + "::server:", "K10" + hash + "::serv"} {
		if _, whole := ParseToken(text); whole {
			t.Errorf("%q is taken for whole", text)
		}
	}
}

func TestAChainIsPinnedByItsRoot(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	sign := func(name string, parent *x509.Certificate) *x509.Certificate {
		template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, SubjectKeyId: []byte(name), IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().Add(time.Hour)}
		if parent == nil {
			parent = template
		}
		der, err := x509.CreateCertificate(rand.Reader, template, parent, public, private)
		if err != nil {
			t.Fatal(err)
		}
		certificate, _ := x509.ParseCertificate(der)
		return certificate
	}
	root := sign("root", nil)
	alone, _ := cert.EncodeCertificates(root)
	chain, _ := cert.EncodeCertificates(sign("cluster", root), root)
	if Hash(alone) != fmt.Sprintf("%x", sha256.Sum256(alone)) || Hash(chain) != fmt.Sprintf("%x", sha256.Sum256(root.Raw)) {
		t.Error("one certificate is pinned by its text, and a chain by its root's DER")
	}
}
