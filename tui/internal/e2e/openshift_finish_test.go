package e2e

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"heeler/tui/internal/lab"
)

const (
	upiRegistry  = "/apis/imageregistry.operator.openshift.io/v1/configs/cluster"
	upiOAuth     = "/apis/config.openshift.io/v1/oauths/cluster"
	upiOperators = "/apis/config.openshift.io/v1/clusteroperators/"
	upiClaims    = "/api/v1/namespaces/openshift-image-registry/persistentvolumeclaims/"
	upiHealthy   = `{"status": {"conditions": [{"type": "Available", "status": "True"}, {"type": "Progressing", "status": "False"}, {"type": "Upgradeable", "status": "False"}]}}`
	upiLDAP      = `{"name": "htpasswd", "type": "LDAP", "mappingMethod": "claim", "ldap": {"url": "ldap://ldap.example.test/ou=people", "insecure": true}}`
)

// upiCluster has OpenShift's configuration kinds, with the objects of a finished install.
func upiCluster(t *testing.T, release string) *admin {
	a := newAdmin(t, clusters[release])
	for _, kind := range []string{"ClusterOperator", "ClusterVersion", "OAuth"} {
		a.defineIn("Cluster", kind, "config.openshift.io", "v1")
	}
	a.defineIn("Cluster", "Config", "imageregistry.operator.openshift.io", "v1")
	a.defineIn("Cluster", "User", "user.openshift.io", "v1")
	for _, namespace := range []string{"openshift-config", "openshift-image-registry"} {
		_ = a.Send("POST", "/api/v1/namespaces", fmt.Sprintf(`{"metadata": {"name": %q}}`, namespace)) // An earlier test may have made it.
	}
	a.create(`{apiVersion: config.openshift.io/v1, kind: OAuth, metadata: {name: cluster}, spec: {}}`,
		`{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: console}}`,
		`{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: authentication}}`,
		`{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, status: {history: [{state: Completed, version: 4.3.0}],
  conditions: [{type: Available, status: "True"}, {type: Failing, status: "False"}, {type: RetrievedUpdates, status: "False"}]}}`,
		`{apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster}, spec: {managementState: Removed, replicas: 2, storage: {}}}`)
	a.upiPatch(upiOperators+"console", upiHealthy)
	a.upiPatch(upiOperators+"authentication", upiHealthy)
	t.Cleanup(func() {
		// No controller here would lift the finalizers that protect storage.
		for _, path := range []string{upiClaims + "image-registry-storage", "/api/v1/persistentvolumes/image-registry-nfs"} {
			_, _ = a.Send("PATCH", path, `{"metadata": {"finalizers": null}}`), a.Send("DELETE", path, "")
		}
		_ = a.Send("DELETE", "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/cluster-admin-user-alice", "")
		must(t, a.Send("DELETE", "/api/v1/namespaces/openshift-config/secrets", ""))
	})
	return a
}

func (a *admin) upiPatch(path, patch string) {
	a.t.Helper()
	must(a.t, a.Send("PATCH", path, patch))
}

func (a *admin) upiObject(path string) outcome {
	a.t.Helper()
	text, err := a.Fetch("GET", path, "")
	must(a.t, err)
	return outcome{t: a.t, stdout: string(text)}
}

func (a *admin) upiFinish(status int, more ...string) document {
	a.t.Helper()
	return a.json(status, append([]string{"run", "openshift-finish"}, new(upiSite).flow("", append(more, "wait=0")...)[4:]...)...)
}

// upiLogsIn asks Apache's own htpasswd, and gives the file.
func (a *admin) upiLogsIn(secret, password string) outcome {
	a.t.Helper()
	const name = "alice"
	if _, err := exec.LookPath("htpasswd"); err != nil {
		missing(a.t, err)
	}
	file, err := base64.StdEncoding.DecodeString(a.kubectl("-n", "openshift-config", "get", "secret", secret, "-o", "jsonpath={.data.htpasswd}"))
	must(a.t, err)
	if output, err := exec.Command("htpasswd", "-vb", a.write("users", string(file)), name, password).CombinedOutput(); err != nil {
		a.t.Fatalf("%s: %s", output, file)
	}
	return outcome{t: a.t, stdout: string(file)}
}

