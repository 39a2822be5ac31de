package endpoint

import (
	"cmp"
	"crypto/sha256"
	"crypto/x509"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

func checksumOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// serverChecksum is what Rancher writes into a command: it adds a newline only if one is missing.
func serverChecksum(cacerts string) string {
	return checksumOf(strings.TrimSuffix(cacerts, "\n") + "\n")
}

// computed is the checksum that an agent arrives at.
type computed struct {
	by       content.Message
	checksum string
}

// agentChecksums has one for each way of computing it that the user's agent may have.
func (w *walk) agentChecksums(v *visit, cacerts string) []computed {
	var all []computed
	if w.agent != systemAgent {
		// The Docker and cluster agents share a script, which always adds a newline.
		all = append(all, computed{msg.EndpointByRancherAgent, checksumOf(cacerts + "\n")})
	}
	if (w.agent == systemAgent || w.agent == anyAgent) && v.rawCA.status == http.StatusOK && !strings.HasPrefix(v.rawCA.body, "<") {
		all = append(all, computed{msg.EndpointBySystemAgent, checksumOf(v.rawCA.body)})
	}
	return all
}

// judgeChecksum compares with the user's checksum, or else with the one that Rancher would give them.
func (w *walk) judgeChecksum(v *visit, cacerts string) verdict {
	fresh := serverChecksum(cacerts)
	expected := cmp.Or(w.checksum, fresh)
	all := w.agentChecksums(v, cacerts)
	differing := slices.DeleteFunc(slices.Clone(all), func(c computed) bool { return c.checksum == expected })
	switch {
	case len(all) == 0:
		return checked(probes.CouldNotCheck, msg.EndpointChecksumNotFetched)
	case len(differing) == 0 && w.checksum == "":
		return checked(probes.Skipped, msg.EndpointNoChecksum(fresh[:12]))
	case len(differing) == 0:
		return checked(probes.Pass, msg.EndpointChecksumMatches)
	}
	mismatch := w.fault(cause.TLSCAChecksumMismatch, probes.Evidence{Text: expected, Note: msg.EndpointInCommand})
	if len(differing) == 2 && differing[0].checksum == differing[1].checksum {
		differing = []computed{{msg.EndpointByEveryAgent, differing[0].checksum}}
	}
	for _, c := range differing {
		mismatch.Evidence = append(mismatch.Evidence, probes.Evidence{Text: c.checksum, Note: c.by})
	}
	isFingerprint := func(certificate *x509.Certificate) bool { return checksumOf(string(certificate.Raw)) == expected }
	switch {
	case expected == fresh && strings.HasSuffix(cacerts, "\n"):
		mismatch = mismatch.because(msg.EndpointCacertsEndsInNewline)
	case slices.ContainsFunc(slices.Concat(trust.Parse(cacerts), v.chain()), isFingerprint):
		mismatch = mismatch.because(msg.EndpointChecksumIsFingerprint)
	}
	return mismatch.fails()
}
