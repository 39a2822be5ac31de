package bootstrap

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/plan"
)

const etcdNamespace = "openshift-etcd"

func (s *site) nodeName(v *view, m *machine) string {
	if node := v.nodeOf(m); node != nil {
		return node.Name
	}
	return s.FQDN(m.Node)
}

// member is a master's etcd container, which 4.3 calls etcd-member. It is nil when the API shows none.
func (s *site) member(v *view, m *machine) (pod string, status *corev1.ContainerStatus) {
	for _, pod := range v.etcdPods {
		for _, status := range pod.Status.ContainerStatuses {
			if (status.Name == "etcd" || status.Name == "etcd-member") && pod.Spec.NodeName == s.nodeName(v, m) {
				return pod.Name, &status
			}
		}
	}
	return "", nil
}

func (s *site) memberWorks(v *view, m *machine) bool {
	_, status := s.member(v, m)
	return m.etcd == open && (status == nil || status.Ready)
}

// readEtcdLogs reads the last words of each member that keeps crashing.
func (s *site) readEtcdLogs(ctx context.Context, client *cluster.Client, v *view) map[*machine][]probes.Finding {
	logs := map[*machine][]probes.Finding{}
	for _, m := range v.masters {
		pod, status := s.member(v, m)
		if status == nil || status.Ready || status.LastTerminationState.Terminated == nil {
			continue
		}
		// The status keeps the log's end even while the node cannot serve logs.
		log := []byte(status.LastTerminationState.Terminated.Message)
		if len(log) == 0 {
			log, _ = client.Log(ctx, etcdNamespace, pod, status.Name, true) // Without it the phase runs overdue.
		}
		logs[m] = s.diagnose(ctx, pod, bytes.NewReader(log)).showing([]cause.ID{cause.EtcdAlreadyBootstrapped})
	}
	return logs
}

// etcdRefusals is about the first member only, since they have to be repaired one at a time.
func (s *site) etcdRefusals(v *view) []probes.Finding {
	if i := slices.IndexFunc(v.masters, func(m *machine) bool { return v.etcdLogs[m] != nil }); i >= 0 {
		return []probes.Finding{s.repair(v, v.masters[i], v.etcdLogs[v.masters[i]][0])}
	}
	return nil
}

// repair adds the commands for this version, unless removing the member could cost etcd its quorum.
func (s *site) repair(v *view, rebuilt *machine, finding probes.Finding) probes.Finding {
	finding.Object = s.Ref(rebuilt.Node)
	unsafe := probes.Finding{Cause: cause.OCPEtcdRepairUnsafe, Object: finding.Object, Evidence: finding.Evidence}
	others := slices.DeleteFunc(slices.Clone(v.masters), func(m *machine) bool { return m == rebuilt })
	for _, m := range others {
		if !s.memberWorks(v, m) {
			unsafe.Detail = append(unsafe.Detail, msg.BootstrapEtcdOtherDown(m.Name))
		}
	}
	if len(others) < 2 {
		unsafe.Detail = append(unsafe.Detail, msg.BootstrapEtcdTooFew)
	}
	if unsafe.Detail != nil {
		return unsafe
	}
	values := maps.Clone(s.values)
	maps.Copy(values, content.Values{key.Rebuilt: rebuilt.Address.String(), key.RebuiltNode: s.nodeName(v, rebuilt),
		key.Healthy: others[0].Address.String(), key.HealthyNode: s.nodeName(v, others[0])})
	finding.Values = content.Values{key.RebuiltNode: values[key.RebuiltNode]}
	finding.Detail = append(finding.Detail, msg.BootstrapEtcdRebuilt(rebuilt.Name))
	for _, step := range s.rules.EtcdRepair {
		if (step.From == "" || s.AtLeast(step.From)) && (step.Before == "" || !s.AtLeast(step.Before)) {
			finding.Handouts = append(finding.Handouts, probes.Handout{Title: step.Title.With(key.Node, rebuilt.Name), Text: step.Run.Fill(values), Shell: true})
		}
	}
	return finding
}

// Masters offers them as answers.
var Masters = plan.Probe("", func(_ context.Context, _ probes.Env, p *plan.Plan, report *probes.Report) {
	var options []probes.Option
	for _, node := range p.NodesOf(plan.Master) {
		options = append(options, probes.Option{Value: node.Name, Note: probes.Verbatim(node.Address.String())})
	}
	report.Offer(key.Reinstalled, options)
})

// Etcd gives the repair for the master that the user names, for when no API is there to show its log.
func Etcd(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("etcd")
	if s := openSite(env, report); s != nil {
		s.reportReinstalled(s.observe(ctx, env), report)
	}
}

func (s *site) reportReinstalled(v *view, report *probes.Report) {
	name := strings.TrimSuffix(strings.ToLower(s.values[key.Reinstalled]), "."+s.ClusterDomain())
	switch index := slices.IndexFunc(v.masters, func(m *machine) bool { return m.Name == name }); {
	case index < 0:
		report.Block(probes.Finding{Cause: cause.OCPEtcdRepairUnsafe, Detail: []content.Message{msg.BootstrapNoSuchMaster(name)}})
	case s.memberWorks(v, v.masters[index]):
		report.Check(probes.Pass, msg.BootstrapEtcdWorks(name))
	default:
		report.Find(s.repair(v, v.masters[index], probes.Finding{Cause: cause.EtcdAlreadyBootstrapped}))
	}
}
