//go:build node

package node

// fault is staged by a script. It has taken hold once the second script succeeds, which does not ask heeler.
// A sleep there outlasts the time that heeler gives a pod to start.
type fault struct{ name, cause, stage, hold string }

const (
	data      = "/var/lib/rancher/rke2"
	manifests = data + "/agent/pod-manifests"
	notReady  = `api /api/v1/nodes/rack7 | grep -A1 '"type": "Ready"' | grep -qE 'False|Unknown'`
	apiDown   = "! timeout 10 api /readyz"
	registry  = "systemctl start docker-registry; until curl -s registry.test:5000/v2/; do sleep 1; done; "
	plainHTTP = "d=" + data + `/agent/etc/containerd/certs.d/registry.test:5000; mkdir $d; printf '%s\n' 'server = "http://registry.test:5000"' '[host."http://registry.test:5000"]' > $d/hosts.toml; `
)

func configured(line string) string {
	return "echo '" + line + "' >> /etc/rancher/rke2/config.yaml; systemctl restart --no-block rke2-server; "
}

func kubeletSaid(pattern string) string {
	return "grep -qE '" + pattern + "' " + data + "/agent/logs/kubelet.log"
}

func event(pattern string) string {
	return "api /api/v1/namespaces/default/events | grep -qE '" + pattern + "'"
}

func podShows(pattern string) string {
	return "api /api/v1/namespaces/default/pods | grep -qE '" + pattern + "'"
}

// deployed takes the container's fields after its name, and the pod's after its containers.
func deployed(container, pod string) string {
	return `api /apis/apps/v1/namespaces/default/deployments '{apiVersion: apps/v1, kind: Deployment, metadata: {name: shop}, spec: {selector: {matchLabels: {app: shop}},
		template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: main, ` + container + `}], ` + pod + `}}}}'`
}

func running(container string) string { return deployed(`image: "lab.test/busybox:1", `+container, "") }

func pulling(image string) string { return deployed(`image: "`+image+`"`, "") }

// reissued gives the kubelet a certificate of that many days, and has it read that.
func reissued(days string) string {
	return "issue " + data + "/agent/client-kubelet /O=system:nodes/CN=system:node:rack7 " + data + "/server/tls/client-ca " + days + "; pkill -x kubelet"
}

