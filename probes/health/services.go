package health

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// serviceState is what a caller of a Service meets.
type serviceState struct {
	// fault is zero if the Service works, or if that is not known.
	fault content.Message
	// starting: its pods are on their way.
	starting bool
	// root is the finding that explains it, if there is one.
	root *probes.Finding
}

func selects(service *corev1.Service, podLabels map[string]string) bool {
	return len(service.Spec.Selector) > 0 && labels.SelectorFromValidatedSet(service.Spec.Selector).Matches(labels.Set(podLabels))
}

// podsOf looks among the pods that have the selector's rarest label.
func (a *analysis) podsOf(service *corev1.Service) (selected []*corev1.Pod) {
	if a.podsByLabel == nil {
		a.podsByLabel = map[[3]string][]*corev1.Pod{}
		for pod := range each(a.Pods) {
			for name, value := range pod.Labels {
				a.podsByLabel[[3]string{pod.Namespace, name, value}] = append(a.podsByLabel[[3]string{pod.Namespace, name, value}], pod)
			}
		}
	}
	likely := a.pods[service.Namespace]
	for name, value := range service.Spec.Selector {
		if having := a.podsByLabel[[3]string{service.Namespace, name, value}]; len(having) < len(likely) {
			likely = having
		}
	}
	return slices.DeleteFunc(slices.Clone(likely), func(pod *corev1.Pod) bool { return finished(pod) || !selects(service, pod.Labels) })
}

// serviceState takes port 0 for any.
func (a *analysis) serviceState(name cluster.Name, port int32) (state serviceState) {
	service, called := a.services[name], name.Namespace+"/"+name.Name
	switch {
	case !a.Services.Known || !a.Covers(name.Namespace):
		return state
	case service == nil:
		return serviceState{fault: msg.HealthServiceAbsent(called)}
	case service.Spec.Type == corev1.ServiceTypeExternalName:
		return state
	case port != 0 && !hasPort(service, port):
		return serviceState{fault: msg.HealthServiceLacksPort(strconv.Itoa(int(port)), servicePorts(service), called)}
	case len(service.Spec.Selector) == 0 || !a.Pods.Known:
		return state
	}
	pods := a.podsOf(service)
	if slices.ContainsFunc(pods, serves) || service.Spec.PublishNotReadyAddresses && len(pods) > 0 {
		return state
	}
	state.fault, state.starting = msg.HealthServiceNoPod(called), a.since(service.CreationTimestamp) < settling
	for _, pod := range pods {
		since := cmp.Or(podCondition(pod, corev1.PodReady).LastTransitionTime, pod.CreationTimestamp)
		state.root, state.starting = cmp.Or(state.root, a.about[podRef(pod)]), state.starting || a.since(since) < settling
	}
	for _, w := range a.workloads[name.Namespace] {
		if selects(service, w.template.Labels) {
			state.root = cmp.Or(state.root, a.about[w.Ref])
		}
	}
	return state
}

func hasPort(service *corev1.Service, number int32) bool {
	return slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == number })
}

func servicePorts(service *corev1.Service) string {
	var words []string
	for _, port := range service.Spec.Ports {
		words = append(words, strconv.Itoa(int(port.Port)))
	}
	return cmp.Or(strings.Join(words, ", "), "-")
}

func (a *analysis) checkServices() {
	routed := a.routedServices()
	for service := range each(a.Services) {
		ref := refOf("Service", service)
		state, pods := a.serviceState(nameOf(service), 0), a.podsOf(service)
		if service.Namespace == "kube-system" && service.Labels["k8s-app"] == "kube-dns" && !state.fault.IsZero() {
			a.find(probes.Finding{Cause: cause.ClusterDNSDown, Object: ref, Severity: severityUnder(state), Detail: detail(state.fault), Evidence: quote(ref, "")})
		}
		switch {
		case state.root != nil:
			affect(state.root, ref)
		case len(pods) > 0:
			a.checkPorts(service, pods[0])
		case !state.fault.IsZero() && !state.starting:
			a.checkSelector(service, routed[nameOf(service)])
		}
	}
}

