package bootstrap

import (
	"context"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
	"heeler/probes/poll"
)

const (
	// BalancerFile is HAProxy's configuration, on every distribution.
	BalancerFile = "/etc/haproxy/haproxy.cfg"
	// A reload returns before the new process has taken over.
	reloadTime = 5 * time.Second
)

// Without is an HAProxy configuration less bootstrap's server lines. Every other line stays, whoever wrote the file.
func Without(p *plan.Plan, config string) string {
	node := p.NodesOf(plan.Bootstrap)[0]
	var kept strings.Builder
	for line := range strings.Lines(config) {
		if words := strings.Fields(line); len(words) >= 3 && words[0] == "server" {
			if host, _, _ := strings.Cut(strings.ToLower(words[2]), ":"); slices.Contains([]string{node.Address.String(), p.FQDN(node)}, host) {
				continue
			}
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// Balancer says whether bootstrap is still in the balancer, and whether heeler can take it out now.
func Balancer(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("balancer")
	s := openSite(env, report)
	if s == nil {
		return
	}
	if !slices.Contains(s.own, s.APIBalancer) {
		report.Check(probes.CouldNotCheck, msg.BootstrapBalancerElsewhere(s.APIBalancer.String()))
		return
	}
	v := s.observe(ctx, env)
	config, fileErr := env.Machine.ReadText(BalancerFile)
	listed := Without(s.Plan, config) != config
	var running bool
	var liveErr error
	_ = poll.Until(ctx, reloadTime, stage.Pace, func() bool {
		running, liveErr = helper.Balances(ctx, env, v.bootstrap.Node)
		return listed || !running
	})
	s.reportBalancer(v, listed || running, fileErr, liveErr, report)
}

// reportBalancer takes the errors of reading HAProxy's file and of asking the running HAProxy.
func (s *site) reportBalancer(v *view, balanced bool, fileErr, liveErr error, report *probes.Report) {
	switch {
	case balanced:
		finding := probes.Finding{Cause: cause.OCPBootstrapInBalancer, Object: probes.File(BalancerFile)}
		relieved := v.complete && slices.ContainsFunc(v.masters, func(m *machine) bool { return m.api == open })
		if !relieved {
			finding.Detail = []content.Message{msg.BootstrapNotRelieved}
		}
		report.Flag(key.BootstrapRemovable, relieved && fileErr == nil)
		report.Find(finding)
	case liveErr == nil:
		report.Check(probes.Pass, msg.BootstrapRetired)
	case fileErr == nil:
		report.Check(probes.CouldNotCheck, msg.BootstrapRetiredOnPaper)
	default:
		report.Check(probes.CouldNotCheck, msg.BootstrapBalancerElsewhere(s.APIBalancer.String()))
	}
}
