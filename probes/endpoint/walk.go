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
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

// walkTimeout is shared by every step, so that the user is told within ten seconds whatever is dropped.
const walkTimeout = 8 * time.Second

// walk is all that was read, from which the links are judged.
type walk struct {
	answers
	catalogue *content.Catalogue
	now       trust.At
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
		report.Check(probes.Warn, msg.EndpointHTTPSInstead(given.server.url()))
	}
	ctx, cancel := context.WithTimeout(ctx, walkTimeout)
	defer cancel()

	w := &walk{answers: given, catalogue: env.Catalogue, now: trust.At(env.Machine.Now()),
		store: trust.ReadStore(env.Machine), proxy: proxyFor(env.Machine, given.server)}
	resolver, account := newResolver(env.Machine, given.nameserver), account{report: report}

	w.lookup = resolver.resolve(ctx, w.firstHop().host)
	account.add(msg.EndpointLinkDNS, w.judgeDNS())

	w.visits = sideBySide(w.lookup.addresses(), w.visitor(ctx))
	w.directWorks = w.proxy != nil && !w.tunnelOpened() && connects(ctx, resolver.resolve(ctx, w.server.host).addresses(), w.server.port)
	w.reportFacts(report)
	w.analyze(&account)
}

// analyze judges the links after DNS, in an agent's order.
func (w *walk) analyze(account *account) {
	if w.proxy != nil {
		account.add(msg.EndpointLinkProxy, w.judgeProxy())
	}
	account.add(msg.EndpointLinkTcp, w.judgeTCP())
	account.add(msg.EndpointLinkTLS, w.atEachAddress(w.judgeTLS))
	account.add(msg.EndpointLinkHTTP, w.atEachAddress(w.judgeHTTP))
	account.add(msg.EndpointLinkCA, w.atEachAddress(w.judgeCA))
	account.add(msg.EndpointLinkWebsocket, w.atEachAddress(w.judgeWebSocket))
	account.add(msg.EndpointLinkServerURL, w.atEachAddress(w.judgeServerURL))
	if w.token != "" {
		account.add(msg.EndpointLinkToken, w.judgeToken())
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
	report.Fact(key.RancherVersion, v.rancherVersion())
	if ca, _ := v.cacerts(); ca != "" {
		report.Fact(key.RancherCAChecksum, serverChecksum(ca))
		if cacerts := trust.Parse(ca); cacerts.VouchFor(v.chain()) && w.store.Err == nil && !w.store.All.VouchFor(v.chain()) {
			report.Fact(key.UntrustedCA, trust.Name(cacerts[0]))
		}
	}
	announced, _ := v.announced(serverURLVariable)
	report.Fact(key.ServerURL, excerpt(announced))
	// Offering it lets the user name that address; heeler does not go there by itself.
	if other, usable := parseServerURL(announced); usable && other != w.server {
		report.Flag(key.OtherServerURL, true)
		report.Offer(key.Server, []probes.Option{{Value: other.url()}})
	}
}
