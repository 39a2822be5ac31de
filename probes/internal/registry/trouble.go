package registry

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// ErrPlainHTTP is Connect's error when the port answers without TLS.
var ErrPlainHTTP = errors.New("server gave HTTP response to HTTPS client")

// proxyError is a failure to get through the proxy of the environment.
type proxyError struct {
	proxy string
	error
}

// isUnanswered reports that nothing of the registry's own came back.
func isUnanswered(err error) bool {
	return !errors.As(err, new(*transport.Error)) && !errors.As(err, new(*tls.CertificateVerificationError)) && !errors.As(err, &otherHostError{}) &&
		!errors.As(err, &tokenError{}) && !errors.Is(err, ErrPlainHTTP) && !errors.Is(err, errNotRegistry) && !errors.Is(err, errRateLimited)
}

// OtherHost is the host that an error says heeler would have had to contact, or "".
func OtherHost(err error) string {
	var other otherHostError
	errors.As(err, &other)
	return other.host
}

// Values fill the fixes of the registry's causes.
func (a Access) Values() content.Values {
	return content.Values{key.Registry: a.Host, key.Host: a.Hostname(), key.Port: a.port(), key.Walked: content.Yes, key.RegistryURL: a.url().String()}
}

// Ref is the registry as the object of a finding.
func (a Address) Ref() probes.Ref { return probes.Ref{Kind: "Registry", Name: a.Host} }

// Trouble names the cause of an error of Connect's or a Client's.
func (a Access) Trouble(err error) probes.Finding {
	finding := probes.Finding{Cause: cause.RegistryBadAnswer, Object: a.Ref(), Affects: []probes.Ref{probes.ThisHost()},
		Values: a.Values(), Evidence: []probes.Evidence{{Subject: a.Host, Text: describe(err)}}}
	var file fileError
	var proxy proxyError
	var unverified *tls.CertificateVerificationError
	var network *net.OpError
	switch {
	case errors.As(err, &file):
		finding = probes.Unreadable(file.path, file.error)
		if finding.Object = probes.File(file.path); !machine.IsAbsent(err) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, machine.ErrNotCollected) {
			finding.Cause = cause.RegistryCAUnusable
		}
	case errors.As(err, &clientCertificateError{}):
		finding.Cause, finding.Evidence[0].Subject = cause.RegistryClientCertificate, cmp.Or(a.Trust.CertFile, a.Host)
	case errors.As(err, &proxy):
		finding.Cause, finding.Evidence[0].Subject = cause.RegistryProxyInTheWay, proxy.proxy
	case OtherHost(err) != "":
		finding.Cause, finding.Values[key.OtherHost], finding.Evidence = cause.RegistryOtherHost, OtherHost(err), []probes.Evidence{{Subject: OtherHost(err)}}
	case errors.Is(err, ErrPlainHTTP):
		// Were it to affect this host, it would explain the failures of other registries too.
		finding.Cause, finding.Affects = cause.RegistryPlainHTTP, nil
	case errors.Is(err, errRateLimited):
		finding.Cause = cause.RegistryRateLimited
	case errors.Is(err, errPlainRealm):
		finding.Detail = []content.Message{msg.RegistryPlainRealm}
	case errors.As(err, &unverified):
		finding.Cause, finding.Evidence, finding.Detail = a.certificateFault(unverified)
	case stateOf(err) == Forbidden:
		finding.Cause, finding.Detail = cause.RegistryUnauthorized, []content.Message{a.refusal()}
	case errors.As(err, new(*net.DNSError)):
		finding.Cause = cause.DNSUnresolved
	case errors.Is(err, syscall.ECONNREFUSED):
		finding.Cause = cause.NetRefused
	case isTimeout(err) || errors.As(err, &network) && network.Op == "dial":
		finding.Cause = cause.NetUnreachable
	}
	return finding
}

func (a Access) refusal() content.Message {
	switch {
	case a.Login.Anonymous():
		return msg.RegistryWantsLogin
	case a.Login.File != "":
		return msg.RegistryRefusesFile(a.Login.File)
	}
	return msg.RegistryRefusesUser
}

func (a Access) certificateFault(failure *tls.CertificateVerificationError) (cause.ID, []probes.Evidence, []content.Message) {
	chain := failure.UnverifiedCertificates
	leaf, top := chain[0], chain[len(chain)-1]
	var wrongName x509.HostnameError
	var invalid x509.CertificateInvalidError
	switch {
	case errors.As(failure, &wrongName) && len(leaf.DNSNames)+len(leaf.IPAddresses) == 0:
		return cause.TLSNoSAN, []probes.Evidence{{Subject: leaf.Subject.String()}}, nil
	case errors.As(failure, &wrongName):
		names := slices.Clone(leaf.DNSNames)
		for _, address := range leaf.IPAddresses {
			names = append(names, address.String())
		}
		return cause.TLSHostnameMismatch, []probes.Evidence{{Subject: "SAN", Text: strings.Join(names, ", ")}},
			[]content.Message{msg.EndpointNameNotListed(wrongName.Host)}
	case errors.As(failure, &invalid) && invalid.Reason == x509.Expired:
		id := cause.TLSExpired
		// Go gives one reason for both ends, and says which only in words.
		if strings.Contains(invalid.Detail, " is before ") {
			id = cause.TLSNotYetValid
		}
		return id, []probes.Evidence{{Subject: invalid.Cert.Subject.String(), Text: invalid.Detail}}, nil
	}
	var detail []content.Message
	if a.Trust.CAFile != "" {
		detail = append(detail, msg.RegistryOtherCA(a.Trust.CAFile))
	}
	issuer := cmp.Or(top.Issuer.CommonName, top.Issuer.String())
	return cause.RegistryUntrustedCA, []probes.Evidence{{Subject: a.Host, Note: msg.EndpointIssuedBy(issuer)}}, detail
}

// describe leaves out the body of an answer, which may be a whole web page or hold a token.
func describe(err error) string {
	var answer *transport.Error
	if !errors.As(err, &answer) {
		line, _, _ := strings.Cut(err.Error(), "\n")
		return content.Excerpt(line, 200, "...")
	}
	status := strconv.Itoa(answer.StatusCode) + " " + http.StatusText(answer.StatusCode)
	if len(answer.Errors) > 0 {
		status += ": " + content.Excerpt(answer.Errors[0].Message, 120, "...")
	}
	return status
}
