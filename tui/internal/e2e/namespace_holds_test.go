package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

func TestOnlyRanchersFinalizersGoUnlessOthersAreNamed(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.define("Widget", "example.com", "v1")
		a.create(namespaceWith("mixed", ranchers), configMap("mixed", "chart", "wrangler.cattle.io/on-helm-chart-remove"))
		must(a.t, a.Send("POST", "/apis/example.com/v1/namespaces/mixed/widgets", `{"apiVersion":"example.com/v1","kind":"Widget",
			"metadata":{"name":"one","finalizers":["controller.cattle.io/a","example.com/keep","wrangler.cattle.io/b"]}}`))
		a.forceAtOnce("mixed")

		a.remove(1, "mixed").open(contentHeld, metadataHeld).says("override=wrangler.cattle.io/on-helm-chart-remove", "belongs to RKE2/K3s")
		if held := a.kubectl("get", "widget.v1.example.com/one", "namespace/mixed", "-n", "mixed", "-o", "jsonpath={.items[*].metadata.finalizers[*]}"); held != "example.com/keep "+ranchers {
			a.t.Fatalf("the finalizers left are %q", held)
		}
		a.remove(0, "mixed", "override=example.com/keep，wrangler.cattle.io/on-helm-chart-remove").open()
		a.leftNothingOf("mixed")
	})
}

func TestAForeignFinalizerInTheSpecMustBeNamed(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(`{apiVersion: v1, kind: Namespace, metadata: {name: in-spec}, spec: {finalizers: [example.com/spec]}}`)
		must(a.t, a.Delete("in-spec"))
		a.remove(1, "in-spec").open("namespace.spec-finalizer")
		a.wrote()
		a.remove(0, "in-spec", "override=example.com/spec").open()
		a.leftNothingOf("in-spec")
	})
}

func TestTheLastResortListsWhatItOrphansAndOrphansCanBeCleared(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(namespaceWith("last-resort"), configMap("last-resort", "held", "example.com/keep"))
		must(a.t, a.Delete("last-resort"))
		a.run(1, "run", "namespace", "--dry-run", "--set", "namespace=last-resort", "--set", "override=kubernetes").
			says("left in etcd as orphans\n    ConfigMap/held")
		a.remove(1, "last-resort", "override=kubernetes").open("namespace.orphans", contentHeld)
		a.wrote("update namespaces/last-resort/finalize")

		a.remove(0, "last-resort", "override=example.com/keep").open()
		a.leftNothingOf("last-resort")
	})
}

func TestOrphansOfAForcedNamespaceAreCleared(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		for _, name := range []string{"orphaned", "half-cleared"} {
			a.create(lab.LeftByRancher(name), configMap(name, "plain"))
			a.forceAtOnce(name)
			must(a.t, a.Send("PATCH", "/api/v1/namespaces/"+name, `{"metadata":{"finalizers":null}}`))
		}
		a.json(1, "run", "namespace", "--set", "namespace=orphaned").open("namespace.orphans", contentHeld)
		a.remove(0, "orphaned").open()
		a.leftNothingOf("orphaned")

		// As if heeler had been killed just after making the stand-in.
		must(a.t, a.Send("DELETE", "/api/v1/namespaces/half-cleared/configmaps/plain", ""))
		a.kubectl("delete", "role,rolebinding", "leftover", "-n", "half-cleared", "--wait=false")
		a.create(`{apiVersion: v1, kind: Namespace, metadata: {name: half-cleared, labels: {heeler/stand-in: "true"}}}`)
		a.remove(0, "half-cleared").open()
		a.leftNothingOf("half-cleared")
	})
}

func TestAnActiveOrAbsentNamespaceIsLeftAlone(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(namespaceWith("downstream", ranchers))
		a.createForNow(deployment("downstream", "cattle-cluster-agent"))
		a.remove(0, "downstream").open("namespace.active", "namespace.holds-agent").says("uninstall")
		a.remove(0, "never-was").open().says("is gone")

		// A stand-in that somebody has started to use is theirs.
		a.create(`{apiVersion: v1, kind: Namespace, metadata: {name: moved-in, labels: {heeler/stand-in: "true"}}}`, configMap("moved-in", "new"))
		a.remove(0, "moved-in").open("namespace.active")
		a.wrote()
	})
}

func deployment(namespace, name string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: %[2]s, namespace: %[1]s}, spec: {selector: {matchLabels: {app: %[2]s}},
  template: {metadata: {labels: {app: %[2]s}}, spec: {containers: [{name: main, image: example}]}}}}`, namespace, name)
}

func (a *admin) runPod(namespace, app, node string) {
	a.t.Helper()
	a.create(fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %[2]s, namespace: %[1]s, labels: {app: %[2]s}}, spec: {nodeName: %s, containers: [{name: main, image: example}]}}`, namespace, app, node))
	must(a.t, a.Send("PATCH", "/api/v1/namespaces/"+namespace+"/pods/"+app+"/status", `{"status":{"phase":"Running"}}`))
}

