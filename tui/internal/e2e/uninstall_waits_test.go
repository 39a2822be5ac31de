package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"heeler/tui/internal/lab"
)

// hurry sends heeler through a relay whose clock jumps whenever heeler asks about what it may be waiting for.
func (a *admin) hurry(before func(*http.Request)) (ahead func() time.Duration) {
	var jumps atomic.Int64
	ahead = func() time.Duration { return time.Duration(jumps.Load()) * 30 * time.Second }
	onward := a.Relay(before).(*httputil.ReverseProxy)
	onward.ModifyResponse = func(answer *http.Response) error {
		if path := answer.Request.URL.Path; path == "/api/v1/namespaces" || strings.HasSuffix(path, "/leases/cattle-controllers") {
			jumps.Add(1)
		}
		answer.Header.Set("Date", time.Now().Add(ahead()).UTC().Format(http.TimeFormat))
		return nil
	}
	relay := httptest.NewServer(onward)
	a.t.Cleanup(relay.Close)
	a.env = append(a.env, "KUBECONFIG="+a.write("relay", lab.Kubeconfig(relay.URL, a.Authority(), "")))
	return ahead
}

func TestUninstallFinalizesAnEmptyNamespaceThatKubernetesDoesNotFinish(t *testing.T) {
	a := onUninstallCluster(t, lab.Newest)
	a.create(lab.LeftByRancher("cattle-system"))
	var (
		once             sync.Once
		ahead            func() time.Duration
		released, waited atomic.Int64
	)
	ahead = a.hurry(func(request *http.Request) {
		switch request.Method + " " + request.URL.Path {
		case "DELETE /api/v1/namespaces/cattle-system":
			// The plan knew nothing of it.
			once.Do(func() { a.addDeadAPI("metrics.k8s.io", "kube-system", "metrics-server") })
		case "PATCH /api/v1/namespaces/cattle-system":
			released.Store(int64(ahead()))
		case "PUT /api/v1/namespaces/cattle-system/finalize":
			waited.Store(int64(ahead()) - released.Load())
		}
	})
	a.uninstall(0).open().says(reinstallIsSafe)
	a.leftNothingOf("cattle-system")
	if waited := time.Duration(waited.Load()); waited < 70*time.Second {
		t.Fatalf("/finalize came after %s: %q", waited, a.writes())
	}
}

func TestUninstallWaitsForPodsOnLiveNodesAndDropsThoseOnDeadOnes(t *testing.T) {
	a := onUninstallCluster(t, lab.Oldest)
	a.create(lab.LeftByRancher("cattle-system"), deploymentOf("cattle-system/rancher", "", "rancher/rancher"))
	a.setNode("failing", "True")
	a.runPod("cattle-system", "rancher", "failing")
	a.runPod("cattle-system", "debugger", "failing")
	a.hurry(func(*http.Request) {})

	// No kubelet confirms the pod's end, so Rancher may still run.
	a.uninstall(1).says("cattle-system/Pod/rancher")
	if writes := a.writes(); slices.ContainsFunc(writes, func(write string) bool { return !strings.HasSuffix(write, "s/rancher") }) {
		t.Fatalf("more than Rancher was touched: %q", writes)
	}

	a.setNode("failing", "Unknown")
	a.earlier += len(a.writes())
	a.uninstall(0).open("uninstall.kept").says("holds Pod/debugger")
	a.noLongerHas("pods/cattle-system/rancher")
	a.stillHas("pods/cattle-system/debugger")
	if writes := a.writes(); writes[0] != "delete pods/rancher" {
		t.Fatalf("the pod was not dropped first: %q", writes)
	}

	a.byHand("uninstall", "--set", "also-remove=cattle-system")
	a.leftNothingOf("cattle-system")
}
