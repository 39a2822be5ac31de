package health

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/resource"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// schedulingGrace lets a rollout's old pod make room.
const schedulingGrace = 30 * time.Second

// obstacle keeps a pod off one node.
type obstacle struct {
	node   *corev1.Node
	cause  cause.ID
	detail content.Message
	// short is how much of a resource is lacking, in thousandths.
	short int64
	// reserved: the node is set aside for the control plane, so it is the last to be considered.
	reserved bool
}

// nearestFirst breaks a tie between nodes with as many obstacles: the earlier, the likelier that the pod was meant for that node.
var nearestFirst = []cause.ID{cause.SchedulePortTaken, cause.ScheduleAntiAffinity, cause.ScheduleInsufficientCPU, cause.ScheduleInsufficientMemory,
	cause.ScheduleNodeCordoned, cause.ScheduleTaint}

type phrase struct {
	words string
	cause cause.ID
}

// The scheduler's own words stand in where the other pods, or the nodes too, are not known.
var (
	aboutPods = []phrase{{"free ports", cause.SchedulePortTaken}, {"anti-affinity", cause.ScheduleAntiAffinity},
		{"insufficient cpu", cause.ScheduleInsufficientCPU}, {"insufficient memory", cause.ScheduleInsufficientMemory}}
	aboutNodes = []phrase{{"were unschedulable", cause.ScheduleNodeCordoned}, {"node affinity", cause.ScheduleNodeAffinity},
		{"node selector", cause.ScheduleNodeSelector}, {"taint", cause.ScheduleTaint}}
)

// causeIn is that of the first phrase that the text has.
func causeIn(text string, phrases []phrase, otherwise cause.ID) cause.ID {
	if i := slices.IndexFunc(phrases, func(p phrase) bool { return hasAny(text, p.words) }); i >= 0 {
		return phrases[i].cause
	}
	return otherwise
}

func (a *analysis) checkUnscheduled(pod *corev1.Pod) {
	scheduled := podCondition(pod, corev1.PodScheduled)
	switch root := a.claimFault(pod); {
	case root != nil:
		a.blame(root, pod)
	case len(pod.Spec.SchedulingGates) > 0 || a.since(pod.CreationTimestamp) < schedulingGrace:
	case scheduled.Status == "":
		a.unseenByScheduler(pod)
	default:
		// Its siblings wait for the same, and asking every node again for each would take long.
		siblings := [3]string{pod.Namespace, cmp.Or(pod.GenerateName, pod.Name), scheduled.Message}
		if same := a.unscheduled[siblings]; same != nil && a.topOwner("Pod", pod).Kind != "DaemonSet" {
			a.blame(same, pod)
		} else {
			a.unscheduled[siblings] = a.whyUnscheduled(pod, scheduled.Message)
		}
	}
}

func (a *analysis) whyUnscheduled(pod *corev1.Pod, said string) *probes.Finding {
	if len(a.Nodes.Items) == 0 {
		return a.findOnPod(pod, probes.Finding{Cause: causeIn(said, slices.Concat(aboutPods, aboutNodes), cause.ScheduleUnschedulable)}, said)
	}
	candidates, mismatch := a.candidates(pod)
	if candidates == nil {
		return a.findOnPod(pod, mismatch, said)
	}
	var nearest []obstacle
	for i, node := range candidates {
		if obstacles := a.obstacles(pod, node); i == 0 || nearer(obstacles, nearest) {
			nearest = obstacles
		}
	}
	if len(nearest) == 0 {
		// Spread constraints, volumes' zones and the number of pods are left to the scheduler's words, as are other namespaces' pods.
		return a.findOnPod(pod, probes.Finding{Cause: causeIn(said, aboutPods, cause.ScheduleUnschedulable)}, said)
	}
	first := nearest[0]
	// Such a taint only says that the node has a fault.
	if root := a.about[probes.Node(first.node.Name)]; root != nil && first.cause == cause.ScheduleTaint && first.detail.IsZero() {
		a.blame(root, pod)
		return root
	}
	finding := probes.Finding{Cause: first.cause, Values: content.Values{key.Node: first.node.Name}}
	for _, obstacle := range nearest {
		if !obstacle.detail.IsZero() {
			finding.Detail = append(finding.Detail, obstacle.detail)
		}
	}
	return a.findOnPod(pod, finding, said)
}

func nearer(a, b []obstacle) bool {
	if len(a) == 0 || len(b) == 0 {
		return len(a) < len(b)
	}
	reserved := func(all []obstacle) int {
		return len(slices.DeleteFunc(slices.Clone(all), func(o obstacle) bool { return !o.reserved }))
	}
	return cmp.Or(reserved(a)-reserved(b), len(a)-len(b), slices.Index(nearestFirst, a[0].cause)-slices.Index(nearestFirst, b[0].cause), cmp.Compare(a[0].short, b[0].short)) < 0
}

