package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"heeler/tui/internal/lab"
)

// One cluster of each release serves all tests, one test at a time.
var (
	clusters = oneOfEachRelease()
	started  sync.Map
)

func oneOfEachRelease() map[string]func() (*lab.Cluster, error) {
	return map[string]func() (*lab.Cluster, error){lab.Oldest: startOnce(lab.Oldest), lab.Newest: startOnce(lab.Newest)}
}

func startOnce(release string) func() (*lab.Cluster, error) {
	return sync.OnceValues(func() (*lab.Cluster, error) {
		cluster, err := lab.Start(release, lab.OnlyDeleting)
		if err == nil {
			started.Store(cluster, release)
		}
		return cluster, err
	})
}

func stopClusters() {
	for cluster := range started.Range {
		cluster.(*lab.Cluster).Stop()
	}
}

// admin is a user whose KUBECONFIG is the cluster's.
type admin struct {
	*user
	*lab.Cluster
	// earlier is how many writes the audit log held when the test began.
	earlier int
}

func newAdmin(t testing.TB, start func() (*lab.Cluster, error)) *admin {
	t.Helper()
	cluster, err := start()
	if errors.Is(err, lab.ErrNotInstalled) {
		missing(t, err)
	}
	must(t, err)
	a := &admin{user: newUser(t, "KUBECONFIG="+cluster.Kubeconfig(lab.Admin)), Cluster: cluster}
	a.earlier = len(a.writes())
	return a
}

func onEachRelease(t *testing.T, test func(*admin)) {
	for release, start := range clusters {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			test(newAdmin(t, start))
		})
	}
}

// create takes one object an argument, as flow-style YAML, or a whole stream.
func (a *admin) create(objects ...string) {
	a.t.Helper()
	must(a.t, a.Create("---\n"+strings.Join(objects, "\n---\n")))
}

// createForNow is for objects that would disturb the next test.
func (a *admin) createForNow(objects ...string) {
	a.t.Helper()
	a.create(objects...)
	a.t.Cleanup(func() {
		_, err := a.Kubectl("---\n"+strings.Join(objects, "\n---\n"), "delete", "--ignore-not-found", "--wait=false", "-f", "-")
		must(a.t, err)
	})
}

func (a *admin) kubectl(arguments ...string) string {
	a.t.Helper()
	output, err := a.Kubectl("", arguments...)
	must(a.t, err)
	return output
}

// forceAtOnce deletes and forces a namespace before the controller's first sweep, which saves its delay.
func (a *admin) forceAtOnce(namespace string) {
	a.t.Helper()
	must(a.t, a.Send("DELETE", "/api/v1/namespaces/"+namespace, ""), a.Force(namespace))
}

func (a *admin) writes() []string {
	a.t.Helper()
	writes, err := a.Writes()
	must(a.t, err)
	return writes[a.earlier:]
}

// wrote demands exactly these writes since the test began, in any order.
func (a *admin) wrote(want ...string) {
	a.t.Helper()
	must(a.t, lab.Eventually(patience/10, func() error {
		// A write that is tried again counts once.
		if got := slices.Compact(slices.Sorted(slices.Values(a.writes()))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			return fmt.Errorf("want the writes %q, got %q", want, got)
		}
		return nil
	}))
}

func (a *admin) etcdKeys(namespace string) []string {
	a.t.Helper()
	keys, err := a.EtcdKeys(namespace)
	must(a.t, err)
	return keys
}

func (a *admin) leftNothingOf(namespace string) {
	a.t.Helper()
	if keys := a.etcdKeys(namespace); len(keys) > 0 {
		a.t.Fatalf("etcd still holds %v", keys)
	}
}

// remove runs the flow on a namespace, with further answers.
func (a *admin) remove(status int, namespace string, answers ...string) document {
	a.t.Helper()
	arguments := []string{"run", "namespace", "--yes", "--set", "namespace=" + namespace}
	for _, answer := range answers {
		arguments = append(arguments, "--set", answer)
	}
	return a.json(status, arguments...)
}

// refusedWith waits until the API server has taken up a webhook.
func (a *admin) refusedWith(part, method, path, body string) {
	a.t.Helper()
	must(a.t, lab.Eventually(patience, func() error {
		if err := a.Send(method, path, body); err == nil || !strings.Contains(err.Error(), part) {
			return errors.Join(fmt.Errorf("want a refusal with %q", part), err)
		}
		return nil
	}))
}

func namespaceWith(name string, finalizers ...string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Namespace, metadata: {name: %s, finalizers: [%s]}}`, name, strings.Join(finalizers, ","))
}

func configMap(namespace, name string, finalizers ...string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: %s, finalizers: [%s]}}`, name, namespace, strings.Join(finalizers, ","))
}

func toService(namespace, name string) string {
	return fmt.Sprintf(`{service: {namespace: %s, name: %s}}`, namespace, name)
}

func webhook(name, clientConfig, resources string) string {
	return fmt.Sprintf(`{name: %s, clientConfig: %s, sideEffects: None, admissionReviewVersions: [v1], failurePolicy: Fail,
  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE, DELETE], resources: [%s]}]}`, name, clientConfig, resources)
}

func webhooks(kind, name string, entries ...string) string {
	return fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: %sWebhookConfiguration, metadata: {name: %s}, webhooks: [%s]}`,
		kind, name, strings.Join(entries, ","))
}

// addDeadAPI returns once discovery fails for it.
func (a *admin) addDeadAPI(group, namespace, service string) {
	a.t.Helper()
	a.createForNow(fmt.Sprintf(`{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.%[1]s}, spec: {group: %[1]s, version: v1,
  groupPriorityMinimum: 100, versionPriority: 100, insecureSkipTLSVerify: true, service: {namespace: %s, name: %s}}}`, group, namespace, service))
	a.refusedWith("503", "GET", "/apis/"+group+"/v1", "")
}

// define adds a namespaced kind whose plural is its name in lower case with an s.
func (a *admin) define(kind, group string, versions ...string) {
	a.t.Helper()
	a.defineIn("Namespaced", kind, group, versions...)
}

func (a *admin) defineIn(scope, kind, group string, versions ...string) {
	a.t.Helper()
	name := strings.ToLower(kind) + "s." + group
	must(a.t, lab.Eventually(patience, func() error {
		if a.Send("GET", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"+name, "") == nil {
			return errors.New("an earlier test's definition has not gone yet")
		}
		return nil
	}))
	var served []string
	for i, version := range versions {
		served = append(served, fmt.Sprintf(`{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`, version, i == 0))
	}
	plural := strings.ToLower(kind) + "s"
	a.createForNow(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %s.%s},
  spec: {group: %[2]s, names: {kind: %s, plural: %[1]s}, versions: [%[4]s], scope: %s}}`, plural, group, kind, strings.Join(served, ","), scope))
	must(a.t, lab.Eventually(patience, func() error { return a.Send("GET", "/apis/"+group+"/"+versions[0]+"/"+plural, "") }))
}

// onEmptyCluster is for a flow that judges all that is there, which on a shared cluster includes what other tests left.
func onEmptyCluster(t *testing.T, release string) *admin {
	t.Helper()
	a := newAdmin(t, func() (*lab.Cluster, error) { return lab.Start(release, lab.OnlyDeleting) })
	t.Cleanup(a.Stop)
	return a
}
