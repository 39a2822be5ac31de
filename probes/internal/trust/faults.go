package trust

import (
	"cmp"
	"crypto/x509"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const day = 24 * time.Hour

// Clock is a machine, or the time At which it was read.
type Clock interface{ Now() time.Time }

// At is a clock that stands still.
type At time.Time

// Now is always the same.
func (a At) Now() time.Time { return time.Time(a) }

// NameFault is nil for a certificate that covers host.
func NameFault(leaf *x509.Certificate, host string) *probes.Finding {
	if leaf.VerifyHostname(host) == nil {
		return nil
	}
	names := slices.Clone(leaf.DNSNames)
	for _, address := range leaf.IPAddresses {
		names = append(names, address.String())
	}
	if len(names) == 0 {
		return &probes.Finding{Cause: cause.TLSNoSAN, Evidence: []probes.Evidence{Evidence(leaf)}}
	}
	return &probes.Finding{Cause: cause.TLSHostnameMismatch, Evidence: []probes.Evidence{{Subject: "SAN", Text: short(strings.Join(names, ", "))}},
		Detail: []content.Message{msg.EndpointNameNotListed(host)}}
}

// DateFault is nil for a certificate that is valid now.
func DateFault(clock Clock, certificate *x509.Certificate) *probes.Finding {
	now := clock.Now()
	if ValidAt(certificate, now) {
		return nil
	}
	fault := &probes.Finding{Cause: cause.TLSExpired, Detail: []content.Message{msg.EndpointTimeHere(Moment(now))},
		Evidence: []probes.Evidence{{Subject: Name(certificate),
			Note: msg.EndpointValidBetween(Moment(certificate.NotBefore), Moment(certificate.NotAfter))}}}
	if now.Before(certificate.NotBefore) {
		fault.Cause = cause.TLSNotYetValid
	}
	return fault
}

// expiryNotice is how long before its end a certificate is warned of.
const expiryNotice = 30 * day

// ExpiryWarning names those of c that are valid now and not for much longer. It is nil if there are none.
func (c Certificates) ExpiryWarning(clock Clock) *probes.Finding {
	warning, now := &probes.Finding{Cause: cause.TLSExpiring, Values: content.Values{}}, clock.Now()
	for _, certificate := range c {
		if !ValidAt(certificate, now) || ValidAt(certificate, now.Add(expiryNotice)) {
			continue
		}
		warning.Evidence = append(warning.Evidence, probes.Evidence{Subject: Name(certificate),
			Note: msg.EndpointDaysLeft(strconv.Itoa(int(certificate.NotAfter.Sub(now)/day)), Moment(certificate.NotAfter))})
		if certificate.IsCA {
			warning.Values[key.CAExpires] = content.Yes
		}
	}
	if warning.Evidence == nil {
		return nil
	}
	return warning
}

// ValidAt looks at the dates alone.
func ValidAt(certificate *x509.Certificate, when time.Time) bool {
	return !when.Before(certificate.NotBefore) && !when.After(certificate.NotAfter)
}

// Moment is a time as findings give it.
func Moment(when time.Time) string { return when.UTC().Format("2006-01-02 15:04 UTC") }

// Name is what a person would call the certificate.
func Name(certificate *x509.Certificate) string {
	return short(cmp.Or(certificate.Subject.CommonName, certificate.Subject.String(), strings.Join(certificate.DNSNames, ", ")))
}

// Issuer is the Name of the CA that signed it.
func Issuer(certificate *x509.Certificate) string {
	return short(cmp.Or(certificate.Issuer.CommonName, certificate.Issuer.String()))
}

// Evidence names a certificate and its issuer.
func Evidence(certificate *x509.Certificate) probes.Evidence {
	if SelfIssued(certificate) {
		return probes.Evidence{Subject: Name(certificate), Note: msg.EndpointSelfSigned}
	}
	return probes.Evidence{Subject: Name(certificate), Note: msg.EndpointIssuedBy(Issuer(certificate))}
}

func short(text string) string { return content.Excerpt(content.Plain(text), 160, " ... ") }
