package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io/fs"
	"net"
	"syscall"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
)

func TestEachErrorHasItsCauseAndObject(t *testing.T) {
	connection := Connection{Server: "https://admin:secret@api.example.test:6443", Kubeconfig: "/etc/admin.conf"}
	server, file := probes.ThisHost().On("api.example.test"), probes.File("/etc/admin.conf")
	for _, c := range []struct {
		err    error
		cause  cause.ID
		object probes.Ref
	}{
		{noKubeconfig{}, cause.ClusterNoKubeconfig, probes.ThisHost()},
		{&fault{cause.ClusterKubeconfigUnreadable, content.Values{key.Path: "/other"}, fs.ErrPermission}, cause.ClusterKubeconfigUnreadable, probes.File("/other")},
		{&fault{cause.ClusterKubeconfigInvalid, content.Values{key.Path: "/a:/b"}, fs.ErrInvalid}, cause.ClusterKubeconfigInvalid, probes.ThisHost()},
		{apierrors.NewUnauthorized(""), cause.ClusterUnauthorized, file},
		{apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("no")), cause.ClusterForbidden, file},
		{errors.New("getting credentials: exec: aws"), cause.ClusterCredentialPluginFailed, file},
		{x509.CertificateInvalidError{Reason: x509.Expired}, cause.ClusterUntrusted, file},
		{&tls.CertificateVerificationError{Err: errors.New("unknown")}, cause.ClusterUntrusted, file},
		{&net.DNSError{}, cause.ClusterUnreachable, server},
		{syscall.ECONNREFUSED, cause.ClusterUnreachable, server},
		{&timeout{}, cause.ClusterUnreachable, server},
		{errors.New("invalid character '<'"), cause.ClusterBadAnswer, server},
	} {
		if got := connection.Trouble(c.err); got.Cause != c.cause || got.Object != c.object {
			t.Errorf("%v: got %s on %v", c.err, got.Cause, got.Object)
		}
	}
}
