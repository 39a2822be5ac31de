package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"heeler/tui/internal/lab"
)

func TestRemovalPlansSavesAndGuardsWhatGarbageCollectionTakes(t *testing.T) {
	a := onOwnCluster(t, lab.Newest)
	a.create(lab.LeftByRancher("parent"), namespaceWith("shop"))
	byParent := a.ownerReference("v1", "Namespace", "namespace", "parent")
	a.establish(strings.Replace(crdOf("Widget", "example.com", "Namespaced", "v1"), "metadata: {", "metadata: {"+byParent+", ", 1))
	a.put(objectOf("v1", "Namespace", "child", byParent), objectOf("v1", "Secret", "child/login", "", "data: {password: aHVudGVy}"),
		claimOn("child/data", "disk", "Retain"), objectOf("example.com/v1", "Widget", "shop/blue", "", "spec: {size: 3}"),
		objectOf("scheduling.k8s.io/v1", "PriorityClass", "urgent", byParent, "value: 10"),
		workloadOf("shop/web", "", "app: web", podSpecOf("shop.example/web", "priorityClassName: urgent")))
	a.waitUntilBound("child", "data")
	a.kubectl("patch", "-n", "child", "serviceaccount/default", "-p", `{"imagePullSecrets":[{"name":"harbor"}],"automountServiceAccountToken":false}`)
	a.forceAtOnce("parent")

	a.remove(1, "parent").says("accept-loss=child/data", "volume disk is kept")
	a.wrote()

	a.run(1, "run", "namespace", "--dry-run", "--set", "namespace=parent", "--set", "accept-loss=child/data").says("Secret/login", "Widget/blue")
	run := a.remove(0, "parent", "accept-loss=child/data").Run
	a.eventuallyLacks("child")
	a.eventuallyLacks("widgets.example.com")
	a.hasField("", "priorityclass/urgent", ".metadata.ownerReferences", "")

	a.json(0, "restore", run, "--yes").open()
	a.hasField("child", "secret/login", ".data.password", "aHVudGVy")
	a.hasField("shop", "widgets.example.com/blue", ".spec.size", "3")
	a.hasField("child", "serviceaccount/default", ".imagePullSecrets[0].name", "harbor")
	a.hasField("child", "serviceaccount/default", ".automountServiceAccountToken", "false")
	for _, owned := range []string{"namespace/child", "crd/widgets.example.com", "priorityclass/urgent"} {
		a.hasField("", owned, ".metadata.ownerReferences[0].uid", a.field("", "namespace/parent", ".metadata.uid"))
	}
	a.waitUntilBound("child", "data")
}

func TestRemovalDeletesNothingButWhatTheBackupHas(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	secret := func(name, metadata string) string {
		return objectOf("v1", "Secret", "resaved/"+name, metadata, "data: {password: b2xk}")
	}
	a.create(lab.LeftByRancher("resaved"), secret("plain", ""), secret("held", "finalizers: ["+ranchers+"]"), configMap("resaved", "owner"))
	a.create(a.ownedBy("resaved", "ConfigMap", "owner", "owned"))
	a.forceAtOnce("resaved")
	isWholeSecret := func(request *http.Request) bool {
		return request.Method == http.MethodGet && strings.Contains(request.URL.Path, "/secrets") && !strings.Contains(request.Header.Get("Accept"), "PartialObjectMetadata")
	}

	a.through(func(answer http.ResponseWriter, request *http.Request, onward http.Handler) {
		if isWholeSecret(request) {
			onward = http.NotFoundHandler()
		}
		onward.ServeHTTP(answer, request)
	})
	a.remove(2, "resaved").finding("heeler.backup-failed")
	a.wrote()

	var lost, edited sync.Once
	a.through(func(answer http.ResponseWriter, request *http.Request, onward http.Handler) {
		if isWholeSecret(request) {
			lost.Do(func() { onward = http.NotFoundHandler() })
		}
		if request.Method == http.MethodPatch {
			edited.Do(func() {
				for _, name := range []string{"secrets/plain", "secrets/held", "configmaps/owned"} {
					must(t, a.Send("PATCH", "/api/v1/namespaces/resaved/"+name, `{"data":{"password":"bmV3"}}`))
				}
			})
		}
		// The garbage collector gets there first.
		if request.Method == http.MethodDelete && strings.HasSuffix(request.URL.Path, "/owned") {
			a.eventuallyLacks("resaved/owned")
		}
		onward.ServeHTTP(answer, request)
	})
	run := a.remove(0, "resaved").Run
	a.leftNothingOf("resaved")
	a.json(0, "restore", run, "--yes", "--set", "include=finalizers")
	for _, name := range []string{"secret/plain", "secret/held", "configmap/owned"} {
		a.hasField("resaved", name, ".data.password", "bmV3")
	}
	a.hasField("resaved", "secret/held", ".metadata.finalizers[0]", ranchers)
}
