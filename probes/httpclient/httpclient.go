// Package httpclient makes HTTP clients that, unless asked otherwise, talk to the named host alone.
package httpclient

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

const (
	maxHeaderBytes = 64 << 10
	idleTimeout    = 30 * time.Second
)

// Options left empty give a client that verifies the server, uses no proxy, follows no redirect and keeps no connection.
type Options struct {
	// TLS holds the roots, a client certificate, or the choice not to verify.
	TLS *tls.Config
	// Proxy chooses the proxy for a URL, or nil for none.
	Proxy func(*url.URL) (*url.URL, error)
	// Redirect is SameHost, AnyHost or another http.Client.CheckRedirect.
	Redirect func(next *http.Request, earlier []*http.Request) error
	// Address is dialled, as host:port, in place of the first hop: the proxy if there is one, else the URL's host.
	Address string
	// Timeout covers a whole request and its body. Without it, the request's context is the limit.
	Timeout time.Duration
	// ConnectTimeout covers the dial, and again the TLS handshake. HeaderTimeout covers the wait for an answer.
	ConnectTimeout, HeaderTimeout time.Duration
	// KeepAlive is how many idle connections to keep for each host; it also allows HTTP/2.
	// Call CloseIdleConnections when done.
	KeepAlive int
}

// New makes a client.
func New(o Options) *http.Client {
	if o.Redirect == nil {
		o.Redirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	return &http.Client{Transport: Transport(o), Timeout: o.Timeout, CheckRedirect: o.Redirect}
}

// Transport is for a caller that wraps it or makes its own round trips. Redirect and Timeout do not apply.
func Transport(o Options) *http.Transport {
	dialer := &net.Dialer{Timeout: o.ConnectTimeout}
	transport := &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			return dialer.DialContext(ctx, network, cmp.Or(o.Address, address))
		},
		// Setting up HTTP/2 changes the configuration that it is given.
		TLSClientConfig:        o.TLS.Clone(),
		TLSHandshakeTimeout:    o.ConnectTimeout,
		ResponseHeaderTimeout:  o.HeaderTimeout,
		MaxResponseHeaderBytes: maxHeaderBytes,
		DisableKeepAlives:      o.KeepAlive == 0,
		ForceAttemptHTTP2:      o.KeepAlive > 0,
		MaxIdleConnsPerHost:    o.KeepAlive,
		IdleConnTimeout:        idleTimeout,
	}
	if o.Proxy != nil {
		transport.Proxy = func(request *http.Request) (*url.URL, error) { return o.Proxy(request.URL) }
	}
	return transport
}

// ProxyFromEnv goes by HTTPS_PROXY, HTTP_PROXY and NO_PROXY, in upper or lower case.
func ProxyFromEnv(getenv func(string) string) func(*url.URL) (*url.URL, error) {
	variable := func(name string) string { return cmp.Or(getenv(name), getenv(strings.ToLower(name))) }
	config := httpproxy.Config{HTTPSProxy: variable("HTTPS_PROXY"), HTTPProxy: variable("HTTP_PROXY"), NoProxy: variable("NO_PROXY")}
	return config.ProxyFunc()
}

// SameHost follows up to five redirects, to any port of the first host. Any other redirect is the response.
func SameHost(next *http.Request, earlier []*http.Request) error {
	if next.URL.Hostname() != earlier[0].URL.Hostname() || len(earlier) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

// AnyHost follows redirects as net/http does by default.
func AnyHost(_ *http.Request, earlier []*http.Request) error {
	if len(earlier) >= 10 {
		return errors.New("stopped after 10 redirects")
	}
	return nil
}
