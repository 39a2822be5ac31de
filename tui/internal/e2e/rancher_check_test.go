package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"heeler/tui/internal/lab"
)

func (s *rancherSite) installedByHand(values string) {
	s.t.Helper()
	s.runHelm("upgrade", "--install", "rancher", "rancher-2.7.3.tgz", "-n", "cattle-system", "--create-namespace",
		"--set", "global.cattle.psp.enabled=false,hostname="+rancherName+","+values)
}

func (s *rancherSite) hasSecret(name string, files ...string) {
	s.t.Helper()
	_ = s.Send("DELETE", "/api/v1/namespaces/cattle-system/secrets/"+name, "") // It may not be there.
	var entries []string
	for pair := range slices.Chunk(files, 2) {
		entries = append(entries, fmt.Sprintf("%q: %q", pair[0], pair[1]))
	}
	s.post("/api/v1/namespaces/cattle-system/secrets", fmt.Sprintf(`{"metadata": {"name": %q}, "stringData": {%s}}`, name, strings.Join(entries, ",")))
}

// hasPendingRelease adds the record that an interrupted Helm leaves.
func (s *rancherSite) hasPendingRelease() {
	var record bytes.Buffer
	zipped := gzip.NewWriter(&record)
	_, err := zipped.Write([]byte(`{"name": "rancher", "namespace": "cattle-system", "version": 9, "info": {"status": "pending-upgrade"}, "chart": {"metadata": {"name": "rancher"}}}`))
	must(s.t, err, zipped.Close())
	s.post("/api/v1/namespaces/cattle-system/secrets", fmt.Sprintf(`{"metadata": {"name": "pending", "labels": {"owner": "helm"}}, "stringData": {"release": %q}}`,
		base64.StdEncoding.EncodeToString(record.Bytes())))
}

func TestRancherSeesWhatStandsInTheWay(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	refuses := func(cause string) document { t.Helper(); return s.json(1, s.offline("--yes")...).open(cause) }
	node := func(path, patch string) {
		for i := range 3 {
			must(t, s.Send("PATCH", fmt.Sprint("/api/v1/nodes/node-", i, path), patch))
		}
	}
	node("/status", `{"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}}`)
	s.json(1, s.offline("--yes")...).open(slices.Repeat([]string{"cluster.node-not-ready"}, 3)...)
	node("/status", `{"status": {"conditions": [{"type": "Ready", "status": "True"}]}}`)

	must(t, lab.Eventually(patience, func() error { s.makeSetting(); return s.Send("GET", rancherServerURL, "") }))
	refuses("rancher.leftovers").says("settings.management.cattle.io", "run uninstall")
	s.open(s.offline()...).sees("has left things behind").choose("Remove what the earlier Rancher left").sees("heeler › Remove Rancher").hangUp()
	s.create(namespaceWith("cattle-system"))
	s.post(filepath.Dir(rancherDeployment), `{"metadata": {"name": "cattle-cluster-agent"}, "spec": {"selector": {"matchLabels": {"a": "b"}},
"template": {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "a", "image": "a"}]}}}}`)
	refuses("rancher.downstream-cluster")
	must(t, s.Send("DELETE", "/api/v1/namespaces/cattle-system", ""))
	refuses("namespace.terminating")
	s.open(s.offline()...).sees("The namespace is being deleted").choose("Remove the stuck namespace").sees("heeler › Remove a stuck namespace", "cattle-system")
	s.json(2, s.offline("--kubeconfig="+s.Kubeconfig(lab.Nobody))...).open("cluster.forbidden")
	s.wrote()
}

func TestRancherFindsAReleaseInTheWrongNamespace(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	s.runHelm("install", "rancher", "rancher-2.7.3.tgz", "--set", "global.cattle.psp.enabled=false,tls=external")
	s.json(1, s.offline("--yes")...).open("rancher.leftovers").handedOut("uninstall rancher -n default")
}

