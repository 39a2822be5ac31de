package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"heeler/tui/internal/lab"
)

// An uninstall deletes all over a cluster, so its tests have their own, and each leaves it without Rancher.
var uninstallClusters = oneOfEachRelease()

// uninstallTurns let the tests of one release run beside those of the other.
var uninstallTurns = map[string]*sync.Mutex{lab.Oldest: {}, lab.Newest: {}}

func onUninstallCluster(t *testing.T, release string) *admin {
	t.Helper()
	t.Parallel()
	uninstallTurns[release].Lock()
	t.Cleanup(uninstallTurns[release].Unlock)
	return newAdmin(t, uninstallClusters[release])
}

func crdOf(kind, group, scope string, versions ...string) string {
	var served []string
	for i, version := range versions {
		served = append(served, fmt.Sprintf(`{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`, version, i == 0))
	}
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[1]ss.%[2]s},
  spec: {group: %[2]s, names: {kind: %[3]s, plural: %[1]ss}, scope: %[4]s, versions: [%[5]s]}}`, strings.ToLower(kind), group, kind, scope, strings.Join(served, ","))
}

// objectOf takes its name as name or namespace/name, and further fields of its metadata and of itself.
func objectOf(apiVersion, kind, name, metadata string, fields ...string) string {
	if namespace, rest, namespaced := strings.Cut(name, "/"); namespaced {
		name = rest + ", namespace: " + namespace
	}
	return fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: %s, %s}, %s}`, apiVersion, kind, name, metadata, strings.Join(fields, ", "))
}

const (
	rbacV1       = "rbac.authorization.k8s.io/v1"
	managementV3 = "management.cattle.io/v3"
	byNorman     = "labels: {cattle.io/creator: norman}"
	heldAsSpace  = "finalizers: [controller.cattle.io/namespace-auth]"
)

func deploymentOf(name, metadata, image string) string {
	app := name[strings.Index(name, "/")+1:]
	return objectOf("apps/v1", "Deployment", name, metadata, fmt.Sprintf(
		`spec: {selector: {matchLabels: {app: %s}}, template: {metadata: {labels: {app: %[1]s}}, spec: {containers: [{name: main, image: %s}]}}}`, app, image))
}

func clusterBindingOf(name, metadata, role, subject string) string {
	return objectOf(rbacV1, "ClusterRoleBinding", name, metadata,
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "+role+"}", "subjects: ["+subject+"]")
}

// establish adds CRDs, and returns once their objects can be made.
func (a *admin) establish(definitions ...string) {
	a.t.Helper()
	stream := "---\n" + strings.Join(definitions, "\n---\n")
	_, err := a.Kubectl(stream, "apply", "--validate=false", "-f", "-")
	must(a.t, err)
	_, err = a.Kubectl(stream, "wait", "--for=condition=Established", "--timeout=2m", "-f", "-")
	must(a.t, err)
}

// put is create for objects that an earlier test may have left, or whose kind discovery may not list yet.
func (a *admin) put(objects ...string) {
	a.t.Helper()
	must(a.t, lab.Eventually(patience, func() error {
		_, err := a.Kubectl("---\n"+strings.Join(objects, "\n---\n"), "apply", "--validate=false", "-f", "-")
		return err
	}))
}

func (a *admin) ownerReference(apiVersion, kind, resource, name string) string {
	a.t.Helper()
	uid := a.kubectl("get", resource, name, "-o", "jsonpath={.metadata.uid}")
	return fmt.Sprintf(`ownerReferences: [{apiVersion: %s, kind: %s, name: %s, uid: %s}]`, apiVersion, kind, name, uid)
}

