package wizard

import (
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/endpoint"
	"heeler/probes/explain"
	"heeler/probes/host"
	"heeler/probes/namespace"
	"heeler/probes/register"
	"heeler/probes/survey"
	"heeler/probes/triage"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/removal"
	"heeler/wizard/internal/restore"
)

// tasks are the code behind the probes and fixes that the content declares.
type tasks struct {
	probes map[string]probes.Probe
	fixes  map[string]change.Planner
}

func allTasks() tasks {
	t := tasks{map[string]probes.Probe{}, map[string]change.Planner{}}
	t.addDiagnosis()
	t.addRKE2()
	t.addImages()
	t.addRancher()
	t.addNetwork()
	t.addUninstall()
	t.addResetNode()
	t.addRestore()
	t.addOpenShiftPreparation()
	t.addOpenShiftInstallation()
	return t
}

func (t tasks) addDiagnosis() {
	t.probes["explain.read"] = explain.Explain
	t.probes["triage.machine"] = triage.Machine
	t.probes["triage.cluster"] = triage.Cluster
	t.probes["register.look"] = register.Look
	t.probes["register.command"] = register.Command
	t.probes["register.checksum"] = register.Checksum
	t.probes["register.agent"] = register.Agent
	t.probes["register.watch"] = register.Watch
	t.probes["register.management"] = register.Management
	t.probes["register.import"] = register.Import
	t.probes["machine.survey"] = survey.Survey
	t.probes["host.examine"] = host.Examine
	t.probes["cluster.find"] = cluster.Find
	t.probes["cluster.connect"] = cluster.Connect
	t.probes["endpoint.walk"] = endpoint.Walk
	t.probes["namespace.list"] = namespace.List
	t.probes["namespace.diagnose"] = namespace.Diagnose
	t.fixes["namespace.remove"] = removal.Plan
}

func (t tasks) addRestore() {
	t.probes["restore.list"] = restore.List
	t.probes["restore.read"] = restore.Read
	t.probes["restore.compare"] = restore.Compare
	t.fixes["restore.put-back"] = restore.Plan
}
