package namespace

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/duration"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Diagnose says exactly what holds the chosen namespace.
func Diagnose(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About(env.Values[key.APIServer] + " " + env.Values[key.Namespace])
	client, err := cluster.Open(env)
	var s *State
	if err == nil {
		s, err = Inspect(ctx, env, client, report.Progress)
	}
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return
	}
	report.Fact(key.Phase, string(s.Phase))
	switch s.Phase {
	case Active:
		s.reportActive(ctx, report)
	case Gone:
		s.reportGone(report)
	default:
		s.reportHeld(report)
	}
	reportOthers(ctx, s, report)
}

func (s *State) reportActive(ctx context.Context, report *probes.Report) {
	report.Find(probes.Finding{Cause: cause.NamespaceActive,
		Detail: []content.Message{msg.NamespaceIsActive(s.Name)}, Values: s.homeValues()})
	agent, err := cluster.Get[appsv1.Deployment](ctx, s.client, appsv1.SchemeGroupVersion.WithResource("deployments"), s.Name, "cattle-cluster-agent")
	if err == nil {
		report.Find(probes.Finding{Cause: cause.NamespaceHoldsAgent, Evidence: []probes.Evidence{{Subject: "Deployment/" + agent.Name}}})
	}
}

func (s *State) homeValues() content.Values {
	if s.Name != rancherHome {
		return nil
	}
	return content.Values{key.RancherHome: content.Yes}
}

func (s *State) reportGone(report *probes.Report) {
	if s.reportUnread(report, s.Contents) {
		report.Check(probes.Pass, msg.NamespaceRecordGone(s.Name))
		return
	}
	report.Check(probes.Pass, msg.NamespaceGone(s.Name))
}

func (s *State) reportHeld(report *probes.Report) {
	s.reportOwners(report)
	if s.Phase == Terminating {
		report.Check(probes.Fail, msg.NamespaceTerminatingFor(duration.HumanDuration(max(0, s.age())), s.Name))
	}
	if s.Phase == Terminating && !s.Swept() {
		report.Check(probes.Warn, msg.NamespaceConditionsStale)
	}
	for _, check := range s.unchecked {
		report.Check(check.Status, check.Message)
	}
	if !s.reportUnread(report, s.Contents) {
		s.reportUnread(report, s.unsearched())
	}

	findings := slices.Concat(found(s.ambiguous), s.lossFindings(), s.runningOwnerFindings(), s.blockerFindings(),
		s.contentFindings(), s.holdFindings(), s.podFindings())
	if len(findings) == 0 {
		findings = append(findings, s.stillDeleting())
	}
	for _, finding := range findings {
		report.Find(finding)
	}

	work, overrides := s.Work(), s.overrides()
	report.Flag(key.Fixable, work.Any())
	report.Flag(key.Removable, work.Release)
	report.Flag(key.Overridable, len(overrides) > 0)
	report.Offer(key.Override, overrides)
}

func (s *State) ownersByName() []*content.Controller {
	return slices.SortedFunc(maps.Keys(s.owners), func(a, b *content.Controller) int { return cmp.Compare(a.Name, b.Name) })
}

func (s *State) reportOwners(report *probes.Report) {
	for _, owner := range s.ownersByName() {
		switch life := s.owners[owner]; {
		case len(life.signs) > 0:
			report.Check(probes.Warn, msg.NamespaceOwnerRuns(owner.Name))
		case life.err != nil:
			report.Check(probes.CouldNotCheck, msg.NamespaceOwnerUnseen(owner.Name))
			report.Find(cluster.Trouble(s.env, life.err))
		default:
			report.Check(probes.Pass, msg.NamespaceOwnerGone(owner.Name))
		}
	}
}

// unreadKinds leaves out those behind a dead conversion webhook, which is a blocker of its own.
func unreadKinds(contents *cluster.Inventory) []schema.GroupResource {
	kinds := slices.SortedFunc(maps.Keys(contents.Unlisted), func(a, b schema.GroupResource) int { return cmp.Compare(a.String(), b.String()) })
	return slices.DeleteFunc(kinds, func(kind schema.GroupResource) bool { return contents.Unconvertible[kind] != nil })
}

func (s *State) reportUnread(report *probes.Report, scanned *cluster.Inventory) bool {
	finding, unread := Unread(s.env, scanned)
	if unread {
		report.Check(probes.CouldNotCheck, msg.NamespaceKindsUnread(len(finding.Evidence)))
		report.Find(finding)
	}
	return unread
}

// Unread names the kinds that a scan could not list, if there are any.
func Unread(env probes.Env, contents *cluster.Inventory) (probes.Finding, bool) {
	kinds := unreadKinds(contents)
	if len(kinds) == 0 {
		return probes.Finding{}, false
	}
	finding := cluster.Trouble(env, contents.Unlisted[kinds[0]])
	finding.Detail, finding.Evidence = append(finding.Detail, msg.NamespaceNeedsWholeView), nil
	for _, kind := range kinds {
		evidence := probes.Evidence{Subject: kind.String(), Text: contents.Unlisted[kind].Error()}
		if apierrors.IsForbidden(contents.Unlisted[kind]) {
			evidence = probes.Evidence{Subject: kind.String(), Note: msg.ClusterRightMissing("list")}
		}
		finding.Evidence = append(finding.Evidence, evidence)
	}
	return finding, true
}

// stillDeleting is what remains to say when nothing is seen to hold the namespace.
func (s *State) stillDeleting() probes.Finding {
	finding := probes.Finding{Cause: cause.NamespaceStillDeleting, Evidence: listObjects(s.Contents.Objects)}
	for _, condition := range s.Record.Status.Conditions {
		if s.Swept() && condition.Status == corev1.ConditionTrue {
			finding.Evidence = slices.Insert(finding.Evidence, 0, probes.Evidence{Subject: string(condition.Type), Text: condition.Message})
		}
	}
	return finding
}

// overrides lists what the user could name, with the last resort at the end.
func (s *State) overrides() []probes.Option {
	var options []probes.Option
	offer := func(name string, verdict Verdict, note content.Message) {
		nameable := verdict == Foreign || verdict == Named || verdict == BuiltIn
		if nameable && !slices.ContainsFunc(options, func(option probes.Option) bool { return option.Value == name }) {
			options = append(options, probes.Option{Value: name, Note: note})
		}
	}
	for _, blocker := range s.Blockers {
		offer(blocker.Object.Name, blocker.Verdict, msg.OutsideText(blocker.Object.Kind))
	}
	for _, hold := range s.allHolds() {
		offer(hold.Finalizer, hold.Verdict, msg.NamespaceOptionFinalizer)
	}
	stuckForGood := len(options) > 0 || slices.ContainsFunc(s.Pods, func(pod Pod) bool { return pod.Overdue })
	if s.Phase == Terminating && stuckForGood && len(s.Contents.Objects)+len(s.Blockers) > 0 {
		offer(string(corev1.FinalizerKubernetes), Foreign, msg.NamespaceOptionLastResort)
	}
	return options
}

func listObjects(objects []*cluster.Object) []probes.Evidence {
	var evidence []probes.Evidence
	for _, object := range objects {
		evidence = append(evidence, probes.Evidence{Subject: object.String(), Text: strings.Join(object.Finalizers, ", ")})
	}
	return evidence
}
