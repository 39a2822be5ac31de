package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/tui/internal/lab"
)

// later passes requests on, and has the server seem to answer an hour from now, when all has had its time to start.
func (a *admin) later() {
	a.through(func(answer http.ResponseWriter, request *http.Request, onward http.Handler) {
		onward.ServeHTTP(hourLater{answer}, request)
	})
}

type hourLater struct{ http.ResponseWriter }

func (h hourLater) WriteHeader(status int) {
	h.Header().Set("Date", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
	h.ResponseWriter.WriteHeader(status)
}

// faultsOf are "id object" of the failures and warnings.
func faultsOf(d document) (faults []string) {
	for _, f := range decoded[struct {
		Findings []struct {
			ID, Severity string
			Object       struct{ Name string }
		}
	}](d.t, d.stdout).Findings {
		if f.Severity != "info" {
			faults = append(faults, f.ID+" "+f.Object.Name)
		}
	}
	slices.Sort(faults)
	return faults
}

// The scheduler, the controllers and the admission checks are real, so the messages are theirs. No kubelet runs.
func TestTriageFollowsAClustersFaultsToTheirCauses(t *testing.T) {
	a := onOwnCluster(t, lab.Newest)
	a.onMachine(nil)
	must(t, a.Schedule())
	a.put(`{apiVersion: v1, kind: Node, metadata: {name: rack7, labels: {kubernetes.io/hostname: rack7}},
		status: {conditions: [{type: Ready, status: "True"}], allocatable: &all {cpu: "2", memory: 4Gi, pods: "110"}, capacity: *all}}`)
	a.kubectl("taint", "node", "rack7", "node.kubernetes.io/not-ready-")
	a.inBackground(func() {
		for _, pod := range a.pods("?fieldSelector=status.phase=Pending,spec.nodeName=rack7") {
			_ = a.Send("PATCH", "/api/v1/namespaces/"+pod.Namespace+"/pods/"+pod.Name+"/status", `{"status":{"phase":"Running"}}`) // Tried again in the next round.
		}
	})
	deployment := func(name, container string, fields ...string) string {
		return workloadOf(name, "", "app: "+name[strings.Index(name, "/")+1:], podSpecOf("shop.example/a, "+container, fields...))
	}
	service := func(name, app, port string) string {
		return objectOf("v1", "Service", "shop/"+name, "", "spec: {selector: {app: "+app+"}, ports: [{port: 80, targetPort: "+port+"}]}")
	}
	const web = "ports: [{name: http, containerPort: 8080}]"
	a.put(namespaceWith("shop"), namespaceWith("capped"), objectOf("v1", "Namespace", "strict", "labels: {pod-security.kubernetes.io/enforce: restricted}"), namespaceWith("hooked"),
		objectOf("v1", "ResourceQuota", "capped/team", "", `spec: {hard: {pods: "0"}}`), deployment("shop/healthy", web), service("healthy", "healthy", "http"),
		`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: policy}, webhooks: [{name: pods.example.com, sideEffects: None,
		admissionReviewVersions: [v1], namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hooked}}, clientConfig: {service: {namespace: gone, name: policy}},
		rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}]}`)
	a.waitForPod("app=healthy")
	a.put(deployment("shop/greedy", "resources: {requests: {cpu: 3}}"), deployment("shop/picky", web, "nodeSelector: {disk: ssd}"), deployment("shop/nameless", web, "serviceAccountName: nobody"),
		deployment("shop/storing", web, "volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]"),
		objectOf("v1", "PersistentVolumeClaim", "shop/data", "", "spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"),
		deployment("shop/cart", web), service("cart", "carts", "http"), deployment("shop/pay", web), service("pay", "pay", "web"),
		deployment("capped/over", web), deployment("strict/root", web), deployment("hooked/refused", web))
	a.later()

	// The scheduler's lease is an hour old by then.
	want := []string{"cluster.pod-security-denies root", "cluster.scheduler-down kube-scheduler", "schedule.insufficient-cpu greedy", "schedule.node-selector picky", "service.port-mismatch pay",
		"service.selector-mismatch cart", "storage.class-missing data", "webhook.unreachable policy", "workload.quota-exceeded over", "workload.service-account-missing nameless"}
	var d document
	a.eventually(func() error {
		if d = a.json(anyVerdict, "run", "triage"); !slices.Equal(faultsOf(d), want) || !strings.Contains(d.stdout, `"name": "refused"`) {
			return fmt.Errorf("want %q, got %q", want, faultsOf(d))
		}
		return nil
	})
	d.says("requests 3 CPU, and rack7, the nearest, has 2000m free", "No node has the label disk", "team allows pods=0")
	if d.Findings[0].ID != "cluster.scheduler-down" || d.Findings[1].ID != "webhook.unreachable" {
		t.Errorf("the cluster's own faults are not first:\n%s", d.stdout)
	}
	a.wrote()
	a.run(0, "report").says("schedule.insufficient-cpu").neverSays("rack7")
	if got := faultsOf(a.json(1, "run", "triage", "--set", "only-namespace=capped")); !slices.Equal(got, []string{want[1], "workload.quota-exceeded over"}) {
		t.Errorf("in one namespace: %q", got)
	}

	a.kubectl("create", "rolebinding", "-n", "shop", "look", "--clusterrole=view", "--user="+lab.Nobody)
	limited := a.write("limited", strings.Replace(lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Nobody)), "context: {", "context: {namespace: shop, ", 1))
	a.json(anyVerdict, "run", "triage", "--kubeconfig", limited).says("only shop was looked at", "service.port-mismatch").checked("could-not-check", "may not list")
}

func TestTriageAnswersWhenAListHangs(t *testing.T) {
	a := newAdmin(t, clusters[lab.Oldest])
	a.onMachine(nil)
	a.through(func(answer http.ResponseWriter, request *http.Request, onward http.Handler) {
		if strings.HasSuffix(request.URL.Path, "/pods") {
			<-request.Context().Done()
			return
		}
		onward.ServeHTTP(answer, request)
	})
	a.json(anyVerdict, "run", "triage").checked("could-not-check", "pods").neverSays("with their workloads")
}

func BenchmarkTriage5000Pods(b *testing.B) {
	a := newAdmin(b, sync.OnceValues(func() (*lab.Cluster, error) { return lab.Start(lab.Newest, lab.NoControllers) }))
	b.Cleanup(a.Stop)
	a.create(namespaceWith("many"))
	var group errgroup.Group
	group.SetLimit(16)
	for i := range 5000 {
		group.Go(func() error {
			path := "/api/v1/namespaces/many/pods"
			return errors.Join(a.Send("POST", path, fmt.Sprintf(`{"metadata":{"name":"p%d","labels":{"app":"a%d"}},"spec":{"nodeName":"n%d","containers":[{"name":"main","image":"shop.example/a",
				"env":[{"name":"A","value":"%s"}],"ports":[{"containerPort":8080}],"resources":{"requests":{"cpu":"10m"}},"readinessProbe":{"httpGet":{"port":8080}}}]}}`, i, i/10, i/100, strings.Repeat("x", 2000))),
				a.Send("PATCH", fmt.Sprintf("%s/p%d/status", path, i), `{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}],"containerStatuses":[{"name":"main","ready":true}]}}`))
		})
	}
	must(b, group.Wait())
	began := time.Now()
	a.kubectl("get", "pods", "-A", "-o", "json")
	kubectl := time.Since(began)
	var last outcome
	for b.Loop() {
		last = a.json(0, "run", "triage").says("Read 5000 pods").outcome
	}
	reportMemory(b, last)
	b.ReportMetric(kubectl.Seconds(), "kubectl-s")
}
