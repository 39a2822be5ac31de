package rancher

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/chart"
)

// route is an Ingress object.
type route struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Rules []struct {
			Host string `json:"host"`
		} `json:"rules"`
		TLS []struct {
			SecretName string `json:"secretName"`
		} `json:"tls"`
	} `json:"spec"`
}

// Inspect checks the Rancher that is installed.
var Inspect = onCluster(func(ctx context.Context, env probes.Env, s *State, report *probes.Report) {
	if s.Deployment == nil {
		report.Block(probes.Finding{Cause: cause.RancherNotInstalled})
		return
	}
	s.judgeInstalled(report)
	if pods, err := readRollout(ctx, s.client, rancherPods); err != nil {
		report.Block(cluster.Trouble(env, err))
	} else {
		pods.conclude(ctx, env, s.client, report, true)
	}
})

func (s *State) judgeInstalled(report *probes.Report) {
	c := s.installed()
	c.suggest(report)
	summarise(s.answers, c.version, c.source(), report)
	report.Check(probes.Pass, msg.RancherInstalled(c.version))
	find(report, s.Release.stuck())
	traits := s.judgeVersion(c.version, report)
	if c.host == "" {
		report.Check(probes.CouldNotCheck, msg.RancherNoRoute)
	} else {
		report.Fact(key.RancherURL, s.judgeServerURL(c.host, report))
		said := c.judge(traits)
		if s.route().Metadata.Annotations[nginxAnnotation+readTimeout] == "" {
			said.addShortTimeout(s.Ingress)
		}
		said.report(deploymentRef(*s.Deployment), report)
		s.judgeAgainstCluster(c, report)
	}
	report.Flag(key.ServerURLUnset, s.ServerURL != nil && s.ServerURL.Value == "")
}

// judgeVersion is for a Rancher whose chart is not at hand.
func (s *State) judgeVersion(version string, report *probes.Report) chart.Traits {
	if limit, err := chart.Kubernetes(s.catalogue, version); err != nil {
		report.Check(probes.CouldNotCheck, msg.RancherLimitUnknown(cmp.Or(version, "?")))
	} else {
		judgeLimit(s.answers, version, limit, report)
	}
	traits, _ := chart.TraitsOf(s.catalogue, version) // The check above says that it is unknown.
	return traits
}

// installed reads the objects rather than Helm's record: an install through "helm template" has none.
func (s *State) installed() configuration {
	server := *serverContainer(*s.Deployment)
	tagged, _, _ := strings.Cut(server.Image, "@")
	c := configuration{image: server.Image, version: strings.TrimPrefix(tagged[strings.LastIndex(tagged, ":")+1:], "v"),
		registry: variable(server, "CATTLE_SYSTEM_DEFAULT_REGISTRY"), bundled: variable(server, "CATTLE_SYSTEM_CATALOG") == "bundled",
		proxy: variable(server, "HTTPS_PROXY"), agentTLSMode: variable(server, "CATTLE_AGENT_TLS_MODE"),
		replicas: strconv.Itoa(int(*s.Deployment.Spec.Replicas)),
		privateCA: slices.ContainsFunc(s.Deployment.Spec.Template.Spec.Volumes, func(volume corev1.Volume) bool {
			return volume.Secret != nil && volume.Secret.SecretName == CASecret
		})}
	if s.tlsMode != nil {
		c.agentTLSMode = cmp.Or(c.agentTLSMode, s.tlsMode.Value, s.tlsMode.Default)
	}
	c.email = s.Release.values().configuration("").email
	route := s.route()
	if route == nil {
		return c
	}
	c.host, c.tls = route.Spec.Rules[0].Host, External
	if len(route.Spec.TLS) == 0 {
		return c
	}
	c.ingressSecret = route.Spec.TLS[0].SecretName
	switch annotations := route.Metadata.Annotations; {
	case annotations["cert-manager.io/issuer"]+annotations["certmanager.k8s.io/issuer"] == "":
		c.tls = OwnSecret
	case slices.Contains(server.Args, "--no-cacerts"):
		c.tls = LetsEncrypt
	default:
		c.tls = SelfMade
	}
	return c
}

// route is the chart's own Ingress.
func (s *State) route() *route {
	return first(s.routes, func(r route) bool { return r.Metadata.Name == s.Deployment.Name && len(r.Spec.Rules) > 0 })
}
