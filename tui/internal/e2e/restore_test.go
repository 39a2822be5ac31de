package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
)

func (a *admin) field(namespace, object, path string) string {
	a.t.Helper()
	return a.kubectl("get", "-n", namespace, object, "-o", "jsonpath={"+path+"}")
}

func (a *admin) ownedBy(namespace, kind, owner, name string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: %s, ownerReferences: [{apiVersion: v1, kind: %s, name: %s, uid: %s}]}}`,
		name, namespace, kind, owner, a.field(namespace, kind+"/"+owner, ".metadata.uid"))
}

func TestRestoreBringsANamespaceBackWithoutWhatHeldIt(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("undone"), configMap("undone", "parent"), configMap("undone", "settings"), configMap("default", "undone-elsewhere"),
			`{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: undone}, data: {password: aHVudGVyLXR3bw==}}`,
			`{apiVersion: v1, kind: Service, metadata: {name: web, namespace: undone}, spec: {selector: {app: web}, ports: [{port: 80}]}}`,
			`{apiVersion: batch/v1, kind: Job, metadata: {name: wipe, namespace: undone}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}`,
			`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: undone}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: a}]}}}}`)
		a.create(a.ownedBy("undone", "ConfigMap", "parent", "child"))
		a.create(a.ownedBy("undone", "ConfigMap", "child", "grandchild"))
		a.createForNow(webhooks("Validating", "undone", webhook("undone.rancher.cattle.io", toService("cattle-system", "rancher-webhook"), "rolebindings")))
		a.refusedWith("failed calling webhook", "DELETE", "/apis/rbac.authorization.k8s.io/v1/namespaces/undone/rolebindings/leftover?dryRun=All", "")
		a.forceAtOnce("undone")
		run := a.remove(0, "undone").Run

		a.earlier += len(a.writes())
		a.json(1, "restore", run).open("restore.pending", "restore.lost")
		a.run(1, "restore", run, "--dry-run").says("undone/Secret/login").neverSays("aHVudGVyLXR3bw==")
		a.wrote()

		a.create(namespaceWith("undone"), `{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: undone}, binaryData: {newer: eWVz}}`)
		a.json(1, "restore", run, "--yes").open("restore.lost").
			says("undone/Job/wipe", "ValidatingWebhookConfiguration/undone", "wrangler.cattle.io/auth-prov-v2-role", "heeler runs delete --backups "+run)
		for object, want := range map[string][2]string{
			"secret/login":         {".data.password", "aHVudGVyLXR3bw=="},
			"service/web":          {".spec.ports[0].port", "80"},
			"deployment/web":       {".spec.template.spec.containers[0].image", "a"},
			"role/leftover":        {".metadata.finalizers", ""},
			"configmap/settings":   {".binaryData.newer", "eWVz"},
			"configmap/child":      {".metadata.ownerReferences[0].uid", a.field("undone", "configmap/parent", ".metadata.uid")},
			"configmap/grandchild": {".metadata.ownerReferences[0].uid", a.field("undone", "configmap/child", ".metadata.uid")},
		} {
			if got := a.field("undone", object, want[0]); got != want[1] {
				a.t.Errorf("%s%s: want %q, got %q", object, want[0], want[1], got)
			}
		}
		if hooks := a.kubectl("get", "validatingwebhookconfigurations", "-o", "name"); strings.Contains(hooks, "undone") {
			a.t.Fatal("the dead webhook came back unasked")
		}
		if again := a.json(1, "restore", run, "--yes"); len(again.Changes) > 0 {
			a.t.Fatalf("a second restore changed something:\n%s", again.stdout)
		}

		a.kubectl("patch", "-n", "undone", "secret/login", "--type=merge", "-p", `{"data":{"password":"bmV3"}}`)
		a.json(1, "restore", run, "--yes", "--set", "include=finalizers, webhooks").open("restore.newer", "restore.lost")
		got := []string{a.field("undone", "role/leftover", ".metadata.finalizers[0]"), a.field("undone", "secret/login", ".data.password"),
			a.field("", "validatingwebhookconfiguration/undone", ".webhooks[0].name")}
		if want := []string{"wrangler.cattle.io/auth-prov-v2-role", "bmV3", "undone.rancher.cattle.io"}; !slices.Equal(got, want) {
			a.t.Fatalf("want %q, got %q", want, got)
		}
	})
}

func TestRestoreByKeysRefusesAnotherCluster(t *testing.T) {
	a, other := newAdmin(t, clusters[lab.Newest]), newAdmin(t, clusters[lab.Oldest])
	a.json(2, "restore", "20260101-000000-abcd").open("restore.no-backup")
	a.create(lab.LeftByRancher("picked"))
	a.forceAtOnce("picked")
	removed := a.remove(0, "picked")

	a.json(2, "restore", removed.Run, "--yes", "--kubeconfig", other.Kubeconfig(lab.Admin)).open("restore.other-cluster")
	other.wrote()

	// The backup outlives its run.
	a.run(0, "runs", "delete", removed.Run)
	a.open().choose("Put back what heeler").sees("Which run?").choose(removed.Run).sees("Role/leftover").choose("Show me the plan").
		sees("Create the namespaces", "› Not now").choose("Go ahead").sees("come back only on request").choose("Finish").sees("All that can come back")
	a.kubectl("get", "-n", "picked", "rolebinding/leftover")

	must(t, os.Truncate(removed.Changes[0].Backup, 100))
	a.json(2, "restore", removed.Run, "--yes").open("restore.backup-unreadable").says(filepath.Dir(removed.Changes[0].Backup))
}
