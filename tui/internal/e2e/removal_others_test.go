package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"heeler/tui/internal/lab"
)

// runCloudOperator acts as eks-operator does while its pod runs: it keeps its finalizer on the record, and deletes the cloud's cluster with it.
func (a *admin) runCloudOperator(record, pods string) (tornDown *atomic.Bool) {
	tornDown = &atomic.Bool{}
	a.inBackground(func() {
		config, err := a.Fetch("GET", record, "")
		switch held := bytes.Contains(config, []byte(`"wrangler.cattle.io/eks-controller-remove"`)); {
		case err != nil || len(a.pods("?labelSelector="+pods)) == 0:
		case bytes.Contains(config, []byte(`"deletionTimestamp"`)):
			tornDown.Store(held)
			_ = a.Send("PATCH", record, `{"metadata":{"finalizers":null}}`)
		case !held:
			_ = a.Send("PATCH", record, `{"metadata":{"finalizers":["wrangler.cattle.io/eks-controller-remove"]}}`)
		}
	})
	return tornDown
}

func TestRemovalStopsEveryControllerBeforeItDeletesItsRecords(t *testing.T) {
	a := onOwnCluster(t, lab.Newest)
	a.addNode(3 * time.Second)
	a.establish(crdOf("Cluster", "management.cattle.io", "Cluster", "v3"), crdOf("EKSClusterConfig", "eks.cattle.io", "Namespaced", "v1"))
	a.put(namespaceWith("cattle-system", ranchers), namespaceWith("cattle-global-data", ranchers),
		objectOf(managementV3, "Cluster", "c-7h4dt", "", "spec: {displayName: cloud}"),
		objectOf("eks.cattle.io/v1", "EKSClusterConfig", "cattle-global-data/c-7h4dt", "finalizers: [wrangler.cattle.io/eks-controller-remove]"),
		workloadOf("cattle-system/eks-config-operator", "", "ke.cattle.io/operator: eks", podSpecOf("rancher/eks-operator:v1.9.0")),
		workloadOf("elsewhere-operator", "", "ke.cattle.io/operator: eks", podSpecOf("rancher/eks-operator:v1.9.0")))
	a.waitForPod("ke.cattle.io/operator=eks")
	tornDown := a.runCloudOperator("/apis/eks.cattle.io/v1/namespaces/cattle-global-data/eksclusterconfigs/c-7h4dt", "ke.cattle.io/operator")
	a.forceAtOnce("cattle-global-data")

	a.remove(1, "cattle-global-data", "accept-loss=c-7h4dt").finding("namespace.owner-running")
	a.uninstall(1, "accept-loss=cloud").finding("uninstall.runs-elsewhere")
	a.wrote()

	a.kubectl("delete", "deployment/elsewhere-operator", "--cascade=foreground")
	a.uninstall(0, "accept-loss=cloud").open()
	a.noLongerHas("eks.cattle.io", "cattle-system", "cattle-global-data")
	if tornDown.Load() {
		t.Fatal("the operator deleted the cloud's cluster")
	}
}

func TestUninstallRefusesANameThatMeansTwoThings(t *testing.T) {
	a := onUninstallCluster(t, lab.Oldest)
	a.establish(crdOf("Cluster", "management.cattle.io", "Cluster", "v3"))
	a.put(namespaceWith("local", ranchers), boundClaim("local/factory", "factory"), objectOf(managementV3, "Cluster", "c-m-4xk9p2lq", "", "spec: {displayName: factory}"))

	a.uninstall(1).says("accept-loss=cluster/factory")
	a.uninstall(1, "accept-loss=factory").says("local/factory", "cluster/factory").finding("namespace.ambiguous-name")
	a.wrote()

	a.uninstall(0, "accept-loss=cluster/factory").open("uninstall.holds-data", "uninstall.kept")
	a.stillHas("local/factory")
	a.uninstall(0, "accept-loss=local/factory").open()
}