var faults = []fault{
	{"service stopped", "node.service-down", "systemctl stop rke2-server", "true"},
	{"service cannot run", "node.service-down", "chmod -x /usr/local/bin/rke2; systemctl restart --no-block rke2-server", "journalctl -u rke2-server | grep -q 203/EXEC"},
	{"containerd frozen", "node.runtime-down", "pkill -STOP -x containerd", notReady},
	{"own containerd stopped", "node.runtime-down", configured("container-runtime-endpoint: /run/containerd/containerd.sock"), notReady},
	{"unknown kubelet flag", "node.kubelet-down", configured("kubelet-arg: [network-plugin=cni]"), kubeletSaid("unknown flag") + "; systemctl is-active rke2-server"},
	{"swap", "node.swap-on", "fallocate -l 32M /swap; chmod 600 /swap; mkswap /swap; swapon /swap; " + configured("kubelet-arg: [fail-swap-on=true]"), kubeletSaid("running with swap on")},
	{"cgroup driver", "node.cgroup-unsupported", configured("kubelet-arg: [cgroup-driver=cgroupfs]") + running(""), kubeletSaid("expected cgroupsPath")},
	{"kubelet's port taken", "node.port-in-use", "pkill -x kubelet; until busybox httpd -p 10250; do sleep 1; done", kubeletSaid("address already in use")},
	{"etcd stopped", "etcd.not-running", "rm " + manifests + "/etcd.yaml; pkill -9 -x etcd; sleep 10", "! pgrep -x etcd"},
	{"etcd frozen", "etcd.not-running", "pkill -STOP -x etcd", "sleep 10"},
	{"etcd full", "etcd.space-exceeded", "while head -c 1400000 /dev/zero | tr '\\0' x | ETCDCTL_API=3 etcdctl --command-timeout=60s put filler; do :; done", "sleep 15"},
	{"API server cannot start", "node.api-server-down", "sed -i s/--allow-privileged/--insecure-port/ " + manifests + "/kube-apiserver.yaml; sleep 6; pkill -9 -x kube-apiserver",
		"grep -rq 'unknown flag' /var/log/pods/*apiserver*; " + apiDown},
	{"no scheduler", "cluster.scheduler-down", "rm " + manifests + "/kube-scheduler.yaml; pkill -STOP -x kube-scheduler; sleep 125", "true"},
	{"no CNI", "net.cni-not-ready", "rm /etc/cni/net.d/*", notReady},
	{"disk full", "node.disk-full", "fallocate -l $(($(df --output=avail / | tail -1) - 300000))K /var/filler", "api /api/v1/nodes/rack7 | grep -q KubeletHasDiskPressure"},
	{"out of memory", "node.out-of-memory", "echo 1000 > /proc/self/oom_score_adj; ! tail /dev/zero", "dmesg | grep -q 'Out of memory'"},
	{"clock two years ahead", "node.clock-skew", "date -s '+2 years'", "sleep 15"},
	{"kubelet's certificate expired", "tls.expired", reissued("-1"), kubeletSaid("Unauthorized|expired")},
	{"kubelet's certificate expiring", "tls.expiring", reissued("6"), "sleep 6; curl -sf 127.0.0.1:10248/healthz"},
	{"firewalld on", "node.firewall-blocks", "systemctl start firewalld", "firewall-cmd --state"},
	{"dead webhook", "webhook.unreachable", `api /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations '{kind: ValidatingWebhookConfiguration, apiVersion: admissionregistration.k8s.io/v1,
		metadata: {name: policy}, webhooks: [{name: pods.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {namespace: gone, name: policy}},
		rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}]}'; sleep 2; ` + running(""), event("failed calling webhook")},
	{"memory limit", "workload.oom-killed", running("command: [tail, /dev/zero], resources: {limits: {memory: 32Mi}}"), podShows("OOMKilled")},
	{"crash loop", "workload.crash-loop", running(`command: [sh, -c, "echo FATAL no database is set; exit 3"]`), event("BackOff")},
	{"no such command", "workload.command-not-found", running("command: [/shop]"), podShows("StartError|RunContainerError")},
	{"no Secret", "workload.config-missing", running("envFrom: [{secretRef: {name: gone}}]"), podShows("CreateContainerConfigError")},
	{"no ConfigMap", "workload.config-missing", deployed(`image: "lab.test/busybox:1", volumeMounts: [{name: v, mountPath: /v}]`, "volumes: [{name: v, configMap: {name: gone}}]"), event("FailedMount")},
	{"readiness port", "workload.readiness-probe-wrong", running(`command: [httpd, -f, -p, "8080"], ports: [{containerPort: 8080}], readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 2}`), event("Unhealthy") + "; sleep 60"},
	{"too little CPU", "schedule.insufficient-cpu", running("resources: {requests: {cpu: 3}}"), event("FailedScheduling") + "; sleep 30"},
	{"taint", "schedule.taint", "kubectl taint node rack7 team=db:NoSchedule; " + running(""), event("FailedScheduling") + "; sleep 30"},
	{"no claim", "storage.claim-missing", deployed(`image: "lab.test/busybox:1"`, "volumes: [{name: v, persistentVolumeClaim: {claimName: gone}}]"), event("FailedScheduling") + "; sleep 30"},
	{"image missing", "registry.image-missing", "sed -i '/^auth:/,/path:/d' /etc/docker/registry/config.yml; " + registry + plainHTTP + pulling("registry.test:5000/shop:1"), event("ErrImagePull")},
	{"registry wants a login", "registry.unauthorized", "htpasswd -Bbc /etc/docker/registry/users a b; sed -i 's,path: /etc/docker/registry,&/users,' /etc/docker/registry/config.yml; " +
		registry + plainHTTP + pulling("registry.test:5000/shop:1"), event("ErrImagePull")},
	{"registry without TLS", "registry.plain-http", registry + pulling("registry.test:5000/shop:1"), event("ErrImagePull")},
	{"public image offline", "registry.public-pull", "echo nameserver 127.0.0.1 > /etc/resolv.conf; sleep 6; " + pulling("nginx:1.27"), event("ErrImagePull")},
}