// severityUnder leaves it to the root cause to fail.
func severityUnder(state serviceState) content.Severity {
	return warnIf(state.starting || state.root != nil && state.root.Severity == "" && state.root.Cause != cause.ClusterPodNotReady)
}

// checkSelector judges a Service without pods. One that nothing calls, and that was meant for nothing here, is merely unused.
func (a *analysis) checkSelector(service *corev1.Service, routed bool) {
	ref := refOf("Service", service)
	finding := probes.Finding{Cause: cause.ServiceSelectorMismatch, Object: ref, Evidence: quote(ref, labels.Set(service.Spec.Selector).String())}
	for _, w := range a.workloads[service.Namespace] {
		if !selects(service, w.template.Labels) {
			continue
		}
		if w.wanted == 0 && w.Kind != "DaemonSet" {
			a.find(probes.Finding{Cause: cause.WorkloadScaledToZero, Object: w.Ref, Severity: warnIf(!routed), Evidence: quote(ref, labels.Set(service.Spec.Selector).String())}, ref)
		}
		return
	}
	for _, w := range a.workloads[service.Namespace] {
		if lacking := lackingLabels(service, w); w.wanted > 0 && (w.Name == service.Name || len(lacking) == 1 && resembles(service, w, lacking[0])) && !a.hasService(w) {
			for _, name := range lacking {
				finding.Detail = append(finding.Detail, msg.HealthLabelDiffers(cmp.Or(w.template.Labels[name], "-"), name, service.Spec.Selector[name], label(w.Ref)))
			}
			a.find(finding, w.Ref)
			return
		}
	}
	if routed {
		a.find(finding)
	}
}

func lackingLabels(service *corev1.Service, w workload) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(service.Spec.Selector)), func(name string) bool { return w.template.Labels[name] == service.Spec.Selector[name] })
}

// resembles: the one label that differs is a slip of the fingers.
func resembles(service *corev1.Service, w workload, name string) bool {
	return isSlip(service.Spec.Selector[name], w.template.Labels[name])
}

