package register

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/gather"
)

const agentHome = "cattle-system"

// Import looks at cattle-cluster-agent in the cluster that is being imported.
func Import(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About(env.Values[key.APIServer])
	client, err := cluster.Open(env)
	var pods []corev1.Pod
	if err == nil {
		pods, err = cluster.List[corev1.Pod](ctx, client, corev1.SchemeGroupVersion.WithResource("pods"), agentHome,
			metav1.ListOptions{LabelSelector: "app in (cattle-cluster-agent, rancher)"})
	}
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return
	}
	listed := len(pods)
	if pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return pod.Labels["app"] == "rancher" }); listed > 0 && len(pods) == 0 {
		report.Find(probes.Finding{Cause: cause.RegisterRanchersOwnCluster})
		return
	}
	g, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	unwell := probes.Finding{Cause: cause.ClusterPodNotReady, Severity: content.Fail}
	for _, pod := range pods {
		status := probes.Pass
		if !gather.Ready(pod) {
			status, unwell.Values = probes.Fail, content.Values{key.Pod: pod.Name, key.Namespace: agentHome}
			unwell.Evidence = append(unwell.Evidence, probes.Evidence{Subject: pod.Name, Text: gather.State(pod)})
		}
		report.Check(status, msg.RegisterAgentPod(pod.Name, gather.State(pod)))
	}
	g.Pods(ctx, client, pods)
	g.Events(ctx, client, agentHome, pods)
	g.ReportDownstream(env.Values, report)

	explained := len(g.Failures(env.Values)) > 0
	home, err := cluster.Get[corev1.Namespace](ctx, client, corev1.SchemeGroupVersion.WithResource("namespaces"), "", agentHome)
	switch {
	case err == nil && home.DeletionTimestamp != nil:
		report.Find(probes.Finding{Cause: cause.NamespaceTerminating, Values: content.Values{key.Namespace: agentHome}})
	case explained:
	case len(pods) == 0:
		report.Find(probes.Finding{Cause: cause.RegisterAgentAbsent})
	case len(unwell.Evidence) > 0:
		report.Find(unwell)
	}
	if slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return explained || !gather.Ready(pod) }) {
		report.Find(podView(pods[0]))
	}
	g.Account(report)
}

// podView hands over a test from inside the pod, with the address that the pod itself was given.
func podView(pod corev1.Pod) probes.Finding {
	finding := probes.Finding{Cause: cause.RegisterPodView}
	for _, container := range pod.Spec.Containers {
		for _, variable := range container.Env {
			if variable.Name == "CATTLE_SERVER" && variable.Value != "" {
				finding.Evidence = []probes.Evidence{{Subject: variable.Name, Text: variable.Value}}
				finding.Handouts = []probes.Handout{{Title: msg.RegisterTestFromNode, Shell: true,
					Text: content.Command("heeler run endpoint --set server={server} --set agent=cluster").Fill(content.Values{key.Server: variable.Value})}}
			}
		}
	}
	return finding
}
