package health

import (
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// componentKind is for a part of the control plane, which may be a pod, a container or a thread.
const componentKind = "Component"

// leaseGrace is far more than an election takes.
const leaseGrace = time.Minute

var scheduler = probes.Ref{Kind: componentKind, Name: "kube-scheduler"}

func (a *analysis) checkControlPlane() {
	if api := (probes.Ref{Kind: componentKind, Name: "kube-apiserver"}); a.Unready != nil {
		// It is ready again within seconds of a start.
		starting := !slices.ContainsFunc(a.Unready, func(check string) bool {
			return !strings.HasPrefix(check, "poststarthook/") && !strings.HasPrefix(check, "informer-sync")
		})
		a.find(probes.Finding{Cause: cause.ClusterAPINotReady, Object: api, Severity: warnIf(starting), Evidence: quote(api, strings.Join(a.Unready, "; "))})
	}
	for lease := range each(a.Leases) {
		id, elects := map[string]cause.ID{scheduler.Name: cause.ClusterSchedulerDown, "kube-controller-manager": cause.ClusterControllerManagerDown}[lease.Name]
		if !elects || lease.Spec.RenewTime == nil {
			continue
		}
		if renewed := metav1.Time(*lease.Spec.RenewTime); a.since(renewed) > time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0))*time.Second+leaseGrace {
			a.find(probes.Finding{Cause: id, Object: probes.Ref{Kind: componentKind, Name: lease.Name}, Detail: detail(msg.HealthLeaseStale(a.age(renewed))),
				Evidence: quote(refOf("Lease", lease), ptr.Deref(lease.Spec.HolderIdentity, ""))})
		}
	}
}

// unseenByScheduler judges a pod that has neither a node nor the scheduler's reason why not.
func (a *analysis) unseenByScheduler(pod *corev1.Pod) {
	if down := a.about[scheduler]; down != nil {
		affect(down, podRef(pod))
		return
	}
	// A scheduler that runs without an election has no lease.
	hasLease := false
	for lease := range each(a.Leases) {
		hasLease = hasLease || lease.Name == scheduler.Name
	}
	switch own := pod.Spec.SchedulerName != "" && pod.Spec.SchedulerName != corev1.DefaultSchedulerName; {
	case a.since(pod.CreationTimestamp) < settling:
	case own || hasLease || !a.Leases.Known:
		a.findOnPod(pod, probes.Finding{Cause: cause.ScheduleUnschedulable, Detail: detail(msg.HealthSchedulerSilent(pod.Spec.SchedulerName))}, string(pod.Status.Phase))
	default:
		a.find(probes.Finding{Cause: cause.ClusterSchedulerDown, Object: scheduler, Detail: detail(msg.HealthSchedulerSilent(corev1.DefaultSchedulerName)),
			Evidence: quote(podRef(pod), string(pod.Status.Phase))}, podRef(pod))
	}
}

func (a *analysis) checkWebhooks() {
	for _, list := range []struct {
		kind string
		cluster.Listed[admissionv1.ValidatingWebhookConfiguration]
	}{{"ValidatingWebhookConfiguration", a.Validating}, {"MutatingWebhookConfiguration", a.Mutating}} {
		for configuration := range each(list.Listed) {
			for _, webhook := range configuration.Webhooks {
				if service := webhook.ClientConfig.Service; service != nil && len(webhook.Rules) > 0 && ptr.Deref(webhook.FailurePolicy, admissionv1.Fail) == admissionv1.Fail {
					a.checkWebhook(refOf(list.kind, configuration), webhook.Name, service)
				}
			}
		}
	}
}

func (a *analysis) checkWebhook(configuration probes.Ref, name string, target *admissionv1.ServiceReference) {
	state := a.serviceState(cluster.Name{Namespace: target.Namespace, Name: target.Name}, ptr.Deref(target.Port, 443))
	if state.fault.IsZero() {
		return
	}
	// The advice for a namespace that is being removed does not apply.
	values := content.Values{key.ServiceNamespace: target.Namespace, key.APIServer: ""}
	finding := a.find(probes.Finding{Cause: cause.WebhookUnreachable, Object: configuration, Severity: severityUnder(state), Detail: detail(state.fault), Values: values,
		Evidence: quote(configuration, name)})
	a.about[webhookNamed(name)] = finding
	if state.root != nil {
		affect(state.root, configuration)
	}
}

func webhookNamed(name string) probes.Ref { return probes.Ref{Kind: "Webhook", Name: name} }

// checkRequests finds the nodes' certificate requests that nobody has decided on.
func (a *analysis) checkRequests() {
	requests := a.Others["certificatesigningrequests.certificates.k8s.io"]
	if requests == nil {
		return
	}
	onOpenShift := a.Others["clusteroperators.config.openshift.io"] != nil
	for request := range each(*requests) {
		serving := request.Spec.SignerName == "kubernetes.io/kubelet-serving"
		if len(request.Status.Conditions) > 0 || a.since(request.CreationTimestamp) < settling || !serving && request.Spec.SignerName != "kubernetes.io/kube-apiserver-client-kubelet" {
			continue
		}
		finding := probes.Finding{Cause: cause.OCPCSRPending, Values: content.Values{key.Request: request.Name},
			Evidence: quote(refOf("CertificateSigningRequest", request), request.Spec.SignerName)}
		if !onOpenShift && serving {
			finding.Cause = cause.NodeKubeletServingCertMissing
		}
		if onOpenShift || serving {
			a.find(finding)
		}
	}
}

func (a *analysis) checkNamespaces() {
	for namespace := range each(a.Namespaces) {
		if ref := refOf("Namespace", namespace); namespace.DeletionTimestamp != nil && a.Covers(namespace.Name) {
			a.find(probes.Finding{Cause: cause.NamespaceTerminating, Object: ref, Values: content.Values{key.Namespace: namespace.Name},
				Evidence: quote(ref, string(namespace.Status.Phase))})
		}
	}
}
