package cluster

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
)

func writeKubeconfig(t *testing.T, path, server string) {
	t.Helper()
	text := "clusters: [{name: a, cluster: {server: '" + server + "'}}]\ncontexts: [{name: a, context: {cluster: a}}]\n"
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestEachKubeconfigOutranksTheOnesBefore(t *testing.T) {
	root := t.TempDir()
	variables := map[string]string{"HOME": root + "/home"}
	env := probes.Env{Values: content.Values{}, Machine: machine.Rooted(root, func(name string) string { return variables[name] })}
	for _, place := range []string{"/etc/rancher/k3s/k3s.yaml", "/etc/rancher/rke2/rke2.yaml", "/home/.kube/config", "/variable", "/flag"} {
		writeKubeconfig(t, root+place, "https://127.0.0.1:1")
		switch place {
		case "/variable":
			variables["KUBECONFIG"] = root + "/absent:" + root + place
		case "/flag":
			env.Values[key.Kubeconfig] = root + place
		}
		var report probes.Report
		if Find(t.Context(), env, &report); report.Result().Facts[key.Kubeconfig] != root+place {
			t.Errorf("want %s, got %+v", place, report.Result())
		}
	}
}

func TestAProbesClientCannotWrite(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		t.Errorf("%s reached the server", request.Method)
	}))
	defer server.Close()
	path := filepath.Join(t.TempDir(), "kubeconfig")
	writeKubeconfig(t, path, server.URL)
	client, err := Open(probes.Env{Values: content.Values{key.Kubeconfig: path}, Machine: machine.Rooted(t.TempDir(), func(string) string { return "" })})
	if err != nil {
		t.Fatal(err)
	}
	err = client.dynamic.Resource(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}).Delete(t.Context(), "a", metav1.DeleteOptions{})
	if err == nil || !strings.Contains(err.Error(), "a probe may not send DELETE") {
		t.Errorf("got %v", err)
	}
}
