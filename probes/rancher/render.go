package rancher

import (
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes/internal/chart"
)

// Values is the text of values.yaml.
func (s *Setup) Values() (string, error) {
	return content.Render(s.catalogue, "rancher/values.yaml", struct {
		*Setup
		DisablePSP bool
	}{s, s.Traits.PSPByDefault && chart.AtLeast(s.answers[key.KubernetesVersion], pspRemoved)})
}

// AgentTLSMode is empty where the chart has no such value, or a running Rancher's own choice still works.
func (s *Setup) AgentTLSMode() string {
	switch {
	case !s.Traits.AgentTLSMode:
		return ""
	case s.TLS != SelfMade && s.Bundle.CA == "":
		return "system-store"
	case s.Deployment != nil:
		return variable(*serverContainer(*s.Deployment), "CATTLE_AGENT_TLS_MODE")
	}
	return "strict"
}

// LeavesRegistry reports an install whose image is in a registry that the answers no longer name.
func (s *Setup) LeavesRegistry() bool {
	if s.Deployment == nil {
		return false
	}
	was := s.installed()
	return was.registry != "" && was.registry != s.Registry
}

// HadProxy reports an install that uses one now.
func (s *Setup) HadProxy() bool { return s.Deployment != nil && s.installed().proxy != "" }

// NoProxy keeps the cluster's own traffic from the proxy. The chart's default misses nodes outside the private ranges.
func (s *Setup) NoProxy() string {
	direct := []string{"127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", ".svc", ".cluster.local", "localhost", s.Host}
	if s.Deployment != nil {
		direct = append(strings.Split(variable(*serverContainer(*s.Deployment), "NO_PROXY"), ","), direct...)
	}
	var list []string
	for _, entry := range slices.Concat(direct, s.nodeAddresses()) {
		if entry != "" && !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	return strings.Join(list, ",")
}
