package images

import (
	"cmp"
	"context"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// noteNeeds records what it took to get in, and warns if the nodes' registries.yaml would not do.
func noteNeeds(report *probes.Report, n node, access registry.Access, usesLogin bool, target registry.Address) {
	target.Host, target.Plain = access.Host, access.Plain
	report.Fact(key.ReachedRegistry, target.Typed())
	needsCA := access.Trust.CAFile != "" && !access.Plain
	if needsCA {
		report.Fact(key.ReachedWithCA, access.Trust.CAFile)
	}
	if usesLogin {
		report.Fact(key.ReachedAs, cmp.Or(access.Login.Secret.Username, "<USERNAME>"))
	}
	if n.path == "" {
		return
	}
	finding := probes.Finding{Cause: cause.ImagesNodeUnprepared, Object: probes.File(n.path),
		Values: content.Values{key.Path: n.path, key.Registry: access.Host}, Evidence: []probes.Evidence{{Subject: n.path}}}
	if trust := n.trust(access.Address); needsCA && trust.CAFile == "" && !trust.SkipVerify {
		finding.Detail = append(finding.Detail, msg.ImagesLacksCA)
	}
	if usesLogin && n.login(access.Address).Anonymous() {
		finding.Detail = append(finding.Detail, msg.ImagesLacksLogin)
	}
	if finding.Detail != nil {
		report.Find(finding)
	}
}

// Settings says what a cluster must be told in order to pull from the registry that Check reached.
func Settings(_ context.Context, env probes.Env, report *probes.Report) {
	report.About("registry settings")
	address, _ := registry.ParseAddress(env.Values[key.ReachedRegistry])
	ca, mirror := env.Values[key.ReachedWithCA], registry.Mirror{Address: address, Username: env.Values[key.ReachedAs], Password: "<PASSWORD>"}
	if ca != "" {
		mirror.CAFile = "/etc/rancher/" + content.WithEngine(env.Values)[key.Engine] + "/registry-ca.pem"
	}
	finding := probes.Finding{Cause: cause.ImagesNodeSettings, Values: content.Values{key.Registry: address.Host, key.Prefixed: address.String(),
		key.RegistryCA: ca, key.RegistryUser: mirror.Username, key.CAOnNode: mirror.CAFile, key.DockerCA: "/etc/docker/certs.d/" + address.Host + "/ca.crt"}}
	if address.Plain {
		finding.Values[key.Plain] = content.Yes
	} else if ca == "" {
		finding.Values[key.SystemTrust] = content.Yes
	}
	if distribution := env.Values[key.Distribution]; distribution != key.DistributionIsRKE1 && distribution != key.DistributionIsOpenshift {
		text, err := mirror.Settings(env.Catalogue)
		if err != nil {
			report.Block(probes.Unreadable("registries.yaml", err))
			return
		}
		finding.Handouts = []probes.Handout{{Title: msg.ImagesByHand, Text: text}}
	}
	report.Find(finding)
}
