// Package endpoint walks the path that an agent takes to Rancher and names the first broken link.
//
// It first gathers what every address of the name answers (visit.go), then judges that link by
// link (link_*.go). It contacts only the host that the user named, their proxy and their resolver.
package endpoint

import (
	"context"
	"slices"
	"time"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

// walkTimeout is shared by every step, so that the user is told within ten seconds whatever is dropped.
const walkTimeout = 8 * time.Second

// walk is what the links are judged from.
type walk struct {
	answers
	catalogue *content.Catalogue
	resolver  resolver
	store     trust.Store
	proxy     *proxy

	// lookup is of the first hop: the proxy if there is one, otherwise Rancher.
	lookup lookup
	visits []*visit
	// directWorks: the proxy failed, but Rancher's port is open without it.
	directWorks bool
}

// Walk checks whether an agent on this machine could use the Rancher in the value "server".
func Walk(ctx context.Context, env probes.Env, report *probes.Report) {
	given, trouble := readAnswers(env.Values)
	if trouble != nil {
		report.Block(*trouble)
		return
	}
	report.About(given.server.url())
	if given.typedHTTP {
		report.Check(probes.Warn, content.Msg("endpoint.https-instead", "server", given.server.url()))
	}
	ctx, cancel := context.WithTimeout(ctx, walkTimeout)
	defer cancel()

	w := &walk{answers: given, catalogue: env.Catalogue, resolver: newResolver(env.Machine, given.nameserver),
		store: trust.ReadStore(env.Machine), proxy: proxyFor(env.Machine, given.server)}
	account := account{report: report}

	w.lookup = w.resolver.resolve(ctx, w.firstHop().host)
	account.add("endpoint.link-dns", w.judgeDNS())

	w.visits = sideBySide(w.lookup.addresses(), w.visitor(ctx))
	if w.proxy != nil {
		w.directWorks = !w.tunnelOpened() && w.connectsDirectly(ctx)
		account.add("endpoint.link-proxy", w.judgeProxy())
	}
	w.reportFacts(report)
	account.add("endpoint.link-tcp", w.judgeTCP())
	account.add("endpoint.link-tls", w.atEachAddress(w.judgeTLS))
	account.add("endpoint.link-http", w.atEachAddress(w.judgeHTTP))
	account.add("endpoint.link-ca", w.atEachAddress(w.judgeCA))
	account.add("endpoint.link-websocket", w.atEachAddress(w.judgeWebSocket))
	account.add("endpoint.link-server-url", w.atEachAddress(w.judgeServerURL))
	if w.token != "" {
		account.add("endpoint.link-token", w.judgeToken())
	}
	account.close()
}

func (w *walk) firstHop() hostPort {
	if w.proxy != nil {
		return w.proxy.hostPort
	}
	return w.server
}

func (w *walk) reportFacts(report *probes.Report) {
	i := slices.IndexFunc(w.visits, (*visit).reachesRancher)
	if i < 0 {
		return
	}
	v := w.visits[i]
	report.Fact("rancher-version", v.rancherVersion())
	if ca, _ := v.cacerts(); ca != "" {
		report.Fact("rancher-ca-checksum", serverChecksum(ca))
		if cacerts := trust.Parse(ca); cacerts.VouchFor(v.chain()) && !w.store.All.VouchFor(v.chain()) {
			report.Fact("untrusted-ca", trust.Name(cacerts[0]))
		}
	}
	announced, _ := v.announced(serverURLVariable)
	report.Fact("server-url", excerpt(announced))
	// Offering it lets the user name that address; heeler does not go there by itself.
	if other, usable := parseServerURL(announced); usable && other != w.server {
		report.Flag("other-server-url", true)
		report.Offer("server", []probes.Option{{Value: other.url()}})
	}
}