func TestRancherChecksAnInstallMadeByHand(t *testing.T) {
	s, certificate := newOfflineRancherSite(t)
	s.json(2, "run", "rancher-check").open("rancher.not-installed")
	s.runsPods().installedByHand("ingress.tls.source=secret,privateCA=true")
	must(t, lab.Eventually(patience, func() error { return s.Send("GET", rancherServerURL, "") }))
	s.earlier += len(s.writes())
	finds := func(causes ...string) document { t.Helper(); return s.json(1, s.arguments("--yes")...).open(causes...) }

	s.hasSecret("tls-ca", "ca.crt", s.ca.PEM())
	finds("helm.tls-secret-missing").says("no entry named cacerts.pem")
	s.run(0, "report").says("Rancher version: 2.7.3")
	s.hasSecret("tls-ca", "cacerts.pem", s.ca.PEM())
	finds("helm.tls-secret-missing").says("Secret/tls-rancher-ingress")
	s.wrote()

	s.installedByHand("tls=external,privateCA=true,systemDefaultRegistry=harbor.corp.test")
	must(t, lab.Eventually(patience, func() error {
		if d := rancherObject[appsv1.Deployment](s, rancherDeployment); d.Status.ObservedGeneration < d.Generation {
			return errors.New("not rolled out")
		}
		return nil
	}))
	finds("lb.forwarded-proto-missing", "helm.values-doubtful").says("rancherImage", "useBundledSystemChart")
	term := s.open(s.arguments()...).sees("Rancher 2.7.3 is installed").choose("Check this install").sees("X-Forwarded-Proto does not reach it").
		choose("Set up the ingress").sees("Which balancer").choose("nginx").sees("from which your balancers").enter("127.0.0.1").sees("Have the ingress keep").choose("Go ahead").sees("rancher-nginx.conf")
	s.write("rancher-install/fullchain.crt", certificate.PEM()+"\n")
	s.startBalancer("rancher-nginx.conf", certificate.KeyPEM())
	term.press("Enter").sees("› Check it from outside").press("Enter").sees("No link is broken").choose("Finish").sees("Nothing that was checked").press("q").sees("exit status 0")
}

func TestRancherNamesWhatHoldsUpTheRollout(t *testing.T) {
	s, _ := newOfflineRancherSite(t)
	run := s.json(1, s.offline("--yes", "rancher-wait=0")...).open("rancher.pods-not-made").Run
	must(t, s.Send("DELETE", "/api/v1/namespaces/cattle-system/secrets/tls-ca", ""))
	s.json(1, "resume", run).open("helm.tls-secret-missing")
	watches := func(cause, status, wait string) document {
		t.Helper()
		must(t, s.Send("DELETE", "/api/v1/namespaces/cattle-system/pods", ""))
		s.hasPod("rancher-a", status)
		return s.json(1, s.offline("--yes", "rancher-task=install", "rancher-wait="+wait)...).open(cause)
	}
	event := func(reason, message string) {
		s.post("/api/v1/namespaces/cattle-system/events", fmt.Sprintf(`{"metadata": {"generateName": "e-"}, "type": "Warning", "reason": %q, "message": %q,
"involvedObject": {"kind": "Pod", "namespace": "cattle-system", "name": "rancher-a"}}`, reason, message))
	}
	// With an hour's patience, only a cause ends the wait.
	watches("rancher.unschedulable", `{"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "3 Insufficient memory."}]}`, "1h").says("Insufficient memory")
	watches("cluster.pod-not-ready", rancherPodWaiting("ContainerCreating", ""), "1s")
	event("FailedMount", `MountVolume.SetUp failed for volume "tls-ca-volume" : secret "tls-ca" not found`)
	event("Failed", `Failed to pull image "harbor.corp.test/rancher/rancher:v2.7.3": rpc error: code = NotFound desc = failed to resolve reference: not found`)
	watches("registry.image-missing", rancherPodWaiting("ImagePullBackOff", `Back-off pulling image "harbor.corp.test/rancher/rancher:v2.7.3"`), "1h")

	must(t, s.Send("DELETE", "/api/v1/namespaces/cattle-system/pods", ""))
	s.hasPendingRelease()
	s.json(1, s.offline("--yes", "rancher-task=install")...).open("helm.release-stuck").says("pending-upgrade")
}

func TestRancherChecksAPastedCommand(t *testing.T) {
	s := newRancherSite(t, rke2OfItsTime)
	checks := func(status int, command string) document {
		t.Helper()
		return s.json(status, s.arguments("--yes", "helm-command="+command)...)
	}
	const start = "helm upgrade --install rancher rancher-stable/rancher -n cattle-system --set hostname=r.corp.test "
	checks(1, rancherCommandFromAWebPage).open("command.broken-continuation", "command.typographic-characters", "helm.psp-enabled",
		"helm.tls-secret-missing", "lb.forwarded-proto-missing", "helm.values-doubtful").handedOut("--namespace cattle-system \\\n")
	checks(2, "helm install cert-manager jetstack/cert-manager").open("helm.command-not-found")
	checks(2, start+"-f absent.yaml").open("heeler.file-unreadable")

	s.hasAddOn("rke2-traefik")
	s.hasIngressValues("rke2-traefik", "ports: {web: {forwardedHeaders: {trustedIPs: [192.0.2.1]}}}")
	s.write("mine.yaml", "\ufefftls: external\r\nglobal:\r\n  cattle: {psp: {enabled: false}}\r\n")
	checks(0, start+"--version 2.9.3 -f mine.yaml --set agentTLSMode=system-store").open()
	s.wrote()
}
