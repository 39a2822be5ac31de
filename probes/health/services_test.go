package health

import (
	"strings"
	"testing"
	"time"

	"heeler/probes/cluster"
)

func serviceNamed(name, selector, port string) string {
	return `Service: {metadata: {name: ` + name + `, namespace: shop}, spec: {selector: {` + selector + `}, ports: [{` + port + `}]}}`
}

func ingress(spec string) string {
	return `Ingress: {metadata: {name: shop, namespace: shop}, spec: {` + spec + `}}`
}

const toCart = "defaultBackend: {service: {name: cart, port: {number: 80}}}"

func TestServices(t *testing.T) {
	const web = "ports: [{containerPort: 8080, name: http}]"
	with := func(container string, more ...string) []string {
		return append(of(cartPod("a", onWorker, container, running), cartSet, cartDeployment(1, container)), more...)
	}
	calling := func(value string) []string {
		return with("env: [{name: DB, value: '"+value+"'}]", serviceNamed("postgres", "", "port: 5432"))
	}
	good := serviceNamed("cart", "app: cart", "port: 80, targetPort: http")
	play(t, map[string]scene{
		"healthy":            {objects: with(web, good, ingress(toCart))},
		"selector":           {with(web, serviceNamed("cart", "app: carts", "port: 80")), "service.selector-mismatch fail cart", of("wants app=carts, and the pods of Deployment/shop/cart have app=cart"), nil},
		"merely unused":      {objects: with(web, good, serviceNamed("cart-canary", "app: cart, track: canary", "port: 80"), serviceNamed("old", "app: billing", "port: 80"))},
		"port by name":       {with(web, serviceNamed("cart", "app: cart", "port: 80, targetPort: web")), "service.port-mismatch fail cart", of("is web, and the pod declares 8080 (http)"), nil},
		"port by number":     {objects: with(web, serviceNamed("cart", "app: cart", "port: 80")), want: "service.port-mismatch warn cart"},
		"an undeclared port": {objects: with(web+", args: ['--metrics=:9090']", serviceNamed("metrics", "app: cart", "port: 9090"))},
		"none declared":      {objects: with("", serviceNamed("cart", "app: cart", "port: 80"))},
		"protocol":           {objects: with(web, serviceNamed("cart", "app: cart", "port: 8080, protocol: UDP")), want: "service.protocol-mismatch fail cart"},
		"stopped":            {objects: of(cartDeployment(0, web), good), want: "workload.scaled-to-zero warn cart"},
		"stopped and routed": {objects: of(cartDeployment(0, web), good, ingress(toCart)), want: "workload.scaled-to-zero fail cart"},
		"its pods crash": {of(cartPod("a", onWorker, web, crashing("Error", 1)), cartSet, cartDeployment(1, web), good),
			"workload.crash-loop fail cart", of("{Service shop cart }"), nil},
		"a right address":       {objects: calling("postgres://u:hunter2@postgres.shop.svc.cluster.local:5432/shop")},
		"an outside host":       {objects: calling("db.example.com:5433")},
		"a site's own host":     {objects: calling("mailhub:25")},
		"a wrong port":          {calling("postgres://u:hunter2@postgres:5433/shop"), "service.address-wrong warn cart", of("no port 5433; it has 5432", "DB: postgres:5433"), nil},
		"a misspelt name":       {calling("postgers:5432"), "service.address-wrong warn cart", of("but there is postgres"), nil},
		"a wrong namespace":     {objects: calling("http://postgres.bank.svc"), want: "service.address-wrong warn cart"},
		"which may not be seen": {objects: calling("http://postgres.bank.svc"), more: func(s *cluster.Snapshot) { s.Namespace = "shop" }},
	})
}

func TestIngresses(t *testing.T) {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	cart, secure := serviceNamed("cart", "", "port: 80"), ingress(toCart+", tls: [{secretName: tls}]")
	serving := func(life, left time.Duration, want string) scene {
		return scene{objects: of(cart, secure, "Secret: {metadata: {name: tls, namespace: shop}}"), want: want, more: func(s *cluster.Snapshot) {
			s.Certificates = map[cluster.Name][]byte{{Namespace: "shop", Name: "tls"}: certificate(t, life, left)}
		}}
	}
	play(t, map[string]scene{
		"no Service":     {objects: of(ingress(toCart)), want: "ingress.backend-missing fail shop"},
		"no port":        {objects: of(serviceNamed("cart", "", "port: 8080"), ingress(toCart)), want: "ingress.backend-missing fail shop"},
		"no class":       {objects: of(cart, ingress(toCart+", ingressClassName: ngnix")), want: "ingress.class-missing fail shop"},
		"no certificate": {objects: of(cart, secure), want: "ingress.certificate-missing warn tls"},
		"valid":          serving(year, 40*day, ""),
		"expiring":       serving(year, 6*day, "tls.expiring warn tls"),
		"short-lived":    serving(7*day, 3*day, ""),
		"expired":        serving(year, -day, "ingress.certificate-expired fail tls"),
	})
}

