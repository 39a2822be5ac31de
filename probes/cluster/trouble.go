package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"syscall"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// fault is an error whose cause is already known.
type fault struct {
	cause  cause.ID
	values content.Values
	err    error
}

func (f *fault) Error() string { return f.err.Error() }

// noKubeconfig lists the places that were tried.
type noKubeconfig []probes.Evidence

func (noKubeconfig) Error() string { return "no kubeconfig" }

// Trouble names the cause of an error in reaching or reading the cluster.
func Trouble(env probes.Env, err error) probes.Finding { return ConnectionOf(env.Values).Trouble(err) }

// Connection is what a finding says of the way to a cluster.
type Connection struct{ Server, Kubeconfig string }

// ConnectionOf takes it from a run's facts.
func ConnectionOf(values content.Values) Connection {
	return Connection{values[key.APIServer], values[key.Kubeconfig]}
}

// Trouble is about the server if that did not answer as one, and otherwise about the kubeconfig.
func (c Connection) Trouble(err error) probes.Finding {
	if looked, missing := errors.AsType[noKubeconfig](err); missing {
		return probes.Finding{Cause: cause.ClusterNoKubeconfig, Object: probes.ThisHost(), Evidence: looked}
	}
	finding := probes.Finding{Evidence: []probes.Evidence{{Text: err.Error()}}}
	if known, isKnown := errors.AsType[*fault](err); isKnown {
		finding.Cause, finding.Values = known.cause, known.values
	} else if finding.Cause, finding.Detail = classify(err); strings.Contains(c.Server, "/k8s/clusters/") {
		finding.Values = content.Values{key.ThroughRancher: content.Yes}
	}
	if finding.Cause != cause.ClusterUnreachable && finding.Cause != cause.ClusterBadAnswer {
		c.Kubeconfig = cmp.Or(finding.Values[key.Path], c.Kubeconfig)
		finding.Object = c.File()
	} else if server, err := url.Parse(c.Server); err == nil && server.Host != "" {
		finding.Object = probes.ThisHost().On(server.Hostname())
	}
	return finding
}

// File is the kubeconfig, or this host if its KUBECONFIG merges several.
func (c Connection) File() probes.Ref {
	if len(filepath.SplitList(c.Kubeconfig)) != 1 {
		return probes.ThisHost()
	}
	return probes.File(c.Kubeconfig)
}

func classify(err error) (id cause.ID, detail []content.Message) {
	invalid, _ := errors.AsType[x509.CertificateInvalidError](err)
	switch {
	case apierrors.IsUnauthorized(err), strings.Contains(err.Error(), "remote error: tls:"):
		return cause.ClusterUnauthorized, nil
	case apierrors.IsForbidden(err):
		return cause.ClusterForbidden, nil
	case strings.Contains(err.Error(), "getting credentials:"):
		return cause.ClusterCredentialPluginFailed, nil
	case invalid.Reason == x509.Expired:
		return cause.ClusterUntrusted, []content.Message{msg.ClusterCertificateDates}
	case is[x509.HostnameError](err):
		return cause.ClusterUntrusted, []content.Message{msg.ClusterCertificateName}
	case is[*tls.CertificateVerificationError](err):
		return cause.ClusterUntrusted, nil
	case is[*net.DNSError](err):
		return cause.ClusterUnreachable, []content.Message{msg.ClusterNameUnresolved}
	case errors.Is(err, syscall.ECONNREFUSED):
		return cause.ClusterUnreachable, []content.Message{msg.ClusterRefused}
	case errors.Is(err, context.DeadlineExceeded), is[net.Error](err):
		return cause.ClusterUnreachable, []content.Message{msg.ClusterSilent}
	}
	return cause.ClusterBadAnswer, nil
}

func is[T error](err error) bool {
	_, matches := errors.AsType[T](err)
	return matches
}
