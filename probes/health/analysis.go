// Package health finds what is wrong in a snapshot of a cluster, and follows each fault to the thing to change.
// Only inspect.go reads; the rest is pure.
package health

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
)

const (
	// settling is how long anything may take to start before that is a fault.
	settling = 2 * time.Minute
	// recently bounds what counts as still going on, for what happens now and then.
	recently = 15 * time.Minute
	// quotedCells bounds a quoted message.
	quotedCells = 600
)

// systemNamespace holds the cluster's and Rancher's own pods.
var systemNamespace = regexp.MustCompile(`^(?:kube-system|kube-flannel|cert-manager|ingress-nginx|calico-system|tigera-operator|longhorn-system|(?:cattle|fleet|openshift)-.*)$`)

// Recognizer gives the faults that heeler's signatures see in some lines.
type Recognizer func(lines ...string) []probes.Finding

// analysis is one pass over a snapshot.
type analysis struct {
	*cluster.Snapshot
	rules     Rules
	recognize Recognizer

	pods      map[string][]*corev1.Pod
	nodes     map[string]*corev1.Node
	services  map[cluster.Name]*corev1.Service
	workloads map[string][]workload
	owners    map[probes.Ref]probes.Ref
	// warnings are by object, the latest first.
	warnings            map[probes.Ref][]*corev1.Event
	secrets, configMaps map[cluster.Name]bool
	claims              map[probes.Ref]bool
	podsOnNode          map[string][]*corev1.Pod
	// These keep what takes long to work out.
	requested   map[string]corev1.ResourceList
	unscheduled map[[3]string]*probes.Finding
	podsByLabel map[[3]string][]*corev1.Pod

	findings []*probes.Finding
	// about is the first finding on each object.
	about map[probes.Ref]*probes.Finding
	seen  map[sighting]*probes.Finding
}

type sighting struct {
	cause  cause.ID
	object probes.Ref
}

// Analyze gives one finding for each root cause and top-level object: the cluster's own first, and then the applications'.
func Analyze(snapshot *cluster.Snapshot, rules Rules, recognize Recognizer) []probes.Finding {
	a := newAnalysis(snapshot, rules, recognize)
	// Each may blame what an earlier one found.
	for _, analyze := range []func(){a.checkControlPlane, a.checkNodes, a.checkClaims, a.checkPods, a.checkKubeProxy, a.checkWebhooks, a.checkWorkloads, a.checkJobs,
		a.checkServices, a.checkAddresses, a.checkIngresses, a.checkBudgets, a.checkReleases, a.checkConditions, a.checkRequests, a.checkNamespaces} {
		analyze()
	}
	var findings []probes.Finding
	for _, finding := range a.findings {
		findings = append(findings, *finding)
	}
	slices.SortStableFunc(findings, func(a, b probes.Finding) int { return layer(a.Object) - layer(b.Object) })
	return findings
}

// layer is lower for what more rests on.
func layer(object probes.Ref) int {
	switch {
	case object.Kind == probes.NodeKind || object.Kind == componentKind:
		return 0
	case systemNamespace.MatchString(object.Namespace):
		return 1
	case object.Namespace == "":
		return 2
	}
	return 3
}

func newAnalysis(s *cluster.Snapshot, rules Rules, recognize Recognizer) *analysis {
	a := &analysis{Snapshot: s, rules: rules, recognize: recognize, pods: map[string][]*corev1.Pod{}, podsOnNode: map[string][]*corev1.Pod{},
		nodes: map[string]*corev1.Node{}, services: map[cluster.Name]*corev1.Service{}, warnings: map[probes.Ref][]*corev1.Event{},
		requested: map[string]corev1.ResourceList{}, unscheduled: map[[3]string]*probes.Finding{},
		claims: map[probes.Ref]bool{}, secrets: named(s.Secrets), configMaps: named(s.ConfigMaps), about: map[probes.Ref]*probes.Finding{}, seen: map[sighting]*probes.Finding{}}
	for pod := range each(s.Pods) {
		if a.pods[pod.Namespace] = append(a.pods[pod.Namespace], pod); !finished(pod) {
			a.podsOnNode[pod.Spec.NodeName] = append(a.podsOnNode[pod.Spec.NodeName], pod)
		}
	}
	for node := range each(s.Nodes) {
		a.nodes[node.Name] = node
	}
	for service := range each(s.Services) {
		a.services[nameOf(service)] = service
	}
	for event := range each(s.Warnings) {
		about := probes.Ref{Kind: event.InvolvedObject.Kind, Namespace: event.InvolvedObject.Namespace, Name: event.InvolvedObject.Name}
		a.warnings[about] = append(a.warnings[about], event)
	}
	for _, events := range a.warnings {
		slices.SortStableFunc(events, func(a, b *corev1.Event) int { return lastSeen(b).Compare(lastSeen(a)) })
	}
	a.indexWorkloads()
	return a
}

