package images

import (
	"cmp"
	"context"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// noteNeeds records what it took to get in, and warns if the nodes' registries.yaml would not do.
func noteNeeds(report *probes.Report, n node, machine probes.Machine, client *registry.Client, target registry.Address) {
	target.Host, target.Plain = client.Host, client.Plain
	report.Fact("reached-registry", target.Typed())
	needsCA := client.Trust.CAFile != "" && !client.Plain
	if needsCA {
		report.Fact("reached-with-ca", client.Trust.CAFile)
	}
	if client.UsesLogin() {
		report.Fact("reached-as", cmp.Or(client.Login.Secret.Username, "<USERNAME>"))
	}
	if n.path == "" {
		return
	}
	finding := probes.Finding{Cause: "images.node-unprepared", Values: content.Values{"path": n.path, "registry": client.Host}, Evidence: []probes.Evidence{{Subject: n.path}}}
	if trust := n.trust(machine, client.Address); needsCA && trust.CAFile == "" && !trust.SkipVerify {
		finding.Detail = append(finding.Detail, content.Msg("images.lacks-ca"))
	}
	if client.UsesLogin() && n.login(client.Address).Anonymous() {
		finding.Detail = append(finding.Detail, content.Msg("images.lacks-login"))
	}
	if finding.Detail != nil {
		report.Find(finding)
	}
}

// Settings says what a cluster must be told in order to pull from the registry that Check reached.
func Settings(_ context.Context, env probes.Env, report *probes.Report) {
	report.About("registry settings")
	address, _ := registry.ParseAddress(env.Values["reached-registry"])
	ca, mirror := env.Values["reached-with-ca"], registry.Mirror{Address: address, Username: env.Values["reached-as"], Password: "<PASSWORD>"}
	if ca != "" {
		mirror.CAFile = "/etc/rancher/" + content.WithEngine(env.Values)["engine"] + "/registry-ca.pem"
	}
	finding := probes.Finding{Cause: "images.node-settings", Values: content.Values{"registry": address.Host, "prefixed": address.String(),
		"registry-ca": ca, "registry-user": mirror.Username, "ca-on-node": mirror.CAFile, "docker-ca": "/etc/docker/certs.d/" + address.Host + "/ca.crt"}}
	if address.Plain {
		finding.Values["plain"] = "yes"
	} else if ca == "" {
		finding.Values["system-trust"] = "yes"
	}
	if distribution := env.Values["distribution"]; distribution != "rke1" && distribution != "openshift" {
		text, err := mirror.Settings(env.Catalogue)
		if err != nil {
			report.Block(probes.Unreadable("registries.yaml", err))
			return
		}
		finding.Handouts = []probes.Handout{{Title: content.Msg("images.by-hand"), Text: text}}
	}
	report.Find(finding)
}
