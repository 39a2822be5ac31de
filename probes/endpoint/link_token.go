package endpoint

import (
	"context"
	"encoding/base64"
	"net/http"
	"slices"
	"strconv"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

// tokenRequest names neither a node nor a cluster, so Rancher looks the token up and stops before any write.
func tokenRequest(token string, roots trust.Certificates) request {
	return request{path: "/v3/connect", roots: roots.Pool(), header: http.Header{
		"X-Api-Tunnel-Token":  {token},
		"X-Api-Tunnel-Params": {base64.StdEncoding.EncodeToString([]byte("{}"))},
	}}
}

// tryToken sends the token only to a server that this machine's CAs, or a cacerts that matches the
// user's checksum, vouch for. Unpinned, cacerts proves nothing: an impostor would send its own.
func (w *walk) tryToken(ctx context.Context, v *visit) *reply {
	if w.token == "" || !v.reachesRancher() {
		return nil
	}
	roots := w.store.All
	if w.checksum != "" {
		cacerts, _ := v.cacerts()
		if w.checksum != serverChecksum(cacerts) {
			return nil
		}
		roots = slices.Concat(roots, trust.Parse(cacerts))
	}
	r := w.fetch(ctx, v.address, tokenRequest(w.token, roots))
	if r.stage < secured {
		return nil
	}
	return &r
}

func (w *walk) judgeToken() verdict {
	if result := w.atEachAddress(w.judgeTokenReply); result.reached() {
		return result
	}
	switch {
	case !slices.ContainsFunc(w.visits, (*visit).reachesRancher):
		return verdict{}
	case w.checksum == "":
		return checked(probes.CouldNotCheck, msg.EndpointTokenNeedsChecksum)
	}
	return checked(probes.CouldNotCheck, msg.EndpointTokenNotSent)
}

// judgeTokenReply quotes nothing of the reply, which could echo the token.
func (w *walk) judgeTokenReply(v *visit) verdict {
	switch r := v.token; {
	case r == nil:
		return verdict{}
	case r.says(http.StatusBadRequest, "missing node or cluster registration info"):
		return checked(probes.Pass, msg.EndpointTokenValid)
	case r.says(http.StatusBadRequest, "cluster not found"):
		return w.fault(cause.RegisterTokenInvalid, probes.Evidence{Subject: r.path, Text: "400 cluster not found"}).fails()
	case r.err != nil:
		return checked(probes.CouldNotCheck, msg.EndpointTokenUnanswered)
	default:
		return checked(probes.CouldNotCheck, msg.EndpointTokenUnclear(strconv.Itoa(r.status)))
	}
}
