// Package registry runs a real docker-registry on loopback, and fills it with made-up images.
package registry

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"heeler/tui/internal/lab/standin"
)

// The one login that a registry takes.
const (
	Username = "loader"
	Password = "Tr0ub4dor-and-3"
	// IdentityToken stands for both at a token service.
	IdentityToken = "c7e1a0d94b6f42f8a35e"
)

// Options change a registry from one with TLS and a password.
type Options struct {
	Plain, Open bool
	// TokenHost, 127.0.0.1 or localhost, has the registry ask for tokens from a service of that name.
	// Anybody may then read under public/, and nobody under private/.
	TokenHost string
	// TokenDelay holds back each of its answers.
	TokenDelay time.Duration
	// Mutual has it demand a ClientCertificate.
	Mutual bool
	// Certificate changes the server's.
	Certificate []standin.Option
}

// Registry is a running one.
type Registry struct {
	t testing.TB
	// Address is its host and port.
	Address string
	CA      standin.Certificate
	CAFile  string
	// Stop ends it before the test does.
	Stop func()
	// TokenRequests counts what its token service has been asked.
	TokenRequests atomic.Int64

	options   Options
	folder    string
	transport *http.Transport
	signer    *tls.Certificate
}

// Start runs an empty registry until the test ends.
func Start(t testing.TB, options Options) *Registry {
	t.Helper()
	r := &Registry{t: t, Address: standin.FreeAddress(t), CA: standin.NewCA(t, "Example Company CA"), options: options, folder: t.TempDir()}
	r.CAFile = r.write("ca.pem", r.CA.PEM()+"\n")
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(r.CA.PEM()))
	r.transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: parallelPushes}
	t.Cleanup(r.transport.CloseIdleConnections)

	config := fmt.Sprintf("version: 0.1\nlog: {level: error, accesslog: {disabled: true}}\nstorage: {filesystem: {rootdirectory: %q}}\nhttp:\n  addr: %s\n", r.folder, r.Address)
	if !options.Plain {
		config += fmt.Sprintf("  tls:\n    certificate: %q\n    key: %[1]q\n", r.CA.Issue("127.0.0.1", options.Certificate...).File())
	}
	if options.Mutual {
		config += fmt.Sprintf("    clientcas: [%q]\n", r.CAFile)
		r.transport.TLSClientConfig.Certificates = []tls.Certificate{r.keyPair(r.ClientCertificate())}
	}
	if options.TokenHost != "" {
		config += r.startTokenService()
	} else if !options.Open {
		hash, err := bcrypt.GenerateFromPassword([]byte(Password), bcrypt.MinCost)
		r.must(err)
		config += fmt.Sprintf("auth: {htpasswd: {realm: lab, path: %q}}\n", r.write("htpasswd", Username+":"+string(hash)+"\n"))
	}
	r.Stop = standin.StartRegistry(t, r.Address, config)
	return r
}

// ClientCertificate makes one that the registry accepts.
func (r *Registry) ClientCertificate() standin.Certificate {
	return r.CA.Issue("node", func(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth} })
}

// PullSecret is also what "docker login" leaves in config.json.
func (r *Registry) PullSecret() string {
	return fmt.Sprintf(`{"auths":{%q:{"auth":%q}}}`, r.Address, base64.StdEncoding.EncodeToString([]byte(Username+":"+Password)))
}

func (r *Registry) write(name, text string) string {
	r.t.Helper()
	path := filepath.Join(r.folder, name)
	r.must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (r *Registry) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
