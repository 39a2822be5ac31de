package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
	"heeler/probes/poll"
)

// grace lets a balancer's health checks, and a pull's own retries, catch up before anything is called broken.
const grace = time.Minute

// Watch draws the board until bootstrap is complete, something is broken or the time is up.
func Watch(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("bootstrap")
	s := openSite(env, report)
	if s == nil {
		return
	}
	var (
		v                    *view
		faults               []probes.Finding
		furthest             = -1
		phaseBegan, lastWell = time.Now(), time.Now()
		overdue              bool
	)
	_ = poll.Until(ctx, stage.Patience(env), stage.Pace, func() bool {
		v = s.observe(ctx, env)
		// A master's restart sets the phase back for a moment, which must not wind the clock.
		if index := slices.Index(phases, v.phase()); index > furthest {
			furthest, phaseBegan = index, time.Now()
		}
		v.log = s.readJournal(ctx, v)
		certain, suspected := s.faults(v)
		if faults = slices.Concat(certain, suspected); faults == nil {
			lastWell = time.Now()
		}
		overdue = !v.complete && time.Since(phaseBegan) > s.limit(v.phase())
		report.Draw(s.board(v, time.Since(phaseBegan))...)
		if faults != nil {
			report.Doing(msg.BootstrapSuspect)
		} else {
			report.Doing(content.Message{})
		}
		return v.complete || certain != nil || overdue || time.Since(lastWell) > grace
	})
	s.conclude(v, faults, overdue, report)
}

// faults are certain if they end the watch at once. The others may pass.
func (s *site) faults(v *view) (certain, suspected []probes.Finding) {
	return slices.Concat(s.staleFiles(v), s.etcdRefusals(v)), slices.Concat(s.balancerFaults(v), s.accessFaults(v), v.log.showing(s.rules.Phases[v.phase()].Causes))
}

func (s *site) conclude(v *view, faults []probes.Finding, overdue bool, report *probes.Report) {
	if !v.complete && (faults != nil || overdue) {
		report.Draw(v.stuckBoard(faults)...)
	}
	switch {
	case v.complete:
		report.Check(probes.Pass, msg.BootstrapComplete)
		report.Flag(key.BootstrapComplete, true)
	case faults == nil && overdue:
		faults = append(v.log.findings, s.waiting(cause.OCPBootstrapStalled, v))
	case faults == nil:
		faults = append(v.log.showing([]cause.ID{cause.HarmlessMachineConfig}), s.waiting(cause.OCPBootstrapRunning, v))
	}
	if v.log.err != nil {
		report.Check(probes.CouldNotCheck, msg.BootstrapNoJournal(v.log.err.Error()))
	}
	if v.apiErr != nil && s.accessFaults(v) == nil {
		report.Check(probes.CouldNotCheck, msg.BootstrapNoAPI(v.apiErr.Error()))
	}
	stage.Report(report, faults)
}

// waiting names the phase, and picks the cause's advice for it.
func (s *site) waiting(id cause.ID, v *view) probes.Finding {
	lagging := v.masters[max(0, slices.IndexFunc(v.masters, func(m *machine) bool { return m.kubelet != open || v.phase() != configuring && m.api != open }))]
	words, values := phaseWords[v.phase()], content.Values{key.Master: lagging.Address.String()}
	if words.advice != (key.ID{}) {
		values[words.advice] = content.Yes
	}
	return probes.Finding{Cause: id, Object: plan.HostAt(v.bootstrap.Address), Detail: []content.Message{words.awaits}, Values: values}
}

func (s *site) staleFiles(v *view) []probes.Finding {
	finding := probes.Finding{Cause: cause.OCPStaleInstallDir, Object: probes.File(s.InstallFolder), Affects: []probes.Ref{plan.HostAt(v.bootstrap.Address)}}
	for _, m := range append(v.backends(), v.balancer) {
		if m.config == foreign {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: fmt.Sprint(m.Name, ":", configPort), Note: msg.BootstrapForeign})
		}
	}
	// A running cluster has renewed its certificates, and may have replaced this CA too.
	if v.complete {
		return nil
	}
	mastersServe := slices.ContainsFunc(v.masters, func(m *machine) bool { return m.api == open })
	if expiry := s.ignition.Expiry(v.now); expiry != nil && !mastersServe {
		finding.Evidence = append(finding.Evidence, expiry...)
	}
	return stage.Seen(finding)
}

func (s *site) balancerFaults(v *view) []probes.Finding {
	finding := probes.Finding{Cause: cause.OCPBalancerNotPassing, Object: plan.HostAt(s.APIBalancer)}
	compare := func(port int, least answer, of func(*machine) answer) {
		if serving := slices.IndexFunc(v.backends(), func(m *machine) bool { return of(m) == open }); serving >= 0 && of(v.balancer) < least {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: fmt.Sprint(s.APIBalancer, ":", port),
				Note: msg.BootstrapNotPassed(v.backends()[serving].Name)})
		}
	}
	// The config port may rightly turn away all but the nodes and the helper.
	if slices.Contains(s.own, s.Helper) {
		compare(configPort, foreign, func(m *machine) answer { return m.config })
	}
	// An API server shakes hands long before it is ready, and the balancer rightly waits for that. So it only has to listen.
	compare(apiPort, unanswered, func(m *machine) answer { return m.api })
	return stage.Seen(finding)
}

// accessFaults are those that waiting does not cure. An API server that is starting gives all manner of other errors.
func (s *site) accessFaults(v *view) []probes.Finding {
	if v.apiErr == nil {
		return nil
	}
	if lookup, failed := errors.AsType[*net.DNSError](v.apiErr); failed {
		return []probes.Finding{{Cause: cause.OCPDNSRecordMissing, Object: probes.ThisHost(), Values: content.Values{key.Host: lookup.Name},
			Detail: []content.Message{msg.BootstrapOwnResolver}, Evidence: []probes.Evidence{{Text: lookup.Error()}}}}
	}
	switch trouble := cluster.ConnectionOf(s.values).Trouble(v.apiErr); trouble.Cause {
	case cause.ClusterUnreachable, cause.ClusterBadAnswer, cause.ClusterForbidden:
		return nil
	default:
		return []probes.Finding{trouble}
	}
}
