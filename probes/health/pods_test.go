package health

import (
	"strings"
	"testing"
)

func TestContainers(t *testing.T) {
	broken := func(container, status string, more ...string) []string {
		return append(of(cartPod("a", onWorker, container, status), cartSet), more...)
	}
	const (
		unready = `phase: Running, ` + notReady + `, containerStatuses: [{name: main, state: {running: {startedAt: AGO(10m)}}}]`
		web     = "ports: [{containerPort: 8080, name: http}], "
		pull    = `Failed to pull image "r.test/cart:1": `
	)
	backOff := waiting("Pending", "ImagePullBackOff", `Back-off pulling image "r.test/cart:1"`, "")
	play(t, map[string]scene{
		"healthy": {objects: broken("", running)},
		"starting": {objects: of(strings.Replace(cartPod("a", onWorker, "", `phase: Pending, containerStatuses: [{name: main, state: {waiting: {reason: ContainerCreating}}}]`),
			"metadata: {", "metadata: {creationTimestamp: AGO(20s), ", 1))},
		"just after a reboot": {objects: broken("", `phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: AGO(20s)}], containerStatuses: [{name: main, restartCount: 7,
			state: {running: {startedAt: AGO(5s)}}, lastState: {terminated: {reason: Unknown, exitCode: 255, finishedAt: AGO(30s)}}}]`)},
		"crashes of long ago": {objects: broken("", `phase: Running, containerStatuses: [{name: main, ready: true, restartCount: 40, state: {running: {}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: AGO(5h)}}}]`)},
		"the crash's own line": {broken("", crashing("Error", 2), "Log: starting\nerror: retrying\npanic: no currency set\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/errors.go:9\n"),
			"workload.crash-loop fail cart", of("exits with code 2, and has restarted 9 times", "panic: no currency set", "deployment/cart"), nil},
		"many pods are one finding": {broken("", crashing("Error", 1), cartPod("b", onWorker, "", crashing("Error", 1)), cartPod("c", onWorker, "", running)),
			"workload.crash-loop fail cart", of("[{Pod shop a worker} {Pod shop b worker}] count 2"), nil},
		"an application's refused call is not the cluster's": {objects: broken("", crashing("Error", 1), "Log: dial tcp 10.0.0.9:5432: connect: connection refused"), want: "workload.crash-loop fail cart"},
		"the cluster's own log is recognized":                {objects: inSystem(broken("", crashing("Error", 1), `Log: [FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone "."`)...), want: "dns.loopback-resolver fail cart"},
		"out of memory":                                      {broken("resources: {limits: {memory: 64Mi}}", crashing("OOMKilled", 137)), "workload.oom-killed fail cart", of("64Mi memory limit"), nil},
		"no such command": {objects: broken("command: [srve]", waiting("Running", "CrashLoopBackOff", "", `restartCount: 4, lastState: {terminated: {reason: StartError, exitCode: 128,
			message: 'unable to start container process: exec: "srve": executable file not found in $PATH: unknown'}}`)), want: "workload.command-not-found fail cart", says: of("(srve)")},
		"no such Secret":  {objects: broken("", waiting("Pending", "CreateContainerConfigError", `secret "db" not found`, "")), want: "workload.config-missing fail cart"},
		"runs as root":    {objects: broken("", waiting("Pending", "CreateContainerConfigError", "container has runAsNonRoot and image will run as root", "")), want: "workload.cannot-start fail cart"},
		"no such tag":     {objects: broken("", backOff, event("Pod", "a", "Failed", pull+`rpc error: code = NotFound desc = failed to pull and unpack image "r.test/cart:1": failed to resolve reference "r.test/cart:1": r.test/cart:1: not found`)), want: "registry.image-missing fail cart"},
		"plain HTTP":      {objects: broken("", backOff, event("Pod", "a", "Failed", pull+"http: server gave HTTP response to HTTPS client")), want: "registry.plain-http fail cart"},
		"reason has gone": {objects: broken("", backOff), want: "workload.image-not-pulled fail cart"},
		"no pull secret": {objects: of(cartPod("a", onWorker+", imagePullSecrets: [{name: harbor}]", "", backOff), cartSet, event("Pod", "a", "Failed", pull+"failed to authorize: 401 Unauthorized")),
			want: "workload.config-missing fail cart", says: of("imagePullSecret harbor")},
		"liveness port": {broken(web+"livenessProbe: {httpGet: {port: 8081}}", crashing("Error", 137), event("Pod", "a", "Unhealthy", "Liveness probe failed: dial tcp 10.42.0.4:8081: connect: connection refused")),
			"workload.liveness-probe-wrong fail cart", of("asks port 8081, and the container declares 8080 (http)"), nil},
		"liveness too early": {broken(web+"livenessProbe: {tcpSocket: {port: http}, periodSeconds: 1, failureThreshold: 3}", crashing("Error", 143), event("Pod", "a", "Unhealthy", "Liveness probe failed: connection refused")),
			"workload.liveness-probe-wrong fail cart", of("delay", "about 3 s"), nil},
		"a crash fails the liveness probe too": {objects: broken(web+"livenessProbe: {tcpSocket: {port: http}}", crashing("Error", 1), event("Pod", "a", "Unhealthy", "Liveness probe failed: connection refused")), want: "workload.crash-loop fail cart"},
		"readiness protocol": {broken(web+"readinessProbe: {httpGet: {port: 8080, scheme: HTTPS}}", unready, event("Pod", "a", "Unhealthy", "Readiness probe failed: http: server gave HTTP response to HTTPS client")),
			"workload.readiness-probe-wrong fail cart", of("speaks HTTPS"), nil},
		"a right readiness probe": {objects: broken(web+"readinessProbe: {httpGet: {port: 8080}}", unready, event("Pod", "a", "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503")), want: "workload.not-ready warn cart"},
		"volume's permissions": {broken("volumeMounts: [{name: data, mountPath: /var/lib/cart}]", crashing("Error", 1), "Log: mkdir: can't create directory '/var/lib/cart/db': Permission denied"),
			"workload.volume-permission fail cart", of("volume data"), nil},
		"a sidecar has the port": {objects: broken("}, {name: proxy", crashing("Error", 1), "Log: listen tcp :8080: bind: address already in use"), want: "workload.port-conflict fail cart"},
	})
}

