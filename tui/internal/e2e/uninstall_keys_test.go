package e2e

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
)

// helmOnRancherChart runs the real helm on a chart that is labelled, and hooked, as Rancher's is.
func (a *admin) helmOnRancherChart() func(arguments ...string) (string, error) {
	a.t.Helper()
	helm, err := exec.LookPath(filepath.Join(lab.Folder(), "helm/bin/helm"))
	if err != nil {
		missing(a.t, err)
	}
	const (
		labels = `labels: {chart: rancher-2.7.1, release: "{{ .Release.Name }}"}`
		hook   = labels + ", annotations: {helm.sh/hook: post-delete}"
	)
	a.write("chart/Chart.yaml", "{apiVersion: v2, name: rancher, version: 2.7.1}")
	for name, manifest := range map[string]string{
		"deployment": deploymentOf("cattle-system/rancher", labels, "rancher/rancher:v2.7.1"),
		"binding":    clusterBindingOf("prod-rancher", labels, "cluster-admin", "{kind: ServiceAccount, name: rancher, namespace: cattle-system}"),
		"hook-role":  objectOf(rbacV1, "ClusterRole", "prod-rancher-post-delete", hook),
		"hook": objectOf("batch/v1", "Job", "cattle-system/prod-rancher-post-delete", hook,
			"spec: {template: {spec: {restartPolicy: Never, containers: [{name: shell, image: rancher/shell}]}}}"),
	} {
		a.write("chart/templates/"+name+".yaml", "# A first line that is not a brace keeps this from being read as JSON.\n"+manifest)
	}
	return func(arguments ...string) (string, error) {
		command := exec.Command(helm, append(arguments, "-n", "cattle-system", "--kubeconfig", a.Kubeconfig(lab.Setter))...)
		command.Env, command.Dir = a.env, a.home
		output, err := command.CombinedOutput()
		return string(output), err
	}
}

func TestUninstallByKeysStopsARunningRancherBeforeItTouchesItsClusters(t *testing.T) {
	a := onUninstallCluster(t, lab.Newest)
	helm := a.helmOnRancherChart()
	install := func() {
		if output, err := helm("install", "prod", "./chart", "--create-namespace", "--disable-openapi-validation"); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	install()
	a.establish(crdOf("Cluster", "management.cattle.io", "Cluster", "v3"), crdOf("Cluster", "provisioning.cattle.io", "Namespaced", "v1"),
		crdOf("Cluster", "cluster.x-k8s.io", "Namespaced", "v1beta1", "v1alpha4"))
	a.put(namespaceWith("fleet-default", ranchers), namespaceWith("cattle-fleet-system"), namespaceWith("cattle-logging-system"),
		deploymentOf("cattle-fleet-system/fleet-controller", "", "rancher/fleet"),
		objectOf(managementV3, "Cluster", "local", ""), objectOf(managementV3, "Cluster", "c-m-4xk9p2lq", "", "spec: {displayName: factory}"),
		objectOf(managementV3, "Cluster", "c-7h4dt", "", "spec: {displayName: office}"),
		objectOf("provisioning.cattle.io/v1", "Cluster", "fleet-default/factory", "finalizers: [wrangler.cattle.io/rke-cluster-remove]",
			"spec: {rkeConfig: {}}", "status: {clusterName: c-m-4xk9p2lq}"),
		objectOf("cluster.x-k8s.io/v1beta1", "Cluster", "fleet-default/factory", "finalizers: [cluster.cluster.x-k8s.io]"))
	a.put(convertedBy(crdOf("Cluster", "cluster.x-k8s.io", "Namespaced", "v1beta1", "v1alpha4"), "cattle-system", "webhook-service"))

	a.uninstall(1, "accept-loss=office").open("uninstall.downstream-clusters").says("2 downstream clusters", "cannot be scaled", "factory is not named yet", "accept-loss=office,factory")
	a.json(1, "run", "uninstall", "--dry-run", "--set", "accept-loss=c-7h4dt，factory").says("Stop Rancher itself", "Delete its CRDs")
	a.wrote()

	term := a.open("run", "uninstall")
	term.sees("Step 2 of 5", "still running", "factory", "Name what I agree")
	term.choose("Name what I agree").sees("Type each name").enter("factory, office").sees("Show me what would go")
	term.choose("Show me what would go").sees("Step 3 of 5", "Choose doubtful")
	term.choose("Choose doubtful").sees("[ ] Namespace/cattle-logging-system")
	term.press("Space").sees("[x]").press("Enter").choose("Show me the plan to stop").sees("To go ahead, type rancher")
	term.enter("rancher").choose("Show me the plan to remove").sees("To go ahead, type rancher")
	term.enter("rancher").sees(reinstallIsSafe)
	writes := a.writes()
	if touched := slices.IndexFunc(writes, func(write string) bool { return strings.Contains(write, " clusters/") }); writes[0] != "delete deployments/rancher" ||
		touched < slices.Index(writes, "delete deployments/fleet-controller") {
		t.Fatalf("the order was %q", writes)
	}
	a.noLongerHas("cattle-system", "fleet-default", "cattle-logging-system", "cluster.x-k8s.io", "clusters.cluster.x-k8s.io", "clusterrolebindings/prod-rancher")

	// Helm takes the name again. No node runs the hook, so this time Helm's own uninstall gets stuck.
	install()
	if output, err := helm("uninstall", "prod", "--timeout=1s"); err == nil {
		t.Fatalf("the hook did not fail: %s", output)
	}
	a.env = append(a.env, "LANG=zh_CN.UTF-8")
	term = a.open("run", "uninstall").sees("“helm uninstall”没有完成", "查看哪些会删除")
	term.choose("查看哪些会删除").sees("查看删除计划")
	term.choose("查看删除计划").sees("请输入 rancher").enter("rancher").sees("可以放心重新安装")
	a.noLongerHas("cattle-system", "clusterroles/prod-rancher-post-delete")
}

func TestUninstallShowsEveryChoiceAsMarkedAndTakesItBack(t *testing.T) {
	a := onUninstallCluster(t, lab.Oldest)
	a.establish(crdOf("User", "management.cattle.io", "Cluster", "v3"))
	a.put(namespaceWith("cattle-istio-system"), namespaceWith("cattle-logging-system"), boundClaim("cattle-logging-system/logs", "logs"))

	term := a.open("run", "uninstall", "--set", "also-remove=cattle-logging-system， cattle-istoi-system")
	term.choose("Show me what would go").choose("Choose doubtful")
	term.pressOn("[ ] Namespace/cattle-istio-system", "Space").sees("[x] Namespace/cattle-istio-system")
	term.pressOn("[x] cattle-logging-system", "Space").sees("[ ] cattle-logging-system")
	term.pressOn("[x] cattle-istoi-system", "Space").sees("[ ] cattle-istoi-system").press("Enter")
	term.choose("Show me the plan to remove").sees("To go ahead, type rancher").enter("rancher").sees("Finish, and keep")
	a.noLongerHas("cattle-istio-system", "users.management.cattle.io")
	a.stillHas("cattle-logging-system/logs")

	a.uninstall(0, "also-remove=cattle-logging-system", "accept-loss=logs")
}
