package e2e

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"heeler/tui/internal/lab/standin"
)

func newOfflineRancherSite(t *testing.T) (*rancherSite, standin.Certificate) {
	s := newRancherSite(t, rke2OfItsTime)
	s.hasChart(".", "rancher", "2.7.3", "< 1.26.0-0")
	return s, s.hasCertificate()
}

// installs goes as far as endpoint, which finds that the balancer is not there yet.
func (s *rancherSite) installs(more ...string) document {
	s.t.Helper()
	return s.json(1, s.offline(append(more, "--yes")...)...).open("net.refused")
}

func TestRancherBalancerFilesLetAnAgentThrough(t *testing.T) {
	for _, way := range []struct{ tls, balancer, file string }{
		{"external", "haproxy", "rancher-haproxy.cfg"}, {"secret", "nginx", "rancher-nginx-tcp.conf"}, {"secret", "haproxy", "rancher-haproxy-tcp.cfg"},
	} {
		t.Run(way.file, func(t *testing.T) {
			s, certificate := newOfflineRancherSite(t)
			ingress, key := standin.FreeAddress(t), certificate.KeyPEM()
			s.runsPods().installs("rancher-tls="+way.tls, "balancer="+way.balancer, "ingress-https-port="+rancherPort(ingress)).neverSays("PRIVATE KEY")
			if way.tls == "secret" {
				if s.secret("tls-rancher-ingress", "tls.crt") != certificate.PEM()+"\n" || s.secret("tls-rancher-ingress", "tls.key") != key {
					t.Fatal("tls-rancher-ingress does not hold the chain and its key")
				}
				standin.ServeTLS(t, ingress, certificate, http.HandlerFunc(s.serveAsRancher))
			}
			s.startBalancer(way.file, key)
			s.json(0, s.arguments()...).open().checked("pass", "Corp Root CA")
		})
	}
}

func TestRancherChangesOnlyWhatDiffers(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	s.post(rancherChartsAPI+"helmchartconfigs", `{"apiVersion": "helm.cattle.io/v1", "kind": "HelmChartConfig", "metadata": {"name": "rke2-ingress-nginx"},
"spec": {"valuesContent": "controller:\n  # Uploads are large.\n  config:\n    proxy-body-size: 1g\n"}}`)
	s.json(0, s.offline("--dry-run")...).open().says("Secret/tls-ca", "upgrade --install rancher", "proxy_set_header Upgrade", "use-forwarded-headers")
	s.json(1, s.offline()...).open("heeler.needs-yes")
	s.wrote()
	if _, err := os.Stat(filepath.Join(s.home, "rancher-install")); err == nil {
		t.Fatal("files were written without --yes")
	}

	s.runsPods().installs()
	rancherWants(t, s.ingressValues("rke2-ingress-nginx"), "# Uploads are large.", "proxy-body-size: 1g", `use-forwarded-headers: "true"`)
	if again := s.installs("rancher-task=install"); len(again.Changes) > 0 {
		t.Fatalf("a second run changed something:\n%s", again.stdout)
	}

	s.runHelm("upgrade", "rancher", "rancher-2.7.3.tgz", "-n", "cattle-system", "--reuse-values", "--set", "auditLog.level=2")
	s.json(1, s.offline("--yes", "rancher-task=install", "rancher-chart="+s.hasChart("new", "rancher", "2.7.4", ""))...).open("rancher.other-version")
	s.ca = standin.NewCA(t, "New Root CA")
	s.hasCertificate()
	s.json(0, s.offline("--dry-run", "rancher-task=install")...).says("may lose their connection")
	s.installs("rancher-task=install", "rancher-proxy=http://me:hunter2secret@proxy.corp.test:3128").neverSays("hunter2secret")
	s.installs("rancher-task=install", "rancher-replicas=1")
	rancherWants(t, s.runHelm("get", "values", "rancher", "-n", "cattle-system"), "replicas: 1", "level: 2", "me:hunter2secret@", ",.svc,")
	rancherWants(t, s.kubectl("get", "--raw", rancherDeployment), "heeler/ca-checksum")
	rancherWants(t, s.secret("tls-ca", "cacerts.pem"), s.ca.PEM())
	if info, err := os.Stat(filepath.Join(s.home, "rancher-install/values.yaml")); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("values with a password must be private: %v %v", info, err)
	}
}

func TestRancherCommandsByHandDoTheSame(t *testing.T) {
	s, certificate := newOfflineRancherSite(t)
	var shown struct {
		Plans []struct{ Stages []struct{ Commands []string } }
	}
	must(t, json.Unmarshal([]byte(s.json(0, s.offline("--dry-run", "rancher-tls=secret")...).stdout), &shown))
	script := "PATH=$PATH:" + s.Bin
	for _, plan := range shown.Plans {
		for _, stage := range plan.Stages {
			script += "\n" + strings.Join(stage.Commands, "\n")
		}
	}
	shell := exec.Command("sh", "-ec", script)
	shell.Env = s.env
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, output, script)
	}
	rancherWants(t, s.secret("tls-rancher-ingress", "tls.crt"), certificate.PEM())
	if d := s.runsPods().installs("rancher-task=install", "rancher-tls=secret"); len(d.Changes) != 1 {
		t.Fatalf("want only server-url left to set:\n%s", d.stdout)
	}
}

