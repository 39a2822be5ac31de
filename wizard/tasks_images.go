package wizard

import (
	"heeler/probes/images"
	"heeler/probes/openshift/mirror"
	"heeler/probes/register"
	"heeler/wizard/internal/imagelist"
	"heeler/wizard/internal/pullsecret"
)

func (t tasks) addImages() {
	t.probes["images.look"] = images.Look
	t.probes["images.check"] = images.Check
	t.probes["images.settings"] = images.Settings
	t.probes["register.registry"] = register.Registry
	t.probes["ocp.mirror.settle"] = mirror.Settle
	t.probes["ocp.mirror.check"] = mirror.Check
	t.fixes["ocp.mirror.add-login"] = pullsecret.AddLogin
	t.fixes["images.write-missing"] = imagelist.Plan
}
