package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/coreos"
	"heeler/tui/internal/lab/standin"
)

// pinnedRuns are each flow's options and answers. A word in capitals is a server on loopback, started for that run.
var pinnedRuns = map[string]string{
	"endpoint":            "server=https://WEB",
	"explain":             "--answers=log.yaml",
	"host":                "distribution=rke2 role=server node-name=My_Node",
	"images":              "registry=WEB list=images.txt ca=tls.crt architecture=amd64",
	"namespace":           "--kubeconfig=CLUSTER --dry-run namespace=stuck",
	"network":             "nodes=root@192.0.2.11=server,root@192.0.2.12=agent distribution=rke2 cni=canal",
	"network-listen":      "listen-for=1s",
	"network-reach":       "peer=192.0.2.11 ports=6443/tcp",
	"openshift":           "--dry-run",
	"openshift-boot":      "--dry-run media=typed",
	"openshift-bootstrap": "wait=0",
	"openshift-config":    "--dry-run",
	"openshift-csr":       "--kubeconfig=CLUSTER --dry-run nodes=worker0 wait=0",
	"openshift-dns":       "cluster=ocp4 domain=example.test version=4.16.20 nameserver=DNS",
	"openshift-finish":    "--kubeconfig=CLUSTER --dry-run wait=1s",
	"openshift-helper":    "--dry-run",
	"openshift-mirror":    "registry=WEB ca=tls.crt pull-secret=openshift/pull-secret.json release=4.16.20 release-architecture=x86_64",
	"openshift-plan": "--yes plan=new.yaml version=4.16.20 domain=example.test helper=192.0.2.7 machine-network=192.0.2.0/24 gateway=192.0.2.1 " +
		"bootstrap=192.0.2.20 masters=192.0.2.21-23 master-size=4/8/120 ssh-key=openshift/key.pub",
	"rancher":             "--kubeconfig=CLUSTER --dry-run rancher-task=install",
	"rancher-certificate": "rancher-host=rancher.example.test tls-certificate=tls.crt",
	"rancher-check":       "--kubeconfig=CLUSTER",
	"register":            "--answers=command.yaml",
	"reset-node":          "--dry-run",
	"restore":             "--dry-run run=" + pinnedBackup,
	"rke2":                "--dry-run source=online rancher-version=2.7.3 node-name=node1",
	"triage":              "",
	"uninstall":           "--kubeconfig=CLUSTER --dry-run",
}

// startPinnedCluster has no controllers, so that it stays as it was staged.
func startPinnedCluster() (*lab.Cluster, error) {
	c, err := lab.Start(lab.Newest, lab.NoControllers)
	if err != nil {
		return nil, err
	}
	started.Store(c, lab.Newest)
	return c, errors.Join(c.Create(lab.LeftByRancher("stuck")+lab.LeftByRancher("cattle-system")), c.Send("DELETE", "/api/v1/namespaces/stuck", ""), c.Force("stuck"))
}

// startServers replaces the words in capitals. A run that has any shares the test's network, so it loses the plan's addresses.
func (u *user) startServers(line string, cluster func() (*lab.Cluster, error)) string {
	certificate := standin.SelfSigned(u.t, "127.0.0.1")
	u.write("root/root/tls.crt", certificate.PEM())
	return regexp.MustCompile(`WEB|DNS|CLUSTER`).ReplaceAllStringFunc(line, func(word string) string {
		u.env = append(u.env, "OWN_NETWORK=")
		must(u.t, os.RemoveAll(u.home+"/root/root/openshift/plan.yaml"))
		switch word {
		case "DNS":
			return standin.StartDNS(u.t, "192.0.2.31 api.ocp4.example.test")
		case "CLUSTER":
			relay := httptest.NewServer(newAdmin(u.t, cluster).Relay(func(*http.Request) {}))
			u.t.Cleanup(relay.Close)
			u.write("root/root/kubeconfig", lab.Kubeconfig(relay.URL, "", "none"))
			return "kubeconfig"
		}
		address := standin.FreeAddress(u.t)
		// To a registry's client, this is an empty registry.
		standin.ServeTLS(u.t, address, certificate, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Docker-Distribution-Api-Version", "registry/2.0")
			if r.URL.Path != "/v2/" {
				w.WriteHeader(http.StatusNotFound)
			}
		}))
		return address
	})
}

var (
	// pinnedValues are the fields whose values a script may rely on.
	pinnedValues = regexp.MustCompile(`^\.(schema|run|flow|context|server)$|\.(status|symptom_of|resolved|finished|first|last|backup)$`)
	passing      = regexp.MustCompile(`\d{8}-\d{6}-[a-z0-9]{4}|127\.0\.0\.1:\d+`)
)

// contractOf leaves out prose, and the clock, which the made-up machine shares with the real one.
func contractOf(document map[string]any) (lines []string) {
	earlier, _ := document["earlier"].(map[string]any)
	for name, part := range map[string]map[string]any{"findings:": document, "earlier findings:": earlier} {
		if findings, ok := part["findings"].([]any); ok {
			findings = slices.DeleteFunc(findings, func(f any) bool { return f.(map[string]any)["id"] == "node.clock-unsynchronised" })
			part["findings"] = findings
			for _, f := range findings {
				name += fmt.Sprintf(" %v=%v", f.(map[string]any)["id"], f.(map[string]any)["severity"])
			}
			lines = append(lines, name)
		}
	}
	walkJSON("", document, func(path string, value any) {
		if pinnedValues.MatchString(path) {
			lines = append(lines, path+" = "+passing.ReplaceAllString(fmt.Sprint(value), "*"))
		}
	})
	return append(lines, shapeOf(document)...)
}

func TestPinnedDocuments(t *testing.T) {
	cluster := sync.OnceValues(startPinnedCluster)
	onEachFlow(t, func(t *testing.T, flow string) {
		line, ok := pinnedRuns[flow]
		if !ok {
			t.Fatal("add this flow to pinnedRuns")
		}
		u := newPinnedUser(t, flow)
		switch flow {
		case "restore":
			u.hasFormatOne()
		case "openshift-boot", "openshift-bootstrap":
			for name, text := range coreos.NewRun(t, "3.2.0", "ocp4.example.test", "https://192.0.2.31:6443", time.Hour).Files {
				u.write("root/root/openshift/install/"+name, text)
			}
		}
		arguments := []string{"run", flow}
		for _, word := range strings.Fields(u.startServers(line, cluster)) {
			if !strings.HasPrefix(word, "--") {
				word = "--set=" + word
			}
			arguments = append(arguments, word)
		}
		status, output := u.attempt(arguments...)
		pinned(t, "json/"+flow, append(contractOf(decoded[map[string]any](t, output)), fmt.Sprint("exit status ", status)), output)
	})
}