// isSlip reports two names of some length that differ in at most two letters, but not in a number, as two versions or shards do.
func isSlip(a, b string) bool {
	if min(len(a), len(b)) < 5 {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 2 && !strings.ContainsAny(a+b, "0123456789")
}

func (a *analysis) hasService(w workload) bool {
	for service := range each(a.Services) {
		if service.Namespace == w.Namespace && selects(service, w.template.Labels) {
			return true
		}
	}
	return false
}

// checkPorts knows that a pod may serve a port which it does not declare, so a number counts only if nothing at all speaks for it.
func (a *analysis) checkPorts(service *corev1.Service, pod *corev1.Pod) {
	var declared []corev1.ContainerPort
	allDeclare := true
	for _, container := range pod.Spec.Containers {
		declared, allDeclare = append(declared, container.Ports...), allDeclare && len(container.Ports) > 0
	}
	for _, sidecar := range pod.Spec.InitContainers {
		declared = append(declared, sidecar.Ports...)
	}
	ref, owner := refOf("Service", service), a.topOwner("Pod", pod)
	var faults []probes.Finding
	for _, port := range service.Spec.Ports {
		target := port.TargetPort
		if target == (intstr.IntOrString{}) {
			target = intstr.FromInt32(port.Port)
		}
		protocol := cmp.Or(port.Protocol, corev1.ProtocolTCP)
		same := slices.DeleteFunc(slices.Clone(declared), func(have corev1.ContainerPort) bool { return !isPort(have, target) })
		switch {
		case slices.ContainsFunc(same, func(have corev1.ContainerPort) bool { return cmp.Or(have.Protocol, corev1.ProtocolTCP) == protocol }):
			return
		case len(same) > 0:
			faults = append(faults, probes.Finding{Cause: cause.ServiceProtocolMismatch, Detail: detail(msg.HealthOtherProtocol(portList(same), target.String(), string(protocol)))})
		case target.Type == intstr.Int && (!allDeclare || a.mentions(owner, target.String())):
			return
		default:
			faults = append(faults, probes.Finding{Cause: cause.ServicePortMismatch, Severity: warnIf(target.Type == intstr.Int), Detail: detail(msg.HealthOtherPort(portList(declared), target.String()))})
		}
	}
	for _, fault := range faults {
		fault.Object, fault.Evidence = ref, quote(podRef(pod), portList(declared))
		a.find(fault, owner)
	}
}

// mentions is also true where the workload's settings are not known.
func (a *analysis) mentions(owner probes.Ref, port string) bool {
	i := slices.IndexFunc(a.workloads[owner.Namespace], func(w workload) bool { return w.Ref == owner })
	return i < 0 || slices.ContainsFunc(a.workloads[owner.Namespace][i].template.Spec.Containers, func(container corev1.Container) bool {
		words := slices.Concat(container.Command, container.Args, []string{container.ReadinessProbe.String(), container.LivenessProbe.String()})
		for _, variable := range container.Env {
			words = append(words, variable.Value)
		}
		return slices.Contains(strings.FieldsFunc(strings.Join(words, " "), func(r rune) bool { return r < '0' || r > '9' }), port)
	})
}

// address is all of a variable that is host:port or a URL: its host and port.
var address = regexp.MustCompile(`^(?:(?:[a-z][\w+:]*://(?:[^/]*@)?([a-z][a-z0-9.-]*)(?::(\d{1,5}))?(?:[/?].*)?)|([a-z][a-z0-9.-]*):(\d{2,5}))$`)

// checkAddresses finds a workload that is set to call a Service which is not there, or not at that port.
func (a *analysis) checkAddresses() {
	for _, w := range a.allWorkloads() {
		for _, container := range w.template.Spec.Containers {
			for _, variable := range container.Env {
				parts := address.FindStringSubmatch(variable.Value)
				if parts == nil || w.wanted == 0 || hasAny(variable.Name, "image", "secret", "pass", "token") {
					continue
				}
				host, port := parts[1]+parts[3], parts[2]+parts[4]
				if fault := a.addressFault(w.Namespace, host, port); !fault.IsZero() {
					// The value itself may hold a password.
					a.find(probes.Finding{Cause: cause.ServiceAddressWrong, Object: w.Ref, Severity: warnIf(a.about[w.Ref] == nil || a.about[w.Ref].Cause == cause.ServiceAddressWrong),
						Detail: detail(fault), Values: content.Values{key.Name: variable.Name}, Evidence: quote(w.Ref, variable.Name+": "+strings.TrimSuffix(host+":"+port, ":"))})
				}
			}
		}
	}
}

func (a *analysis) addressFault(namespace, host, port string) content.Message {
	short, inCluster := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(host, "."), ".cluster.local"), ".svc")
	parts := strings.Split(short, ".")
	name := cluster.Name{Namespace: namespace, Name: parts[0]}
	if len(parts) == 2 {
		name.Namespace = parts[1]
	}
	service := a.services[name]
	number, _ := strconv.ParseInt(port, 10, 32) // Without one, any will do.
	switch {
	case len(parts) > 2 || !a.Services.Known || !a.Covers(name.Namespace):
	case service != nil && number != 0 && service.Spec.ClusterIP != corev1.ClusterIPNone && service.Spec.Type != corev1.ServiceTypeExternalName && !hasPort(service, int32(number)):
		return msg.HealthServiceLacksPort(port, servicePorts(service), name.Namespace+"/"+name.Name)
	case service == nil && inCluster:
		return msg.HealthServiceAbsent(name.Namespace + "/" + name.Name)
	case service == nil && len(parts) == 1:
		// A short name may also be a host of the site's.
		for other := range each(a.Services) {
			if other.Namespace == namespace && isSlip(other.Name, host) {
				return msg.HealthServiceMisspelt(other.Name, host)
			}
		}
	}
	return content.Message{}
}
