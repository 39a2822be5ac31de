package endpoint

import (
	"crypto/x509"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

// agent-tls-mode came to the 2.7 and 2.8 lines in patch releases, and is strict on new installs from 2.9.
var (
	modeSettingFrom     = version.MustParseGeneric("2.7.16")
	strictByDefaultFrom = version.MajorMinor(2, 9)
)

// judgeCA goes in an agent's order: fetch cacerts, compare its checksum, then verify the server with it.
func (w *walk) judgeCA(v *visit) verdict {
	if v.ping.stage < secured {
		return verdict{}
	}
	text, fetched := v.cacerts()
	if !fetched {
		return checked(probes.CouldNotCheck, msg.EndpointCacertsNotFetched)
	}
	if isPlaceholder(v.chain()[0]) {
		return checked(probes.CouldNotCheck, msg.EndpointPlaceholderNotJudged)
	}
	mode, source := w.modeOf(v)
	if strings.TrimSpace(text) == "" {
		return source.and(w.judgeWithoutCA(v, mode))
	}
	cacerts := trust.Parse(text)
	if cacerts == nil {
		return w.fault(cause.TLSCacertsInvalid).fails()
	}
	if path, err := cacerts.Verify(v.chain()); err == nil {
		// Both modes accept this, so the mode is not worth a line.
		line := slices.Concat(cacerts, v.chain()[1:]).Lineage(v.chain()[0])
		return w.judgeChecksum(v, text).and(checked(probes.Pass, msg.EndpointChainsToCacerts(trust.Name(line[len(line)-1])))).and(w.judgeExpiry(path[1:]))
	}
	return w.judgeChecksum(v, text).and(source).and(w.judgeOtherCA(v, mode, cacerts))
}

// modeOf finds agent-tls-mode, with a line on where it came from unless the user gave it.
func (w *walk) modeOf(v *visit) (tlsMode, verdict) {
	if w.tlsMode != unknownMode {
		return w.tlsMode, verdict{}
	}
	announced, _ := v.announced(strictVariable)
	if mode, told := map[string]tlsMode{"true": strict, "false": systemStore}[announced]; told {
		return mode, checked(probes.Pass, msg.EndpointModeAnnounced(string(mode)))
	}
	have, err := version.ParseGeneric(v.rancherVersion())
	if err != nil {
		return systemStore, checked(probes.Skipped, msg.EndpointModeOfOldRancher)
	}
	if have.LessThan(modeSettingFrom) {
		return systemStore, checked(probes.Skipped, msg.EndpointModeAbsent(v.rancherVersion()))
	}
	mode := systemStore
	if have.AtLeast(strictByDefaultFrom) {
		mode = strict
	}
	return mode, checked(probes.Skipped, msg.EndpointModeAssumed(string(mode), v.rancherVersion()))
}

func (w *walk) judgeWithoutCA(v *visit, mode tlsMode) verdict {
	chain := v.chain()
	path, err := w.store.Public().Verify(chain)
	public := err == nil
	empty := w.fault(cause.TLSCacertsEmpty, trust.Evidence(chain[0])).with(key.Chart, v.chartFile())
	if public {
		empty = empty.with(key.PublicCA, content.Yes)
	}
	switch {
	case mode == strict:
		return empty.because(msg.EndpointStrictNeedsCA).fails()
	case w.store.Err != nil && (w.checksum == "" || w.agent == systemAgent):
		return unreadable(w.store.Err)
	// The system-agent's installer drops the checksum when the machine trusts Rancher anyway.
	case w.checksum != "" && (w.agent != systemAgent || !public):
		return empty.because(msg.EndpointChecksumNeedsCA).fails()
	case public:
		return checked(probes.Pass, msg.EndpointChainsToSystem).and(w.judgeExpiry(path[1:]))
	case w.store.All.VouchFor(chain):
		return empty.because(msg.EndpointTrustedOnlyHere).fails()
	}
	return w.untrusted(v, nil)
}

// judgeOtherCA is for a certificate that Rancher's cacerts does not vouch for.
func (w *walk) judgeOtherCA(v *visit, mode tlsMode, cacerts trust.Certificates) verdict {
	if mode != strict && w.store.Err != nil {
		return unreadable(w.store.Err)
	}
	if path, err := w.store.Public().Verify(v.chain()); mode != strict && err == nil {
		return w.unknownAuthority(v, v.chain()[0], cacerts).because(msg.EndpointFallsBackToSystem).warns().and(w.judgeExpiry(path[1:]))
	}
	return w.untrusted(v, cacerts)
}

// untrusted says why the served chain leads to no CA that an agent trusts.
func (w *walk) untrusted(v *visit, cacerts trust.Certificates) verdict {
	chain := v.chain()
	served := chain[1:].Lineage(chain[0])
	top := served[len(served)-1]
	whole := slices.Concat(cacerts, chain[1:], w.store.All).Lineage(chain[0])
	for _, ca := range whole[1:] {
		if dates := w.judgeDates(ca); dates.reached() {
			return dates
		}
	}
	unknown := w.unknownAuthority(v, top, cacerts)
	issuerKnown := len(whole) > len(served)
	switch {
	case !issuerKnown && trust.LacksIntermediate(top, cacerts):
		return w.fault(cause.TLSChainIncomplete, chainEvidence(top, cacerts)...).because(msg.EndpointIssuerNotSent(trust.Issuer(top))).fails()
	case cacerts == nil:
		return unknown.because(msg.EndpointPrivateWithoutCacerts).fails()
	case slices.ContainsFunc(whole, func(ca *x509.Certificate) bool { return slices.Contains(cacerts, ca) }):
		_, err := cacerts.Verify(chain)
		return unknown.because(msg.EndpointSameNameOtherCA(err.Error())).fails()
	}
	return unknown.because(msg.EndpointNotFromCacerts).fails()
}

func (w *walk) unknownAuthority(v *visit, top *x509.Certificate, cacerts trust.Certificates) fault {
	return w.fault(cause.TLSUnknownAuthority, chainEvidence(top, cacerts)...).with(key.Chart, v.chartFile())
}

func chainEvidence(top *x509.Certificate, cacerts trust.Certificates) []probes.Evidence {
	evidence := []probes.Evidence{trust.Evidence(top)}
	if cacerts == nil {
		return append(evidence, probes.Evidence{Subject: "cacerts", Note: msg.EndpointEmpty})
	}
	for _, ca := range cacerts {
		evidence = append(evidence, probes.Evidence{Subject: "cacerts", Text: trust.Name(ca)})
	}
	return evidence
}

// chartFile names the chart of the running version, so that a change of values does not upgrade Rancher too.
func (v *visit) chartFile() string {
	if v.rancherVersion() == "" {
		return ""
	}
	return "./rancher-" + strings.TrimPrefix(v.rancherVersion(), "v") + ".tgz"
}
