package rancher

import (
	"context"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// landmarks are objects that every Rancher makes and that "helm uninstall" leaves.
var landmarks = []struct {
	resource   schema.GroupVersionResource
	kind, name string
}{
	{definitions, "CustomResourceDefinition", "clusters.management.cattle.io"},
	{definitions, "CustomResourceDefinition", "settings.management.cattle.io"},
	{admissionv1.SchemeGroupVersion.WithResource("validatingwebhookconfigurations"), "ValidatingWebhookConfiguration", "rancher.cattle.io"},
	{admissionv1.SchemeGroupVersion.WithResource("mutatingwebhookconfigurations"), "MutatingWebhookConfiguration", "rancher.cattle.io"},
	{Namespaces, "Namespace", "cattle-global-data"},
	{Namespaces, "Namespace", "cattle-fleet-system"},
}

// leftovers are what an earlier Rancher has left outside its namespace.
type leftovers struct {
	landmarks []probes.Ref
	// release may be in any namespace, since a command that broke off before --namespace installs into another one.
	release *Release
}

func readLeftovers(ctx context.Context, client *cluster.Client) (left leftovers, err error) {
	r := &reading{ctx: ctx, client: client}
	found := make([]*metav1.PartialObjectMetadata, len(landmarks))
	for i, landmark := range landmarks {
		get(r, &found[i], landmark.resource, "", landmark.name)
	}
	var records []corev1.Secret
	list(r, &records, Secrets, "", currentRecords+",name="+chartName)
	if err := r.Wait(); err != nil {
		return left, err
	}
	for i, landmark := range landmarks {
		if found[i] != nil {
			left.landmarks = append(left.landmarks, probes.Ref{Kind: landmark.kind, Name: landmark.name})
		}
	}
	left.release, err = newestRelease(records, chartName)
	return left, err
}

// inTheWay is what Rancher's namespace holds that keeps an install from working.
func (s *State) inTheWay() *probes.Finding {
	agent := first(s.deployments, func(d appsv1.Deployment) bool { return d.Name == "cattle-cluster-agent" })
	switch {
	case s.Namespace != nil && s.Namespace.DeletionTimestamp != nil:
		return &probes.Finding{Cause: cause.NamespaceTerminating, Object: probes.Ref{Kind: "Namespace", Name: Namespace}, Values: content.Values{key.Namespace: Namespace},
			Evidence: []probes.Evidence{{Subject: "Namespace/" + Namespace, Text: string(s.Namespace.Status.Phase)}}}
	case s.Release.stuck() == nil && s.Deployment == nil && agent != nil:
		return &probes.Finding{Cause: cause.RancherDownstreamCluster, Object: deploymentRef(*agent),
			Evidence: []probes.Evidence{{Subject: "Deployment/" + agent.Name, Text: variable(agent.Spec.Template.Spec.Containers[0], "CATTLE_SERVER")}}}
	}
	return s.Release.stuck()
}

// judge gives one finding, since one uninstall removes them all.
func (l leftovers) judge() *probes.Finding {
	fault := &probes.Finding{Cause: cause.RancherLeftovers, Affects: l.landmarks}
	if astray := l.release; astray != nil && astray.Namespace != Namespace {
		fault.Object, fault.Values = astray.ref(), content.Values{key.Astray: astray.Namespace}
		fault.Evidence = []probes.Evidence{{Subject: astray.Namespace + "/" + astray.Name, Note: msg.RancherReleaseAstray}}
	}
	for _, landmark := range l.landmarks {
		fault.Evidence = append(fault.Evidence, probes.Evidence{Subject: landmark.Kind + "/" + landmark.Name})
	}
	if fault.Evidence == nil {
		return nil
	}
	return fault
}
