package e2e

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"heeler/tui/internal/lab"
)

const reinstallIsSafe = "A reinstall is safe"

func TestUninstallTakesOnlyWhatIsRanchersAndRestoreBringsItBack(t *testing.T) {
	t.Parallel()
	for release := range uninstallClusters {
		t.Run(release, func(t *testing.T) {
			a := onUninstallCluster(t, release)
			a.addOwnThings()
			own, ownKeys := a.ownThings(), a.storedKeys()
			a.addLeftovers()
			allKeys := a.storedKeys()

			a.json(1, "run", "uninstall", "--dry-run", "--yes").open("uninstall.leftovers").says("Rancher's own cluster", "No downstream cluster",
				"made for Project/p-b7k2x", "only its name looks like Rancher's", "p-payments/Secret/card-key", "You supplied these certificates")
			a.run(1, "run", "uninstall").says("add --yes")
			a.wrote()

			result := a.uninstall(0).open().says(reinstallIsSafe)
			a.storesExactly(ownKeys)
			a.lostOnlyMarks(own)
			if len(result.Changes) != 1 || !result.Changes[0].Finished {
				t.Fatalf("want one finished attempt:\n%s", result.stdout)
			}

			a.run(0, "report", result.Run).says("Rancher version: v2.7.1", "Helm): Helm", "type and version: v"+release)

			a.run(1, "restore", result.Run, "--yes").says("cattle-global-nt/Role/leftover")
			// The dead webhooks come back only on request, and orphans have no namespace to come back to.
			a.storesExactly(slices.DeleteFunc(allKeys, func(key string) bool {
				return strings.Contains(key, "webhookconfigurations") || strings.Contains(key, "/cattle-global-nt/")
			}))
			if label := a.kubectl("get", "secret/card-key", "-n", "p-payments", "-o", `jsonpath={.metadata.labels.cattle\.io/creator}`); label != "norman" {
				t.Fatalf("the label is %q", label)
			}
			a.uninstall(0)
			a.storesExactly(ownKeys)
		})
	}
}

// Each run is killed before it hears the answer to its first write, so every stage is broken off.
func TestUninstallKilledAtEveryStageEndsTheSame(t *testing.T) {
	a := onUninstallCluster(t, lab.Oldest)
	a.addOwnThings()
	own, ownKeys := a.ownThings(), a.storedKeys()
	a.create(namespaceWith("cattle-fleet-system"), deploymentOf("cattle-fleet-system/fleet-controller", "", "rancher/fleet"))
	a.addLeftovers()
	a.create(deploymentOf("cattle-system/rancher", "", "rancher/rancher"))
	a.runPod("cattle-system", "rancher-webhook", "vanished")

	var running atomic.Pointer[os.Process]
	onward := a.Relay(func(*http.Request) {})
	relay := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodGet || strings.Contains(request.URL.Path, "selfsubjectaccessreviews") {
			onward.ServeHTTP(answer, request)
			return
		}
		sender := running.Load()
		onward.ServeHTTP(httptest.NewRecorder(), request.WithContext(t.Context()))
		_ = sender.Kill()
	}))
	defer relay.Close()
	a.env = append(a.env, "KUBECONFIG="+a.write("relay", lab.Kubeconfig(relay.URL, a.Authority(), "")))
	for kills := 0; ; kills++ {
		var output strings.Builder
		run := a.command("run", "uninstall", "--yes")
		run.Stdout = &output
		must(t, run.Start())
		running.Store(run.Process)
		if run.Wait() == nil {
			break
		}
		if run.ProcessState.Exited() || kills == 60 {
			t.Fatalf("after %d kills:\n%s", kills, &output)
		}
	}
	a.storesExactly(ownKeys)
	a.lostOnlyMarks(own)

	var journals string
	paths, err := filepath.Glob(filepath.Join(a.state(), "backups/*/*/journal.jsonl"))
	for _, path := range paths {
		text, readErr := os.ReadFile(path)
		lines := strings.Split(strings.TrimSpace(string(text)), "\n")
		journals, err = journals+lines[len(lines)-1], errors.Join(err, readErr)
	}
	must(t, err)
	last := filepath.Base(filepath.Dir(filepath.Dir(paths[len(paths)-1])))
	a.run(anyVerdict, "restore", last, "--dry-run").says("undo them together", filepath.Base(filepath.Dir(filepath.Dir(paths[0]))))
	outcome{t: t, stdout: journals}.says("stop-server", "stop-others", "force-pods", "remove-blockers", "uninstall.unmark", "delete-orphans", "stand-in", `uninstall.strip"`,
		"delete-custom", "delete-loose", "delete-namespaces", "delete-contents", "strip-namespaces", "delete-definitions")
}
