package wizard

import (
	"heeler/wizard/fixes/images"
	"heeler/wizard/fixes/namespace"
	"heeler/wizard/fixes/openshift/bootstrap"
	"heeler/wizard/fixes/openshift/csr"
	"heeler/wizard/fixes/openshift/finish"
	"heeler/wizard/fixes/openshift/helper"
	"heeler/wizard/fixes/openshift/ignition"
	"heeler/wizard/fixes/openshift/installconfig"
	"heeler/wizard/fixes/openshift/media"
	"heeler/wizard/fixes/openshift/mirror"
	"heeler/wizard/fixes/openshift/planning"
	"heeler/wizard/fixes/rancher"
	"heeler/wizard/fixes/resetnode"
	"heeler/wizard/fixes/restore"
	"heeler/wizard/fixes/rke2"
	"heeler/wizard/fixes/uninstall"
	"heeler/wizard/internal/change"
)

// allFixes are the code behind the fixes that the features declare.
var allFixes = map[string]change.Planner{
	"csr.approve": csr.Plan,

	"ignition.make":     ignition.Make,
	"ignition.publish":  ignition.Publish,
	"media.write":       media.Write,
	"ignition.withdraw": ignition.Withdraw,

	"bootstrap.retire": bootstrap.Retire,
	"finish.registry":  finish.Registry,
	"finish.switch-on": finish.SwitchOn,
	"finish.admin":     finish.Admin,

	"rancher.store-secrets":        rancher.Secrets,
	"rancher.install-cert-manager": rancher.CertManager,
	"rancher.install":              rancher.Rancher,
	"rancher.expose":               rancher.Expose,

	"images.write-missing": images.Plan,

	"ocp.write-plan":      planning.Write,
	"ocp.plan-ca":         planning.NameCA,
	"ocp.write-helper":    helper.Write,
	"ocp.start-helper":    helper.Start,
	"ocp.write-config":    installconfig.Write,
	"ocp.set-aside":       installconfig.SetAside,
	"ocp.make-manifests":  installconfig.MakeManifests,
	"ocp.set-schedulable": installconfig.SetSchedulable,

	"ocp.mirror.add-login": mirror.AddLogin,

	"namespace.remove": namespace.Plan,
	"uninstall.stop":   uninstall.StopRancher,
	"uninstall.remove": uninstall.RemoveRancher,

	"resetnode.reset": resetnode.Plan,

	"restore.put-back": restore.Plan,

	"rke2.configure": rke2.Configure,
	"rke2.install":   rke2.Install,
	"rke2.start":     rke2.Start,
}
