package endpoint

import (
	"net/http"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// upgradeRequest needs no credentials. Rancher refuses a browser's upgrade from a foreign origin
// before it authenticates, so that refusal shows that the Connection header arrived.
func upgradeRequest() request {
	return request{path: "/v3/connect", header: http.Header{
		"Connection":            {"Upgrade"},
		"Upgrade":               {"websocket"},
		"Sec-Websocket-Version": {"13"},
		"Sec-Websocket-Key":     {"aGVlbGVyLWVuZHBvaW50IQ=="},
		"User-Agent":            {"Mozilla/5.0 (compatible; heeler)"},
		"Origin":                {"https://heeler.invalid"},
	}}
}

func (w *walk) judgeWebSocket(v *visit) verdict {
	r := v.upgrade
	blocked := w.fault(cause.LBWebsocketBlocked, r.evidence()).handing(w.webSocketHandout())
	if r.throughNginx() {
		blocked = blocked.with(key.ThroughNginx, content.Yes)
	}
	switch {
	case !v.reachesRancher():
		return verdict{}
	case r.says(http.StatusForbidden, "origin not allowed"):
		return checked(probes.Pass, msg.EndpointUpgradeArrives)
	case r.says(http.StatusUnauthorized, "failed authentication"):
		return blocked.because(msg.EndpointUpgradeStripped).fails()
	case w.loops(v, r):
		return w.httpFault(v, r).because(msg.EndpointOnlyUpgradesLoop).fails()
	}
	return blocked.because(msg.EndpointUpgradeIntercepted).fails()
}
