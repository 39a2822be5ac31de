package health

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// stuckAfter is counted from the end of a pod's grace period.
const stuckAfter = 5 * time.Minute

func podRef(pod *corev1.Pod) probes.Ref {
	return probes.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, Host: pod.Spec.NodeName}
}

func podCondition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.PodCondition{}
}

func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// serves goes by the condition: on a silent node the containers' own states stay as they were.
func serves(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil && podCondition(pod, corev1.PodReady).Status != corev1.ConditionFalse
}

// findOnPod puts a pod's fault on its top-level owner.
func (a *analysis) findOnPod(pod *corev1.Pod, finding probes.Finding, text string) *probes.Finding {
	values := content.Values{key.Pod: pod.Name, key.Node: pod.Spec.NodeName, key.Namespace: pod.Namespace}
	maps.Copy(values, finding.Values)
	finding.Object, finding.Values, finding.Evidence = a.topOwner("Pod", pod), values, quote(podRef(pod), text)
	found := a.find(finding, podRef(pod))
	a.blameNetworkPlugin(pod, found)
	a.about[podRef(pod)] = found
	return found
}

// blame adds a pod to what another object's fault affects.
func (a *analysis) blame(root *probes.Finding, pod *corev1.Pod) {
	affect(root, podRef(pod))
	a.about[podRef(pod)] = root
}

func (a *analysis) checkPods() {
	for pod := range each(a.Pods) {
		switch root := a.nodeFault(pod); {
		case pod.Status.Phase == corev1.PodSucceeded:
		case root != nil && !serves(pod):
			a.blame(root, pod)
		case pod.DeletionTimestamp != nil:
			if a.since(*pod.DeletionTimestamp) > stuckAfter {
				a.findOnPod(pod, probes.Finding{Cause: cause.WorkloadStuckTerminating, Detail: detail(msg.HealthTerminatingFor(a.age(*pod.DeletionTimestamp)))},
					cmp.Or(strings.Join(pod.Finalizers, " "), messageOf(a.warning("Pod", pod, "FailedKillPod")), "Terminating"))
			}
		case pod.Status.Phase == corev1.PodFailed:
			a.checkFailedPod(pod)
		case pod.Spec.NodeName == "":
			a.checkUnscheduled(pod)
		default:
			a.checkPlacedPod(pod)
		}
	}
}

// checkFailedPod leaves a Job's pods to the Job. Others are replaced, and their records stay for long.
func (a *analysis) checkFailedPod(pod *corev1.Pod) {
	if evicted := a.warning("Pod", pod, "Evicted"); evicted != nil && a.Now.Sub(lastSeen(evicted)) < recently {
		// The kubelet's condition lags behind its first evictions.
		if node := a.nodes[pod.Spec.NodeName]; node != nil && hasAny(evicted.Message, "low on resource: ephemeral-storage", "low on resource: inodes") {
			a.blame(a.findOnNode(node, probes.Finding{Cause: cause.NodeDiskFull, Severity: content.Warn}, evicted.Message), pod)
			return
		}
		a.findOnPod(pod, probes.Finding{Cause: cause.WorkloadEvicted}, evicted.Message)
	}
}

func (a *analysis) checkPlacedPod(pod *corev1.Pod) {
	for _, container := range containersOf(pod) {
		if finding, text := a.containerFault(pod, container); !finding.Cause.IsZero() {
			finding.Values = withValue(finding.Values, key.Container, container.Name)
			a.findOnPod(pod, finding, text)
			return
		}
	}
	if serves(pod) || a.checkSetUp(pod) {
		return
	}
	since := cmp.Or(podCondition(pod, corev1.PodReady).LastTransitionTime, pod.CreationTimestamp)
	switch text := cmp.Or(messageOf(a.warningThat("Pod", pod, func(event *corev1.Event) bool { return event.Reason != "FailedScheduling" })), stateOf(pod)); {
	case a.topOwner("Pod", pod).Kind == "Job" && pod.Status.Phase == corev1.PodRunning:
	case systemNamespace.MatchString(pod.Namespace):
		a.findOnPod(pod, a.recognizedOr(probes.Finding{Cause: cause.ClusterPodNotReady}, a.since(since) > settling, text, a.logOf(pod)), text)
	case a.since(since) > settling:
		a.findOnPod(pod, probes.Finding{Cause: cause.WorkloadNotReady, Detail: detail(msg.HealthNotReadyFor(pod.Name, a.age(since)))}, text)
	}
}

