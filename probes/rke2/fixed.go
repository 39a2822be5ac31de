package rke2

import (
	"cmp"
	"context"
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/settings"
	"heeler/probes/rke2/internal/supervisor"
)

// asStarted is what the service reads now, slips and all. It is nil if the service cannot read it.
func (n *node) asStarted() settings.Config {
	var config settings.Config
	for _, source := range n.sources {
		file, err := settings.Parse(source.path, source.text)
		if err != nil {
			return nil
		}
		config = append(config, file)
	}
	return n.service.With(config)
}

// unchangeable are the edits that would break a node which has started. Even mending a slip can be one:
// a misspelled cluster-cidr comes into force, and curly quotes were part of the token that encrypted the data.
func (n *node) unchangeable(ctx context.Context, before settings.Config) []probes.Finding {
	if before == nil {
		return nil
	}
	var findings []probes.Finding
	// inForce is what holds where the files are silent.
	keep := func(key, inForce string) {
		if old, now := cmp.Or(before.Value(key), inForce), cmp.Or(n.config.Value(key), inForce); !strings.EqualFold(old, now) {
			findings = append(findings, fixed(key, old, now))
		}
	}
	if exists(n.env.Machine, cmp.Or(before.Value("data-dir"), n.needs.DataDir)+"/agent/etc") {
		keep("data-dir", n.needs.DataDir)
	}
	if name := n.registeredName(ctx); name != "" && !strings.EqualFold(n.config.Value("node-name"), name) {
		keep("node-name", name)
	}
	if !n.hasDatabase() {
		return findings
	}
	keep("cluster-cidr", n.needs.PodRange.String())
	keep("service-cidr", n.needs.ServiceRange.String())
	keep("cluster-dns", standardDNS(cmp.Or(before.Value("service-cidr"), n.needs.ServiceRange.String())))
	keep("cluster-domain", "cluster.local")
	keep("cni", n.needs.DefaultCNI)
	keep("node-ip", n.mainAddress(ctx))
	stored, _ := supervisor.ParseToken(textOf(n.env.Machine, n.data("server/token")))
	if now, _ := supervisor.ParseToken(n.config.Value("token")); before.Value("token") != n.config.Value("token") && now.Password != stored.Password {
		findings = append(findings, probes.Finding{Cause: cause.RKE2SettingFixed, Evidence: []probes.Evidence{{Subject: "token", Note: msg.RKE2TokenWouldChange}}})
	}
	return findings
}

func fixed(key, old, now string) probes.Finding {
	return probes.Finding{Cause: cause.RKE2SettingFixed, Evidence: []probes.Evidence{{Subject: key, Note: msg.RKE2WouldChange(now, old)}}}
}
