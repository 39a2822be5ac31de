package wizard

import (
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/planning"
	"heeler/wizard/internal/ocpprepare"
)

func (t tasks) addOpenShiftPreparation() {
	t.probes["ocp.locate"] = planning.Locate
	t.probes["ocp.progress"] = planning.Progress
	t.probes["ocp.suggest"] = planning.Suggest
	t.probes["ocp.draft"] = planning.CheckDraft
	t.probes["ocp.review"] = planning.Review
	t.probes["ocp.dns"] = helper.DNS
	t.probes["ocp.helper-look"] = helper.Look
	t.probes["ocp.helper-verify"] = helper.Verify
	t.probes["ocp.config"] = installconfig.Examine
	t.fixes["ocp.write-plan"] = ocpprepare.WritePlan
	t.fixes["ocp.plan-ca"] = ocpprepare.PlanCA
	t.fixes["ocp.write-helper"] = ocpprepare.WriteHelperFiles
	t.fixes["ocp.start-helper"] = ocpprepare.StartHelper
	t.fixes["ocp.write-config"] = ocpprepare.WriteConfig
	t.fixes["ocp.set-aside"] = ocpprepare.SetAside
	t.fixes["ocp.make-manifests"] = ocpprepare.MakeManifests
	t.fixes["ocp.set-schedulable"] = ocpprepare.SetSchedulable
}
