package health

import (
	"testing"

	"heeler/probes/cluster"
)

func pending(spec, container string, more ...string) []string {
	return append(of(cartPod("a", spec, container, `phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable,
		message: "0/2 nodes are available: 1 node(s) had untolerated taint, 1 Insufficient cpu."}]`), cartSet), more...)
}

func TestScheduling(t *testing.T) {
	neighbour := func(container string) string { return cartPod("b", onWorker, container, running) }
	const port = "ports: [{containerPort: 80, hostPort: 80}]"
	play(t, map[string]scene{
		"CPU": {pending("", "resources: {requests: {cpu: 1}}", neighbour("resources: {requests: {cpu: 1500m}}")),
			"schedule.insufficient-cpu fail cart", of("requests 1 CPU, and worker, the nearest, has 500m free"), nil},
		"memory": {pending("", "resources: {requests: {memory: 5Gi}}", node("small", "", "", `allocatable: {memory: 1Gi}, conditions: [{type: Ready, status: "True"}]`)),
			"schedule.insufficient-memory fail cart", of("5Gi of memory, and worker, the nearest, has 4096Mi free"), nil},
		"an unknown label": {pending("nodeSelector: {disk: ssd}", ""), "schedule.node-selector fail cart", of("No node has the label disk"), nil},
		"another value":    {pending("nodeSelector: {disk: sdd}", "", node("worker", "disk: ssd", "", "")), "schedule.node-selector fail cart", of("selects disk=sdd, and the nodes have ssd"), nil},
		"affinity": {pending("affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]}}}", ""),
			"schedule.node-affinity fail cart", of("zone In a,b"), nil},
		"the selected node is tainted": {pending("nodeSelector: {kubernetes.io/hostname: server}", ""), "schedule.taint fail cart", of("server has the taint node-role"), nil},
		"the worker's own taint":       {pending("", "", node("worker", "", "taints: [{key: gpu, effect: NoSchedule}]", "")), "schedule.taint fail cart", of("worker has the taint gpu"), nil},
		"a tolerated one": {objects: pending("tolerations: [{key: gpu, operator: Exists}]", "resources: {requests: {cpu: 3}}", node("worker", "", "taints: [{key: gpu, effect: NoSchedule}]", "")),
			want: "schedule.insufficient-cpu fail cart"},
		"cordoned":  {objects: pending("", "", node("worker", "", "unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]", "")), want: "schedule.node-cordoned fail cart"},
		"host port": {pending("", port, neighbour(port)), "schedule.port-taken fail cart", of("Pod/shop/b has the host port 80/TCP"), nil},
		"anti-affinity": {objects: pending("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cart}}}]}}", "", neighbour("")),
			want: "schedule.anti-affinity fail cart"},
		"the only worker is down": {pending("", "", node("worker", "", "taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]", `conditions: [{type: Ready, status: Unknown}]`)),
			"cluster.node-not-ready fail worker", of("{Pod shop a }"), nil},
		"nodes may not be listed": {objects: pending("", ""), want: "schedule.insufficient-cpu fail cart", more: func(s *cluster.Snapshot) { s.Nodes.Items, s.Nodes.Known = nil, false }},
		"nobody schedules":        {objects: of(cartPod("a", "", "", "phase: Pending")), want: "cluster.scheduler-down fail kube-scheduler"},
		"another scheduler":       {objects: of(cartPod("a", "schedulerName: volcano", "", "phase: Pending"), cartSet), want: "schedule.unschedulable fail cart", says: of("volcano")},
		"gated":                   {objects: of(cartPod("a", "schedulingGates: [{name: quota}]", "", "phase: Pending"))},
	})
}

func TestClaims(t *testing.T) {
	claim := func(spec string) string {
		return `Claim: {metadata: {name: data, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}, ` + spec + `}, status: {phase: Pending}}`
	}
	used := func(more ...string) []string {
		return pending("volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]", "", more...)
	}
	volume := func(size, mode, more string) string {
		return `Volume: {metadata: {name: disk}, spec: {storageClassName: manual, capacity: {storage: ` + size + `}, accessModes: [` + mode + `], ` + more + `}, status: {phase: Released}}`
	}
	const (
		manual, unfit = "storageClassName: manual", "storage.no-matching-volume fail data"
		longhorn      = `Class: {metadata: {name: longhorn}, provisioner: driver.longhorn.io}`
		lazy          = `Class: {metadata: {name: lazy}, provisioner: rancher.io/local-path, volumeBindingMode: WaitForFirstConsumer}`
	)
	play(t, map[string]scene{
		"no claim":       {objects: used(), want: "storage.claim-missing fail cart"},
		"no default":     {used(claim("")), "storage.class-missing fail data", of("no default", "{Pod shop a }"), nil},
		"misspelt class": {used(claim("storageClassName: longhron"), longhorn), "storage.class-missing fail data", of("longhron. The cluster has: longhorn"), nil},
		"nobody uses it": {objects: of(claim("")), want: "storage.class-missing warn data"},
		"too small":      {used(claim(manual), volume("1Gi", "ReadWriteOnce", "")), unfit, of("size 5Gi, and the volume disk has 1Gi"), nil},
		"access mode":    {used(claim(manual), volume("5Gi", "ReadOnlyMany", "")), unfit, of("access mode"), nil},
		"selector":       {used(claim(manual+", selector: {matchLabels: {tier: gold}}"), volume("5Gi", "ReadWriteOnce", "")), unfit, of("selector, tier=gold"), nil},
		"released":       {used(claim(manual), volume("5Gi", "ReadWriteOnce", "claimRef: {namespace: shop, name: data, uid: old}")), unfit, of("is Released"), nil},
		"silent driver":  {objects: used(claim("storageClassName: longhorn"), longhorn), want: "storage.driver-missing fail data"},
		"its error": {objects: used(claim("storageClassName: longhorn"), longhorn, event(claimKind, "data", "ProvisioningFailed", "insufficient storage")),
			want: "storage.provisioning-failed fail data", says: of("insufficient storage")},
		"waits for a pod":           {objects: of(claim("storageClassName: lazy"), lazy)},
		"its pod waits for the CPU": {objects: used(claim("storageClassName: lazy"), lazy), want: "schedule.insufficient-cpu fail cart"},
	})
}
