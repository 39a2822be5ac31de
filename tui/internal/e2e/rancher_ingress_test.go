package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"heeler/tui/internal/lab/standin"
)

// echoForwarding answers with what a site behind the ingress would take for its client and its own address.
func echoForwarding(w http.ResponseWriter, r *http.Request) {
	for _, name := range []string{"For", "Proto", "Port", "Host", "Prefix"} {
		_, _ = fmt.Fprintf(w, "%s=%s ", name, strings.Join(r.Header.Values("X-Forwarded-"+name), ","))
	}
}

// forwardedFrom sends a full set of X-Forwarded headers from one loopback address.
func forwardedFrom(t *testing.T, sender, url string) string {
	t.Helper()
	request, err := http.NewRequest(http.MethodGet, url, nil)
	must(t, err)
	request.Host = rancherName
	for name, value := range map[string]string{"For": "198.51.100.7", "Proto": "https", "Port": "8443", "Host": "other.test", "Prefix": "/other"} {
		request.Header.Set("X-Forwarded-"+name, value)
	}
	transport := &http.Transport{DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(sender)}}).DialContext,
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	must(t, err)
	body, err := io.ReadAll(response.Body)
	must(t, err, response.Body.Close())
	return string(body)
}

// startIngressNginx runs real nginx on the cluster's settings for RKE2's ingress, before echoForwarding.
func (s *rancherSite) startIngressNginx() (address string) {
	var values struct {
		Controller struct{ Config map[string]string }
	}
	must(s.t, yaml.Unmarshal([]byte(s.ingressValues("rke2-ingress-nginx")), &values))
	address, site := standin.FreeAddress(s.t), standin.FreeAddress(s.t)
	standin.Serve(s.t, site, http.HandlerFunc(echoForwarding))
	standin.StartIngressNginx(s.t, address, site, values.Controller.Config)
	return address
}

func (s *rancherSite) hasIngressValues(addOn, values string) {
	must(s.t, s.Send("DELETE", rancherChartsAPI+"helmchartconfigs", ""))
	s.post(rancherChartsAPI+"helmchartconfigs", fmt.Sprintf(`{"apiVersion": "helm.cattle.io/v1", "kind": "HelmChartConfig", "metadata": {"name": %q},
"spec": {"valuesContent": %q}}`, addOn, values))
}

func (s *rancherSite) nodesHave(addresses string) {
	for i := range 3 {
		must(s.t, s.Send("PATCH", fmt.Sprint("/api/v1/nodes/node-", i, "/status"), `{"status": {"addresses": [`+addresses+`]}}`))
	}
}

func TestRancherIngressNginxBelievesOnlyTheBalancer(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	s.runsPods().installs("balancer-address=127.0.0.2, 127.0.1.9/24")
	ingress := s.startIngressNginx()
	const believed = "For=198.51.100.7 Proto=https Port=8443 Host=other.test "
	for sender, want := range map[string]string{"127.0.0.2": believed, "127.0.1.1": believed,
		"127.0.0.3": "For=127.0.0.3 Proto=http Port=" + rancherPort(ingress) + " Host=" + rancherName + " "} {
		if got := forwardedFrom(t, sender, "http://"+ingress); !strings.HasPrefix(got, want) {
			t.Errorf("from %s: want %q, got %q", sender, want, got)
		}
	}

	// An ingress that is open already is reported, and closed by the next change of settings.
	s.hasIngressValues("rke2-ingress-nginx", `controller: {config: {use-forwarded-headers: "true", proxy-real-ip-cidr: 127.0.0.2, server-snippet: "add_header X-Site a;"}}`)
	rancherWants(t, forwardedFrom(t, "127.0.0.3", "http://"+s.startIngressNginx()), "Proto=https", "Host=other.test")
	s.json(1, s.arguments()...).says("believes X-Forwarded headers from anyone")
	s.installs("rancher-task=install", "balancer-address=")
	rancherWants(t, s.ingressValues("rke2-ingress-nginx"), "add_header X-Site a;")
	ingress = s.startIngressNginx()
	rancherWants(t, forwardedFrom(t, "127.0.0.3", "http://"+ingress), "Proto=http ")
	rancherWants(t, forwardedFrom(t, "127.0.0.2", "http://"+ingress), believed)
	s.json(1, s.arguments()...).neverSays("from anyone")
}

