package planning

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/answer"
	"heeler/probes/openshift/installconfig"
	"heeler/probes/openshift/plan"
)

// questions are the keys that a plan is drafted from, in the order in which they are asked.
var questions = []key.ID{key.Version, key.Cluster, key.Domain, key.Helper, key.MachineNetwork, key.Gateway, key.DNS, key.Bootstrap, key.Masters, key.Workers,
	key.MasterSize, key.WorkerSize, key.Macs, key.Interface, key.Disk, key.SSHKey, key.PullSecret, key.Mirror, key.MirrorAddress, key.MirrorCA, key.Proxy}

// CheckAnswer gives the first fault that this answer adds to a plan of the earlier ones.
func CheckAnswer(ctx context.Context, env probes.Env, name key.ID) content.Message {
	position := slices.Index(questions, name)
	_, before := draftOfFirst(ctx, env, position)
	p, after := draftOfFirst(ctx, env, position+1)
	for _, fault := range after {
		isOld := slices.ContainsFunc(before, func(old content.Message) bool { return reflect.DeepEqual(old, fault) })
		mastersFollow := fault.ID == msg.OCPPlanRoles("").ID && name == key.Bootstrap && len(addressesIn(env, name)) == 1
		if !isOld && !mastersFollow {
			return fault
		}
	}
	var unusable []probes.Finding
	switch {
	case p == nil:
	case name == key.MirrorCA:
		unusable = installconfig.ReadInputs(env.Machine, p).CAFaults
	case name == key.SSHKey && exists(env.Machine, p.SSHKey):
		unusable = installconfig.ReadInputs(env.Machine, p).KeyFaults
	case name == key.SSHKey || name == key.PullSecret:
		return answer.FileOrNew(ctx, env, name)
	}
	if unusable != nil {
		return answer.Reason(unusable[0].Evidence[0])
	}
	return content.Message{}
}

// draftOfFirst leaves out the later answers, which may be from before the user went back.
func draftOfFirst(ctx context.Context, env probes.Env, count int) (*plan.Plan, []content.Message) {
	env.Values = maps.Clone(env.Values)
	for _, later := range questions[count:] {
		delete(env.Values, later)
	}
	_, p, findings := Draft(ctx, env)
	var faults []content.Message
	for _, finding := range findings {
		for _, evidence := range finding.Evidence {
			faults = append(faults, answer.Reason(evidence))
		}
	}
	return p, faults
}

func addressesIn(env probes.Env, list key.ID) []string {
	var addresses []string
	for _, item := range env.Names(list) {
		addresses = append(addresses, spread(item[strings.Index(item, "=")+1:])...)
	}
	return addresses
}

// reportUnused names the answers that were given for a plan whose file says otherwise. The file is the user's, so it counts.
func reportUnused(ctx context.Context, env probes.Env, report *probes.Report) {
	var given []string
	for _, declared := range env.Catalogue.Flow("openshift-plan").Answers {
		if value := env.Values[declared.Key]; slices.Contains(questions, declared.Key) && value != "" && value != declared.Default.Fill(env.Values) {
			given = append(given, declared.Key.String())
		}
	}
	written, _ := env.Machine.ReadText(env.Values[key.Plan]) // It has just been read.
	if drafted, _, _ := Draft(ctx, env); given != nil && drafted != written {
		report.Check(probes.Warn, msg.OCPReviewAnswersUnused(strings.Join(given, ", ")))
	}
}
