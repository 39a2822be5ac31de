package endpoint

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/machine"
)

// proxy is shown by its hostPort alone: its URL may hold a password.
type proxy struct {
	hostPort
	// url is nil, and hostPort empty, if the variable is malformed.
	url     *url.URL
	noProxy string
}

var proxyPorts = map[string]string{"https": "443", "socks5": "1080", "socks5h": "1080"}

// proxyFor reads the variables as the agents do. It returns nil for a direct connection.
func proxyFor(m machine.Machine, server hostPort) *proxy {
	variable := cmp.Or(m.Getenv("HTTPS_PROXY"), m.Getenv("https_proxy"))
	noProxy := cmp.Or(m.Getenv("NO_PROXY"), m.Getenv("no_proxy"))
	if variable == "" || evidence.Bypasses(noProxy, server.String()) {
		return nil
	}
	if !strings.Contains(variable, "://") {
		variable = "http://" + variable
	}
	parsed, err := url.Parse(variable)
	// After a # or / in a password, the user's name would be taken for the host.
	if err != nil || parsed.Hostname() == "" || strings.Contains(variable, "@") && parsed.User == nil {
		return &proxy{noProxy: noProxy}
	}
	return &proxy{hostPort{strings.ToLower(parsed.Hostname()), cmp.Or(parsed.Port(), proxyPorts[parsed.Scheme], "80")}, parsed, noProxy}
}

func (w *walk) tunnelOpened() bool {
	return slices.ContainsFunc(w.visits, func(v *visit) bool { return v.ping.stage >= handshaking })
}

func connects(ctx context.Context, addresses []netip.Addr, port string) bool {
	return slices.Contains(sideBySide(addresses, func(address netip.Addr) bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(address.String(), port))
		return err == nil && conn.Close() == nil
	}), true)
}

func (w *walk) judgeProxy() verdict {
	if w.proxy.url == nil {
		return w.fault(cause.NetProxyUnusable).because(msg.EndpointProxyMalformed).handing(w.noProxyHandout()).fails()
	}
	if len(w.visits) == 0 {
		return verdict{}
	}
	if w.tunnelOpened() {
		return checked(probes.Pass, msg.EndpointProxyUsed(w.proxy.String()))
	}
	furthest := slices.MaxFunc(w.visits, func(a, b *visit) int { return cmp.Compare(a.ping.stage, b.ping.stage) }).ping
	seen := errorEvidence(w.proxy.String(), furthest.err)
	if furthest.proxyStatus != 0 {
		seen = probes.Evidence{Subject: w.proxy.String(), Text: statusLine(furthest.proxyStatus)}
	}
	var found fault
	switch {
	case furthest.stage == dialling:
		found = w.fault(cause.NetProxyUnusable, seen).because(msg.EndpointProxyDown)
	case furthest.proxyStatus == http.StatusProxyAuthRequired:
		found = w.fault(cause.NetProxyUnusable, seen).because(msg.EndpointProxyWantsPassword)
	default:
		found = w.fault(cause.NetProxyBypassMissing, seen).because(msg.EndpointProxyRefuses(w.server.String()))
	}
	if w.directWorks {
		found = found.because(msg.EndpointDirectWorks)
	}
	return found.handing(w.noProxyHandout()).fails()
}
