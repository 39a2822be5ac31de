package csr

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"testing"

	"heeler/content"
	"heeler/content/key"
)

// These cannot be sent to the API servers in the lab, which fill in the signer and check the signature themselves.
func TestRequestsAsOpenShift43TakesThem(t *testing.T) {
	planned, _ := readRoster(content.Values{key.Nodes: "worker-0", key.APIServer: "https://api.ocp.example.test:6443"})
	_, key, _ := ed25519.GenerateKey(rand.Reader)
	for _, c := range []struct {
		node      string
		forged    bool
		objection string
	}{
		{"worker-0", false, ""},
		{"worker-0.ocp.example.test", false, ""},
		{"worker-0.example.test", false, "csr.unplanned"},
		{"worker-0", true, "csr.damaged"},
	} {
		der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{Subject: pkix.Name{CommonName: nodePrefix + c.node, Organization: []string{nodeGroup}}}, key)
		if err != nil {
			t.Fatal(err)
		}
		if c.forged {
			der[len(der)-9] ^= 1
		}
		var request Request
		request.Spec.Request = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})
		request.Spec.Username, request.Spec.Usages = bootstrapper, []string{"digital signature", "key encipherment", "client auth"}
		request.Spec.Groups = []string{"system:serviceaccounts", "system:serviceaccounts:" + bootstrapperHome, authenticated}
		if got := (&Survey{roster: planned}).judge(request).objection.ID; got != c.objection {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
