package endpoint

import (
	"slices"
	"strings"
	"sync"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// verdict is what there is to say of one link. An empty one means that the link was not reached.
// A fault has no check of its own: its finding says it, and the screen is small.
type verdict struct {
	checks   []probes.Check
	findings []probes.Finding
}

func checked(status probes.Status, message content.Message) verdict {
	return verdict{checks: []probes.Check{{Status: status, Message: message}}}
}

func unreadable(err error) verdict {
	return checked(probes.CouldNotCheck, msg.FileUnchecked(err.Error()))
}

func (v verdict) and(other verdict) verdict {
	return verdict{slices.Concat(v.checks, other.checks), slices.Concat(v.findings, other.findings)}
}

func (v verdict) reached() bool { return len(v.checks)+len(v.findings) > 0 }

var worstFirst = []probes.Status{probes.Fail, probes.Warn, probes.CouldNotCheck, probes.Pass, probes.Skipped}

func (v verdict) status() probes.Status {
	for _, status := range worstFirst {
		if slices.ContainsFunc(v.checks, func(check probes.Check) bool { return check.Status == status }) ||
			slices.ContainsFunc(v.findings, func(finding probes.Finding) bool { return probes.Status(finding.Severity) == status }) {
			return status
		}
	}
	return probes.CouldNotCheck
}

// fault is a finding being put together.
type fault probes.Finding

// fault starts a failure, with the values that the causes' fixes use.
func (w *walk) fault(id cause.ID, evidence ...probes.Evidence) fault {
	f := fault{Cause: id, Object: probes.Ref{Kind: "URL", Name: w.server.url()}, Affects: []probes.Ref{probes.ThisHost()}, Severity: content.Fail, Evidence: evidence, Values: content.Values{
		key.Host: w.server.urlHost(), key.Port: w.server.port,
		// These leave out advice for other products, and steps that the walk has already taken.
		key.RancherAgent: content.Yes, key.Walked: content.Yes,
		// A run may know this node's distribution, which says nothing of the cluster that Rancher runs on.
		key.Distribution: "",
	}}
	switch id {
	case cause.NodeClockSkew, cause.NetProxyUnusable, cause.NetProxyBypassMissing:
		f.Object, f.Affects = probes.ThisHost(), nil
	case cause.DNSHostsDisagree:
		f.Object = probes.File(hostsFile)
	case cause.RegisterServerURLWrong:
		f.Object = probes.Ref{Kind: "Setting", Name: "server-url"}
	case cause.RegisterTokenInvalid, cause.TLSCAChecksumMismatch: // The fault is in an answer.
		f.Object = probes.Ref{}
	}
	if w.agent == clusterAgent {
		// Nor is the kubeconfig of an import that cluster's.
		return f.with(key.Kubeconfig, "").with(key.Context, "")
	}
	return f
}

func (f fault) because(message content.Message) fault {
	f.Detail = append(slices.Clone(f.Detail), message)
	return f
}

func (f fault) with(name key.ID, value string) fault {
	f.Values[name] = value
	return f
}

func (f fault) handing(handouts ...probes.Handout) fault {
	f.Handouts = handouts
	return f
}

func (f fault) fails() verdict { return verdict{findings: []probes.Finding{probes.Finding(f)}} }

func (f fault) warns() verdict {
	f.Severity = content.Warn
	return f.fails()
}

// atEachAddress judges a link at every address. The worst one speaks for the link, since
// an agent may get any of them, and a cause seen at several is one finding.
func (w *walk) atEachAddress(judge func(*visit) verdict) verdict {
	var all verdict
	var verdicts []verdict
	seenAt := map[cause.ID][]string{}
	for _, v := range w.visits {
		one := judge(v)
		if !one.reached() {
			continue
		}
		verdicts = append(verdicts, one)
		for _, finding := range one.findings {
			if seenAt[finding.Cause] == nil {
				all.findings = append(all.findings, finding)
			}
			seenAt[finding.Cause] = append(seenAt[finding.Cause], v.address.String())
		}
	}
	if len(verdicts) == 0 {
		return all
	}
	all.checks = slices.MinFunc(verdicts, func(a, b verdict) int {
		return slices.Index(worstFirst, a.status()) - slices.Index(worstFirst, b.status())
	}).checks
	for i, finding := range all.findings {
		if addresses := seenAt[finding.Cause]; len(addresses) < len(verdicts) {
			all.findings[i] = probes.Finding(fault(finding).because(msg.EndpointOnlyAt(strings.Join(addresses, ", "))))
		}
	}
	return all
}

// account reports the links in order, and draws them at the end.
type account struct {
	report    *probes.Report
	path      []probes.Check
	unreached bool
}

func (a *account) add(link content.Message, v verdict) {
	a.report.Adopt(probes.Result{Checks: v.checks, Findings: v.findings})
	a.path = append(a.path, probes.Check{Status: v.status(), Message: link})
	a.unreached = a.unreached || !v.reached()
}

func (a *account) close() {
	if a.unreached {
		a.report.Check(probes.CouldNotCheck, msg.EndpointNotReached)
	}
	a.report.Path(a.path)
}

// sideBySide does the work for all items at once, and keeps their order.
func sideBySide[In, Out any](items []In, work func(In) Out) []Out {
	results := make([]Out, len(items))
	var group sync.WaitGroup
	for i, item := range items {
		group.Go(func() { results[i] = work(item) })
	}
	group.Wait()
	return results
}