// addOwnThings makes what a user and RKE2 have, all of it with a name or a mark that invites deletion.
func (a *admin) addOwnThings() {
	a.t.Helper()
	a.establish(crdOf("ServiceMonitor", "monitoring.coreos.com", "Namespaced", "v1"), crdOf("HelmChart", "helm.cattle.io", "Namespaced", "v1"),
		crdOf("ETCDSnapshotFile", "k3s.cattle.io", "Cluster", "v1"), crdOf("Volume", "longhorn.io", "Namespaced", "v1"))
	a.put(objectOf("v1", "Namespace", "p-payments", `finalizers: [controller.cattle.io/namespace-auth], labels: {field.cattle.io/projectId: p-b7k2x, team: pay},
  annotations: {cattle.io/status: "{}", lifecycle.cattle.io/create.namespace-auth: "true", contact: ops}`),
		objectOf("v1", "Namespace", "istio-system", heldAsSpace+`, annotations: {management.cattle.io/system-namespace: "true"}`),
		objectOf("v1", "Namespace", "user-guide", ""),
		objectOf("v1", "Secret", "p-payments/card-key", byNorman+", finalizers: [example.com/keep, clusterscoped.controller.cattle.io/secretsController_local]", "data: {key: aHVudGVy}"),
		deploymentOf("p-payments/rancher", byNorman, "shop.example/cowboy-hats"),
		objectOf(rbacV1, "Role", "p-payments/reader", "finalizers: [wrangler.cattle.io/auth-prov-v2-role]"),
		objectOf(rbacV1, "ClusterRole", "fleet-managers", ""),
		objectOf("monitoring.coreos.com/v1", "ServiceMonitor", "istio-system/mesh", "finalizers: [wrangler.cattle.io/their-own]"),
		objectOf("helm.cattle.io/v1", "HelmChart", "kube-system/rke2-canal", "finalizers: [wrangler.cattle.io/on-helm-chart-remove]", "spec: {chart: rke2-canal}"),
		objectOf("k3s.cattle.io/v1", "ETCDSnapshotFile", "nightly", "finalizers: [wrangler.cattle.io/managed-etcd-snapshots-controller]"),
		objectOf("longhorn.io/v1", "Volume", "default/data", "finalizers: [longhorn.io]"))
}

// addLeftovers makes what "helm uninstall" leaves, after somebody has tried to force two namespaces out.
func (a *admin) addLeftovers() {
	a.t.Helper()
	a.establish(crdOf("Cluster", "management.cattle.io", "Cluster", "v3"), crdOf("Project", "management.cattle.io", "Namespaced", "v3"),
		crdOf("User", "management.cattle.io", "Cluster", "v3"), crdOf("App", "catalog.cattle.io", "Namespaced", "v1"),
		crdOf("Bundle", "fleet.cattle.io", "Namespaced", "v1alpha1"))
	a.put(lab.LeftByRancher("cattle-system"), lab.LeftByRancher("cattle-global-data"), lab.LeftByRancher("cattle-global-nt"),
		namespaceWith("local", ranchers), namespaceWith("fleet-local", ranchers), namespaceWith("p-b7k2x", ranchers), namespaceWith("user-9x8kq"),
		objectOf("v1", "Secret", "cattle-system/sh.helm.release.v1.rancher.v1", "labels: {owner: helm, name: rancher, status: uninstalling}"),
		objectOf("v1", "Secret", "cattle-system/tls-ca", "", "data: {cacerts.pem: Y2E=}"),
		configMap("p-b7k2x", "quota"), configMap("kube-system", "cattle-controllers"),
		objectOf(managementV3, "Cluster", "local", "finalizers: [wrangler.cattle.io/mgmt-cluster-remove, controller.cattle.io/cluster-scoped-gc]"),
		objectOf(managementV3, "Project", "local/p-b7k2x", "finalizers: [controller.cattle.io/mgmt-project-rbac-remove]"),
		objectOf(managementV3, "User", "user-9x8kq", "finalizers: [controller.cattle.io/mgmt-auth-users-controller]"),
		objectOf("fleet.cattle.io/v1alpha1", "Bundle", "fleet-local/fleet-agent-local", "finalizers: [fleet.cattle.io/bundle-finalizer]"),
		objectOf("catalog.cattle.io/v1", "App", "kube-system/rke2-canal", ""),
		objectOf(rbacV1, "ClusterRole", "cattle-globalrole-admin", byNorman+", finalizers: [wrangler.cattle.io/auth-prov-v2-crole]"),
		clusterBindingOf("globaladmin-user-9x8kq", byNorman, "cattle-globalrole-admin", "{kind: User, name: user-9x8kq}"),
		clusterBindingOf("rancher-post-delete", "labels: {chart: rancher-2.7.1, release: rancher}", "cluster-admin", "{kind: ServiceAccount, name: rancher-post-delete, namespace: cattle-system}"),
		objectOf("scheduling.k8s.io/v1", "PriorityClass", "rancher-critical", "", "value: 1000"))
	a.put(objectOf(rbacV1, "ClusterRole", "user-9x8kq-view", a.ownerReference(managementV3, "User", "users.management.cattle.io", "user-9x8kq")))
	a.forceAtOnce("cattle-global-data")
	a.forceAtOnce("cattle-global-nt")
	must(a.t, a.Send("PATCH", "/api/v1/namespaces/cattle-global-nt", `{"metadata":{"finalizers":null}}`))

	dead := toService("cattle-system", "rancher-webhook")
	a.create(webhooks("Validating", "rancher.cattle.io", webhook("rancher.cattle.io.namespaces", dead, "namespaces")),
		webhooks("Mutating", "rancher.cattle.io", webhook("rancher.cattle.io.secrets", dead, "secrets")))
	a.addDeadAPI("ext.cattle.io", "cattle-system", "imperative-api-extension")
	a.refusedWith("failed calling webhook", "PATCH", "/api/v1/namespaces/local?dryRun=All", `{"metadata":{"labels":{"a":"b"}}}`)
}

