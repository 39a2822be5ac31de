package rancher

import (
	"fmt"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/rancher"
	"heeler/wizard/internal/change"
)

// Expose writes the balancer's file, has the ingress believe it alone, and gives a new or renamed Rancher its address.
var Expose = planner(func(d *draft) {
	path, text, err := d.BalancerFile()
	if d.failed(err) {
		return
	}
	if path != "" {
		d.AddFiles(d.env.Machine, msg.RancherPlanBalancer, change.File{Path: path, Text: text})
	}
	forwarding, fault := d.Forwarding()
	if d.stoppedBy(fault) {
		return
	}
	if forwarding.Manifest != "" {
		d.Warn(msg.RancherPlanUntrusts, forwarding.Dropped)
		if forwarding.Reroutes {
			d.Warn(msg.RancherPlanReroutes, []probes.Evidence{{Subject: "externalTrafficPolicy", Text: "Local"}})
		}
		if file := d.Ingress.ForwardingFile(); file != "" {
			d.Warn(msg.RancherPlanFromFile, []probes.Evidence{{Subject: file}})
		}
		d.Add(msg.RancherPlanForwarding, d.put(rancher.HelmChartConfigs, forwarding.Manifest)...)
	}
	if move := d.ServerURLMove(); move != nil || d.ServerURL != nil && d.ServerURL.Value == "" {
		d.stoppedBy(d.PinnedServerURL())
		d.warnOfStranding(move)
		d.Add(msg.RancherPlanServerURL,
			d.put(rancher.Settings, fmt.Sprintf("{apiVersion: management.cattle.io/v3, kind: Setting, metadata: {name: server-url}, value: %q}", d.URL()))...)
	}
})