func TestTheClustersOwnParts(t *testing.T) {
	unready := func(status, since, message string) string {
		return node("worker", "", "", `conditions: [{type: Ready, status: "`+status+`", lastTransitionTime: AGO(`+since+`), message: '`+message+`'}]`)
	}
	webhook := func(policy string) string {
		return `Webhooks: {metadata: {name: policy}, webhooks: [{name: pods.example.com, failurePolicy: ` + policy + `, rules: [{}], clientConfig: {service: {namespace: shop, name: cart, port: 80}}}]}`
	}
	lease := func(name, renewed string) string {
		return `Lease: {metadata: {name: ` + name + `}, spec: {leaseDurationSeconds: 15, renewTime: AGO(` + renewed + `)}}`
	}
	conditioned := func(resource, condition string) string {
		return resource + `: {metadata: {name: it, namespace: fleet-default}, status: {conditions: [{` + condition + `}]}}`
	}
	const noNetwork = "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
	stranded := cartPod("a", onWorker, "", running+", "+notReady)
	proxy := `Pod: {metadata: {name: kube-proxy-server, namespace: kube-system, labels: {component: kube-proxy}}, spec: {nodeName: server}, status: {phase: Running}}`
	plugin := inSystem(strings.ReplaceAll(cartPod("a", onWorker+", hostNetwork: true", "", crashing("Error", 1)), "name: a,", "name: rke2-canal-x,"), cartSet)
	request := `certificatesigningrequests.certificates.k8s.io: {metadata: {name: csr-1}, spec: {signerName: kubernetes.io/kubelet-serving}}`
	play(t, map[string]scene{
		"a silent node has its pods":   {of(unready("Unknown", "9m", "Kubelet stopped posting node status."), stranded, cartSet), "cluster.node-not-ready fail worker", of("for 9m", "{Pod shop a worker}"), nil},
		"its kubelet has just started": {objects: of(unready("False", "5s", "container runtime status check may not have completed yet")), want: "cluster.node-not-ready warn worker"},
		"its runtime":                  {objects: of(unready("False", "9m", "container runtime is down")), want: "node.runtime-down fail worker"},
		"its network":                  {objects: of(unready("False", "9m", noNetwork)), want: "net.cni-not-ready fail worker"},
		"while it starts":              {objects: of(unready("False", "20s", noNetwork)), want: "net.cni-not-ready warn worker"},
		"for its plugin crashes":       {objects: append(plugin, unready("False", "9m", noNetwork)), want: "net.cni-not-ready info worker, workload.crash-loop fail cart"},
		"memory":                       {objects: of(node("worker", "", "", `conditions: [{type: Ready, status: "True"}, {type: MemoryPressure, status: "True"}]`)), want: "node.out-of-memory fail worker"},
		"a stale record": {objects: of(node("old", "", "", `addresses: [{type: InternalIP, address: 192.0.2.5}], conditions: [{type: Ready, status: Unknown}]`),
			node("worker", "", "", readyNode+", addresses: [{type: InternalIP, address: 192.0.2.5}]")), want: "cluster.node-not-ready fail old, node.address-duplicate fail old"},
		"one node lacks kube-proxy": {objects: of(proxy), want: "node.kube-proxy-down fail worker"},
		"leases":                    {objects: of(lease("kube-scheduler", "3s"), lease("kube-controller-manager", "5m")), want: "cluster.controller-manager-down fail kube-controller-manager"},
		"etcd":                      {want: "cluster.api-not-ready fail kube-apiserver", more: func(s *cluster.Snapshot) { s.Unready = of("etcd failed: reason withheld") }},
		"a dead webhook has what it refuses": {of(webhook("Fail"), `StatefulSet: {metadata: {name: db, namespace: shop}}`, event("StatefulSet", "db", "FailedCreate", `failed calling webhook "pods.example.com"`)),
			"webhook.unreachable fail policy", of("shop/cart does not exist", "{StatefulSet shop db }"), nil},
		"one that may fail": {objects: of(webhook("Ignore"))},
		"a live one":        {objects: of(webhook("Fail"), serviceNamed("cart", "app: cart", "port: 80"), cartPod("a", onWorker, "", running))},
		"DNS before the application": {objects: of(cartPod("a", onWorker, "", crashing("Error", 1)), cartSet,
			`Service: {metadata: {name: coredns, namespace: kube-system, labels: {k8s-app: kube-dns}}, spec: {selector: {app: coredns}}}`), want: "cluster.dns-down fail coredns, workload.crash-loop fail cart"},
		"an API":            {objects: of(conditioned("apiservices.apiregistration.k8s.io", `type: Available, status: "False"`)), want: "cluster.apiservice-unavailable fail it"},
		"for a moment":      {objects: of(conditioned("apiservices.apiregistration.k8s.io", `type: Available, status: "False", lastTransitionTime: AGO(10s)`))},
		"Rancher's cluster": {objects: of(conditioned("clusters.management.cattle.io", `type: Ready, status: "False", lastUpdateTime: ""`)), want: "rancher.cluster-not-ready fail it"},
		"Git":               {objects: of(conditioned("gitrepos.fleet.cattle.io", `type: Stalled, status: "True", message: authentication required`)), want: "fleet.git-auth-failed fail it"},
		"a pool": {objects: of(conditioned("machineconfigpools.machineconfiguration.openshift.io", `type: NodeDegraded, status: "True", message: 'machineconfig "rendered-master-1" not found'`)),
			want: "ocp.machine-config-mismatch fail it"},
		"a request":    {objects: of(request), want: "node.kubelet-serving-cert-missing warn "},
		"on OpenShift": {objects: of(request, conditioned("clusteroperators.config.openshift.io", `type: Available, status: "True"`)), want: "ocp.csr-pending fail "},
	})
}
