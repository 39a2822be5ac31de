package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

const (
	contentHeld  = "namespace.content-finalizers"
	metadataHeld = "namespace.metadata-finalizer"
	unswept      = "namespace.sweep-disabled"
	ranchers     = "controller.cattle.io/namespace-auth"
)

func TestAnotherStuckNamespaceIsUntouched(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("asked"), namespaceWith("bystander", "example.com/keep", ranchers), configMap("bystander", "held", "example.com/keep", ranchers))
		a.forceAtOnce("asked")
		a.forceAtOnce("bystander")
		before := a.kubectl("get", "namespace/bystander", "configmap/held", "-n", "bystander", "-o", "yaml")

		result := a.remove(0, "asked").open()
		if other := result.finding("namespace.other-stuck"); other.Severity != "info" || !result.finding(contentHeld).Resolved {
			a.t.Fatal(result.stdout)
		}
		if after := a.kubectl("get", "namespace/bystander", "configmap/held", "-n", "bystander", "-o", "yaml"); after != before {
			a.t.Fatalf("changed from\n%s\nto\n%s", before, after)
		}
		a.leftNothingOf("asked")
	})
}

func TestNothingIsWrittenWithoutConsent(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("no-consent"))
		a.forceAtOnce("no-consent")
		flow := []string{"run", "namespace", "--set", "namespace=no-consent"}
		a.run(1, append(flow, "--dry-run", "--yes")...).says("Role/leftover", "This is a dry run", "kubectl --kubeconfig")
		a.run(1, flow...).says("add --yes")
		a.json(1, append(flow, "--dry-run")...).open(unswept, contentHeld, metadataHeld).says(`"plan"`)
		a.run(2, "run", "namespace", "--yes", "--set", "namespace=").says("is empty")

		several := a.write("several", lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Admin))+"- name: second\n  context: {cluster: lab, user: lab}\n")
		a.run(2, append(flow, "--yes", "--kubeconfig", several)...).says("--yes needs --context", "lab, second")
		a.run(2, "resume", "--yes").says("--yes needs --context")
		a.open(append(flow, "--kubeconfig", several)...).sees("Which cluster?", "› lab").choose("second").sees("context: second", "Show me the plan")

		a.env = append(a.env, "XDG_STATE_HOME="+a.write("not-a-folder", ""))
		a.remove(2, "no-consent").open(unswept, contentHeld, metadataHeld, "heeler.backup-failed").says("cannot be saved")
		a.wrote()

		a.env = a.env[:len(a.env)-1]
		a.run(0, append(flow, "--yes", "--kubeconfig", several, "--context", "second")...)
		a.leftNothingOf("no-consent")
	})
}