// storedKeys is all that etcd holds, less what Kubernetes writes on its own.
func (a *admin) storedKeys() []string {
	return slices.DeleteFunc(a.etcdKeys("registry"), func(key string) bool {
		return slices.ContainsFunc([]string{"/events/", "/apiregistration.k8s.io/apiservices/", "/ranges/", "leases/", "/ipaddresses/", "/servicecidrs/", "/default/kubernetes"}, func(part string) bool { return strings.Contains(key, part) })
	})
}

func (a *admin) storesExactly(want []string) {
	a.t.Helper()
	got := a.storedKeys()
	missing := slices.DeleteFunc(slices.Clone(want), func(key string) bool { return slices.Contains(got, key) })
	extra := slices.DeleteFunc(got, func(key string) bool { return slices.Contains(want, key) })
	if len(missing)+len(extra) > 0 {
		a.t.Fatalf("etcd lacks %v, and should not have %v", missing, extra)
	}
}

// ownThings are whole, apart from the server's book-keeping.
func (a *admin) ownThings() map[string]map[string]any {
	a.t.Helper()
	var list unstructured.UnstructuredList
	must(a.t, json.Unmarshal([]byte(a.kubectl("get", "-A", "-o", "json",
		"namespaces,secrets,deployments,roles,clusterroles,crds,servicemonitors,helmcharts,etcdsnapshotfiles,volumes.longhorn.io")), &list))
	things := map[string]map[string]any{}
	for _, item := range list.Items {
		item.SetResourceVersion("")
		item.SetManagedFields(nil)
		things[item.GetKind()+"/"+item.GetName()] = item.Object
	}
	return things
}

// lostOnlyMarks compares what addOwnThings made, and all else that was there, with how it is now.
func (a *admin) lostOnlyMarks(before map[string]map[string]any) {
	a.t.Helper()
	edit := func(name string) *unstructured.Unstructured { return &unstructured.Unstructured{Object: before[name]} }
	edit("Namespace/istio-system").SetFinalizers(nil)
	edit("Namespace/p-payments").SetFinalizers(nil)
	edit("Role/reader").SetFinalizers(nil)
	edit("Secret/card-key").SetFinalizers([]string{"example.com/keep"})
	edit("Secret/card-key").SetLabels(nil)
	edit("Deployment/rancher").SetLabels(nil)
	unstructured.RemoveNestedField(before["Namespace/p-payments"], "metadata", "labels", "field.cattle.io/projectId")
	unstructured.RemoveNestedField(before["Namespace/p-payments"], "metadata", "annotations", "cattle.io/status")
	unstructured.RemoveNestedField(before["Namespace/p-payments"], "metadata", "annotations", "lifecycle.cattle.io/create.namespace-auth")
	after := a.ownThings()
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if !reflect.DeepEqual(before[name], after[name]) {
			errs = append(errs, fmt.Errorf("%s: want\n%v\ngot\n%v", name, before[name], after[name]))
		}
	}
	must(a.t, errors.Join(errs...))
}

func (a *admin) uninstall(status int, answers ...string) document {
	a.t.Helper()
	arguments := []string{"run", "uninstall", "--yes"}
	for _, answer := range answers {
		arguments = append(arguments, "--set", answer)
	}
	return a.json(status, arguments...)
}

// byHand runs the commands of a flow's plans, as one who pastes them all at once would.
func (a *admin) byHand(arguments ...string) {
	a.t.Helper()
	var shown struct {
		Plans []struct{ Stages []struct{ Commands []string } }
	}
	arguments = append([]string{"run", "--dry-run", "--kubeconfig", a.Kubeconfig(lab.Admin)}, arguments...)
	must(a.t, json.Unmarshal([]byte(a.json(1, arguments...).stdout), &shown))
	var commands []string
	for _, plan := range shown.Plans {
		for _, stage := range plan.Stages {
			commands = append(commands, stage.Commands...)
		}
	}
	ctx, cancel := context.WithTimeout(a.t.Context(), patience)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-ec", strings.Join(commands, "\n"))
	shell.Env = append(a.env, "PATH="+a.Bin+":"+os.Getenv("PATH"))
	if output, err := shell.CombinedOutput(); err != nil {
		a.t.Fatalf("%q\n%v: %s", commands, err, output)
	}
}