// recognizedOr prefers a cause that the signatures see in the lines.
func (a *analysis) recognizedOr(otherwise probes.Finding, applies bool, lines ...string) probes.Finding {
	if applies {
		for _, known := range a.recognize(lines...) {
			return known
		}
	}
	return otherwise
}

func (a *analysis) logOf(pod *corev1.Pod) (text string) {
	for _, container := range containersOf(pod) {
		text += a.Logs[cluster.Container{Pod: nameOf(pod), Name: container.Name}].Text
	}
	return text
}

var missingObject = regexp.MustCompile(`(?i)(secret|configmap) "([^"]+)" not found`)

// checkSetUp judges a pod whose volumes or network the kubelet cannot set up.
func (a *analysis) checkSetUp(pod *corev1.Pod) (found bool) {
	// Timeouts only repeat that some earlier warning holds.
	event := cmp.Or(a.warningThat("Pod", pod, func(event *corev1.Event) bool {
		return slices.Contains([]string{"FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "FailedMapVolume"}, event.Reason) && !hasAny(event.Message, "timed out waiting for the condition")
	}), a.warning("Pod", pod, "FailedMount", "FailedAttachVolume"))
	if state := stateOf(pod); event == nil || state != "ContainerCreating" && state != "PodInitializing" && state != string(corev1.PodPending) ||
		slices.ContainsFunc(pod.Status.InitContainerStatuses, func(status corev1.ContainerStatus) bool { return status.State.Waiting == nil }) {
		return false
	}
	text, young := event.Message, a.since(pod.CreationTimestamp) < settling
	finding := probes.Finding{Cause: cause.StorageMountFailed}
	switch missing := missingObject.FindStringSubmatch(text); {
	case missing != nil && a.exists(missing[1], cluster.Name{Namespace: pod.Namespace, Name: missing[2]}):
		return false
	case missing != nil || hasAny(text, "references non-existent"):
		// A chart's Secret is often made a moment after the pod that mounts it.
		finding = probes.Finding{Cause: cause.WorkloadConfigMissing, Severity: warnIf(young)}
	case young:
		return false
	case hasAny(text, "not found in the list of registered csi drivers", "does not contain driver"):
		finding.Cause = cause.StorageDriverMissing
	case hasAny(text, "helper program", "mount.nfs: not found", "iscsiadm: command not found", "iscsiadm: no such file", "failed to execute iscsiadm"):
		finding.Cause = cause.StorageNodePackageMissing
	case event.Reason != "FailedCreatePodSandBox":
	case hasAny(text, "no ip addresses available", "failed to allocate for range", "no more free affine blocks"):
		finding.Cause = cause.NetPodAddressesExhausted
	case hasAny(text, "connection is unauthorized"):
		finding.Cause = cause.NetCNITokenExpired
	default:
		finding = a.recognizedOr(probes.Finding{Cause: cause.NetCNINotReady}, !hasAny(text, "failed to setup network", "network for sandbox", "networkplugin"), text)
	}
	// These are the node's faults, whichever pod meets them.
	if node := a.nodes[pod.Spec.NodeName]; node != nil && (event.Reason == "FailedCreatePodSandBox" || finding.Cause == cause.StorageNodePackageMissing) {
		a.blame(a.findOnNode(node, finding, text), pod)
		return true
	}
	a.findOnPod(pod, finding, text)
	return true
}

// exists reports a Secret or ConfigMap that has been made since a warning missed it.
func (a *analysis) exists(kind string, name cluster.Name) bool {
	if strings.EqualFold(kind, "secret") {
		return a.secrets[name]
	}
	return a.configMaps[name]
}

// stateOf is a pod's state in a word, as kubectl shows it.
func stateOf(pod *corev1.Pod) string {
	for _, container := range containersOf(pod) {
		if waiting := container.status.State.Waiting; waiting != nil && waiting.Reason != "" {
			return waiting.Reason
		}
	}
	return string(pod.Status.Phase)
}

func messageOf(event *corev1.Event) string {
	if event == nil {
		return ""
	}
	return event.Message
}

func withValue(values content.Values, name key.ID, value string) content.Values {
	all := content.Values{name: value}
	maps.Copy(all, values)
	return all
}
