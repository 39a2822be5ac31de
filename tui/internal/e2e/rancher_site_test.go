package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

const (
	rancherDeployment = "/apis/apps/v1/namespaces/cattle-system/deployments/rancher"
	rancherServerURL  = "/apis/management.cattle.io/v3/settings/server-url"
	rancherDefinition = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	rancherChartsAPI  = "/apis/helm.cattle.io/v1/namespaces/kube-system/"
	rke2OfItsTime     = "v1.25.7+rke2r1"
)

// rancherCluster is apart from the shared ones, since an install's names are fixed.
var rancherCluster = sync.OnceValues(func() (*lab.Cluster, error) {
	cluster, err := lab.Start(lab.Newest, lab.NoControllers)
	if err != nil {
		return nil, err
	}
	started.Store(cluster, lab.Newest)
	for _, kind := range []string{"HelmChart", "HelmChartConfig"} {
		if err := cluster.Send("POST", rancherDefinition, rancherKind(kind, "helm.cattle.io", "v1", "Namespaced")); err != nil {
			return nil, err
		}
	}
	return cluster, lab.Eventually(patience, func() error { return cluster.Send("GET", rancherChartsAPI+"helmchartconfigs", "") })
})

func rancherKind(kind, group, version, scope string) string {
	return fmt.Sprintf(`{"metadata": {"name": "%[1]ss.%[3]s"}, "spec": {"group": %[3]q, "scope": %[5]q, "names": {"kind": %[2]q, "plural": "%[1]ss"}, "versions": [
{"name": %[4]q, "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]}}`,
		strings.ToLower(kind), kind, group, version, scope)
}

// rancherSite is a real API server with three nodes and RKE2's ingress on record, real Helm, and a name in DNS.
// Every address that heeler is given is on loopback.
type rancherSite struct {
	*admin
	ca      standin.Certificate
	rancher *standin.Rancher
	// front is where Rancher's name leads, and ingress is port 80 of the nodes.
	front, ingress string
	answers        []string
	helm           string
}

