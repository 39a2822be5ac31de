package rancher

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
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

// pemText is the text of a file or of a secret's entry.
type pemText struct{ name, text string }

func readPEM(m machine.Machine, path string) (pemText, *probes.Finding) {
	text, err := trust.ReadPEM(m, path)
	if err == nil {
		return pemText{path, text}, nil
	}
	fault := probes.Unreadable(path, err)
	if note := fault.Evidence[0].Note; note.ID == msg.FileNotText.ID {
		return pemText{}, pemText{name: path}.unusable(note)
	}
	return pemText{}, &fault
}

func (p pemText) unusable(why content.Message) *probes.Finding {
	return &probes.Finding{Cause: cause.TLSFileUnusable, Evidence: []probes.Evidence{{Subject: p.name, Note: why}}}
}

func (p pemText) certificates() (trust.Certificates, *probes.Finding) {
	switch all := trust.Parse(p.text); {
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
	leaf *x509.Certificate
	all  trust.Certificates
}

// server finds the host's certificate wherever it stands in the text.
func (p pemText) server(m machine.Machine, host string) (served, *probes.Finding) {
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
	if fault = trust.NameFault(all[i], host); fault == nil {
		fault = trust.DateFault(m, all[i])
	}
	return served{all[i], all}, fault
}

// misordered is nil if the server's own certificate comes first, and each issuer after what it signed.
func (s served) misordered() *probes.Finding {
	line := s.all.Lineage(s.leaf)
	if slices.Equal(s.all[:len(line)], line) {
		return nil
	}
	fault := &probes.Finding{Cause: cause.TLSChainOrder}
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
		return "", p.unusable(msg.RancherPemNoKey)
	}
	if strings.Contains(block.Type+block.Headers["Proc-Type"], "ENCRYPTED") {
		return "", p.unusable(msg.RancherPemEncrypted)
	}
	key := pem.EncodeToMemory(block)
	if _, err := tls.X509KeyPair([]byte(trust.Certificates{s.leaf}.PEM()), key); err != nil {
		return "", &probes.Finding{Cause: cause.TLSKeyMismatch, Evidence: []probes.Evidence{{Subject: p.name, Text: err.Error()}}}
	}
	return string(key), nil
}

// pathTo leads from the server's certificate to a root among cas. Intermediates may be in either.
func (s served) pathTo(m machine.Machine, cas trust.Certificates) (trust.Certificates, *probes.Finding) {
	roots := slices.DeleteFunc(slices.Clone(cas), func(ca *x509.Certificate) bool { return !trust.SelfIssued(ca) })
	path, err := roots.Verify(slices.Concat(trust.Certificates{s.leaf}, s.all, cas))
	if err == nil {
		return path, nil
	}
	line := slices.Concat(cas, s.all).Lineage(s.leaf)
	for _, ca := range line[1:] {
		if fault := trust.DateFault(m, ca); fault != nil {
			return nil, fault
		}
	}
	top := line[len(line)-1]
	fault := &probes.Finding{Cause: cause.TLSCAMismatch, Evidence: []probes.Evidence{trust.Evidence(top)}}
	switch {
	case slices.Contains(roots, top):
		fault.Detail = []content.Message{msg.RancherCASameName(err.Error())}
	case top.IsCA && slices.Contains(cas, top):
		fault.Detail = []content.Message{msg.RancherCANotRoot(trust.Issuer(top))}
	case trust.LacksIntermediate(top, cas[:min(len(cas), 1)]):
		fault.Cause, fault.Detail = cause.TLSChainIncomplete, []content.Message{msg.RancherIssuerAbsent(trust.Issuer(top))}
	default:
		fault.Detail = []content.Message{msg.RancherCANeeded(trust.Issuer(top))}
	}
	return nil, fault
}

// beforeServing fits the advice of a certificate's fault to one that was read rather than served.
func beforeServing(fault probes.Finding, host string) probes.Finding {
	if fault.Cause.Family() == "tls" {
		values := content.Values{key.Host: host, key.File: content.Yes, key.RancherAgent: content.Yes, key.Walked: content.Yes}
		maps.Copy(values, fault.Values)
		fault.Values = values
	}
	return fault
}
