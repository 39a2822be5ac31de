package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"heeler/tui/internal/lab"
)

// stillHas takes parts of keys in etcd, such as secrets/default/login.
func (a *admin) stillHas(names ...string) {
	a.t.Helper()
	for _, name := range names {
		if len(a.etcdKeys(name)) == 0 {
			a.t.Errorf("%s is gone", name)
		}
	}
}

func (a *admin) noLongerHas(names ...string) {
	a.t.Helper()
	for _, name := range names {
		if len(a.etcdKeys(name)) > 0 {
			a.t.Errorf("%s is still there", name)
		}
	}
}

func convertedBy(crd, namespace, service string) string {
	return strings.TrimSuffix(crd, "}}") + ", conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: " + toService(namespace, service) + "}}}}"
}

func boundClaim(name, volume string) string {
	const size = "accessModes: [ReadWriteOnce], "
	return objectOf("v1", "PersistentVolumeClaim", name, "", "spec: {"+size+"volumeName: "+volume+", resources: {requests: {storage: 1Gi}}}") + "\n---\n" +
		objectOf("v1", "PersistentVolume", volume, "", "spec: {"+size+"capacity: {storage: 1Gi}, persistentVolumeReclaimPolicy: Delete, hostPath: {path: /data}}")
}

func TestUninstallKeepsWhatIsInDoubtUntilItIsNamed(t *testing.T) {
	a := onUninstallCluster(t, lab.Newest)
	const (
		capi      = "cluster.x-k8s.io"
		byRancher = "annotations: {meta.helm.sh/release-name: rancher-provisioning-capi, meta.helm.sh/release-namespace: cattle-provisioning-capi-system}"
		byMonitor = "annotations: {meta.helm.sh/release-name: rancher-monitoring, meta.helm.sh/release-namespace: cattle-monitoring-system}"
	)
	a.establish(crdOf("User", "management.cattle.io", "Cluster", "v3"), crdOf("HelmChart", "helm.cattle.io", "Namespaced", "v1"),
		strings.Replace(crdOf("Machine", capi, "Namespaced", "v1beta1"), "metadata: {", "metadata: {"+byRancher+", ", 1),
		strings.Replace(crdOf("MachineSet", capi, "Namespaced", "v1beta1"), "metadata: {", "metadata: {"+byRancher+", ", 1))
	a.put(namespaceWith("cattle-monitoring-system"), namespaceWith("cattle-tokens"), namespaceWith("local"), namespaceWith("fleet-system"),
		namespaceWith("cattle-global-data"), namespaceWith("cattle-global-nt"), namespaceWith("p-zzzzz"),
		objectOf("v1", "Namespace", "shop", heldAsSpace+", labels: {field.cattle.io/projectId: p-b7k2x}"),
		boundClaim("cattle-monitoring-system/metrics", "metrics"), boundClaim("cattle-tokens/audit", "audit"),
		objectOf(rbacV1, "ClusterRole", "metrics-reader", byMonitor), deploymentOf("local/wiki", "", "wiki.example/wiki"),
		configMap("cattle-global-data", "held", "example.com/sync"), objectOf("helm.cattle.io/v1", "HelmChart", "fleet-system/mine", "", "spec: {chart: stable/rancher}"),
		objectOf(capi+"/v1beta1", "Machine", "shop/worker", ""), objectOf(managementV3, "User", "u-abcde", ""),
		objectOf(rbacV1, "ClusterRole", "project-member", byNorman), clusterBindingOf("ours", "", "project-member", "{kind: User, name: alice}"),
		objectOf("v1", "ServiceAccount", "shop/web", ""), clusterBindingOf("web-policy", byNorman, "view", "{kind: ServiceAccount, name: web, namespace: shop}"),
		objectOf("networking.k8s.io/v1", "NetworkPolicy", "shop/np-default", "",
			"spec: {podSelector: {}, ingress: [{from: [{namespaceSelector: {matchLabels: {field.cattle.io/projectId: p-b7k2x}}}]}]}"),
		webhooks("Validating", "mixed", webhook("theirs.example.com", toService("shop", "policy"), "replicationcontrollers"),
			webhook("rancher.cattle.io.limits", toService("cattle-system", "rancher-webhook"), "limitranges")))
	a.put(objectOf("v1", "Secret", "shop/owned", a.ownerReference(managementV3, "User", "users.management.cattle.io", "u-abcde")))
	// With it Kubernetes finishes no namespace, so heeler has to.
	a.addDeadAPI("metrics.k8s.io", "kube-system", "metrics-server")

	a.uninstall(1, "also-remove=kube-system,machines."+capi).open("uninstall.held", "uninstall.holds-data", "uninstall.kept", "uninstall.reinstaller").
		says("A reinstall is not safe yet", "kube-system is not among the doubtful items", "holds Deployment/wiki", "safe for now", "volume audit and its data are erased", "override=example.com/sync")
	a.noLongerHas("users.management.cattle.io", "machinesets."+capi, "cattle-global-nt")
	a.stillHas("cattle-monitoring-system/metrics", "cattle-tokens/audit", "local/wiki", "fleet-system/mine", "cattle-global-data/held", "namespaces/p-zzzzz",
		"shop/worker", "shop/owned", "clusterroles/project-member", "clusterrolebindings/web-policy", "clusterroles/metrics-reader")
	for _, want := range [][3]string{
		{"namespace/shop", `.metadata.labels.field\.cattle\.io/projectId`, "p-b7k2x"}, {"namespace/shop", ".metadata.finalizers", ""},
		{"secret/owned", ".metadata.ownerReferences", ""}, {"validatingwebhookconfiguration/mixed", ".webhooks[*].name", "theirs.example.com"},
	} {
		if got := a.field("shop", want[0], want[1]); got != want[2] {
			t.Errorf("%s: want %s to be %q, got %q", want[0], want[1], want[2], got)
		}
	}

	// The trace of Rancher has gone, so it is the journal that says whose these are.
	a.uninstall(0, "also-remove=local,fleet-system,Namespace/p-zzzzz,cattle-monitoring-system", "override=example.com/sync", "accept-loss=cattle-tokens/audit").
		says("A reinstall should work")
	a.noLongerHas("local", "p-zzzzz", "cattle-global-data", "cattle-tokens")
	a.stillHas("cattle-monitoring-system/metrics", "fleet-system/mine", "clusterroles/metrics-reader")

	a.kubectl("delete", "helmchart/mine", "-n", "fleet-system")
	a.kubectl("delete", "-n", "shop", "machine/worker", "networkpolicy/np-default", "clusterrolebinding/ours", "serviceaccount/web", "validatingwebhookconfiguration/mixed")
	a.uninstall(0, "also-remove=cattle-monitoring-system", "accept-loss=metrics").open().says(reinstallIsSafe)
	a.noLongerHas("cattle-monitoring-system", "fleet-system", "machines."+capi, "clusterroles/metrics-reader", "clusterroles/project-member")
	a.stillHas("shop/owned")
}

