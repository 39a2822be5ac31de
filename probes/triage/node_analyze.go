package triage

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/trust"
)

const (
	// A part may be missing for a while after a start. RKE2 itself waits 15 minutes for its API server.
	usualStart, longestStart = 3 * time.Minute, 15 * time.Minute
	tolerableSkew            = time.Minute
	// leaseRenewal is the kubelet's interval, with its jitter.
	leaseRenewal = 11 * time.Second
)

// working disbelieves a Ready whose kubelet has gone quiet, or whose etcd takes no writes: the cluster is slow to notice, or cannot.
func (s nodeState) working() *evidence.Working {
	if s.kubelet.fails() && s.Silent > leaseRenewal || s.etcd.complaint != "" {
		return nil
	}
	return s.Working(s.now)
}

// analyze is given whether a log has named a failure.
func (s nodeState) analyze(explained bool) (result probes.Result) {
	dates := s.dates()
	result.Findings = slices.Concat(s.clock(), s.Down(explained), dates, s.memory())
	if s.etcd.complaint != "" {
		result.Checks = append(result.Checks, probes.Check{Status: probes.Warn, Message: msg.TriageEtcdUnhealthy(s.etcd.complaint)})
	}
	if s.certificates != nil && dates == nil {
		result.Checks = append(result.Checks, probes.Check{Status: probes.Pass, Message: msg.TriageCertificatesValid(len(s.certificates))})
	}
	if s.working() != nil {
		return result
	}
	starting := s.now.Sub(s.Unit.Started)
	switch fault := s.firstMissingPart(); {
	case s.Unit.Active() && fault != nil:
		result.Findings = append(result.Findings, *fault)
	case !s.Unit.Starting():
	// A node that waits for its server has started no runtime yet.
	case fault != nil && fault.Cause != cause.NodeRuntimeDown && starting > usualStart:
		if starting < longestStart {
			fault.Severity = content.Warn
		}
		result.Findings = append(result.Findings, *fault)
	default:
		result.Checks = append(result.Checks, probes.Check{Status: probes.Warn, Message: msg.TriageStillStarting(duration.HumanDuration(starting), s.Unit.Name)})
	}
	return result
}

// firstMissingPart goes up the chain in which each needs the one before.
func (s nodeState) firstMissingPart() *probes.Finding {
	switch {
	case s.runtime.fails():
		finding := s.runtime.finding(cause.NodeRuntimeDown)
		if !strings.HasPrefix(s.runtime.address, "/run/k3s/") {
			finding.Values = content.Values{key.OwnRuntime: content.Yes}
		}
		return &finding
	case s.kubelet.fails():
		return new(s.kubelet.finding(cause.NodeKubeletDown))
	case s.etcd.fails():
		return new(s.etcd.finding(cause.EtcdNotRunning))
	case strings.Contains(s.etcd.complaint, "NO LEADER"):
		return new(s.etcd.finding(cause.EtcdNoQuorum))
	case strings.Contains(s.etcd.complaint, "NOSPACE"):
		return new(s.etcd.finding(cause.EtcdSpaceExceeded))
	case s.api.fails():
		return new(s.api.finding(cause.NodeAPIServerDown))
	}
	return nil
}

func (p part) fails() bool { return p.reply == refuses || p.reply == hangs }

func (p part) finding(id cause.ID) probes.Finding {
	note := map[reply]content.Message{refuses: msg.TriageNothingListens, hangs: msg.TriageNoAnswer}[p.reply]
	return probes.Finding{Cause: id, Evidence: append([]probes.Evidence{{Subject: p.address, Text: p.complaint, Note: note}}, p.lastWords...)}
}

// dates has one finding for each kind of fault, with the files that have it.
func (s nodeState) dates() (findings []probes.Finding) {
	for _, file := range s.certificates {
		leaf := file.chain[0]
		fault := trust.DateFault(trust.At(s.now), leaf)
		if fault == nil {
			fault = file.chain[:1].ExpiryWarning(trust.At(s.now))
		}
		if fault == nil {
			continue
		}
		fault.Evidence[0].Subject = file.path
		i := slices.IndexFunc(findings, func(f probes.Finding) bool { return f.Cause == fault.Cause })
		if i < 0 {
			i, findings = len(findings), append(findings, probes.Finding{Cause: fault.Cause, Detail: fault.Detail, Values: content.Values{key.File: file.path}})
		}
		if findings[i].Count++; len(findings[i].Evidence) < probes.MaxEvidence {
			findings[i].Evidence = append(findings[i].Evidence, fault.Evidence[0])
		}
		if leaf.IsCA {
			findings[i].Values[key.CAExpires] = content.Yes
		}
	}
	return findings
}

func (s nodeState) hasInvalidCertificate() bool {
	return slices.ContainsFunc(s.certificates, func(file certificateFile) bool { return !trust.ValidAt(file.chain[0], s.now) })
}

// clock compares with the API server's. A lone server has no other, so there a jump since the service started is blamed, if it broke a certificate.
func (s nodeState) clock() []probes.Finding {
	if s.Skew.Abs() > tolerableSkew {
		return []probes.Finding{{Cause: cause.NodeClockSkew, Severity: content.Warn, Detail: []content.Message{msg.EndpointClocks(trust.Moment(s.now), trust.Moment(s.now.Add(s.Skew)))}}}
	}
	started := s.Unit.Started
	jumped := !started.IsZero() && !s.booted.IsZero() && (started.Before(s.booted.Add(-time.Hour)) || started.After(s.now.Add(time.Hour)))
	if !jumped || !s.hasInvalidCertificate() || s.clockInSync {
		return nil
	}
	return []probes.Finding{{Cause: cause.NodeClockSkew, Detail: []content.Message{msg.TriageClockJumped(trust.Moment(s.now), trust.Moment(started), s.Unit.Name)}}}
}

func (s nodeState) memory() []probes.Finding {
	if s.memoryKills == nil {
		return nil
	}
	finding := probes.Finding{Cause: cause.NodeOutOfMemory}
	for _, line := range s.memoryKills {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: "kernel", Text: line})
	}
	return s.weigh([]probes.Finding{finding})
}

// weigh lets nothing but a full disk fail a node that is seen to work.
func (s nodeState) weigh(findings []probes.Finding) []probes.Finding {
	for i, finding := range findings {
		if s.working() != nil && finding.Cause != cause.NodeDiskFull {
			findings[i].Severity = content.Warn
		}
	}
	return findings
}
