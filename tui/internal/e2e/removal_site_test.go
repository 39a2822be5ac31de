package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"heeler/tui/internal/lab"
)

// onOwnCluster starts one with the usual controllers, for a test that leaves it in no state to be shared.
func onOwnCluster(t *testing.T, release string) *admin {
	t.Helper()
	t.Parallel()
	a := newAdmin(t, func() (*lab.Cluster, error) { return lab.Start(release, lab.Usual) })
	t.Cleanup(a.Stop)
	a.eventually(func() error { return a.Send("GET", "/api/v1/namespaces/default/serviceaccounts/default", "") })
	return a
}

func (a *admin) eventually(try func() error) {
	a.t.Helper()
	must(a.t, lab.Eventually(patience, try))
}

func (a *admin) eventuallyLacks(name string) {
	a.t.Helper()
	a.eventually(func() error {
		if keys := a.etcdKeys(name); len(keys) > 0 {
			return fmt.Errorf("etcd still holds %v", keys)
		}
		return nil
	})
}

func (a *admin) hasField(namespace, object, path, want string) {
	a.t.Helper()
	if got := a.field(namespace, object, path); got != want {
		a.t.Errorf("%s: want %s to be %q, got %q", object, path, want, got)
	}
}

// through sends heeler's requests to a handler that may pass them onward.
func (a *admin) through(handle func(answer http.ResponseWriter, request *http.Request, onward http.Handler)) {
	onward := a.Relay(func(*http.Request) {})
	relay := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) { handle(answer, request, onward) }))
	a.t.Cleanup(relay.Close)
	a.env = append(a.env, "KUBECONFIG="+a.write("relay", lab.Kubeconfig(relay.URL, a.Authority(), "")))
}

// inBackground repeats a controller's work until the test ends.
func (a *admin) inBackground(work func()) {
	var running sync.WaitGroup
	a.t.Cleanup(running.Wait)
	running.Go(func() {
		for a.t.Context().Err() == nil {
			work()
			time.Sleep(100 * time.Millisecond)
		}
	})
}

func (a *admin) pods(query string) []corev1.Pod {
	var list corev1.PodList
	if answer, err := a.Fetch("GET", "/api/v1/pods"+query, ""); err != nil || json.Unmarshal(answer, &list) != nil {
		return nil
	}
	return list.Items
}

// addNode stands in for a scheduler and a kubelet. Its pods run at once, and take some time to stop.
func (a *admin) addNode(stopping time.Duration) {
	a.setNode("worker", "True")
	asked := map[string]time.Time{}
	a.inBackground(func() {
		for _, pod := range a.pods("") {
			// What fails is tried again in the next round.
			switch path := "/api/v1/namespaces/" + pod.Namespace + "/pods/" + pod.Name; {
			case pod.DeletionTimestamp != nil && asked[path].IsZero():
				asked[path] = time.Now()
			case pod.DeletionTimestamp != nil && time.Since(asked[path]) > stopping:
				_ = a.Send("DELETE", path+"?gracePeriodSeconds=0", "")
			case pod.Spec.NodeName == "":
				_ = a.Send("POST", path+"/binding", `{"metadata":{"name":"`+pod.Name+`"},"target":{"name":"worker"}}`)
			case pod.Status.Phase == corev1.PodPending:
				_ = a.Send("PATCH", path+"/status", `{"status":{"phase":"Running"}}`)
			}
		}
	})
}

func (a *admin) waitForPod(selector string) {
	a.t.Helper()
	a.eventually(func() error {
		if len(a.pods("?fieldSelector=status.phase=Running&labelSelector="+selector)) == 0 {
			return errors.New("no pod runs with " + selector)
		}
		return nil
	})
}

// podSpecOf takes further fields of the spec.
func podSpecOf(image string, fields ...string) string {
	return "{" + strings.Join(append(fields, "containers: [{name: main, image: "+image+"}]"), ", ") + "}"
}

func workloadOf(name, metadata, podLabel, podSpec string) string {
	return objectOf("apps/v1", "Deployment", name, metadata,
		fmt.Sprintf(`spec: {selector: {matchLabels: {%s}}, template: {metadata: {labels: {%[1]s}}, spec: %s}}`, podLabel, podSpec))
}

func jobOf(name, metadata, image string) string {
	return objectOf("batch/v1", "Job", name, metadata, "spec: {template: {spec: "+podSpecOf(image, "restartPolicy: Never")+"}}")
}

func roleBindingOf(name, metadata, role, account string) string {
	return objectOf(rbacV1, "RoleBinding", name, metadata,
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "+role+"}", "subjects: [{kind: ServiceAccount, name: "+account+"}]")
}

// claimOn has a volume whose driver is absent, so that no controller erases anything on this machine.
func claimOn(name, volume, policy string) string {
	const modes = "accessModes: [ReadWriteOnce], "
	return objectOf("v1", "PersistentVolume", volume, "", "spec: {"+modes+"capacity: {storage: 1Gi}, persistentVolumeReclaimPolicy: "+policy+
		", csi: {driver: disks.example.com, volumeHandle: "+volume+"}}") + "\n---\n" +
		objectOf("v1", "PersistentVolumeClaim", name, "", "spec: {"+modes+"volumeName: "+volume+", resources: {requests: {storage: 1Gi}}}")
}

func (a *admin) waitUntilBound(namespace, claim string) {
	a.t.Helper()
	a.eventually(func() error {
		if phase := a.field(namespace, "pvc/"+claim, ".status.phase"); phase != "Bound" {
			return errors.New(claim + " is " + phase)
		}
		return nil
	})
}
