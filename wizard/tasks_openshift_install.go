package wizard

import (
	"heeler/probes/openshift/csr"
	"heeler/wizard/internal/approval"
)

func (t tasks) addOpenShiftInstallation() {
	t.probes["csr.look"] = csr.Look
	t.probes["csr.watch"] = csr.Watch
	t.fixes["csr.approve"] = approval.Plan
}