func TestUninstallChangesNothingWhereItMustNot(t *testing.T) {
	a := onUninstallCluster(t, lab.Oldest)
	a.establish(crdOf("GitRepo", "fleet.cattle.io", "Namespaced", "v1alpha1"))
	a.create(namespaceWith("fleet-local"), objectOf("fleet.cattle.io/v1alpha1", "GitRepo", "fleet-local/apps", "finalizers: [fleet.cattle.io/gitrepo-finalizer]"))
	a.uninstall(0).open().says("no trace of Rancher", "left no trace here")

	a.establish(crdOf("Cluster", "management.cattle.io", "Cluster", "v3"), crdOf("Setting", "harvesterhci.io", "Cluster", "v1beta1"))
	a.uninstall(1).open("uninstall.harvester")
	a.kubectl("delete", "crd", "settings.harvesterhci.io")

	a.put(namespaceWith("cattle-system"), objectOf(managementV3, "Cluster", "local", ""), deploymentOf("cattle-system/cattle-cluster-agent", "", "rancher/rancher-agent"),
		deploymentOf("default/fleet-controller", "", "rancher/fleet"))
	a.addDeadAPI("store.example.com", "default", "store")
	a.uninstall(1, "accept-loss=local").open("uninstall.blind-spot", "uninstall.runs-elsewhere", "uninstall.still-managed").says("This is a downstream cluster")
	a.kubectl("delete", "deployment/fleet-controller")

	direct := a.env
	a.env = append(a.env, "KUBECONFIG="+a.Kubeconfig(lab.Viewer))
	a.uninstall(2).open("cluster.forbidden")
	proxy := httptest.NewServer(http.StripPrefix("/k8s/clusters/c-m-4xk9p2lq", a.Relay(func(*http.Request) {})))
	defer proxy.Close()
	a.env = append(a.env, "KUBECONFIG="+a.write("from-rancher", lab.Kubeconfig(proxy.URL+"/k8s/clusters/c-m-4xk9p2lq", a.Authority(), "")))
	a.uninstall(1, "accept-loss=cattle-cluster-agent").open("uninstall.through-rancher")
	a.wrote()

	a.env = direct
	a.uninstall(0, "accept-loss=cattle-cluster-agent", "override=v1.store.example.com").open().says(reinstallIsSafe)
	a.noLongerHas("cattle-system", "fleet-local", "fleet.cattle.io")
}

func TestUninstallDoesNotTakeWhatAppearedAfterTheBackup(t *testing.T) {
	a := onUninstallCluster(t, lab.Oldest)
	a.create(lab.LeftByRancher("cattle-system"))
	var once sync.Once
	relay := httptest.NewServer(a.Relay(func(request *http.Request) {
		if request.Method == http.MethodPatch {
			once.Do(func() { a.create(deploymentOf("cattle-system/late", "", "shop.example/late")) })
		}
	}))
	defer relay.Close()
	a.env = append(a.env, "KUBECONFIG="+a.write("relay", lab.Kubeconfig(relay.URL, a.Authority(), "")))
	a.uninstall(0).open("uninstall.kept").says("cattle-system/Deployment/late: changed since the plan was made")
	a.stillHas("cattle-system/late")

	a.byHand("uninstall", "--set", "also-remove=cattle-system")
	a.leftNothingOf("cattle-system")
}
