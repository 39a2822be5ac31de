package endpoint

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

// judgeHTTP looks past /ping, which Rancher exempts from its redirect to HTTPS.
func (w *walk) judgeHTTP(v *visit) verdict {
	switch {
	case v.ping.stage < secured || isTLSAlert(v.ping.err):
		return verdict{}
	case !v.ping.isPong():
		return w.httpFault(v, v.ping).fails()
	case !v.reachesRancher():
		return w.httpFault(v, v.setting).because(msg.EndpointOnlyPing).fails()
	case w.agent == systemAgent && v.rawCA.status != http.StatusOK:
		return w.httpFault(v, v.rawCA).because(msg.EndpointSystemAgentNeeds).fails()
	case v.rancherVersion() == "":
		return checked(probes.Pass, msg.EndpointRancherAnswers)
	}
	return checked(probes.Pass, msg.EndpointRancherVersionAnswers(v.rancherVersion()))
}

// httpFault explains a reply that is not the one Rancher gives.
func (w *walk) httpFault(v *visit, r reply) fault {
	switch {
	case r.err != nil || r.isGatewayError():
		return w.fault(cause.LBBackendDown, r.evidence())
	case w.loops(v, r):
		return w.fault(cause.LBForwardedProtoMissing, r.evidence()).handing(w.forwardedProtoHandouts(r)...)
	case r.isRedirect():
		return w.fault(cause.EndpointNotRancher, r.evidence()).because(msg.EndpointRedirected)
	case strings.Contains(strings.ReplaceAll(r.body, " ", ""), `"kind":"Status"`):
		return w.fault(cause.EndpointNotRancher, r.evidence()).because(msg.EndpointKubernetesAPI)
	}
	return w.fault(cause.EndpointNotRancher, r.evidence())
}

// loops reports a redirect to the same path on HTTPS. Its host may be another when
// the balancer rewrites Host too; then a pong shows that the redirect is Rancher's.
func (w *walk) loops(v *visit, r reply) bool {
	target, err := url.Parse(r.header.Get("Location"))
	return r.isRedirect() && err == nil && target.Scheme == "https" && target.Path == r.path &&
		(strings.EqualFold(target.Hostname(), w.server.host) || v.ping.isPong())
}

func (r reply) isRedirect() bool { return r.status/100 == 3 }

func (r reply) isGatewayError() bool {
	return slices.Contains([]int{http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}, r.status)
}

func (r reply) evidence() probes.Evidence {
	if r.err != nil {
		return errorEvidence(r.path, r.err)
	}
	text := statusLine(r.status)
	if location := r.header.Get("Location"); location != "" {
		// A login page's query may hold a session.
		location, _, _ = strings.Cut(location, "?")
		text += ": " + excerpt(location)
	} else if body := excerpt(r.body); body != "" && !strings.HasPrefix(body, "<") {
		text += ": " + body
	}
	if server := r.header.Get("Server"); server != "" {
		text += " (" + excerpt(server) + ")"
	}
	return probes.Evidence{Subject: r.path, Text: text}
}

func statusLine(status int) string {
	return strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))
}
