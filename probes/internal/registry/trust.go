package registry

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"path/filepath"

	"heeler/probes"
	"heeler/probes/internal/trust"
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
func SavedCA(machine probes.Machine, address Address) string {
	for _, folder := range []string{"/etc/docker/certs.d", "/etc/containers/certs.d"} {
		if files, _ := filepath.Glob(machine.Path(filepath.Join(folder, address.Host, "*.crt"))); len(files) > 0 {
			return files[0]
		}
	}
	return ""
}

func readPEM(path string) ([]byte, error) {
	text, err := trust.ReadPEM(path)
	if err != nil {
		return nil, fileError{path, err}
	}
	return []byte(text), nil
}

func (t Trust) config() (*tls.Config, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	config := &tls.Config{RootCAs: roots, InsecureSkipVerify: t.SkipVerify}
	if t.CAFile != "" {
		authority, err := readPEM(t.CAFile)
		if err != nil {
			return nil, err
		}
		if !roots.AppendCertsFromPEM(authority) {
			return nil, fileError{t.CAFile, errNoCertificate}
		}
	}
	if t.CertFile != "" {
		pair, err := t.clientCertificate()
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// pairError is a client certificate that does not go with its key.
type pairError struct{ error }

func (t Trust) clientCertificate() (tls.Certificate, error) {
	certificate, err := readPEM(t.CertFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	key, err := readPEM(cmp.Or(t.KeyFile, t.CertFile))
	if err != nil {
		return tls.Certificate{}, err
	}
	pair, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		return pair, pairError{err}
	}
	return pair, nil
}
