package wizard

import (
	"heeler/probes/rke2"
	"heeler/wizard/internal/rke2setup"
)

func (t tasks) addRKE2() {
	t.probes["rke2.look"] = rke2.Look
	t.probes["rke2.existing"] = rke2.Existing
	t.probes["rke2.join"] = rke2.Join
	t.probes["rke2.suggest"] = rke2.Suggest
	t.probes["rke2.name"] = rke2.Name
	t.probes["rke2.plan"] = rke2.Plan
	t.probes["rke2.sources"] = rke2.Sources
	t.probes["rke2.registry"] = rke2.Registry
	t.probes["rke2.software"] = rke2.Software
	t.probes["rke2.charts"] = rke2.Charts
	t.probes["rke2.host"] = rke2.Host
	t.probes["rke2.written"] = rke2.Written
	t.probes["rke2.installed"] = rke2.Installed
	t.probes["rke2.watch"] = rke2.Watch
	t.fixes["rke2.configure"] = rke2setup.Configure
	t.fixes["rke2.install"] = rke2setup.Install
	t.fixes["rke2.start"] = rke2setup.Start
}
