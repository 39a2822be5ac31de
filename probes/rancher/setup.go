package rancher

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/chart"
	"heeler/probes/machine"
)

const pspRemoved = "1.25"

// Setup is the install that the answers describe, beside the cluster as it is now.
type Setup struct {
	*State
	Host, Version, Email, Replicas string
	TLS                            TLS
	Offline                        bool
	Registry, Proxy                string
	Bundle                         Bundle
	Traits                         chart.Traits

	env probes.Env
}

// Describe reads the cluster and the user's files again.
func Describe(ctx context.Context, env probes.Env) (*Setup, *probes.Finding) {
	state, err := Read(ctx, env)
	if err != nil {
		return nil, new(cluster.Trouble(env, err))
	}
	v := env.Values
	s := &Setup{State: state, env: env, Host: v[key.RancherHost], Version: v[key.ChartVersion], Email: v[key.LetsEncryptEmail], Replicas: v[key.RancherReplicas],
		TLS: TLS(v[key.RancherTLS]), Offline: v[key.RancherSource] == key.RancherSourceIsOffline,
		Registry: strings.TrimSuffix(unlessNone(v[key.RancherRegistry]), "/"), Proxy: unlessNone(v[key.RancherProxy])}
	s.Proxy = state.withAccount(env.Machine, s.Proxy)
	// Without a chart only the balancer is set up, which no trait bears on.
	s.Traits, _ = chart.TraitsOf(env.Catalogue, s.Version)
	if s.TLS.needsCertManager() || v[key.TLSCertificate] == "" {
		return s, nil
	}
	var fault *probes.Finding
	if s.Bundle, fault = readBundle(env); fault != nil {
		return nil, new(beforeServing(*fault, s.Host))
	}
	return s, nil
}

// withAccount gives a suggested proxy back the user and password that it was suggested without.
func (s *State) withAccount(m machine.Machine, proxy string) string {
	known := machineProxy(m)
	if s.Deployment != nil {
		known = cmp.Or(s.installed().proxy, known)
	}
	if strings.Contains(known, "@") && withoutPassword(known) == proxy {
		return known
	}
	return proxy
}

func machineProxy(m machine.Machine) string {
	return cmp.Or(m.Getenv("HTTPS_PROXY"), m.Getenv("https_proxy"))
}

// unlessNone takes the answer that turns down a detected registry or proxy.
func unlessNone(answer string) string {
	if answer == key.RancherRegistryIsNone {
		return ""
	}
	return answer
}

func httpsPort(values content.Values) string { return cmp.Or(values[key.HTTPSPort], "443") }

func serverURL(host string, values content.Values) string {
	return "https://" + strings.TrimSuffix(host+":"+httpsPort(values), ":443")
}

// URL is Rancher's address.
func (s *Setup) URL() string { return serverURL(s.Host, s.answers) }

// Path is that of a file that heeler writes.
func (s *Setup) Path(name string) string {
	return filepath.Join(cmp.Or(s.answers[key.RancherFolder], s.env.Machine.UserPath("~/rancher-install")), name)
}

// ChainPath is where the certificates are written in their right order.
func (s *Setup) ChainPath() string { return s.Path("fullchain.crt") }

// Obstacle is what keeps Helm from being run, if anything does.
func (s *Setup) Obstacle(ctx context.Context) *probes.Finding {
	switch {
	case s.Release.stuck() != nil:
		return s.Release.stuck()
	case s.Release != nil:
		return cmp.Or(otherVersion(strings.TrimPrefix(s.Release.Chart.Metadata.Version, "v"), s.Version), s.PinnedServerURL(), s.cutOff(ctx))
	case s.Deployment != nil:
		return &probes.Finding{Cause: cause.HelmResourceNotOwned, Object: deploymentRef(*s.Deployment), Evidence: []probes.Evidence{{Subject: "Deployment/" + s.Deployment.Name}}}
	}
	return nil
}
