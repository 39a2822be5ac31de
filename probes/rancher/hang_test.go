package rancher

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"heeler/probes"
	"heeler/probes/internal/probetest"
)

func TestWhatHoldsUpARollout(t *testing.T) {
	pod := func(app, status string) corev1.Pod {
		return parsed[corev1.Pod](fmt.Sprintf(`{metadata: {name: %s-1f-a, namespace: cattle-system, labels: {app: %[1]s, pod-template-hash: 1f},
  ownerReferences: [{kind: ReplicaSet, name: %[1]s-1f, controller: true}]}, spec: {nodeName: node1}, status: {%s}}`, app, status))
	}
	waiting := func(app, reason string, restarts int) corev1.Pod {
		return pod(app, fmt.Sprintf("containerStatuses: [{restartCount: %d, state: {waiting: {reason: %s}}}]", restarts, reason))
	}
	unscheduled := func(why string) []corev1.Pod {
		return []corev1.Pod{pod("rancher", "conditions: [{type: PodScheduled, reason: Unschedulable, message: "+why+"}]")}
	}
	with := func(status string) []appsv1.Deployment {
		return []appsv1.Deployment{testDeployment("rancher", "", status)}
	}
	behind, done, down := with(""), with("replicas: 1, updatedReplicas: 1, availableReplicas: 1"), []corev1.Node{parsed[corev1.Node]("metadata: {name: node2}")}
	creating := []corev1.Pod{waiting("rancher", "ContainerCreating", 0)}
	for name, test := range map[string]struct {
		rollout
		last, over bool
		want, says string
	}{
		"done":        {rollout{deployments: done}, false, true, "", `"pass"`},
		"absent":      {rollout{}, false, true, "rancher.not-installed", ""},
		"starting":    {rollout{deployments: behind, pods: creating}, false, false, "", ""},
		"late":        {rollout{deployments: behind, pods: creating}, true, true, "cluster.pod-not-ready fail Deployment rancher", `"host":"node1"`},
		"no pods":     {rollout{deployments: behind}, true, true, "rancher.pods-not-made fail Deployment rancher", ""},
		"refused":     {rollout{deployments: with(`conditions: [{type: ReplicaFailure, status: "True", message: PodSecurity}]`)}, false, true, "rancher.pods-not-made Deployment rancher", "PodSecurity"},
		"no memory":   {rollout{deployments: behind, pods: unscheduled("Insufficient memory"), nodes: down}, false, true, "rancher.unschedulable Deployment rancher", ""},
		"a node down": {rollout{deployments: behind, pods: unscheduled("untolerated taint"), nodes: down}, false, true, "rancher.unschedulable Node node2", ""},
		"no secret":   {rollout{deployments: behind, absentSecrets: []string{CASecret}}, false, true, "helm.tls-secret-missing Secret tls-ca", `"affects":[{"kind":"Deployment"`},
		"two owners": {rollout{deployments: done, pods: append(creating, waiting("rancher", "CrashLoopBackOff", 4), waiting("webhook", "ImagePullBackOff", 0))}, false, true,
			"rancher.crashing fail Deployment rancher; cluster.pod-not-ready fail Deployment webhook", `"count":2`},
	} {
		t.Run(name, func(t *testing.T) {
			var report probes.Report
			over, needsLogs := test.judge(test.last, &report)
			if needsLogs {
				report.Adopt(probes.Result{Findings: test.late()})
			}
			if probetest.WantFindings(t, report.Result(), test.want, test.says); over != test.over {
				t.Errorf("over is %t", over)
			}
		})
	}
}
