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

// judgeLeftovers reports whether something of an earlier Rancher stands in the way.
func (s *State) judgeLeftovers(ctx context.Context, env probes.Env, report *probes.Report) bool {
	agent := first(s.deployments, func(d appsv1.Deployment) bool { return d.Name == "cattle-cluster-agent" })
	switch {
	case s.Namespace != nil && s.Namespace.DeletionTimestamp != nil:
		report.Find(probes.Finding{Cause: cause.NamespaceTerminating, Values: content.Values{key.Namespace: Namespace},
			Evidence: []probes.Evidence{{Subject: "Namespace/" + Namespace, Text: string(s.Namespace.Status.Phase)}}})
	case s.Release.stuck():
		report.Find(probes.Finding{Cause: cause.HelmReleaseStuck, Evidence: s.Release.evidence()})
	case s.Deployment != nil:
		return false
	case agent != nil:
		report.Find(probes.Finding{Cause: cause.RancherDownstreamCluster,
			Evidence: []probes.Evidence{{Subject: "Deployment/" + agent.Name, Text: variable(agent.Spec.Template.Spec.Containers[0], "CATTLE_SERVER")}}})
	default:
		left, err := s.leftovers(ctx)
		if err != nil {
			report.Block(cluster.Trouble(env, err))
		} else if len(left.Evidence) > 0 {
			report.Find(left)
		}
		return err != nil || len(left.Evidence) > 0
	}
	return true
}

func (s *State) leftovers(ctx context.Context) (probes.Finding, error) {
	left := probes.Finding{Cause: cause.RancherLeftovers}
	r := &reading{ctx: ctx, client: s.client}
	found := make([]*metav1.PartialObjectMetadata, len(landmarks))
	for i, landmark := range landmarks {
		get(r, &found[i], landmark.resource, "", landmark.name)
	}
	// A command that broke off before --namespace installs into another one.
	var records []corev1.Secret
	list(r, &records, Secrets, "", currentRecords+",name="+chartName)
	if err := r.Wait(); err != nil {
		return left, err
	}
	astray, err := newestRelease(records, chartName)
	if astray != nil && astray.Namespace != Namespace {
		left.Values = content.Values{key.Astray: astray.Namespace}
		left.Evidence = []probes.Evidence{{Subject: astray.Namespace + "/" + astray.Name, Note: msg.RancherReleaseAstray}}
	}
	for i, landmark := range landmarks {
		if found[i] != nil {
			left.Evidence = append(left.Evidence, probes.Evidence{Subject: landmark.kind + "/" + landmark.name})
		}
	}
	return left, err
}
