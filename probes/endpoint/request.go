package endpoint

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/httpclient"
)

const (
	// maxBody holds the largest cacerts that fits in a Kubernetes object.
	maxBody    = 2 << 20
	maxExcerpt = 100
)

// stage is how far a request came.
type stage int

const (
	dialling stage = iota
	// connected is to the first hop; through a proxy, the tunnel is still to be opened.
	connected
	handshaking
	secured
	answered
)

// request is always a GET.
type request struct {
	path   string
	header http.Header
	// roots, if set, must vouch for the server before anything is sent.
	roots *x509.CertPool
}

// progress is what a connection showed before any reply.
type progress struct {
	stage stage
	chain []*x509.Certificate
	// proxyStatus is the proxy's answer to CONNECT.
	proxyStatus int
}

type reply struct {
	progress
	path     string
	err      error
	status   int
	header   http.Header
	body     string
	received time.Time
}

// fetch sends one request on a new connection to address, and follows no redirect.
func (w *walk) fetch(ctx context.Context, address netip.Addr, r request) reply {
	var watched watcher
	transport := w.transport(address, r.roots, &watched)
	defer transport.CloseIdleConnections()
	result := reply{path: r.path}
	outgoing, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, watched.trace()), http.MethodGet, w.server.url()+r.path, nil)
	if err != nil {
		result.err = err
		return result
	}
	// Rancher gives browsers the UI for any unknown path.
	outgoing.Header.Set("User-Agent", "heeler")
	maps.Copy(outgoing.Header, r.header)
	response, err := transport.RoundTrip(outgoing)
	if result.progress, result.err = watched.seen(), err; err != nil {
		return result
	}
	defer func() { _ = response.Body.Close() }()
	result.received = time.Now()
	var body []byte
	// The body of a 101 is the connection itself, which no context ends.
	if response.StatusCode != http.StatusSwitchingProtocols {
		if body, result.err = io.ReadAll(io.LimitReader(response.Body, maxBody)); result.err != nil {
			return result
		}
	}
	result.stage, result.status, result.header, result.body = answered, response.StatusCode, response.Header, string(body)
	return result
}

func (w *walk) transport(address netip.Addr, roots *x509.CertPool, watched *watcher) *http.Transport {
	options := httpclient.Options{
		// Without roots the chain is judged afterwards, so that a bad one does not hide the links behind it.
		TLS:     &tls.Config{RootCAs: roots, InsecureSkipVerify: roots == nil},
		Address: net.JoinHostPort(address.String(), w.firstHop().port),
	}
	if w.proxy != nil {
		options.Proxy = func(*url.URL) (*url.URL, error) { return w.proxy.url, nil }
	}
	transport := httpclient.Transport(options)
	transport.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
		watched.note(func(p *progress) { *p = progress{stage: connected, proxyStatus: response.StatusCode} })
		return nil
	}
	return transport
}

// watcher needs its lock because the transport connects on a goroutine that can outlast the request.
type watcher struct {
	mutex    sync.Mutex
	progress progress
}

func (w *watcher) note(change func(*progress)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.progress)
}

func (w *watcher) seen() progress {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.progress
}

func (w *watcher) trace() *httptrace.ClientTrace {
	return &httptrace.ClientTrace{
		ConnectDone: func(_, _ string, err error) {
			if err == nil {
				w.note(func(p *progress) { p.stage = connected })
			}
		},
		TLSHandshakeStart: func() { w.note(func(p *progress) { p.stage = handshaking }) },
		TLSHandshakeDone: func(state tls.ConnectionState, err error) {
			if err == nil {
				w.note(func(p *progress) { p.stage, p.chain = secured, state.PeerCertificates })
			}
		},
	}
}

func (r reply) says(status int, text string) bool {
	return r.status == status && strings.Contains(r.body, text)
}

func (r reply) isPong() bool { return r.status == http.StatusOK && strings.TrimSpace(r.body) == "pong" }

// errorEvidence quotes the innermost error, since the outer ones only repeat the address.
func errorEvidence(subject string, err error) probes.Evidence {
	if timedOut(err) {
		return probes.Evidence{Subject: subject, Note: msg.EndpointNoAnswer}
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return probes.Evidence{Subject: subject, Text: excerpt(err.Error())}
}

func timedOut(err error) bool {
	var failure net.Error
	return errors.Is(err, context.DeadlineExceeded) || errors.As(err, &failure) && failure.Timeout()
}

func excerpt(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxExcerpt {
		return string(runes[:maxExcerpt]) + "..."
	}
	return string(runes)
}