func (a *admin) setNode(name, ready string) {
	a.t.Helper()
	if a.Send("POST", "/api/v1/nodes", `{"metadata":{"name":"`+name+`"}}`) == nil {
		a.t.Cleanup(func() { must(a.t, a.Send("DELETE", "/api/v1/nodes/"+name, "")) })
	}
	must(a.t, a.Send("PATCH", "/api/v1/nodes/"+name+"/status", `{"status":{"conditions":[{"type":"Ready","status":"`+ready+`"}]}}`))
}

func TestFinalizersOfARunningRancherStay(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("owned"))
		a.setNode("busy", "True")
		a.runPod("owned", "rancher", "busy")
		a.forceAtOnce("owned")
		a.remove(1, "owned", "override="+ranchers).says("waits for Rancher to clear", "runs inside this namespace").finding("namespace.owner-running")
		a.wrote()

		// Its node dies, but a Rancher in Docker renews the lock.
		a.setNode("busy", "Unknown")
		lease := `{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: cattle-controllers, namespace: kube-system}, spec: {holderIdentity: a, leaseDurationSeconds: 600, renewTime: %q}}`
		a.createForNow(fmt.Sprintf(lease, time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")))
		a.json(1, "run", "namespace", "--set", "namespace=owned").says("Lease/cattle-controllers").finding("namespace.pods-on-dead-node")
		a.remove(1, "owned").open("namespace.owner-running", contentHeld, metadataHeld)

		a.kubectl("patch", "lease/cattle-controllers", "-n", "kube-system", "--type=merge", "-p", `{"spec":{"renewTime":"2020-01-01T00:00:00.000000Z"}}`)
		a.remove(0, "owned").open()
		a.leftNothingOf("owned")
	})
}

func TestPodsOnADeadNodeAreDropped(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(namespaceWith("stranded"))
		a.runPod("stranded", "web", "vanished")
		must(a.t, a.Delete("stranded"))
		if !a.remove(0, "stranded").open().finding("namespace.pods-on-dead-node").Resolved {
			a.t.Fatal("not resolved")
		}
		a.leftNothingOf("stranded")
	})
}