// candidates are the nodes that the pod asks for, or else it says what none has.
func (a *analysis) candidates(pod *corev1.Pod) (nodes []*corev1.Node, _ probes.Finding) {
	selected := false
	required := nodeaffinity.GetRequiredNodeAffinity(pod)
	for node := range each(a.Nodes) {
		selected = selected || labels.SelectorFromSet(pod.Spec.NodeSelector).Matches(labels.Set(node.Labels))
		if matches, _ := required.Match(node); matches {
			nodes = append(nodes, node)
		}
	}
	if nodes != nil {
		return nodes, probes.Finding{}
	}
	if selected {
		var wanted []string
		for _, term := range pod.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
			for _, rule := range slices.Concat(term.MatchExpressions, term.MatchFields) {
				wanted = append(wanted, strings.TrimSpace(rule.Key+" "+string(rule.Operator)+" "+strings.Join(rule.Values, ",")))
			}
		}
		return nil, probes.Finding{Cause: cause.ScheduleNodeAffinity, Detail: detail(msg.HealthNoNodeMatches(strings.Join(wanted, "; ")))}
	}
	finding := probes.Finding{Cause: cause.ScheduleNodeSelector}
	for _, name := range slices.Sorted(maps.Keys(pod.Spec.NodeSelector)) {
		present := map[string]bool{}
		for node := range each(a.Nodes) {
			if value, has := node.Labels[name]; has {
				present[value] = true
			}
		}
		switch wanted := pod.Spec.NodeSelector[name]; {
		case len(present) == 0:
			finding.Detail = append(finding.Detail, msg.HealthNoNodeHasLabel(name))
		case !present[wanted]:
			finding.Detail = append(finding.Detail, msg.HealthOtherLabelValues(name+"="+wanted, content.Excerpt(strings.Join(slices.Sorted(maps.Keys(present)), ", "), 120, " ... ")))
		}
	}
	if finding.Detail == nil {
		finding.Detail = detail(msg.HealthNoNodeMatches(labels.Set(pod.Spec.NodeSelector).String()))
	}
	return nil, finding
}

// obstacles are in the order in which they are best removed.
func (a *analysis) obstacles(pod *corev1.Pod, node *corev1.Node) (all []obstacle) {
	tolerates := func(taint corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectPreferNoSchedule || scheduling.TolerationsTolerateTaint(logr.Discard(), pod.Spec.Tolerations, &taint, true)
	}
	if node.Spec.Unschedulable && !tolerates(corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}) {
		all = append(all, obstacle{node: node, cause: cause.ScheduleNodeCordoned, detail: msg.HealthCordoned(node.Name)})
	}
	for _, taint := range node.Spec.Taints {
		found := obstacle{node: node, cause: cause.ScheduleTaint, detail: msg.HealthTainted(node.Name, taint.ToString()),
			reserved: strings.HasPrefix(taint.Key, "node-role.kubernetes.io/") || taint.Key == "CriticalAddonsOnly"}
		if strings.HasPrefix(taint.Key, "node.kubernetes.io/") && a.about[probes.Node(node.Name)] != nil {
			found.detail = content.Message{}
		}
		if taint.Key != corev1.TaintNodeUnschedulable && !tolerates(taint) {
			all = append(all, found)
		}
	}
	all = append(all, a.neighboursInTheWay(pod, node)...)
	requests, used := resource.PodRequests(pod, resource.PodResourcesOptions{}), a.requestedOn(node.Name)
	for _, kind := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		wanted, free := requests[kind], node.Status.Allocatable[kind].DeepCopy()
		if free.Sub(used[kind]); wanted.IsZero() || wanted.Cmp(free) <= 0 {
			continue
		}
		found := obstacle{node: node, short: wanted.MilliValue() - free.MilliValue()}
		if kind == corev1.ResourceCPU {
			found.cause, found.detail = cause.ScheduleInsufficientCPU, msg.HealthCPUFree(strconv.FormatInt(max(0, free.MilliValue()), 10)+"m", node.Name, wanted.String())
		} else {
			found.cause, found.detail = cause.ScheduleInsufficientMemory, msg.HealthMemoryFree(strconv.FormatInt(max(0, free.Value()>>20), 10)+"Mi", node.Name, wanted.String())
		}
		all = append(all, found)
	}
	return all
}

func (a *analysis) requestedOn(node string) corev1.ResourceList {
	if a.requested[node] == nil {
		sum := corev1.ResourceList{}
		for _, pod := range a.podsOnNode[node] {
			for kind, amount := range resource.PodRequests(pod, resource.PodResourcesOptions{}) {
				amount.Add(sum[kind])
				sum[kind] = amount
			}
		}
		a.requested[node] = sum
	}
	return a.requested[node]
}

func (a *analysis) neighboursInTheWay(pod *corev1.Pod, node *corev1.Node) (all []obstacle) {
	if wanted := hostPorts(pod); wanted != nil {
		for _, other := range a.podsOnNode[node.Name] {
			if i := slices.IndexFunc(hostPorts(other), func(port string) bool { return slices.Contains(wanted, port) }); i >= 0 {
				all = append(all, obstacle{node: node, cause: cause.SchedulePortTaken, detail: msg.HealthHostPortTaken(node.Name, label(podRef(other)), hostPorts(other)[i])})
				break
			}
		}
	}
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAntiAffinity == nil {
		return all
	}
	for _, term := range pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
		place, placed := node.Labels[term.TopologyKey]
		namespaces := term.Namespaces
		if namespaces == nil {
			namespaces = []string{pod.Namespace}
		}
		for _, namespace := range namespaces {
			for _, other := range a.pods[namespace] {
				if home := a.nodes[other.Spec.NodeName]; err == nil && placed && home != nil && !finished(other) && home.Labels[term.TopologyKey] == place && selector.Matches(labels.Set(other.Labels)) {
					return append(all, obstacle{node: node, cause: cause.ScheduleAntiAffinity, detail: msg.HealthAvoids(other.Name, selector.String(), term.TopologyKey)})
				}
			}
		}
	}
	return all
}

func hostPorts(pod *corev1.Pod) (ports []string) {
	for _, container := range pod.Spec.Containers {
		for _, port := range container.Ports {
			if port.HostPort != 0 {
				ports = append(ports, strconv.Itoa(int(port.HostPort))+"/"+string(cmp.Or(port.Protocol, corev1.ProtocolTCP)))
			}
		}
	}
	return ports
}
