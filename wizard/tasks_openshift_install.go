package wizard

import (
	"heeler/probes/openshift/bootstrap"
	"heeler/probes/openshift/csr"
	"heeler/probes/openshift/finish"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/media"
	"heeler/probes/openshift/stage"
	"heeler/wizard/internal/approval"
	"heeler/wizard/internal/bootmedia"
	"heeler/wizard/internal/finishing"
)

func (t tasks) addOpenShiftInstallation() {
	t.probes["ocp.stage"] = stage.Open

	t.probes["ignition.examine"] = ignition.Examine
	t.probes["ignition.served"] = ignition.Served
	t.probes["media.suggest"] = media.Suggest
	t.probes["media.examine"] = media.Examine
	t.probes["media.verify"] = media.Verify
	t.fixes["ignition.make"] = bootmedia.MakeIgnition
	t.fixes["ignition.publish"] = bootmedia.Publish
	t.fixes["media.write"] = bootmedia.Write

	t.probes["bootstrap.watch"] = bootstrap.Watch
	t.probes["bootstrap.masters"] = bootstrap.Masters
	t.probes["bootstrap.etcd"] = bootstrap.Etcd
	t.probes["bootstrap.balancer"] = bootstrap.Balancer
	t.fixes["bootstrap.retire"] = finishing.RetireBootstrap

	t.probes["csr.look"] = csr.Look
	t.probes["csr.watch"] = csr.Watch
	t.probes["csr.awaited"] = csr.Awaited
	t.fixes["csr.approve"] = approval.Plan

	t.probes["finish.operators"] = finish.Operators
	t.probes["finish.watch"] = finish.WatchOperators
	t.probes["finish.storage"] = finish.Storage
	t.probes["finish.nfs"] = finish.NFS
	t.probes["finish.await-claim"] = finish.AwaitClaim
	t.probes["finish.login"] = finish.Login
	t.probes["finish.password"] = finish.Password
	t.probes["finish.exposure"] = finish.Exposure
	t.probes["finish.review"] = finish.Review
	t.fixes["finish.registry"] = finishing.Registry
	t.fixes["finish.switch-on"] = finishing.SwitchOn
	t.fixes["finish.admin"] = finishing.Admin
	t.fixes["ignition.withdraw"] = bootmedia.Withdraw
}