func TestRancherOfflineWithCertManagerBehindTraefik(t *testing.T) {
	s, certificate := newOfflineRancherSite(t)
	s.hasAddOn("traefik")
	s.run(2, s.offline("--yes", "rancher-tls=rancher")...).says("cert-manager-chart")
	s.hasChart(".", "cert-manager", "v1.12.3", ">= 1.22.0-0")
	s.runsPods().installs("rancher-tls=rancher", "balancer=none")
	rancherWants(t, s.kubectl("get", "--raw", "/apis/apps/v1/namespaces/cert-manager/deployments"), "harbor.corp.test/quay.io/jetstack/cert-manager-webhook:v1.12.3")

	s.run(2, s.offline("--yes", "rancher-task=install", "balancer-address=")...).says("balancer-address")
	s.installs("rancher-task=install")
	rancherWants(t, s.ingressValues("traefik"), "trustedIPs=127.0.0.1\n", "externalTrafficPolicy: Local", "kind: DaemonSet")
	s.startBalancer("rancher-nginx.conf", certificate.KeyPEM())
	s.json(0, s.arguments()...).open()
}

func TestRancherOnlineFitsTheVersionToTheCluster(t *testing.T) {
	s := newRancherSite(t, "v1.34.3+rke2r1")
	online := func(status int, more ...string) document {
		return s.json(status, s.arguments(append([]string{"--dry-run", "rancher-source=online", "rancher-host=" + rancherName, "rancher-tls=lets-encrypt",
			"lets-encrypt-email=ops@corp.test", "balancer=nginx"}, more...)...)...)
	}
	online(2).open("helm.repository-unreachable").says("404")
	s.hasRepository()
	online(0).says("--version 2.13.1", "agentTLSMode: system-store", "source: letsEncrypt", "ops@corp.test", "listen 80;")
	online(0, "rancher-registry=harbor.corp.test/mirror/").says(`systemDefaultRegistry: \"harbor.corp.test/mirror\"`).neverSays("rancherImage", "psp")
	online(1, "rancher-version=v2.12").open("helm.kube-version").says("2.12.3 runs on Kubernetes up to 1.33")
	online(2, "rancher-version=2.13.9").open("helm.version-not-published")
	s.env = append(s.env, "SSL_CERT_FILE="+s.write("trusted", s.ca.PEM()))
	s.hasCertificate()
	online(0, "rancher-tls=secret").says("agentTLSMode: system-store", "privateCA: false", "Secret/tls-rancher-ingress").neverSays("Secret/tls-ca")
}

func TestRancherRefusesBadInputAndLosesNothing(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	for _, answer := range []string{"rancher-host=a_b.test", "rancher-host=x.test; }", "rancher-host=https://x.test", "rancher-registry=a\"b", "rancher-tls=yes",
		"https-port=65536", "rancher-replicas=0", "rancher-proxy=proxy:3128", "balancer=f5", "balancer-address=10.0.0.300", "rancher-repo=file:///etc"} {
		s.run(2, s.offline("--yes", answer)...).says("will not do")
	}
	whole, err := os.ReadFile(filepath.Join(s.home, "rancher-2.7.3.tgz"))
	must(t, err)
	for chart, cause := range map[string]string{"absent.tgz": "heeler.file-unreadable", s.home: "helm.chart-unusable", s.write("bad/page.tgz", "<html>"): "helm.chart-unusable",
		s.write("bad/cut.tgz", string(whole[:len(whole)-6])): "helm.chart-unusable", s.hasChart("bad", "cert-manager", "v1.12.3", ""): "helm.chart-unusable"} {
		s.json(2, s.offline("--yes", "rancher-chart="+chart)...).open(cause)
	}
	s.json(1, s.offline("--yes", "rancher-tls=lets-encrypt")...).open("rancher.lets-encrypt-offline")
	s.hasProgram("helm2", "echo 'Client: v2.17.0+ga690bad'")
	s.json(1, s.offline("--yes", "helm=bin/helm2")...).open("helm.not-installed").says("v2.17.0")
	s.wrote()

	s.hasProgram("helm3", `[ "$1" = version ] && echo v3.9.0 && exit; echo 'Error: INSTALLATION FAILED: invalid ownership metadata' >&2; exit 1`)
	s.json(1, s.offline("--yes", "helm=bin/helm3")...).open("heeler.change-failed", "helm.resource-not-owned")

	if os.Getuid() != 0 {
		missing(t, errors.New("mounting needs root"))
	}
	s.program = "unshare"
	s.run(1, append([]string{"--mount", "sh", "-c", `mount -t tmpfs -o size=16k tmpfs "$0" && cd "$0" && echo 'mine: kept' >values.yaml && echo old >fullchain.crt
cat /dev/zero >fill 2>/dev/null; cd; "$@"; status=$?; cat "$0/values.yaml" "$0/fullchain.crt"; ls -A "$0"; exit $status`, filepath.Join(s.home, "rancher-install"), binary},
		s.offline("--yes")...)...).says("The disk is full", "mine: kept\nold\nfill\nfullchain.crt\nvalues.yaml\n")
}
