package network

import (
	"slices"
	"strconv"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network/internal/wire"
)

func (p *path) measured() bool { return p.Outcome == wire.Arrived && p.MTU > 0 }

func (p *path) narrow() bool { return p.measured() && p.Largest < p.MTU }

// mtuStatus is a warning where a router tells the sender, since fragments or smaller packets then get through.
func (p *path) mtuStatus() probes.Status {
	switch {
	case !p.narrow():
		return ""
	case p.Signalled:
		return probes.Warn
	}
	return probes.Fail
}

func (f *fleet) reportMTU() {
	measured := where(f.paths, (*path).measured)
	narrow, full := where(measured, (*path).narrow), where(measured, func(p *path) bool { return !p.narrow() })
	if missing := len(grouped(f.paths, (*path).ends)) - len(measured); missing > 0 {
		f.report.Check(probes.CouldNotCheck, msg.NetworkMTUUnknown(missing))
	} else if len(full) > 0 && len(narrow) == 0 {
		f.report.Check(probes.Pass, msg.NetworkMTUFull(strconv.Itoa(slices.Min(distinct(full, func(p *path) int { return p.MTU })))))
	}
	for _, same := range grouped(narrow, (*path).mtuStatus) {
		first := same[0]
		finding := probes.Finding{Cause: cause.NetMTUSmall, Severity: content.Severity(first.mtuStatus()), Measured: true, Values: content.Values{
			key.Host: first.to.address.String(), key.From: first.from.label, key.Payload: strconv.Itoa(first.MTU - wire.Headers(first.to.address)),
			key.Size: strconv.Itoa(slices.Min(distinct(same, func(p *path) int { return p.Largest })))}}
		if first.Signalled {
			finding.Detail = []content.Message{msg.NetworkMTUSignalled}
		}
		var blamed []*node
		for _, alike := range grouped(same, func(p *path) [2]int { return [2]int{p.MTU, p.Largest} }) {
			for _, b := range apportion(distinct(alike, (*path).ends), distinct(full, (*path).ends)) {
				note := msg.NetworkMTUIn
				if b.outgoing {
					note = msg.NetworkMTUOut
				}
				blamed = append(blamed, b.node())
				finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: b.node().label,
					Note: note(labels(b.peers()), strconv.Itoa(alike[0].MTU), strconv.Itoa(alike[0].Largest))})
			}
		}
		f.report.Find(concerning(finding, blamed))
	}
}
