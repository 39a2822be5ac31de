package rke2

import (
	"cmp"
	"strings"

	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
	"heeler/probes/rke2/internal/supervisor"
)

// asStarted is what the service reads now, typos and all. It is nil if the service cannot read it.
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

// history is what the node has run with.
type history struct {
	config      settings.Config
	usedDataDir bool
	token       string
}

func (n *node) readHistory(m machine.Machine) (history, *probes.Finding) {
	r, config := &reader{Machine: m}, n.asStarted()
	past := history{config, r.has(cmp.Or(config.Value("data-dir"), n.needs.DataDir) + "/agent/etc"), r.text(n.data("server/token"))}
	return past, r.trouble
}

// unchangeable are the edits that would break a node which has started. Even correcting a typo can be one:
// a misspelled cluster-cidr comes into force, and curly quotes were part of the token that encrypted the data.
func (n *node) unchangeable(past history) []probes.Finding {
	before := past.config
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
	if past.usedDataDir {
		keep("data-dir", n.needs.DataDir)
	}
	if name := n.registeredName; name != "" && !strings.EqualFold(n.config.Value("node-name"), name) {
		keep("node-name", name)
	}
	if !n.hasDatabase {
		return findings
	}
	keep("cluster-cidr", n.needs.PodRange.String())
	keep("service-cidr", n.needs.ServiceRange.String())
	keep("cluster-dns", standardDNS(cmp.Or(before.Value("service-cidr"), n.needs.ServiceRange.String())))
	keep("cluster-domain", "cluster.local")
	keep("cni", n.needs.DefaultCNI)
	keep("node-ip", n.mainAddress())
	stored, _ := supervisor.ParseToken(past.token)
	if now, _ := supervisor.ParseToken(n.config.Value("token")); before.Value("token") != n.config.Value("token") && now.Password != stored.Password {
		findings = append(findings, probes.Finding{Cause: cause.RKE2SettingFixed, Object: probes.ThisHost(), Evidence: []probes.Evidence{{Subject: "token", Note: msg.RKE2TokenWouldChange}}})
	}
	return findings
}

func fixed(key, old, now string) probes.Finding {
	return probes.Finding{Cause: cause.RKE2SettingFixed, Object: probes.ThisHost(), Evidence: []probes.Evidence{{Subject: key, Note: msg.RKE2WouldChange(now, old)}}}
}
