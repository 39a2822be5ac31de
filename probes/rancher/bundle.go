package rancher

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"maps"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

// pemText is the text of a file or of a secret's entry. One that was not given has no name.
type pemText struct {
	name, text string
	source     probes.Ref
	// unread is why there is no text.
	unread *probes.Finding
}

// verifier is what certificates are judged by.
type verifier struct {
	now       trust.At
	publicCAs trust.Certificates
}

func newVerifier(m machine.Machine) verifier {
	return verifier{trust.At(m.Now()), trust.ReadStore(m).Public()}
}

// dates reports the first certificate that is not valid now, and those that expire soon.
func (v verifier) dates(certificates ...*x509.Certificate) (invalid, expiring *probes.Finding) {
	for _, certificate := range certificates {
		invalid = cmp.Or(invalid, trust.DateFault(v.now, certificate))
	}
	return invalid, trust.Certificates(certificates).ExpiryWarning(v.now)
}

// blame makes the text the object of the fault, if there is one.
func (p pemText) blame(fault *probes.Finding) *probes.Finding {
	if fault != nil {
		fault.Object = p.source
	}
	return fault
}

func readPEM(m machine.Machine, path string) pemText {
	text, err := trust.ReadPEM(m, path)
	file := pemText{name: path, text: text, source: probes.File(path)}
	if errors.Is(err, machine.ErrNotText) {
		file.unread = file.unusable(msg.FileNotText)
	} else if err != nil {
		file.unread = file.blame(new(probes.Unreadable(path, err)))
	}
	return file
}

func (p pemText) unusable(why content.Message) *probes.Finding {
	return &probes.Finding{Cause: cause.TLSFileUnusable, Object: p.source, Evidence: []probes.Evidence{{Subject: p.name, Note: why}}}
}

func (p pemText) certificates() (trust.Certificates, *probes.Finding) {
	switch all := trust.Parse(p.text); {
	case p.unread != nil:
		return nil, p.unread
	case len(all) < strings.Count(p.text, "BEGIN CERTIFICATE-"):
		return nil, p.unusable(msg.RancherPemDamaged)
	case len(all) > 0:
		return all, nil
	case strings.Contains(p.text, "CERTIFICATE REQUEST"):
		return nil, p.unusable(msg.RancherPemRequest)
	case strings.Contains(p.text, "PRIVATE KEY"):
		return nil, p.unusable(msg.RancherPemKey)
	}
	return nil, p.unusable(msg.RancherPemNoCertificate)
}

// served is a server's certificate with the others that came in its file.
type served struct {
	pemText
	verifier
	leaf *x509.Certificate
	all  trust.Certificates
}

// server finds the host's certificate wherever it stands in the text.
func (p pemText) server(v verifier, host string) (served, *probes.Finding) {
	all, fault := p.certificates()
	if fault != nil {
		return served{}, fault
	}
	i := slices.IndexFunc(all, func(c *x509.Certificate) bool { return c.VerifyHostname(host) == nil })
	if i < 0 {
		i = slices.IndexFunc(all, func(c *x509.Certificate) bool { return !c.IsCA || len(c.DNSNames) > 0 || c.Subject.CommonName == host })
	}
	if i < 0 {
		return served{}, p.unusable(msg.RancherPemCA(trust.Name(all[0])))
	}
	invalid, _ := v.dates(all[i])
	return served{p, v, all[i], all}, p.blame(cmp.Or(trust.NameFault(all[i], host), invalid))
}

// misordered is nil if the server's own certificate comes first, and each issuer after what it signed.
func (s served) misordered() *probes.Finding {
	line := s.all.Lineage(s.leaf)
	if slices.Equal(s.all[:len(line)], line) {
		return nil
	}
	fault := &probes.Finding{Cause: cause.TLSChainOrder, Object: s.source}
	for _, certificate := range s.all {
		fault.Evidence = append(fault.Evidence, trust.Evidence(certificate))
	}
	return fault
}

// key returns the private key alone, if it is the certificate's.
func (s served) key(p pemText) (string, *probes.Finding) {
	block, rest := pem.Decode([]byte(p.text))
	for block != nil && !strings.HasSuffix(block.Type, "PRIVATE KEY") {
		block, rest = pem.Decode(rest)
	}
	if block == nil {
		return "", cmp.Or(p.unread, p.unusable(msg.RancherPemNoKey))
	}
	if strings.Contains(block.Type+block.Headers["Proc-Type"], "ENCRYPTED") {
		return "", p.unusable(msg.RancherPemEncrypted)
	}
	key := pem.EncodeToMemory(block)
	if _, err := tls.X509KeyPair([]byte(trust.Certificates{s.leaf}.PEM()), key); err != nil {
		return "", &probes.Finding{Cause: cause.TLSKeyMismatch, Object: p.source, Evidence: []probes.Evidence{{Subject: p.name, Text: err.Error()}}}
	}
	return string(key), nil
}

// expiring blames the server's own text if that holds the first of them to expire, and otherwise the CA's.
func (s served) expiring(certificates trust.Certificates, ca pemText) *probes.Finding {
	_, fault := s.dates(certificates...)
	if fault != nil && ca.name != "" && !slices.ContainsFunc(s.all, slices.MinFunc(certificates, trust.ByEnd).Equal) {
		return ca.blame(fault)
	}
	return s.blame(fault)
}

// pathTo leads from the server's certificate to a root in ca, or without one to a public root. Intermediates may be in either.
func (s served) pathTo(ca pemText) (trust.Certificates, *probes.Finding) {
	cas, unusable := ca.certificates()
	if ca.name == "" {
		ca, cas = s.pemText, s.publicCAs
	} else if unusable != nil {
		return nil, unusable
	}
	roots := slices.DeleteFunc(slices.Clone(cas), func(c *x509.Certificate) bool { return !trust.SelfIssued(c) })
	path, err := roots.Verify(slices.Concat(trust.Certificates{s.leaf}, s.all, cas))
	if err == nil {
		return path, nil
	}
	line := slices.Concat(cas, s.all).Lineage(s.leaf)
	for _, issuer := range line[1:] {
		if invalid, _ := s.dates(issuer); invalid != nil && slices.Contains(s.all, issuer) {
			return nil, s.blame(invalid)
		} else if invalid != nil {
			return nil, ca.blame(invalid)
		}
	}
	top := line[len(line)-1]
	fault := &probes.Finding{Cause: cause.TLSCAMismatch, Object: ca.source, Evidence: []probes.Evidence{trust.Evidence(top)}}
	switch {
	case slices.Contains(roots, top):
		fault.Detail = []content.Message{msg.RancherCASameName(err.Error())}
	case top.IsCA && slices.Contains(cas, top):
		fault.Detail = []content.Message{msg.RancherCANotRoot(trust.Issuer(top))}
	case trust.LacksIntermediate(top, cas[:min(len(cas), 1)]):
		fault.Cause, fault.Object, fault.Detail = cause.TLSChainIncomplete, s.source, []content.Message{msg.RancherIssuerAbsent(trust.Issuer(top))}
	default:
		fault.Detail = []content.Message{msg.RancherCANeeded(trust.Issuer(top))}
	}
	return nil, fault
}

// beforeServing adapts the advice of a certificate's fault to one that was read rather than served.
func beforeServing(fault probes.Finding, host string) probes.Finding {
	if fault.Cause.Family() == "tls" {
		values := content.Values{key.Host: host, key.File: content.Yes, key.RancherAgent: content.Yes, key.Walked: content.Yes}
		maps.Copy(values, fault.Values)
		fault.Values = values
	}
	return fault
}
