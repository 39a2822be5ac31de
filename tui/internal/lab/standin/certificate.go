package standin

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"strings"
	"testing"
	"time"
)

// Certificate is a CA's or a server's, with its key.
type Certificate struct {
	t testing.TB
	// chain is the certificate and the intermediates above it, without the root.
	chain []*x509.Certificate
	key   *ecdsa.PrivateKey
}

// Option changes a certificate before it is signed.
type Option func(*x509.Certificate)

// ValidFor replaces the usual dates, a month ago to a year from now, with times from now.
func ValidFor(from, until time.Duration) Option {
	return func(c *x509.Certificate) { c.NotBefore, c.NotAfter = time.Now().Add(from), time.Now().Add(until) }
}

var usualDates = ValidFor(-30*24*time.Hour, 365*24*time.Hour)

// WithoutSAN leaves only the Common Name.
func WithoutSAN(c *x509.Certificate) { c.DNSNames, c.IPAddresses = nil, nil }

// IssuerAt names a URL from which a browser would fetch the issuer.
func IssuerAt(url string) Option {
	return func(c *x509.Certificate) { c.IssuingCertificateURL = []string{url} }
}

// NewCA makes a root.
func NewCA(t testing.TB, name string, options ...Option) Certificate {
	return Certificate{t: t}.sign(authority(name), options)
}

// SelfSigned makes a server's certificate without a CA.
func SelfSigned(t testing.TB, host string) Certificate {
	return Certificate{t: t}.sign(server(host), nil)
}

// Placeholder is what ingress-nginx serves when it has no certificate for a name.
func Placeholder(t testing.TB) Certificate {
	template := server("ingress.local")
	template.Subject = pkix.Name{Organization: []string{"Acme Co"}, CommonName: "Kubernetes Ingress Controller Fake Certificate"}
	return Certificate{t: t}.sign(template, nil)
}

// Intermediate makes a CA under this one.
func (c Certificate) Intermediate(name string, options ...Option) Certificate {
	return c.sign(authority(name), options)
}

// Issue makes a server's certificate for a name or an IP address, with its intermediates.
func (c Certificate) Issue(host string, options ...Option) Certificate {
	return c.sign(server(host), options)
}

// Renewed is a root made again with the same name and key, so that it vouches for all that the old one signed.
func (c Certificate) Renewed() Certificate {
	template := authority(c.chain[0].Subject.CommonName)
	usualDates(template)
	der, err := x509.CreateCertificate(rand.Reader, template, template, c.key.Public(), c.key)
	must(c.t, err)
	c.chain, err = x509.ParseCertificates(der)
	must(c.t, err)
	return c
}

// Alone leaves out the intermediates.
func (c Certificate) Alone() Certificate {
	c.chain = c.chain[:1]
	return c
}

// PEM has no final newline, as Rancher stores cacerts.
func (c Certificate) PEM() string {
	var text []byte
	for _, certificate := range c.chain {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})...)
	}
	return strings.TrimSpace(string(text))
}

// File holds the chain and then the key, which suits nginx and HAProxy alike.
func (c Certificate) File() string {
	return writeFile(c.t, "server.pem", c.PEM()+"\n"+c.KeyPEM())
}

// KeyPEM is the private key.
func (c Certificate) KeyPEM() string {
	key, err := x509.MarshalPKCS8PrivateKey(c.key)
	must(c.t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

func (c Certificate) forTLS() tls.Certificate {
	served := tls.Certificate{PrivateKey: c.key}
	for _, certificate := range c.chain {
		served.Certificate = append(served.Certificate, certificate.Raw)
	}
	return served
}

func authority(name string) *x509.Certificate {
	return &x509.Certificate{Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
}

func server(host string) *x509.Certificate {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: host}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}
	if address := net.ParseIP(host); address != nil {
		template.IPAddresses = []net.IP{address}
	} else {
		template.DNSNames = []string{host}
	}
	return template
}

// sign makes a self-signed certificate if c is empty.
func (c Certificate) sign(template *x509.Certificate, options []Option) Certificate {
	usualDates(template)
	for _, option := range options {
		option(template)
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(c.t, err)
	issuer, issuerKey := template, key
	if c.chain != nil {
		issuer, issuerKey = c.chain[0], c.key
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), issuerKey)
	must(c.t, err)
	signed, err := x509.ParseCertificate(der)
	must(c.t, err)
	chain := []*x509.Certificate{signed}
	if issuer.Subject.String() != issuer.Issuer.String() {
		chain = append(chain, c.chain...)
	}
	return Certificate{c.t, chain, key}
}
