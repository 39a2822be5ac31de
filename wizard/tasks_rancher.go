package wizard

import (
	"heeler/probes/rancher"
	"heeler/wizard/internal/helminstall"
)

func (t tasks) addRancher() {
	t.probes["rancher.survey"] = rancher.Survey
	t.probes["rancher.inspect"] = rancher.Inspect
	t.probes["rancher.command"] = rancher.Command
	t.probes["rancher.archive"] = rancher.Archive
	t.probes["rancher.repository"] = rancher.Repository
	t.probes["rancher.choice"] = rancher.Choice
	t.probes["rancher.registry"] = rancher.Registry
	t.probes["rancher.name"] = rancher.Name
	t.probes["rancher.nearby"] = rancher.Nearby
	t.probes["rancher.certificate"] = rancher.Certificate
	t.probes["rancher.key"] = rancher.Key
	t.probes["rancher.authority"] = rancher.Authority
	t.probes["rancher.agents"] = rancher.Agents
	t.probes["rancher.reconnect"] = rancher.Reconnect
	t.probes["rancher.helm"] = rancher.Helm
	t.probes["rancher.stored"] = rancher.Stored
	t.probes["rancher.cert-manager"] = rancher.CertManager
	t.probes["rancher.cert-manager-ready"] = rancher.CertManagerReady
	t.probes["rancher.refusal"] = rancher.Refusal
	t.probes["rancher.rollout"] = rancher.Rollout
	t.probes["rancher.entrance"] = rancher.Entrance
	t.probes["rancher.exposure"] = rancher.Exposure
	t.fixes["rancher.store-secrets"] = helminstall.Secrets
	t.fixes["rancher.install-cert-manager"] = helminstall.CertManager
	t.fixes["rancher.install"] = helminstall.Rancher
	t.fixes["rancher.expose"] = helminstall.Expose
}