// newRancherSite has the API server call itself by that version.
func newRancherSite(t *testing.T, kubernetes string) *rancherSite {
	s := &rancherSite{admin: newAdmin(t, rancherCluster), ca: standin.NewCA(t, "Corp Root CA"),
		front: standin.FreeAddress(t), ingress: standin.FreeAddress(t), helm: helmProgram(t, "helm")}
	t.Cleanup(s.wipe)
	relay := http.NewServeMux()
	relay.Handle("/", s.Relay(func(*http.Request) {}))
	relay.HandleFunc("/version", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"major": "1", "minor": %q, "gitVersion": %q}`, strings.Split(kubernetes, ".")[1], kubernetes)
	})
	api, repository := httptest.NewServer(relay), httptest.NewServer(http.FileServer(http.Dir(filepath.Join(s.home, "repository"))))
	t.Cleanup(api.Close)
	t.Cleanup(repository.Close)
	s.env = append(s.env, "KUBECONFIG="+s.write("kubeconfig", lab.Kubeconfig(api.URL, "", "")), "PATH="+filepath.Dir(s.helm)+":"+os.Getenv("PATH"))
	s.answers = []string{"rancher-repo=" + repository.URL, "cert-manager-repo=" + repository.URL, "rancher-wait=30s",
		"nameserver=" + standin.StartDNS(t, "127.0.0.1 "+rancherName), "https-port=" + rancherPort(s.front), "ingress-http-port=" + rancherPort(s.ingress)}
	for i := range 3 {
		s.post("/api/v1/nodes", fmt.Sprintf(`{"metadata": {"name": "node-%d"}, "spec": {"podCIDRs": ["10.42.%[1]d.0/24"]}, "status": {
"conditions": [{"type": "Ready", "status": "True"}], "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}]}}`, i))
	}
	s.hasAddOn("rke2-ingress-nginx")
	s.rancher = standin.StartRancher(t, standin.Settings{Version: "v2.7.3"})
	standin.Serve(t, s.ingress, http.HandlerFunc(s.serveAsIngress))
	return s
}

func rancherPort(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

func (s *rancherSite) post(path, body string) {
	s.t.Helper()
	must(s.t, s.Send("POST", path, body))
}

func (s *rancherSite) hasAddOn(name string) {
	must(s.t, s.Send("DELETE", rancherChartsAPI+"helmcharts", ""))
	s.post(rancherChartsAPI+"helmcharts", fmt.Sprintf(`{"apiVersion": "helm.cattle.io/v1", "kind": "HelmChart", "metadata": {"name": %q}}`, name))
}

// wipe does the namespace controller's work too, without its delay. Most of what it deletes is not there.
func (s *rancherSite) wipe() {
	for _, namespace := range []string{"cattle-system", "cert-manager", "default"} {
		for _, path := range []string{"/api/v1/namespaces/%s/secrets", "/api/v1/namespaces/%s/pods", "/api/v1/namespaces/%s/events",
			"/apis/apps/v1/namespaces/%s/deployments", "/apis/networking.k8s.io/v1/namespaces/%s/ingresses"} {
			_ = s.Send("DELETE", fmt.Sprintf(path, namespace), "")
		}
		if namespace != "default" && s.Send("GET", "/api/v1/namespaces/"+namespace, "") == nil {
			_ = s.Send("DELETE", "/api/v1/namespaces/"+namespace, "")
			must(s.t, s.Force(namespace))
		}
	}
	must(s.t, s.Send("DELETE", "/api/v1/nodes", ""), s.Send("DELETE", rancherChartsAPI+"helmchartconfigs", ""))
	for _, name := range []string{"/settings.management.cattle.io", "/clusters.management.cattle.io", "/issuers.cert-manager.io"} {
		must(s.t, lab.Eventually(patience, func() error {
			if s.Send("DELETE", rancherDefinition+name, "") == nil {
				return fmt.Errorf("%s is still there", name)
			}
			return nil
		}))
	}
}

func rancherObject[T any](s *rancherSite, path string) (object T) {
	body, _ := s.Fetch("GET", path, "")
	_ = json.Unmarshal(body, &object) // What is absent is empty.
	return object
}

func (s *rancherSite) secret(name, key string) string {
	return string(rancherObject[corev1.Secret](s, "/api/v1/namespaces/cattle-system/secrets/"+name).Data[key])
}

func (s *rancherSite) ingressValues(addOn string) string {
	return rancherObject[struct {
		Spec struct{ ValuesContent string }
	}](s, rancherChartsAPI+"helmchartconfigs/"+addOn).Spec.ValuesContent
}

// serveAsIngress overwrites X-Forwarded-Proto unless the cluster's HelmChartConfig says to keep it.
func (s *rancherSite) serveAsIngress(w http.ResponseWriter, r *http.Request) {
	if !strings.Contains(s.ingressValues("rke2-ingress-nginx"), `use-forwarded-headers: "true"`) && !strings.Contains(s.ingressValues("traefik"), "trustedIPs=127.0.0.1") {
		r.Header.Set("X-Forwarded-Proto", "http")
	}
	s.serveAsRancher(w, r)
}

// serveAsRancher takes its CA and its address from the cluster, as Rancher does.
func (s *rancherSite) serveAsRancher(w http.ResponseWriter, r *http.Request) {
	pod := rancherObject[appsv1.Deployment](s, rancherDeployment).Spec.Template.Spec
	if len(pod.Containers) == 0 {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	ca, url := s.ca.PEM(), rancherObject[struct{ Value string }](s, rancherServerURL).Value
	if len(pod.Volumes) > 0 {
		ca = strings.TrimSpace(s.secret("tls-ca", "cacerts.pem"))
	} else if slices.Contains(pod.Containers[0].Args, "--no-cacerts") {
		ca = ""
	}
	s.rancher.Change(func(settings *standin.Settings) { settings.CACerts, settings.ServerURL = ca, url })
	s.rancher.ServeHTTP(w, r)
}

// runsPods marks every Deployment as rolled out from now on, and makes the setting that a starting Rancher makes.
func (s *rancherSite) runsPods() *rancherSite {
	var controller sync.WaitGroup
	s.t.Cleanup(controller.Wait)
	controller.Go(func() {
		for ; s.t.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
			for _, d := range rancherObject[appsv1.DeploymentList](s, "/apis/apps/v1/deployments").Items {
				if d.Status.ObservedGeneration < d.Generation && (d.Name != "rancher" || s.makeSetting()) {
					_ = s.Send("PATCH", fmt.Sprintf("/apis/apps/v1/namespaces/%s/deployments/%s/status", d.Namespace, d.Name), fmt.Sprintf(
						`{"status": {"observedGeneration": %d, "replicas": %d, "updatedReplicas": %[2]d, "readyReplicas": %[2]d, "availableReplicas": %[2]d}}`, d.Generation, *d.Spec.Replicas))
				}
			}
		}
	})
	return s
}

// makeSetting may have to be tried again.
func (s *rancherSite) makeSetting() bool {
	_ = s.Send("POST", rancherDefinition, rancherKind("Setting", "management.cattle.io", "v3", "Cluster"))
	_ = s.Send("POST", filepath.Dir(rancherServerURL), `{"apiVersion": "management.cattle.io/v3", "kind": "Setting", "metadata": {"name": "server-url"}, "value": ""}`)
	return s.Send("GET", rancherServerURL, "") == nil
}

func (s *rancherSite) runHelm(arguments ...string) string {
	s.t.Helper()
	command := s.command(arguments...)
	command.Path = s.helm
	output, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("helm %v: %v\n%s", arguments, err, output)
	}
	return string(output)
}

// hasChart packs a stand-in chart into a folder under the home folder.
func (s *rancherSite) hasChart(folder, name, version, kubernetes string) string {
	s.t.Helper()
	source, path := s.t.TempDir(), filepath.Join(s.home, folder, name+"-"+version+".tgz")
	must(s.t, os.CopyFS(filepath.Join(source, name), os.DirFS("testdata/charts/"+name)), os.MkdirAll(filepath.Dir(path), 0o700),
		os.WriteFile(filepath.Join(source, name, "Chart.yaml"), fmt.Appendf(nil, "{apiVersion: v2, name: %s, version: %s, kubeVersion: %q}", name, version, kubernetes), 0o600),
		exec.Command("tar", "-czf", path, "-C", source, name).Run())
	return path
}

// hasCertificate saves one from an intermediate CA, with its key and the root beside it.
func (s *rancherSite) hasCertificate() standin.Certificate {
	certificate := s.ca.Intermediate("Corp Issuing CA").Issue(rancherName)
	s.write("server.crt", certificate.PEM())
	s.write("server.key", certificate.KeyPEM())
	s.write("root.crt", s.ca.PEM())
	return certificate
}

func (s *rancherSite) generated(name string) string {
	s.t.Helper()
	text, err := os.ReadFile(filepath.Join(s.home, "rancher-install", name))
	must(s.t, err)
	return string(text)
}

// startBalancer runs a generated file. Only where it listens and where it finds its certificate are changed.
func (s *rancherSite) startBalancer(name, key string) {
	s.t.Helper()
	text, port := s.generated(name), rancherPort(s.front)
	if key != "" {
		both := s.write("balancer/both", s.generated("fullchain.crt")+key)
		text = strings.NewReplacer("/etc/nginx/rancher.crt", both, "/etc/nginx/rancher.key", both, "/etc/haproxy/rancher.pem", both).Replace(text)
	}
	other := standin.FreeAddress(s.t)
	text = strings.NewReplacer("listen "+port, "listen "+s.front, "bind :"+port, "bind "+s.front, "listen 80;", "listen "+other+";", "bind :80\n", "bind "+other+"\n").Replace(text)
	start := map[string]func(testing.TB, string, string) func(){"rancher-nginx.conf": standin.StartNginx, "rancher-nginx-tcp.conf": standin.StartNginxStream,
		"rancher-haproxy.cfg": standin.StartHAProxy, "rancher-haproxy-tcp.cfg": standin.StartHAProxy}
	start[name](s.t, s.front, text)
}

// arguments take options, and KEY=VALUE answers that replace the site's own. An empty one takes an answer back.
func (s *rancherSite) arguments(more ...string) []string {
	arguments, words := []string{"run", "rancher"}, slices.Concat(s.answers, more)
	for _, word := range words {
		if key, _, _ := strings.Cut(word, "="); slices.Contains(words, key+"=") {
			continue
		}
		if !strings.HasPrefix(word, "--") {
			arguments = append(arguments, "--set")
		}
		arguments = append(arguments, word)
	}
	return arguments
}

// offline are the answers for a chart in the home folder, and a certificate there that a balancer is to serve.
func (s *rancherSite) offline(more ...string) []string {
	return s.arguments(append([]string{"rancher-host=" + rancherName, "rancher-tls=external", "balancer=nginx", "balancer-address=127.0.0.1", "rancher-registry=harbor.corp.test"}, more...)...)
}

func rancherWants(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

func (s *rancherSite) hasRepository() {
	for version, kubernetes := range map[string]string{"2.11.3": "< 1.33.0-0", "2.12.2": "< 1.34.0-0", "2.12.3": "< 1.34.0-0", "2.13.1": "< 1.35.0-0", "2.14.0-rc1": "< 1.36.0-0"} {
		s.hasChart("repository", "rancher", version, kubernetes)
	}
	for _, version := range []string{"v1.20.2", "v1.21.0"} {
		s.hasChart("repository", "cert-manager", version, ">= 1.22.0-0")
	}
	s.runHelm("repo", "index", "repository")
}

// hasPod adds one of Rancher's, as a kubelet would report it.
func (s *rancherSite) hasPod(name, status string) {
	s.t.Helper()
	const pods = "/api/v1/namespaces/cattle-system/pods"
	s.post(pods, fmt.Sprintf(`{"metadata": {"name": %q, "labels": {"app": "rancher"}}, "spec": {"containers": [{"name": "rancher", "image": "rancher"}]}}`, name))
	must(s.t, s.Send("PATCH", pods+"/"+name+"/status", `{"status": `+status+`}`))
}

func rancherPodWaiting(reason, message string) string {
	return fmt.Sprintf(`{"containerStatuses": [{"name": "rancher", "state": {"waiting": {"reason": %q, "message": %q}}}]}`, reason, message)
}
