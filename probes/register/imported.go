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
	g.Pods(ctx, client, pods)
	g.Events(ctx, client, agentHome, pods)
	g.ReportDownstream(env.Values, report)
	home, err := cluster.Get[corev1.Namespace](ctx, client, corev1.SchemeGroupVersion.WithResource("namespaces"), "", agentHome)
	report.Adopt(analyzeImport(pods, err == nil && home.DeletionTimestamp != nil, len(g.Failures(env.Values)) > 0))
	g.Account(report)
}

// analyzeImport judges the agent's pods. explained: their logs have given a reason.
func analyzeImport(pods []corev1.Pod, homeTerminating, explained bool) (result probes.Result) {
	for _, pod := range pods {
		check := probes.Check{Status: probes.Pass, Message: msg.RegisterAgentPod(pod.Name, gather.State(pod))}
		if !gather.Ready(pod) {
			check.Status = probes.Fail
		}
		result.Checks = append(result.Checks, check)
	}
	unready := gather.NotReady(pods)
	switch {
	case homeTerminating:
		result.Findings = []probes.Finding{{Cause: cause.NamespaceTerminating, Object: probes.Ref{Kind: "Namespace", Name: agentHome}, Values: content.Values{key.Namespace: agentHome}}}
	case explained:
	case len(pods) == 0:
		result.Findings = []probes.Finding{{Cause: cause.RegisterAgentAbsent, Object: probes.Ref{Kind: "Deployment", Namespace: agentHome, Name: "cattle-cluster-agent"}}}
	default:
		for _, finding := range unready {
			finding.Severity = content.Fail
			result.Findings = append(result.Findings, finding)
		}
	}
	if unready != nil || explained && len(pods) > 0 {
		result.Findings = append(result.Findings, podView(pods[0]))
	}
	return result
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
