package endpoint

import (
	"net/http"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

func (w *walk) judgeServerURL(v *visit) verdict {
	if !v.reachesRancher() {
		return verdict{}
	}
	announced, hasScript := v.announced(serverURLVariable)
	server, usable := parseServerURL(announced)
	wrong := w.fault(cause.RegisterServerURLWrong, probes.Evidence{Subject: "server-url", Text: excerpt(announced)})
	if !w.server.isLoopback() {
		wrong = wrong.handing(w.serverURLHandout())
	}
	switch {
	case !hasScript && v.script.status == http.StatusNotFound && v.rancherVersion() == "":
		return checked(probes.Skipped, msg.EndpointServerURLNotTold)
	case !hasScript:
		return checked(probes.CouldNotCheck, msg.EndpointServerURLNotFetched)
	case announced == "":
		wrong.Evidence = nil
		return wrong.because(msg.EndpointServerURLUnset).fails()
	case !usable:
		return wrong.because(msg.EndpointServerURLMalformed).fails()
	case server.isLoopback() && server == w.server:
		// It has just worked, so it is only other machines that will fail.
		return wrong.because(msg.EndpointServerURLLoopback).warns()
	case server.isLoopback():
		return wrong.because(msg.EndpointServerURLLoopback).fails()
	case server != w.server:
		// Rancher may well have two names, and heeler does not try one that the user did not give.
		return wrong.because(msg.EndpointServerURLDiffers(w.server.url())).warns()
	}
	return checked(probes.Pass, msg.EndpointServerURLMatches)
}
