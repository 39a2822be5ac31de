// Package trust judges certificates as Rancher's agents do.
package trust

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"heeler/probes/machine"
)

// Where Debian, Red Hat, SUSE and macOS keep the CAs that they trust, and those that an admin added.
var (
	bundleFiles  = []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}
	addedFolders = []string{"/usr/local/share/ca-certificates", "/etc/pki/ca-trust/source/anchors", "/etc/pki/trust/anchors"}
)

// Certificates are a chain, or a set of CAs.
type Certificates []*x509.Certificate

// Store is read from files, because a platform's verifier may fetch missing intermediates and agents do not.
type Store struct {
	All Certificates
	// added are not in the agents' images.
	added Certificates
	// Err is of the first file that is there and could not be read. What the store lacks then proves nothing.
	Err error
}

// ReadStore reads the CAs that the machine trusts.
func ReadStore(m machine.Machine) Store {
	var store Store
	if file := m.Getenv("SSL_CERT_FILE"); file != "" {
		store.All = store.read(m, file)
	}
	for _, file := range bundleFiles {
		if store.All == nil {
			store.All = store.read(m, file)
		}
	}
	for _, folder := range addedFolders {
		entries, err := m.ReadDir(folder)
		store.note(err)
		for _, entry := range entries {
			if !entry.IsDir() {
				store.added = append(store.added, store.read(m, filepath.Join(folder, entry.Name()))...)
			}
		}
	}
	return store
}

// Public is what an agent in a container can be expected to trust.
func (s Store) Public() Certificates {
	return slices.DeleteFunc(slices.Clone(s.All), func(ca *x509.Certificate) bool { return slices.ContainsFunc(s.added, ca.Equal) })
}

func (s *Store) read(m machine.Machine, path string) Certificates {
	data, err := m.ReadFile(path)
	s.note(err)
	// Red Hat takes an added CA as DER too.
	if binary, err := x509.ParseCertificates(data); err == nil {
		return binary
	}
	return Parse(string(data))
}

func (s *Store) note(err error) {
	if s.Err == nil && !machine.IsAbsent(err) {
		s.Err = err
	}
}

// Parse passes over whatever is not a certificate.
func Parse(text string) Certificates {
	var parsed Certificates
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			parsed = append(parsed, certificate)
		}
	}
	return parsed
}

// Pool is for crypto/tls and crypto/x509.
func (c Certificates) Pool() *x509.CertPool {
	pool := x509.NewCertPool()
	for _, certificate := range c {
		pool.AddCert(certificate)
	}
	return pool
}

// Verify returns the path from the first of chain to one of c, both included. It leaves out
// the names and dates of the server's own certificate, which are judged apart.
func (c Certificates) Verify(chain Certificates) (Certificates, error) {
	leaf := *chain[0]
	leaf.NotBefore, leaf.NotAfter = time.Time{}, time.Now().Add(time.Hour)
	paths, err := leaf.Verify(x509.VerifyOptions{Roots: c.Pool(), Intermediates: chain[1:].Pool()})
	if err != nil {
		return nil, err
	}
	return append(Certificates{chain[0]}, LongestLived(paths)[1:]...), nil
}

// LongestLived picks among paths to a root. There are several while a renewed CA stands beside the old one.
func LongestLived(paths [][]*x509.Certificate) Certificates {
	// All start at the same certificate, whose own end would hide the difference.
	end := func(path []*x509.Certificate) time.Time {
		return slices.MinFunc(path[min(1, len(path)-1):], ByEnd).NotAfter
	}
	return slices.MaxFunc(paths, func(a, b []*x509.Certificate) int { return end(a).Compare(end(b)) })
}

// ByEnd orders certificates by when they expire.
func ByEnd(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) }

// VouchFor reports whether Verify finds a path.
func (c Certificates) VouchFor(chain Certificates) bool {
	_, err := c.Verify(chain)
	return err == nil
}

// PEM ends in a newline.
func (c Certificates) PEM() string {
	var text []byte
	for _, certificate := range c {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})...)
	}
	return string(text)
}

// Lineage follows issuers by name from leaf, as far as c has them.
func (c Certificates) Lineage(leaf *x509.Certificate) Certificates {
	line := Certificates{leaf}
	for last := leaf; !SelfIssued(last); last = line[len(line)-1] {
		next := slices.IndexFunc(c, func(ca *x509.Certificate) bool {
			return bytes.Equal(ca.RawSubject, last.RawIssuer) && !slices.Contains(line, ca)
		})
		if next < 0 {
			break
		}
		line = append(line, c[next])
	}
	return line
}

// SelfIssued reports a root, or a server's certificate that has no CA.
func SelfIssued(certificate *x509.Certificate) bool {
	return bytes.Equal(certificate.RawSubject, certificate.RawIssuer)
}

var (
	rootName         = regexp.MustCompile(`(?i)root|根|dynamiclistener`)
	intermediateName = regexp.MustCompile(`(?i)intermediate|issuing|\bsub|中间`)
)

// LacksIntermediate guesses whether the absent issuer of top is an intermediate rather than
// another root. Only that certificate could prove it, and heeler fetches none.
func LacksIntermediate(top *x509.Certificate, cacerts Certificates) bool {
	if SelfIssued(top) || rootName.MatchString(top.Issuer.CommonName) {
		return false
	}
	sameOwner := slices.ContainsFunc(cacerts, func(ca *x509.Certificate) bool {
		return ca.Subject.Organization != nil && slices.Equal(ca.Subject.Organization, top.Issuer.Organization)
	})
	return intermediateName.MatchString(top.Issuer.CommonName) || !top.IsCA && (sameOwner || top.IssuingCertificateURL != nil)
}