func TestRemovalKeepsWhatItCannotShowToBeRanchers(t *testing.T) {
	a := onOwnCluster(t, lab.Oldest)
	a.addNode(0)
	a.establish(crdOf("User", "management.cattle.io", "Cluster", "v3"), crdOf("BundleDeployment", "fleet.cattle.io", "Namespaced", "v1alpha1"),
		crdOf("Rollout", "argoproj.io", "Namespaced", "v1alpha1"), crdOf("VirtualMachine", "kubevirt.io", "Namespaced", "v1"))
	for _, name := range []string{"local", "cattle-system", "cattle-global-data", "cattle-global-nt", "cattle-tokens", "fleet-local", "shop"} {
		a.put(namespaceWith(name, ranchers))
	}
	a.put(objectOf("fleet.cattle.io/v1alpha1", "BundleDeployment", "shop/shop", ""))
	byFleet := fmt.Sprintf("ownerReferences: [{apiVersion: fleet.cattle.io/v1alpha1, kind: BundleDeployment, name: shop, uid: %s}]",
		a.field("shop", "bundledeployment/shop", ".metadata.uid"))
	a.put(workloadOf("local/fleet-tracker", "", "app: fleet-tracker", podSpecOf("trucks.example/fleet-tracker")),
		objectOf("argoproj.io/v1alpha1", "Rollout", "cattle-system/canary", "", "spec: {template: {spec: "+podSpecOf("shop.example/canary", "volumes: [{name: tls, secret: {secretName: tls-rancher}}]")+"}}"),
		objectOf("v1", "Secret", "cattle-system/tls-rancher", "labels: {chart: rancher-2.7.1, release: rancher}"),
		objectOf("kubevirt.io/v1", "VirtualMachine", "cattle-global-data/ledger", ""), jobOf("cattle-global-nt/export", "", "shop.example/export"),
		objectOf("v1", "Secret", "cattle-tokens/disk-key", ""), objectOf("v1", "PersistentVolume", "encrypted", "",
			"spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: d.example.com, volumeHandle: a, nodePublishSecretRef: {name: disk-key, namespace: cattle-tokens}}}"),
		objectOf("v1", "Namespace", "user-service", `annotations: {management.cattle.io/system-namespace: "true"}`),
		objectOf("v1", "Namespace", "cluster-autoscaler", `labels: {fleet.cattle.io/managed: "true"}`),
		objectOf("v1", "ServiceAccount", "shop/web", byFleet), objectOf(rbacV1, "Role", "shop/web", byFleet), roleBindingOf("shop/web", byFleet, "web", "web"),
		objectOf("scheduling.k8s.io/v1", "PriorityClass", "rancher-critical", "", "value: 1000"),
		workloadOf("shop/web", byFleet, "app: web", podSpecOf("shop.example/web", "serviceAccountName: web", "priorityClassName: rancher-critical")),
		objectOf(rbacV1, "ClusterRole", "proxy-clusterrole-kubeapiserver", ""),
		clusterBindingOf("proxy-role-binding-kubernetes-master", "", "proxy-clusterrole-kubeapiserver", "{kind: User, name: kube-apiserver}"),
		clusterBindingOf("on-call", byNorman, "cluster-admin", "{kind: User, name: "+lab.Viewer+"}"),
		deploymentOf("cattle-system/rancher-webhook", "", "rancher/rancher-webhook"), jobOf("cattle-system/rancher-post-delete", "", "rancher/shell"))
	a.waitForPod("app=rancher-webhook")
	a.env = append(a.env, "KUBECONFIG="+a.Kubeconfig(lab.Viewer))

	a.uninstall(1, "also-remove=ClusterRoleBinding/on-call").says("ClusterRoleBinding/on-call").finding("namespace.own-access")
	a.stillHas("clusterrolebindings/on-call", "users.management.cattle.io")

	a.uninstall(0).open("uninstall.kept")
	a.noLongerHas("fleet-local", "users.management.cattle.io", "fleet.cattle.io", "cattle-system/rancher-webhook", "cattle-system/rancher-post-delete")
	a.stillHas("local/fleet-tracker", "cattle-system/canary", "cattle-system/tls-rancher", "cattle-global-data/ledger", "cattle-global-nt/export",
		"cattle-tokens/disk-key", "namespaces/user-service", "namespaces/cluster-autoscaler", "roles/shop/web", "rolebindings/shop/web",
		"clusterroles/proxy-clusterrole-kubeapiserver", "clusterrolebindings/proxy-role-binding-kubernetes-master", "clusterrolebindings/on-call")
	a.kubectl("delete", "pods", "--all", "-n", "shop")
	a.waitForPod("app=web")
}

