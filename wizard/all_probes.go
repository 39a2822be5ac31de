package wizard

import (
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/endpoint"
	"heeler/probes/explain"
	"heeler/probes/host"
	"heeler/probes/images"
	"heeler/probes/namespace"
	"heeler/probes/network"
	"heeler/probes/openshift/bootstrap"
	"heeler/probes/openshift/csr"
	"heeler/probes/openshift/finish"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/media"
	"heeler/probes/openshift/mirror"
	"heeler/probes/openshift/planning"
	"heeler/probes/openshift/stage"
	"heeler/probes/rancher"
	"heeler/probes/register"
	"heeler/probes/resetnode"
	"heeler/probes/rke2"
	"heeler/probes/survey"
	"heeler/probes/triage"
	"heeler/probes/uninstall"
	"heeler/wizard/fixes/restore"
)

// allProbes are the code behind the probes that the features declare.
var allProbes = map[string]probes.Probe{
	"cluster.find":    cluster.Find,
	"cluster.connect": cluster.Connect,

	"endpoint.walk": endpoint.Walk,

	"explain.read": explain.Explain,

	"host.examine": host.Examine,

	"images.look":     images.Look,
	"images.check":    images.Check,
	"images.settings": images.Settings,

	"namespace.list":     namespace.List,
	"namespace.diagnose": namespace.Diagnose,

	"network.look":    network.Look,
	"network.list":    network.ReadList,
	"network.plugins": network.OfferPlugins,
	"network.cluster": network.FromCluster,
	"network.check":   network.Check,
	"network.listen":  network.Listen,
	"network.reach":   network.Reach,

	"bootstrap.watch":    bootstrap.Watch,
	"bootstrap.masters":  bootstrap.Masters,
	"bootstrap.etcd":     bootstrap.Etcd,
	"bootstrap.balancer": bootstrap.Balancer,

	"csr.look":    csr.Look,
	"csr.watch":   csr.Watch,
	"csr.awaited": csr.Awaited,

	"finish.operators":   finish.Operators,
	"finish.watch":       finish.WatchOperators,
	"finish.storage":     finish.Storage,
	"finish.nfs":         finish.NFS,
	"finish.await-claim": finish.AwaitClaim,
	"finish.login":       finish.Login,
	"finish.password":    finish.Password,
	"finish.exposure":    finish.Exposure,
	"finish.review":      finish.Review,

	"ocp.dns":           helper.DNS,
	"ocp.helper-look":   helper.Look,
	"ocp.helper-verify": helper.Verify,

	"ignition.examine": ignition.Examine,
	"ignition.served":  ignition.Served,

	"ocp.config": installconfig.Examine,

	"media.suggest": media.Suggest,
	"media.examine": media.Examine,
	"media.verify":  media.Verify,

	"ocp.mirror.settle": mirror.Settle,
	"ocp.mirror.check":  mirror.Check,

	"ocp.locate":   planning.Locate,
	"ocp.progress": planning.Progress,
	"ocp.suggest":  planning.Suggest,
	"ocp.draft":    planning.CheckDraft,
	"ocp.review":   planning.Review,

	"ocp.stage": stage.Open,

	"rancher.survey":             rancher.Survey,
	"rancher.inspect":            rancher.Inspect,
	"rancher.command":            rancher.Command,
	"rancher.archive":            rancher.Archive,
	"rancher.repository":         rancher.Repository,
	"rancher.choice":             rancher.Choice,
	"rancher.registry":           rancher.Registry,
	"rancher.name":               rancher.Name,
	"rancher.nearby":             rancher.Nearby,
	"rancher.certificate":        rancher.Certificate,
	"rancher.key":                rancher.Key,
	"rancher.authority":          rancher.Authority,
	"rancher.agents":             rancher.Agents,
	"rancher.reconnect":          rancher.Reconnect,
	"rancher.helm":               rancher.Helm,
	"rancher.stored":             rancher.Stored,
	"rancher.cert-manager":       rancher.CertManager,
	"rancher.cert-manager-ready": rancher.CertManagerReady,
	"rancher.refusal":            rancher.Refusal,
	"rancher.rollout":            rancher.Rollout,
	"rancher.entrance":           rancher.Entrance,
	"rancher.exposure":           rancher.Exposure,

	"register.look":       register.Look,
	"register.command":    register.Command,
	"register.checksum":   register.Checksum,
	"register.agent":      register.Agent,
	"register.watch":      register.Watch,
	"register.management": register.Management,
	"register.import":     register.Import,
	"register.registry":   register.Registry,

	"resetnode.identify": resetnode.Identify,
	"resetnode.look":     resetnode.Look,

	"rke2.look":      rke2.Look,
	"rke2.existing":  rke2.Existing,
	"rke2.join":      rke2.Join,
	"rke2.suggest":   rke2.Suggest,
	"rke2.name":      rke2.Name,
	"rke2.plan":      rke2.Plan,
	"rke2.sources":   rke2.Sources,
	"rke2.registry":  rke2.Registry,
	"rke2.software":  rke2.Software,
	"rke2.charts":    rke2.Charts,
	"rke2.host":      rke2.Host,
	"rke2.written":   rke2.Written,
	"rke2.installed": rke2.Installed,
	"rke2.watch":     rke2.Watch,

	"machine.survey": survey.Survey,

	"triage.machine": triage.Machine,
	"triage.node":    triage.Node,
	"triage.cluster": triage.Cluster,

	"uninstall.locate":    uninstall.Locate,
	"uninstall.inventory": uninstall.Inventory,

	"restore.list":    restore.List,
	"restore.locate":  restore.Locate,
	"restore.read":    restore.Read,
	"restore.compare": restore.Compare,
}