func TestPodsThatDoNotStartOrStop(t *testing.T) {
	creating := func(reason, message string, more ...string) []string {
		return append(of(cartPod("a", onWorker, "", waiting("Pending", "ContainerCreating", "", "")), cartSet, event("Pod", "a", reason, message)), more...)
	}
	const (
		noSecret = `MountVolume.SetUp failed for volume "tls" : secret "tls" not found`
		sandbox  = `Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "1f": plugin type="calico" failed (add): `
	)
	deleted := func(when string) []string {
		return of(strings.Replace(cartPod("a", onWorker, "", running), "metadata: {", "metadata: {deletionTimestamp: AGO("+when+"), finalizers: [example.com/hold], ", 1), cartSet)
	}
	play(t, map[string]scene{
		"a mounted Secret is missing": {objects: creating("FailedMount", noSecret), want: "workload.config-missing fail cart"},
		"it has been made since":      {objects: creating("FailedMount", noSecret, "Secret: {metadata: {name: tls, namespace: shop}}"), want: "workload.not-ready warn cart"},
		"no NFS client":               {objects: creating("FailedMount", "mount: /x: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program."), want: "storage.node-package-missing fail worker"},
		"no CSI driver":               {objects: creating("FailedMount", "driver name driver.longhorn.io not found in the list of registered CSI drivers"), want: "storage.driver-missing fail cart"},
		"attached elsewhere":          {objects: creating("FailedAttachVolume", `Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node`), want: "storage.mount-failed fail cart"},
		"no address":                  {objects: creating("FailedCreatePodSandBox", sandbox+"failed to allocate for range 0: no IP addresses available in range set"), want: "net.pod-addresses-exhausted fail worker"},
		"the plugin's token":          {objects: creating("FailedCreatePodSandBox", sandbox+"error getting ClusterInformation: connection is unauthorized: Unauthorized"), want: "net.cni-token-expired fail worker"},
		"stopping":                    {objects: deleted("1m")},
		"stuck":                       {deleted("1h"), "workload.stuck-terminating warn cart", of("example.com/hold"), nil},
		"evicted long ago":            {objects: of(cartPod("a", onWorker, "", "phase: Failed, reason: Evicted"))},
		"evicted for the disk": {objects: of(cartPod("a", onWorker, "", "phase: Failed, reason: Evicted"), event("Pod", "a", "Evicted", "The node was low on resource: ephemeral-storage.")),
			want: "node.disk-full warn worker"},
		"evicted for its own limit": {objects: of(cartPod("a", onWorker, "", "phase: Failed, reason: Evicted"), cartSet, event("Pod", "a", "Evicted", `Usage of EmptyDir volume "tmp" exceeds the limit "1Gi".`)),
			want: "workload.evicted warn cart"},
	})
}

