package endpoint

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"syscall"
	"time"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

// maxSkew is well above what a slow link and a Date header's whole seconds can explain.
const maxSkew = time.Minute

// The certificates that ingress-nginx and Traefik serve when they have none for a name.
var placeholderNames = []string{"Kubernetes Ingress Controller Fake Certificate", "TRAEFIK DEFAULT CERT"}

func isPlaceholder(leaf *x509.Certificate) bool {
	return slices.Contains(placeholderNames, leaf.Subject.CommonName)
}

// chain prefers a later connection than the first, as agents verify only after their /ping.
func (v *visit) chain() trust.Certificates {
	if v.setting.chain != nil {
		return v.setting.chain
	}
	return v.ping.chain
}

// judgeTLS covers what the server's own certificate shows. Who signed it is the CA link.
func (w *walk) judgeTLS(v *visit) verdict {
	switch {
	case v.ping.stage < handshaking:
		return verdict{}
	case v.ping.stage == handshaking || isTLSAlert(v.ping.err):
		return w.handshakeFault(v).fails()
	}
	leaf := v.chain()[0]
	if isPlaceholder(leaf) {
		return w.fault(cause.TLSIngressDefaultCert, trust.Evidence(leaf)).handing(w.endTLSHandouts()...).fails()
	}
	result := w.judgeNames(leaf).and(w.judgeClock(v, leaf)).and(w.judgeDates(leaf))
	if result.status() == probes.Fail {
		return result
	}
	if expiry := w.judgeExpiry(v.chain()[:1]); expiry.reached() {
		return result.and(expiry)
	}
	return result.and(checked(probes.Pass, msg.EndpointCertificateFits(leaf.NotAfter.UTC().Format(time.DateOnly))))
}

// isTLSAlert catches a demand for a client certificate, which in TLS 1.3 comes after the handshake.
func isTLSAlert(err error) bool {
	var failure *net.OpError
	return errors.As(err, &failure) && failure.Op == "remote error"
}

func (w *walk) handshakeFault(v *visit) fault {
	err := v.ping.err
	evidence := errorEvidence(w.server.String(), err)
	var notTLS tls.RecordHeaderError
	switch {
	case errors.As(err, &notTLS):
		return w.fault(cause.TLSHandshakeFailed, evidence).because(msg.EndpointNotTLS)
	case errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE):
		return w.fault(cause.LBBackendDown, evidence).because(msg.EndpointClosedInHandshake)
	case timedOut(err):
		return w.fault(cause.TLSHandshakeFailed, evidence).because(msg.EndpointHandshakeStalls)
	}
	return w.fault(cause.TLSHandshakeFailed, evidence)
}

func (w *walk) judgeNames(leaf *x509.Certificate) verdict {
	return w.failing(trust.NameFault(leaf, w.server.host))
}

// failing gives a certificate's fault, if it has one, the walk's values.
func (w *walk) failing(found *probes.Finding) verdict {
	if found == nil {
		return verdict{}
	}
	f := w.fault(found.Cause, found.Evidence...).with(key.SAN, w.server.san())
	f.Detail = found.Detail
	return f.fails()
}

// judgeClock fails only a difference that makes a good certificate look bad.
func (w *walk) judgeClock(v *visit, leaf *x509.Certificate) verdict {
	theirs, err := http.ParseTime(v.ping.header.Get("Date"))
	ours := v.ping.received
	if err != nil || ours.Sub(theirs).Abs() <= maxSkew {
		return verdict{}
	}
	skew := w.fault(cause.NodeClockSkew).because(msg.EndpointClocks(trust.Moment(ours), trust.Moment(theirs)))
	if trust.ValidAt(leaf, theirs) && !trust.ValidAt(leaf, ours) {
		return skew.fails()
	}
	return skew.warns()
}

func (w *walk) judgeDates(certificate *x509.Certificate) verdict {
	return w.failing(trust.DateFault(w.now, certificate))
}

func (w *walk) judgeExpiry(certificates trust.Certificates) verdict {
	warning := certificates.ExpiryWarning(w.now)
	if warning == nil {
		return verdict{}
	}
	f := w.fault(warning.Cause, warning.Evidence...)
	maps.Copy(f.Values, warning.Values)
	return f.warns()
}