// find adds to the finding that has the same cause and object, if there is one: the first says what it means.
func (a *analysis) find(found probes.Finding, affected ...probes.Ref) *probes.Finding {
	same := sighting{found.Cause, found.Object}
	finding := a.seen[same]
	if finding == nil {
		values := content.Values{key.Object: strings.ToLower(found.Object.Kind) + "/" + found.Object.Name, key.Name: found.Object.Name, key.Namespace: found.Object.Namespace}
		maps.Copy(values, found.Values)

		finding = &probes.Finding{Cause: found.Cause, Object: found.Object, Severity: found.Severity, Detail: found.Detail, Values: values, Handouts: found.Handouts}
		a.seen[same], a.findings = finding, append(a.findings, finding)
		a.about[found.Object] = cmp.Or(a.about[found.Object], finding)
	} else if found.Severity == "" {
		finding.Severity = ""
	}
	finding.Count += len(found.Evidence)
	finding.Evidence = append(finding.Evidence, found.Evidence[:min(len(found.Evidence), probes.MaxEvidence-len(finding.Evidence))]...)
	affect(finding, affected...)
	return finding
}

func affect(finding *probes.Finding, affected ...probes.Ref) {
	for _, ref := range affected {
		if len(finding.Affects) < probes.MaxEvidence && !slices.Contains(finding.Affects, ref) {
			finding.Affects = append(finding.Affects, ref)
		}
	}
}

// warning is the latest with one of these reasons, unless it is about an earlier object of that name.
func (a *analysis) warning(kind string, object metav1.Object, reasons ...string) *corev1.Event {
	return a.warningThat(kind, object, func(event *corev1.Event) bool { return slices.Contains(reasons, event.Reason) })
}

func (a *analysis) warningThat(kind string, object metav1.Object, fits func(*corev1.Event) bool) *corev1.Event {
	for _, event := range a.warnings[refOf(kind, object)] {
		// A node's events have its name for a UID, and a static pod's a hash.
		uid := string(event.InvolvedObject.UID)
		if isEarlier := strings.Count(uid, "-") == 4 && kind != probes.NodeKind && uid != string(object.GetUID()); !isEarlier && fits(event) {
			return event
		}
	}
	return nil
}

func lastSeen(event *corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Time
	}
	return slices.MaxFunc([]time.Time{event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time}, time.Time.Compare)
}

func (a *analysis) since(moment metav1.Time) time.Duration { return a.Now.Sub(moment.Time) }

func (a *analysis) age(moment metav1.Time) string { return duration.HumanDuration(a.since(moment)) }

func each[T any](list cluster.Listed[T]) func(func(*T) bool) {
	return func(yield func(*T) bool) {
		for i := range list.Items {
			if !yield(&list.Items[i]) {
				return
			}
		}
	}
}

func named(list cluster.Listed[metav1.PartialObjectMetadata]) map[cluster.Name]bool {
	names := map[cluster.Name]bool{}
	for object := range each(list) {
		names[nameOf(object)] = true
	}
	return names
}

func nameOf(object metav1.Object) cluster.Name {
	return cluster.Name{Namespace: object.GetNamespace(), Name: object.GetName()}
}

func refOf(kind string, object metav1.Object) probes.Ref {
	return probes.Ref{Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName()}
}

func label(ref probes.Ref) string {
	return ref.Kind + "/" + strings.TrimPrefix(ref.Namespace+"/", "/") + ref.Name
}

func quote(about probes.Ref, text string) []probes.Evidence {
	return []probes.Evidence{{Subject: label(about), Text: content.Excerpt(strings.TrimSpace(text), quotedCells, " ... ")}}
}

func detail(messages ...content.Message) []content.Message { return messages }

// warnIf leaves the cause's own severity otherwise.
func warnIf(mild bool) content.Severity {
	if mild {
		return content.Warn
	}
	return ""
}

func hasAny(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
