package wizard

import (
	"heeler/probes/images"
	"heeler/probes/register"
	"heeler/wizard/internal/imagelist"
)

func (t tasks) addImages() {
	t.probes["images.look"] = images.Look
	t.probes["images.check"] = images.Check
	t.probes["images.settings"] = images.Settings
	t.probes["register.registry"] = register.Registry
	t.fixes["images.write-missing"] = imagelist.Plan
}