func TestUPIOperatorsAndRegistryStorage(t *testing.T) {
	a := upiCluster(t, lab.Oldest)
	a.upiFinish(0).open("ocp.registry-storage-missing", "ocp.no-admin").says("OpenShift 4.3.0 is installed; all 2")
	a.upiPatch(upiOperators+"console", `{"status": {"conditions": [{"type": "Progressing", "status": "True", "message": "Working toward 4.3.0"}]}}`)
	a.upiFinish(1).says("1 of 2 operators").finding("ocp.operators-starting")
	a.upiPatch(upiOperators+"console", `{"status": {"conditions": [{"type": "Degraded", "status": "True",
"message": "RouteHealthDegraded: failed to GET route: dial tcp: lookup oauth-openshift.apps.ocp4.example.test on 172.30.0.10:53: no such host"}]}}`)
	a.upiFinish(1).open("ocp.dns-record-missing", "ocp.registry-storage-missing", "ocp.no-admin")
	a.upiPatch(upiOperators+"console", upiHealthy)

	a.upiFinish(1, "--yes", "storage=claim").says("no default storage class")
	a.createForNow(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.test/disks, metadata: {name: disks, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}`)
	a.upiPatch(upiRegistry, `{"spec": {"managementState": "Managed", "storage": {"emptyDir": {}, "managementState": "Managed"}}}`)
	a.upiFinish(0, "--dry-run", "storage=claim").says("not carried over")
	a.wrote()
	a.upiFinish(1, "--yes", "storage=claim").open("ocp.registry-claim-unbound", "ocp.no-admin")
	a.run(0, "report").says("Fixed: The image registry has no storage", "Failed: The image registry's claim")
	a.upiObject(upiRegistry).says(`"pvc":{"claim":"image-registry-storage"}`, `"replicas":1`, `"rolloutStrategy":"Recreate"`).neverSays(`"emptyDir":{}`)
	a.upiObject(upiClaims+"image-registry-storage").says("100Gi", "ReadWriteOnce")

	// Storage alone does nothing.
	a.upiPatch(upiClaims+"image-registry-storage/status", `{"status": {"phase": "Bound"}}`)
	a.upiPatch(upiRegistry, `{"spec": {"managementState": "Removed"}}`)
	a.upiFinish(1).says("does nothing while the state is Removed")
	a.upiFinish(0, "--yes").open("ocp.no-admin").says("is bound")
}

func TestUPIAdminIsAddedBesideOthers(t *testing.T) {
	a := upiCluster(t, lab.Newest)
	const password = "correct horse 电池"
	alice := []string{"--yes", "admin=alice", "admin-password=" + password}
	a.upiPatch(upiOAuth, `{"spec": {"tokenConfig": {"accessTokenMaxAgeSeconds": 600}, "identityProviders": [`+upiLDAP+`]}}`)
	a.create(`{apiVersion: user.openshift.io/v1, kind: User, metadata: {name: bob}, identities: ["htpasswd:uid=bob"]}`)
	a.upiFinish(1, "--yes", "admin=bob", "admin-password="+password).open("ocp.admin-unusable").says("logs in another way")
	a.upiFinish(2, "--yes", "admin=alice", "admin-password=short").open("ocp.admin-unusable")
	a.run(2, "run", "openshift-finish", "--set", "admin=alice:x").says("will not do")
	a.upiFinish(0, append(alice, "--dry-run")...).says("htpasswd -B").neverSays(password, "$2a$")
	a.wrote()

	first := a.upiFinish(0, alice...).says("Administrators who can log in: alice")
	first.neverSays(password, "$2a$")
	a.upiLogsIn("htpasswd-2-users", password).says("alice:$2a$")
	a.upiObject(upiOAuth).says("ldap://ldap.example.test", `"accessTokenMaxAgeSeconds":600`, `"name":"htpasswd-2"`)
	a.kubectl("auth", "can-i", "*", "*", "--as=alice")
	if again := a.upiFinish(0, alice...); len(again.Changes) > 0 {
		t.Fatalf("changed again:\n%s", again.stdout)
	}

	// A second provider's file, as an editor on Windows leaves it.
	const others = "# staff\r\nalice2:$apr1$x$y\r\ncarol:{SHA}abc="
	a.create(fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: staff, namespace: openshift-config}, stringData: {htpasswd: %q, note: kept}}`, others))
	a.upiPatch(upiOAuth, `{"spec": {"identityProviders": [`+upiLDAP+`, {"name": "staff", "type": "HTPasswd", "htpasswd": {"fileData": {"name": "staff"}}}]}}`)
	added := a.upiFinish(0, alice...)
	a.upiLogsIn("staff", password).says(others + "\n")
	a.upiObject("/api/v1/namespaces/openshift-config/secrets/staff").says(`"note"`)
	a.run(0, "restore", added.Run, "--yes")
	a.upiObject("/api/v1/namespaces/openshift-config/secrets/staff").says(base64.StdEncoding.EncodeToString([]byte(others)))
	a.upiFinish(0, alice...)
	a.upiFinish(0, "--dry-run", "admin=alice", "admin-password=another one").says("old password will stop working")
	a.upiFinish(0, "--yes", "admin=alice", "admin-password=another one")
	if file := a.upiLogsIn("staff", "another one").stdout; strings.Count(file, "alice:") != 1 {
		t.Fatal(file)
	}
}

func TestUPIProviderAddedMeanwhileIsNotLost(t *testing.T) {
	a := upiCluster(t, lab.Newest)
	before := func(patch string) string {
		meddle := sync.OnceFunc(func() { a.upiPatch(upiOAuth, patch) })
		return a.csrRelay("", func(request *http.Request) {
			if request.Method == http.MethodPatch && request.URL.Path == upiOAuth {
				meddle()
			}
		})
	}
	a.upiFinish(1, before(`{"spec": {"identityProviders": [`+strings.Replace(upiLDAP, "htpasswd", "corp", 1)+`]}}`), "--yes", "admin=alice", "admin-password=12345678").says("left alone")
	a.upiFinish(0, before(`{"status": {"busy": true}}`), "--yes", "admin=alice", "admin-password=12345678")
	a.upiObject(upiOAuth).says(`"name":"corp"`, `"type":"HTPasswd"`)
}
