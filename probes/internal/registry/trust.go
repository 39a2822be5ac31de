package registry

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"path/filepath"
	"sync/atomic"

	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

// Trust is what TLS needs beyond this machine's own CAs.
type Trust struct {
	CAFile string
	// CertFile and KeyFile are a client certificate.
	CertFile, KeyFile string
	SkipVerify        bool
}

// fileError is a file of a Trust that cannot be used.
type fileError struct {
	path string
	error
}

func (e fileError) Unwrap() error { return e.error }

var errNoCertificate = errors.New("no certificate in PEM form")

// SavedCA is the CA that Docker or Podman was given for that registry, or "".
func SavedCA(m machine.Machine, address Address) string {
	for _, folder := range []string{"/etc/docker/certs.d", "/etc/containers/certs.d"} {
		if files, _ := m.Glob(filepath.Join(folder, address.Host, "*.crt")); len(files) > 0 {
			return files[0]
		}
	}
	return ""
}

func readPEM(m machine.Machine, path string) ([]byte, error) {
	text, err := trust.ReadPEM(m, path)
	if err != nil {
		return nil, fileError{path, err}
	}
	return []byte(text), nil
}

// config notes in asked that a server wanted a client certificate. Its refusal may show only as a broken connection.
func (t Trust) config(m machine.Machine, asked *atomic.Bool) (*tls.Config, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	config := &tls.Config{RootCAs: roots, InsecureSkipVerify: t.SkipVerify}
	if t.CAFile != "" {
		authority, err := readPEM(m, t.CAFile)
		if err != nil {
			return nil, err
		}
		if !roots.AppendCertsFromPEM(authority) {
			return nil, fileError{t.CAFile, errNoCertificate}
		}
	}
	pair, err := t.clientCertificate(m)
	config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		asked.Store(true)
		return &pair, nil
	}
	return config, err
}

// clientCertificateError is one that does not go with its key, or that the registry demands and does not get.
type clientCertificateError struct{ error }

func (t Trust) clientCertificate(m machine.Machine) (tls.Certificate, error) {
	if t.CertFile == "" {
		return tls.Certificate{}, nil
	}
	certificate, err := readPEM(m, t.CertFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	key, err := readPEM(m, cmp.Or(t.KeyFile, t.CertFile))
	if err != nil {
		return tls.Certificate{}, err
	}
	pair, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		return pair, clientCertificateError{err}
	}
	return pair, nil
}
