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
	"heeler/probes/machine"
)

// walkTimeout is shared by every step, so that the user is told within ten seconds whatever is dropped.
const walkTimeout = 8 * time.Second

// walk is what the links are judged from.
type walk struct {
	answers
	catalogue *content.Catalogue
	machine   machine.Machine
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
		report.Check(probes.Warn, msg.EndpointHTTPSInstead(given.server.url()))
	}
	ctx, cancel := context.WithTimeout(ctx, walkTimeout)
	defer cancel()

	w := &walk{answers: given, catalogue: env.Catalogue, machine: env.Machine, resolver: newResolver(env.Machine, given.nameserver),
		store: trust.ReadStore(env.Machine), proxy: proxyFor(env.Machine, given.server)}
	account := account{report: report}

	w.lookup = w.resolver.resolve(ctx, w.firstHop().host)
	account.add(msg.EndpointLinkDNS, w.judgeDNS())

	w.visits = sideBySide(w.lookup.addresses(), w.visitor(ctx))
	if w.proxy != nil {
		w.directWorks = !w.tunnelOpened() && w.connectsDirectly(ctx)
		account.add(msg.EndpointLinkProxy, w.judgeProxy())
	}
	w.reportFacts(report)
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
		if cacerts := trust.Parse(ca); cacerts.VouchFor(v.chain()) && !w.store.All.VouchFor(v.chain()) {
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