func TestRemovalLeavesAFleetThatWasInstalledAlone(t *testing.T) {
	a := onOwnCluster(t, lab.Newest)
	const byHelm = "annotations: {meta.helm.sh/release-name: fleet, meta.helm.sh/release-namespace: cattle-fleet-system}"
	a.establish(crdOf("GitRepo", "fleet.cattle.io", "Namespaced", "v1alpha1"), crdOf("User", "management.cattle.io", "Cluster", "v3"))
	a.put(namespaceWith("cattle-fleet-system"), namespaceWith("fleet-local"), namespaceWith("shop", ranchers), namespaceWith("cattle-global-data"),
		deploymentOf("cattle-fleet-system/fleet-controller", byHelm, "rancher/fleet:v0.13.0"), objectOf(rbacV1, "ClusterRole", "fleet-controller", byHelm),
		objectOf(rbacV1, "ClusterRole", "fleet-content", ""), objectOf("v1", "Secret", "shop/git", "finalizers: [fleet.cattle.io/gitrepo-finalizer]"),
		objectOf("fleet.cattle.io/v1alpha1", "GitRepo", "fleet-local/apps", "finalizers: [fleet.cattle.io/gitrepo-finalizer]"))
	stays := func() {
		a.stillHas("cattle-fleet-system/fleet-controller", "fleet-local/apps", "clusterroles/fleet-controller", "clusterroles/fleet-content")
		a.hasField("fleet-local", "gitrepo/apps", ".metadata.finalizers[0]", "fleet.cattle.io/gitrepo-finalizer")
		a.hasField("shop", "secret/git", ".metadata.finalizers[0]", "fleet.cattle.io/gitrepo-finalizer")
	}
	a.uninstall(0).open()
	a.noLongerHas("users.management.cattle.io", "cattle-global-data")
	stays()

	// An agent marks every namespace, and never installs Fleet's controller.
	a.put(namespaceWith("cattle-system", ranchers), namespaceWith("fleet-local", ranchers), namespaceWith("cattle-fleet-system", ranchers),
		deploymentOf("cattle-system/cattle-cluster-agent", "", "rancher/rancher-agent"))
	a.uninstall(0, "accept-loss=cattle-cluster-agent").open()
	a.noLongerHas("cattle-system")
	stays()

	a.uninstall(1, "also-remove=fleet-local").finding("uninstall.held")
	stays()
}

func TestRemovalFinishesBesideAUsersObjectBehindRanchersDeadConversion(t *testing.T) {
	a := onOwnCluster(t, lab.Newest)
	const capi = "cluster.x-k8s.io"
	a.establish(crdOf("Machine", capi, "Namespaced", "v1alpha4", "v1beta1"), crdOf("MachineSet", capi, "Namespaced", "v1alpha4", "v1beta1"),
		crdOf("User", "management.cattle.io", "Cluster", "v3"))
	a.put(lab.LeftByRancher("cattle-system"), namespaceWith("shop", ranchers),
		objectOf(capi+"/v1alpha4", "Machine", "shop/worker", byNorman+", finalizers: [machine.cluster.x-k8s.io, controller.cattle.io/held]", "spec: {size: 3}"),
		objectOf(capi+"/v1alpha4", "MachineSet", "shop/workers", byNorman, "spec: {size: 3}"), objectOf(capi+"/v1alpha4", "MachineSet", "cattle-system/ranchers", ""))
	// An upgrade has moved the stored version of one kind on, and not its objects.
	a.put(convertedBy(crdOf("Machine", capi, "Namespaced", "v1beta1", "v1alpha4"), "cattle-system", "webhook-service"),
		convertedBy(crdOf("MachineSet", capi, "Namespaced", "v1alpha4", "v1beta1"), "cattle-system", "webhook-service"))
	for _, resource := range []string{"machines", "machinesets"} {
		a.refusedWith("conversion webhook", "GET", "/apis/"+capi+"/v1beta1/"+resource+"?limit=1", "")
	}

	result := a.uninstall(0)
	a.noLongerHas("cattle-system", "users.management.cattle.io")
	for _, object := range []string{"machines.v1alpha4." + capi + "/worker", "machinesets.v1alpha4." + capi + "/workers"} {
		a.hasField("shop", object, ".spec.size", "3")
	}
	if strings.Contains(result.stdout, "heeler.change-failed") {
		t.Fatal(result.stdout)
	}
}