func TestBoundClaimsAndClustersMustBeNamed(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.define("Cluster", "provisioning.cattle.io", "v1")
		a.create(lab.LeftByRancher("with-data"),
			`{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, hostPath: {path: /tmp/none}}}`,
			`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: with-data, finalizers: [controller.cattle.io/first]},
  spec: {volumeName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
		for _, name := range []string{"local", "shop"} {
			must(a.t, a.Send("POST", "/apis/provisioning.cattle.io/v1/namespaces/with-data/clusters", `{"apiVersion":"provisioning.cattle.io/v1","kind":"Cluster","metadata":{"name":"`+name+`"}}`))
		}
		a.forceAtOnce("with-data")

		a.remove(1, "with-data", "override=kubernetes").says("volume disk and its data are erased", "accept-loss=data", "accept-loss=shop")
		a.remove(1, "with-data", "accept-loss=data,elsewhere/shop").says("shop is not named yet").finding("namespace.downstream-clusters")
		a.wrote()
		a.remove(0, "with-data", "accept-loss=pvc/data,with-data/shop").open()
		a.leftNothingOf("with-data")
	})
}

func TestAForeignWebhookIsJudgedByItsTargetAndMustBeNamed(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("guarded"))
		a.forceAtOnce("guarded")
		a.createForNow(webhooks("Validating", "rancher.cattle.io", webhook("roles.example.com", toService("policy", "gone"), "roles"),
			webhook("unrelated.example.com", toService("policy", "gone"), "ingresses")))
		a.refusedWith("failed calling webhook", "DELETE", "/apis/rbac.authorization.k8s.io/v1/namespaces/guarded/roles/leftover?dryRun=All", "")

		a.remove(1, "guarded").open("webhook.unreachable", unswept, contentHeld, metadataHeld).says("service policy/gone does not exist")
		a.wrote()
		a.remove(0, "guarded", "override=roles.example.com").open()
		if left := a.kubectl("get", "validatingwebhookconfiguration/rancher.cattle.io", "-o", "jsonpath={.webhooks[*].name}"); left != "unrelated.example.com" {
			a.t.Fatalf("the webhooks left are %q", left)
		}
	})
}

func TestAWebhookAtADeadURLIsNamedOnceItRefuses(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("by-url"))
		a.forceAtOnce("by-url")
		a.createForNow(webhooks("Mutating", "outside", webhook("outside.example.com", `{url: "https://`+standin.FreeAddress(t)+`/"}`, "roles")))
		a.refusedWith("failed calling webhook", "DELETE", "/apis/rbac.authorization.k8s.io/v1/namespaces/by-url/roles/leftover?dryRun=All", "")

		a.remove(1, "by-url").says("override=outside").finding("webhook.unreachable")
		if slices.Contains(a.writes(), "patch namespaces/by-url") {
			a.t.Fatal("the namespace was released after a failed stage")
		}
		a.remove(0, "by-url", "override=outside").open()
		a.leftNothingOf("by-url")
	})
}

func TestAForeignDeadAPIStaysUnlessNamed(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("no-metrics"), lab.LeftByRancher("no-metrics-forced"))
		a.addDeadAPI("metrics.k8s.io", "kube-system", "metrics-server")
		a.forceAtOnce("no-metrics-forced")
		must(a.t, a.Delete("no-metrics"))

		// With the controller off, an API that stores nothing is in nobody's way.
		a.remove(0, "no-metrics-forced").open()
		a.remove(1, "no-metrics").open("namespace.apiservice-unavailable", metadataHeld).says("override=v1.metrics.k8s.io")
		a.kubectl("get", "apiservice/v1.metrics.k8s.io")
		a.remove(0, "no-metrics", "override=v1.metrics.k8s.io").open()
		a.leftNothingOf("no-metrics")
	})
}

func TestRanchersDeadConversionWebhookIsSwitchedOff(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.define("Gadget", "convert.example.com", "v1alpha1", "v1")
		a.create(namespaceWith("converted", ranchers))
		must(a.t, a.Send("POST", "/apis/convert.example.com/v1alpha1/namespaces/converted/gadgets",
			`{"apiVersion":"convert.example.com/v1alpha1","kind":"Gadget","metadata":{"name":"one","finalizers":["wrangler.cattle.io/gadget"]}}`))
		convertThrough := func(namespace, name string) {
			a.kubectl("patch", "crd/gadgets.convert.example.com", "--type=merge", "-p", fmt.Sprintf(
				`{"spec":{"conversion":{"strategy":"Webhook","webhook":{"conversionReviewVersions":["v1"],"clientConfig":{"service":{"namespace":%q,"name":%q}}}}}}`, namespace, name))
			a.refusedWith("conversion webhook", "GET", "/apis/convert.example.com/v1/namespaces/converted/gadgets?limit=1", "")
		}
		convertThrough("mine", "converter")
		a.forceAtOnce("converted")
		a.remove(1, "converted").says("CustomResourceDefinition/gadgets.convert.example.com", "Gadget/one").finding("webhook.unreachable")
		a.wrote()

		convertThrough("cattle-system", "webhook-service")
		if result := a.remove(0, "converted").open(); !strings.Contains(result.stdout, "Switch off the dead conversion webhook") {
			a.t.Fatal(result.stdout)
		}
		a.leftNothingOf("converted")
	})
}

func TestFinalizeIsUsedOnlyWhenTheControllerNeverFinishes(t *testing.T) {
	t.Parallel()
	a := newAdmin(t, func() (*lab.Cluster, error) { return lab.Start(lab.Newest, lab.NoControllers) })
	t.Cleanup(a.Stop)
	a.create(namespaceWith("unattended"), configMap("unattended", "plain"))
	must(t, a.Send("DELETE", "/api/v1/namespaces/unattended", ""))

	term := a.open("run", "namespace", "--set", "namespace=unattended").sees("has not finished").choose("Show me the plan").
		sees("To go ahead").enter("unattended").sees("Let Kubernetes finish", "esc cancel")
	term.press("Escape").sees("Cancelled", "stopped early")
	a.wrote("delete configmaps/plain")
	term.press("Enter").choose("Show me the plan").sees("To go ahead").enter("unattended").sees("unattended is gone")
	a.wrote("delete configmaps/plain", "update namespaces/unattended/finalize")
	a.leftNothingOf("unattended")
}

func TestAClaimStaysProtectedUntilItsPodHasStopped(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.create(namespaceWith("in-use", ranchers), `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: in-use},
  spec: {volumeName: unread, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
	a.setNode("alive", "True")
	a.runPod("in-use", "database", "alive")
	a.forceAtOnce("in-use")
	term := a.open("run", "namespace", "--set", "namespace=in-use").choose("Name what I agree to lose").sees("Type the name of each").enter("data").
		choose("Show me the plan").sees("No backup brings these back").enter("in-use").sees("Wait until no pod uses the claims", "esc cancel")
	a.wrote("delete persistentvolumeclaims/data", "delete pods/database")

	// As its kubelet would.
	must(t, a.Send("DELETE", "/api/v1/namespaces/in-use/pods/database?gracePeriodSeconds=0", ""))
	term.sees("in-use is gone")
	a.leftNothingOf("in-use")
}