func TestRancherBalancerPassesOnNoClientsHeaders(t *testing.T) {
	for balancer, file := range map[string]string{"nginx": "rancher-nginx.conf", "haproxy": "rancher-haproxy.cfg"} {
		t.Run(balancer, func(t *testing.T) {
			s, certificate := newOfflineRancherSite(t)
			ingress := standin.FreeAddress(t)
			standin.Serve(t, ingress, http.HandlerFunc(echoForwarding))
			s.runsPods().installs("balancer="+balancer, "ingress-http-port="+rancherPort(ingress))
			s.startBalancer(file, certificate.KeyPEM())
			if got, want := forwardedFrom(t, "127.0.0.3", "https://"+s.front), "For=127.0.0.3 Proto=https Port="+rancherPort(s.front)+" Host= Prefix= "; got != want {
				t.Fatalf("want %q, got %q", want, got)
			}
		})
	}
}

func TestRancherFindsOrAsksForTheBalancersAddress(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	plan := func(status int, address string) outcome {
		t.Helper()
		return s.run(status, s.offline("--dry-run", "balancer-address="+address)...)
	}
	// So far the name leads to a node.
	plan(2, "").says("balancer-address")
	for address, status := range map[string]int{"0.0.0.0/0": 2, "::/0": 2, "10.0.0.1/64": 1, "1:::2": 1} {
		plan(status, address).says(address).neverSays("proxy-real-ip-cidr")
	}
	s.nodesHave(`{"type": "InternalIP", "address": "127.0.0.11"}`)
	plan(0, "").says("proxy-real-ip-cidr: 127.0.0.1")

	s.hasAddOn("rke2-traefik")
	s.hasIngressValues("rke2-traefik", "ports: {web: {forwardedHeaders: {trustedIPs: [192.0.2.7]}}}")
	plan(0, "").neverSays("HelmChartConfig")
	plan(0, "192.0.2.8").says("trustedIPs=192.0.2.8", "no longer", "192.0.2.7").neverSays("externalTrafficPolicy")

	// With an external IP on a node, K3s's service balancer hides the sender on port 80 whatever the policy.
	s.hasAddOn("traefik")
	s.post("/api/v1/namespaces/kube-system/services", `{"metadata": {"name": "traefik"}, "spec": {"type": "LoadBalancer", "ports": [{"name": "web", "port": 80, "nodePort": 30080}]}}`)
	t.Cleanup(func() { must(t, s.Send("DELETE", "/api/v1/namespaces/kube-system/services/traefik", "")) })
	s.answers = append(s.answers, "ingress-http-port=")
	plan(0, "").says("externalTrafficPolicy: Local", "server 127.0.0.11:80;").neverSays("10.42.")
	s.nodesHave(`{"type": "InternalIP", "address": "127.0.0.11"}, {"type": "ExternalIP", "address": "127.0.0.12"}`)
	plan(0, "").says("server 127.0.0.11:30080;")
}

func TestRancherKeepsTheLongTimeoutsOfIngressNginx(t *testing.T) {
	s := newRancherSite(t, "v1.34.3+rke2r1").runsPods()
	s.hasChart(".", "rancher", "2.14.3", "< 1.36.0-0")
	s.hasCertificate()
	s.installs()
	rancherWants(t, s.kubectl("get", "--raw", "/apis/networking.k8s.io/v1/namespaces/cattle-system/ingresses/rancher"), `proxy-read-timeout":"1800"`)

	const complaint = "after 60 s"
	command := func(more string) document {
		t.Helper()
		return s.json(0, s.arguments("helm-command=helm upgrade rancher rancher-stable/rancher -n cattle-system --set hostname=r.corp.test,tls=external,privateCA=true "+more)...)
	}
	command("--version 2.14.3").open("helm.values-doubtful").says(complaint)
	command("--version 2.14.3 --set ingress.includeDefaultExtraAnnotations=true").open()
	command("--version 2.13.3").open()

	s.runHelm("upgrade", "rancher", "rancher-2.14.3.tgz", "-n", "cattle-system", "--reuse-values", "--set", "ingress.includeDefaultExtraAnnotations=false")
	s.json(1, s.arguments()...).says(complaint)
	s.hasAddOn("rke2-traefik")
	s.json(1, s.arguments()...).neverSays(complaint)
}
