package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"heeler/probes/httpclient"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

const (
	connectTimeout = 10 * time.Second
	// requestTimeout bounds everything but a layer's download.
	requestTimeout = 2 * time.Minute
	answerTimeout  = 20 * time.Second
	maxRedirects   = 5
)

// Access is how to get at a registry.
type Access struct {
	Address
	Login Login
	Trust Trust
	// AlsoContact are the other hosts that the user allows: a token service, or the storage behind the registry.
	AlsoContact []string
}

// Allows reports a host name that the user has named. Any of its ports may be used.
func (a Access) Allows(hostname string) bool {
	return hostname != "" && (strings.EqualFold(hostname, a.Hostname()) || strings.EqualFold(hostname, a.url().Hostname()) || slices.ContainsFunc(a.AlsoContact, func(named string) bool {
		address, _ := ParseAddress(named)
		return strings.EqualFold(hostname, named) || strings.EqualFold(hostname, address.Hostname())
	}))
}

// Client reads from one registry. It may be used from several goroutines.
type Client struct {
	Access
	wire *wire
	http *http.Client
	// challenge is how the registry asked for a login, or nil if it did not.
	challenge *transport.Challenge
	// certificates are those that the connection rests on: the registry's up to its root, and the client's own.
	certificates trust.Certificates
	mutex        sync.Mutex
	tokens       map[string]*token
}

// Connect reaches the registry and tries the login. Its error is one for Trouble.
func Connect(ctx context.Context, m machine.Machine, access Access) (*Client, error) {
	var wantsCertificate atomic.Bool
	config, err := access.Trust.config(m, &wantsCertificate)
	if err != nil {
		return nil, err
	}
	proxyFor := httpclient.ProxyFromEnv(m.Getenv)
	base := httpclient.Transport(httpclient.Options{TLS: config, Proxy: proxyFor, ConnectTimeout: connectTimeout, HeaderTimeout: answerTimeout, KeepAlive: parallelChecks})
	c := &Client{Access: access, tokens: map[string]*token{}, wire: &wire{allows: access.Allows, paces: map[string]*pace{}, base: base}}
	c.http = &http.Client{Transport: c.wire, CheckRedirect: checkRedirect}
	if err := c.greet(ctx); err != nil {
		c.Close()
		switch proxy, _ := proxyFor(access.url()); {
		case !isUnanswered(err):
		case wantsCertificate.Load() && !isTimeout(err):
			err = clientCertificateError{err}
		case proxy != nil:
			err = proxyError{proxy.Host, err}
		}
		return nil, err
	}
	if own, _ := access.Trust.clientCertificate(m); wantsCertificate.Load() && own.Leaf != nil { // It was read for config.
		c.certificates = append(slices.Clone(c.certificates), own.Leaf)
	}
	return c, nil
}

// Close ends the client's connections.
func (c *Client) Close() { c.wire.base.CloseIdleConnections() }

var errNotRegistry = errors.New("a web page, not a registry")

func (c *Client) greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := c.send(ctx, http.MethodGet, c.url(), "")
	if notTLS := (tls.RecordHeaderError{}); errors.As(err, &notTLS) && string(notTLS.RecordHeader[:]) == "HTTP/" {
		return ErrPlainHTTP
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return ErrPlainHTTP
	}
	if err != nil {
		return err
	}
	defer discard(response)
	if response.TLS != nil && response.TLS.VerifiedChains != nil {
		c.certificates = trust.LongestLived(response.TLS.VerifiedChains)
	}
	if c.challenge = challengeIn(ctx, response); c.challenge == nil {
		if err := transport.CheckError(response, http.StatusOK); err != nil {
			return err
		}
		if strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") && response.Header.Get("Docker-Distribution-Api-Version") == "" {
			return errNotRegistry
		}
		return nil
	}
	// A token service may let anybody read some projects, so only a request for an image can show it.
	if c.Login.Anonymous() && wantsToken(c.challenge) {
		_, err := c.authorization(ctx, c.challenge, "", "")
		if stateOf(err) == Forbidden {
			return nil
		}
		return err
	}
	again, err := c.request(ctx, http.MethodGet, "", c.url())
	if err == nil {
		discard(again)
	}
	return err
}

// request logs in as the registry asks. Any answer but 200 is an error, save a HEAD's redirect to storage.
func (c *Client) request(ctx context.Context, method, scope string, target *url.URL) (*http.Response, error) {
	challenge, refused := c.challenge, ""
	for retried := false; ; retried = true {
		authorization, err := c.authorization(ctx, challenge, scope, refused)
		if err != nil {
			return nil, err
		}
		response, err := c.send(ctx, method, target, authorization)
		if err != nil {
			return nil, err
		}
		if asked := challengeIn(ctx, response); asked != nil && !retried && c.canMeet(asked, challenge) {
			discard(response)
			challenge, refused = asked, authorization
			continue
		}
		return accepted(response)
	}
}

// canMeet reports a challenge that is worth a second request. A token may have run out, some registries ask for a
// login only now, and Harbor asks for the password once a token will not do. A refused password is never sent twice.
func (c *Client) canMeet(asked, answered *transport.Challenge) bool {
	return answered == nil || wantsToken(asked) || wantsToken(answered) && c.Login.basic() != ""
}

func accepted(response *http.Response) (*http.Response, error) {
	if err := transport.CheckError(response, http.StatusOK, http.StatusTemporaryRedirect); err != nil {
		discard(response)
		return nil, err
	}
	return response, nil
}

func (c *Client) send(ctx context.Context, method string, target *url.URL, authorization string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, target.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", manifestTypes)
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	response, err := c.http.Do(request)
	// The URL of a redirect to storage is signed, and so stays out of the error.
	if failure := (&url.Error{}); errors.As(err, &failure) {
		err = failure.Err
	}
	return response, err
}

func checkRedirect(request *http.Request, earlier []*http.Request) error {
	first := earlier[0].URL
	elsewhere := request.URL.Host != first.Host || request.URL.Scheme != first.Scheme
	if elsewhere {
		request.Header.Del("Authorization")
	}
	switch {
	// A registry sends a client to its storage only for a blob that it has.
	case elsewhere && request.Method == http.MethodHead && request.Response.StatusCode == http.StatusTemporaryRedirect && request.URL.Path != first.Path:
		return http.ErrUseLastResponse
	case len(earlier) > maxRedirects:
		return errors.New("too many redirects")
	}
	return nil
}

// discard reads a short body to its end, so that the connection can be used again.
func discard(response *http.Response) {
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10)
	_ = response.Body.Close()
}