func TestRefusedPodsJobsAndReleases(t *testing.T) {
	refused := func(message string) []string {
		return of(strings.TrimSuffix(cartSet, "}") + `, status: {conditions: [{type: ReplicaFailure, status: "True", lastTransitionTime: AGO(5m), message: '` + message + `'}]}}`)
	}
	job := func(name, status string) string {
		return `Job: {metadata: {name: ` + name + `, namespace: shop, ownerReferences: [{kind: CronJob, name: export, controller: true}]}, status: {` + status + `}}`
	}
	release := func(version, status string) string {
		return `Secret: {metadata: {name: v` + version + `, namespace: shop, labels: {owner: helm, name: cart, version: "` + version + `", status: ` + status + `}}}`
	}
	const (
		failed = `conditions: [{type: Failed, status: "True", lastTransitionTime: AGO(30m), message: Job has reached the specified backoff limit}]`
		budget = `Budget: {metadata: {name: cart, namespace: shop}, spec: {selector: {matchLabels: {app: cart}}}, status: {currentHealthy: 1, desiredHealthy: 1}}`
	)
	play(t, map[string]scene{
		"quota": {refused(`pods "cart-1-x" is forbidden: exceeded quota: team, requested: requests.memory=1Gi, used: requests.memory=2Gi, limited: requests.memory=2Gi`),
			"workload.quota-exceeded fail cart", of("team allows requests.memory=2Gi"), nil},
		"account":                                {objects: refused(`pods "cart-1-" is forbidden: error looking up service account shop/cart: serviceaccount "cart" not found`), want: "workload.service-account-missing fail cart"},
		"policy":                                 {objects: refused(`pods "cart-1-x" is forbidden: violates PodSecurity "restricted:latest": privileged`), want: "cluster.pod-security-denies fail cart"},
		"denied":                                 {objects: refused(`admission webhook "validate.kyverno.svc" denied the request: no latest tags`), want: "webhook.denied fail cart"},
		"a StatefulSet that has its pods by now": {objects: of(`StatefulSet: {metadata: {name: db, namespace: shop}, status: {replicas: 1}}`, event("StatefulSet", "db", "FailedCreate", "exceeded quota"))},
		"one that has not":                       {objects: of(`StatefulSet: {metadata: {name: db, namespace: shop}}`, event("StatefulSet", "db", "FailedCreate", "is invalid")), want: "workload.pods-refused fail db"},
		"a failed run":                           {objects: of(job("export-1", "completionTime: AGO(50m)"), job("export-2", failed)), want: "workload.job-failed warn export"},
		"a good run since":                       {objects: of(job("export-1", failed), job("export-2", "completionTime: AGO(5m)"))},
		"a pending release":                      {objects: of(release("9", "deployed"), release("10", "pending-upgrade")), want: "helm.release-stuck warn cart"},
		"a failure before":                       {objects: of(release("9", "failed"), release("10", "deployed"))},
		"a tight budget":                         {objects: of(budget, cartPod("a", onWorker, "", running))},
		"and a drain":                            {objects: of(budget, cartPod("a", onWorker, "", running), node("worker", "", "unschedulable: true", "")), want: "workload.drain-blocked warn cart"},
	})
}