func TestAReadOnlyAccountGetsTheDiagnosisAndItsMissingRights(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("read-only"))
		a.forceAtOnce("read-only")
		a.createForNow(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list]}]}`,
			`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: reader},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}, subjects: [{kind: User, name: viewer}]}`)
		a.env = append(a.env, "KUBECONFIG="+a.Kubeconfig(lab.Viewer))
		a.remove(1, "read-only").open(unswept, contentHeld, metadataHeld, "cluster.forbidden").says("roles.rbac.authorization.k8s.io", "may not patch")

		// An account that cannot see Secrets cannot know that the namespace is empty.
		a.kubectl("patch", "clusterrole/reader", "--type=merge", "-p",
			`{"rules":[{"apiGroups":["","rbac.authorization.k8s.io"],"resources":["namespaces","roles","rolebindings"],"verbs":["*"]}]}`)
		a.remove(1, "read-only").says("could-not-check", "secrets", "may not list", "Role/leftover")
		a.wrote()
	})
}

// fill makes count ConfigMaps that Rancher holds, in a namespace that is then forced.
func (a *admin) fill(namespace string, count int) {
	a.t.Helper()
	a.create(namespaceWith(namespace, ranchers))
	var group errgroup.Group
	group.SetLimit(16)
	for i := range count {
		group.Go(func() error {
			return a.Send("POST", "/api/v1/namespaces/"+namespace+"/configmaps",
				fmt.Sprintf(`{"metadata":{"name":"held-%d","finalizers":["wrangler.cattle.io/held"]},"data":{"filler":"%01000d"}}`, i, i))
		})
	}
	must(a.t, group.Wait())
}

func TestRunningAgainAfterAKillFinishes(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		for namespace, again := range map[string][]string{
			"killed-rerun":  {"run", "namespace", "--yes", "--set", "namespace=killed-rerun"},
			"killed-resume": {"resume", "--yes"},
		} {
			a.fill(namespace, 400)
			a.forceAtOnce(namespace)
			before := len(a.writes())
			fix := a.command("run", "namespace", "--yes", "--set", "namespace="+namespace)
			must(a.t, fix.Start(), lab.Eventually(patience, func() error {
				if len(a.writes()) == before {
					return errors.New("the fix has not begun")
				}
				return nil
			}), fix.Process.Kill())
			if fix.Wait() == nil || len(a.etcdKeys(namespace)) == 0 {
				a.t.Fatal("the fix ended before it was killed")
			}
			a.json(0, again...).open()
			a.leftNothingOf(namespace)
		}
	})
}

func TestTheBackupIsWholeAndPrivateAndTheRunHasNoSecret(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("saved"), `{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: saved}, data: {password: aHVudGVyLXR3bw==}}`)
		owner := a.kubectl("get", "namespace/saved", "-o", "jsonpath={.metadata.uid}")
		a.createForNow(fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: dependent,
  ownerReferences: [{apiVersion: v1, kind: Namespace, name: saved, uid: %s}]}}`, owner))
		a.forceAtOnce("saved")
		a.run(1, "run", "namespace", "--dry-run", "--set", "namespace=saved").says("Garbage collection will also take", "ClusterRole/dependent")

		result := a.remove(0, "saved")
		data, err := os.ReadFile(result.Changes[0].Backup)
		var backup struct{ Items []struct{ Kind string } }
		must(a.t, err, json.Unmarshal(data, &backup))
		var kinds []string
		for _, item := range backup.Items {
			kinds = append(kinds, item.Kind)
		}
		if want := []string{"Namespace", "Role", "RoleBinding", "Secret", "ClusterRole"}; !slices.Equal(kinds, want) || !strings.Contains(string(data), "aHVudGVyLXR3bw==") {
			a.t.Fatalf("want %v whole in the backup, got:\n%s", want, data)
		}
		must(a.t, filepath.WalkDir(a.state(), func(path string, entry fs.DirEntry, err error) error {
			info, statErr := entry.Info()
			text, _ := os.ReadFile(path)
			if info.Mode().Perm()&0o077 != 0 || strings.Contains(string(text), a.Token(lab.Admin)) ||
				path != result.Changes[0].Backup && strings.Contains(string(text), "aHVudGVyLXR3bw==") {
				return fmt.Errorf("%s (%v) is not private, or holds a secret", path, info.Mode())
			}
			return errors.Join(err, statErr)
		}))

		a.run(0, "runs", "delete", result.Run).says("stay in")
		_, err = os.Stat(result.Changes[0].Backup)
		must(a.t, err)
		a.run(0, "runs", "delete", "--backups", result.Run)
		if _, err := os.Stat(result.Changes[0].Backup); err == nil {
			a.t.Fatal("the backup is still there")
		}
	})
}

func TestResumeRefusesAContextThatNowPointsElsewhere(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.create(lab.LeftByRancher("moved"))
	a.forceAtOnce("moved")
	path := a.write("kubeconfig", lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Admin)))
	run := a.json(1, "run", "namespace", "--set", "namespace=moved", "--kubeconfig", path).Run
	a.write("kubeconfig", lab.Kubeconfig("https://"+standin.FreeAddress(t), a.Authority(), "other"))
	a.json(2, "resume", run, "--yes").finding("cluster.context-moved")
	a.wrote()
}

func TestAnObjectThatChangesUnderTheFixIsLeftAlone(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(namespaceWith("raced", ranchers), configMap("raced", "held", "wrangler.cattle.io/held"))
		a.forceAtOnce("raced")
		var once sync.Once
		relay := httptest.NewServer(a.Relay(func(request *http.Request) {
			if request.Method == http.MethodPatch {
				// Somebody else's finalizer takes the place that the patch is aimed at.
				once.Do(func() {
					_ = a.Send("PATCH", "/api/v1/namespaces/raced/configmaps/held", `{"metadata":{"finalizers":["example.com/keep"]}}`)
				})
			}
		}))
		defer relay.Close()
		a.env = append(a.env, "KUBECONFIG="+a.write("relay", lab.Kubeconfig(relay.URL, a.Authority(), "")))

		a.remove(1, "raced").says("ConfigMap/held: changed since the plan was made, and left alone")
		if held := a.kubectl("get", "configmap/held", "namespace/raced", "-n", "raced", "-o", "jsonpath={.items[*].metadata.finalizers[*]}"); held != "example.com/keep "+ranchers {
			a.t.Fatalf("the finalizers left are %q", held)
		}
	})
}
