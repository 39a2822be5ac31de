package health

import (
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/service"
)

// networkPlugin matches the pods that give a node its pod network.
var networkPlugin = regexp.MustCompile(`canal|calico-node|cilium|flannel|ovnkube-node|^sdn-|weave-net`)

func isReady(node *corev1.Node) bool {
	return service.Readiness(node).Status == corev1.ConditionTrue
}

func (a *analysis) findOnNode(node *corev1.Node, finding probes.Finding, text string) *probes.Finding {
	finding.Object, finding.Values, finding.Evidence = probes.Node(node.Name), withValue(finding.Values, key.Node, node.Name), quote(probes.Node(node.Name), text)
	return a.find(finding)
}

func (a *analysis) checkNodes() {
	addresses := map[string]*corev1.Node{}
	for node := range each(a.Nodes) {
		a.checkReadiness(node)
		a.checkPressure(node)
		for _, address := range node.Status.Addresses {
			if first := addresses[address.Address]; address.Type != corev1.NodeInternalIP || first == node {
				continue
			} else if first != nil {
				// The stale record is the one that is not Ready.
				stale, other := node, first
				if isReady(node) {
					stale, other = first, node
				}
				a.findOnNode(stale, probes.Finding{Cause: cause.NodeAddressDuplicate, Values: content.Values{key.Address: address.Address}}, address.Address+" "+other.Name)
			}
			addresses[address.Address] = node
		}
	}
}

func (a *analysis) checkReadiness(node *corev1.Node) {
	ready := service.Readiness(node)
	if ready.Status == corev1.ConditionTrue {
		if network := service.Condition(node, corev1.NodeNetworkUnavailable); network.Status == corev1.ConditionTrue && a.since(network.LastTransitionTime) > settling {
			a.findOnNode(node, probes.Finding{Cause: cause.NetCNINotReady}, network.Message)
		}
		return
	}
	// A kubelet that has just started reports for a while that its runtime and network are not up.
	starting := ready.Status != corev1.ConditionUnknown && a.since(ready.LastTransitionTime) < settling && a.warning(probes.NodeKind, node, "ContainerGCFailed") == nil
	finding := probes.Finding{Cause: cause.ClusterNodeNotReady, Severity: warnIf(starting)}
	if !ready.LastTransitionTime.IsZero() {
		finding.Detail = detail(msg.HealthNotReadyFor(node.Name, a.age(ready.LastTransitionTime)))
	}
	switch {
	case ready.Status != corev1.ConditionFalse:
	case hasAny(ready.Message, "container runtime is down", "container runtime not ready", "pleg is not healthy"),
		!starting && hasAny(ready.Message, "runtime status check may not have completed"):
		finding.Cause = cause.NodeRuntimeDown
	case hasAny(ready.Message, "networkready=false", "cni plugin not initialized", "cni config uninitialized"):
		finding.Cause = cause.NetCNINotReady
	default:
		for _, known := range a.recognize(ready.Message) {
			a.findOnNode(node, known, ready.Message)
			return
		}
	}
	a.findOnNode(node, finding, ready.Message)
}

func (a *analysis) checkPressure(node *corev1.Node) {
	// A silent node's conditions are all Unknown.
	for _, condition := range node.Status.Conditions {
		id, presses := map[corev1.NodeConditionType]cause.ID{
			corev1.NodeDiskPressure: cause.NodeDiskFull, corev1.NodeMemoryPressure: cause.NodeOutOfMemory, corev1.NodePIDPressure: cause.NodeTooManyProcesses,
		}[condition.Type]
		if presses && condition.Status == corev1.ConditionTrue {
			a.findOnNode(node, probes.Finding{Cause: id}, condition.Message)
		}
	}
	if killed := a.warning(probes.NodeKind, node, "SystemOOM"); killed != nil && a.Now.Sub(lastSeen(killed)) < recently {
		a.findOnNode(node, probes.Finding{Cause: cause.NodeOutOfMemory, Severity: content.Warn}, killed.Message)
	}
}

// nodeFault is the finding on a pod's node that explains why the pod does not work.
func (a *analysis) nodeFault(pod *corev1.Pod) *probes.Finding {
	node, finding := a.nodes[pod.Spec.NodeName], a.about[probes.Node(pod.Spec.NodeName)]
	switch {
	case node == nil || finding == nil:
		return nil
	// Without a pod network, these still run, and one of them may be the reason.
	case finding.Cause == cause.NetCNINotReady:
		if pod.Spec.HostNetwork {
			return nil
		}
		return finding
	case !isReady(node) || pod.Status.Reason == "Evicted":
		return finding
	}
	return nil
}

// blameNetworkPlugin makes a node's missing pod network a symptom of its plugin's own fault.
func (a *analysis) blameNetworkPlugin(pod *corev1.Pod, root *probes.Finding) {
	node := probes.Node(pod.Spec.NodeName)
	symptom := a.about[node]
	if symptom == nil || symptom.Cause != cause.NetCNINotReady || !systemNamespace.MatchString(pod.Namespace) || !networkPlugin.MatchString(pod.Name) ||
		root.Severity != "" || root.Cause == cause.ClusterPodNotReady {
		return
	}
	symptom.Severity, symptom.Detail = content.Info, append(symptom.Detail, msg.HealthBecauseOf(label(root.Object)))
	affect(root, node)
}

// checkKubeProxy compares the nodes, since K3s and Cilium have no such pod on any.
func (a *analysis) checkKubeProxy() {
	isProxy := func(pod *corev1.Pod) bool {
		return pod.Namespace == "kube-system" && (pod.Labels["component"] == "kube-proxy" || pod.Labels["k8s-app"] == "kube-proxy")
	}
	if !slices.ContainsFunc(a.pods["kube-system"], isProxy) {
		return
	}
	for node := range each(a.Nodes) {
		settled := isReady(node) && a.since(service.Readiness(node).LastTransitionTime) > settling+time.Minute
		if settled && node.Labels[corev1.LabelOSStable] != "windows" && !slices.ContainsFunc(a.podsOnNode[node.Name], isProxy) {
			a.findOnNode(node, probes.Finding{Cause: cause.NodeKubeProxyDown, Detail: detail(msg.HealthNoProxyPod(node.Name))}, "")
		}
	}
}
