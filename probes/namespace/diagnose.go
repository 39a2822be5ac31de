package namespace

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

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
	var extras Extras
	// Without the right to list there is nothing to mention, and List has said so.
	extras.Namespaces, _ = cluster.List[corev1.Namespace](ctx, client, Namespaces, "", metav1.ListOptions{})
	if s.Phase == Active {
		// An Active namespace is left alone, with or without this warning.
		extras.Agent, _ = cluster.Get[appsv1.Deployment](ctx, client, appsv1.SchemeGroupVersion.WithResource("deployments"), s.Name, "cattle-cluster-agent")
	}
	s.Analyze(extras, client.Now(), report)
}

// Extras are read for the diagnosis alone. No plan depends on them.
type Extras struct {
	Namespaces []corev1.Namespace
	Agent      *appsv1.Deployment
}

// Analyze reports what was read. now is the API server's time.
func (s *State) Analyze(extras Extras, now time.Time, report *probes.Report) {
	report.Fact(key.Phase, string(s.Phase))
	switch {
	case s.Phase == Active:
		report.Find(probes.Finding{Cause: cause.NamespaceActive, Object: Ref(s.Name), Detail: []content.Message{msg.NamespaceIsActive(s.Name)}, Values: s.homeValues()})
	case s.Phase != Gone:
		s.reportHeld(now, report)
	case s.reportUnread(report, s.Contents):
		report.Check(probes.Pass, msg.NamespaceRecordGone(s.Name))
	default:
		report.Check(probes.Pass, msg.NamespaceGone(s.Name))
	}
	if extras.Agent != nil {
		report.Find(probes.Finding{Cause: cause.NamespaceHoldsAgent, Object: probes.Ref{Kind: "Deployment", Namespace: s.Name, Name: extras.Agent.Name},
			Evidence: []probes.Evidence{{Subject: "Deployment/" + extras.Agent.Name}}})
	}
	s.reportOthers(extras.Namespaces, now, report)
}

func (s *State) homeValues() content.Values {
	if s.Name != rancherHome {
		return nil
	}
	return content.Values{key.RancherHome: content.Yes}
}

func (s *State) reportHeld(now time.Time, report *probes.Report) {
	s.reportOwners(report)
	if s.Phase == Terminating {
		report.Check(probes.Fail, msg.NamespaceTerminatingFor(sinceDeletion(s.Record, now), s.Name))
	}
	if s.Phase == Terminating && !s.Swept() {
		report.Check(probes.Warn, msg.NamespaceConditionsStale)
	}
	for _, message := range s.unread {
		report.Check(probes.CouldNotCheck, message)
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
	return slices.SortedFunc(maps.Keys(s.lives), func(a, b *content.Controller) int { return cmp.Compare(a.Name, b.Name) })
}

func (s *State) reportOwners(report *probes.Report) {
	for _, owner := range s.ownersByName() {
		switch life := s.lives[owner]; {
		case len(life.signs) > 0:
			report.Check(probes.Warn, msg.NamespaceOwnerRuns(owner.Name))
		case life.err != nil:
			report.Check(probes.CouldNotCheck, msg.NamespaceOwnerUnseen(owner.Name))
			report.Find(s.Connection.Trouble(life.err))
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
	finding, unread := s.Unread(scanned)
	if unread {
		report.Check(probes.CouldNotCheck, msg.NamespaceKindsUnread(len(finding.Evidence)))
		report.Find(finding)
	}
	return unread
}

// Unread names the kinds that a scan could not list, if there are any.
func (p Policy) Unread(contents *cluster.Inventory) (probes.Finding, bool) {
	kinds := unreadKinds(contents)
	if len(kinds) == 0 {
		return probes.Finding{}, false
	}
	finding := p.Connection.Trouble(contents.Unlisted[kinds[0]])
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
	finding := s.listing(cause.NamespaceStillDeleting, s.Contents.Objects)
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

// listing is one finding for all the objects, however many.
func (s *State) listing(id cause.ID, objects []*cluster.Object, detail ...content.Message) probes.Finding {
	finding := probes.Finding{Cause: id, Object: Ref(s.Name), Detail: detail}
	for _, object := range objects {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: object.String(), Text: strings.Join(object.Finalizers, ", ")})
		cluster.Affect(&finding, object.Ref())
	}
	return finding
}
