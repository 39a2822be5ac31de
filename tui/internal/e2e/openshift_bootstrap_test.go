package e2e

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

func (s *upiSite) watchBootstrap(status int, more ...string) document {
	s.t.Helper()
	return s.json(status, s.flow("openshift-bootstrap", append(more, "wait=0")...)...)
}

func (s *upiSite) opens(address string, ports ...string) {
	s.network.Inside(func() {
		for _, port := range ports {
			standin.Serve(s.t, address+":"+port, http.NotFoundHandler())
		}
	})
}

func (s *upiSite) servesConfig(address string, root standin.Certificate) {
	s.network.Inside(func() {
		standin.ServeTLS(s.t, address+":22623", root.Issue("api-int."+upiDomain), http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
			s.t.Errorf("the config server, which hands out secrets, was asked for %s", request.URL)
		}))
	})
}

// servesAPI puts the real API server at a machine's address, under the run's own certificate.
func (s *upiSite) servesAPI(address string, a *admin) {
	s.network.Inside(func() {
		standin.ServeTLS(s.t, address+":6443", s.made.Signer.Issue(upiHelper), a.Relay(func(*http.Request) {}))
	})
}

// bootsBootstrap serves the journal only to the holder of the run's key, and returns what sets its text.
func (s *upiSite) bootsBootstrap() (log func(string)) {
	s.plugIn(upiBootstrap)
	s.opens(upiBootstrap, "22")
	var text atomic.Value
	text.Store("")
	file := s.made.Journal.File()
	pair, err := tls.LoadX509KeyPair(file, file)
	must(s.t, err)
	s.network.Inside(func() {
		listener, err := tls.Listen("tcp", upiBootstrap+":19531", &tls.Config{Certificates: []tls.Certificate{pair}, ClientAuth: tls.RequireAnyClientCert})
		must(s.t, err)
		s.t.Cleanup(func() { _ = listener.Close() })
		go func() {
			_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
				if request.TLS.PeerCertificates[0].Equal(pair.Leaf) {
					_, _ = fmt.Fprintln(w, text.Load())
				}
			}))
		}()
	})
	return func(line string) { text.Store(line) }
}

// balances runs HAProxy from a file of the admin's own, with bootstrap first and master0 behind it.
func (s *upiSite) balances() {
	s.t.Helper()
	root, err := filepath.EvalSymlinks(s.path("root"))
	must(s.t, err, os.MkdirAll(root+"/var/lib/haproxy", 0o700))
	config := "global\n  maxconn 100\n  nbthread 1\n  stats socket " + root + "/var/lib/haproxy/stats\ndefaults\n  retries 0\n  timeout connect 30s\n  timeout client 30s\n  timeout server 30s\n"
	for _, port := range []string{"6443", "22623"} {
		config += fmt.Sprintf("listen port%s # mine\n  bind %s:%[1]s\n  server first %[3]s:%[1]s\n  server second %[4]s:%[1]s backup\n", port, upiHelper, upiBootstrap, upiMasters[0])
	}
	haproxy := s.network.Command("haproxy", "-W", "-db", "-p", s.path("haproxy.pid"), "-f", s.write("root/etc/haproxy/haproxy.cfg", config))
	must(s.t, haproxy.Start())
	s.t.Cleanup(func() { _, _ = haproxy.Process.Signal(syscall.SIGTERM), haproxy.Wait() })
	must(s.t, lab.Eventually(patience, func() error {
		_, err := os.Stat(root + "/var/lib/haproxy/stats")
		return err
	}))
}

// upiEtcdPod crashes with these last words, or is ready if there are none.
func (a *admin) upiEtcdPod(version, lastWords string) {
	a.t.Helper()
	const node = "master1"
	container := map[string]string{"4.3": "etcd-member", "4.16": "etcd"}[version]
	const pods = "/api/v1/namespaces/openshift-etcd/pods"
	if a.Send("GET", pods+"/"+node, "") != nil {
		_ = a.Send("POST", "/api/v1/namespaces", `{"metadata": {"name": "openshift-etcd"}}`) // An earlier test may have made it.
		must(a.t, a.Send("POST", pods, fmt.Sprintf(`{"metadata": {"name": %q}, "spec": {"nodeName": "%[1]s.%s", "containers": [{"name": %q, "image": "etcd"}]}}`, node, upiDomain, container)))
		a.t.Cleanup(func() { must(a.t, a.Send("DELETE", pods+"/"+node+"?gracePeriodSeconds=0", "")) })
	}
	must(a.t, a.Send("PATCH", pods+"/"+node+"/status", fmt.Sprintf(`{"status": {"containerStatuses": [{"name": %q, "image": "etcd", "ready": %t,
"lastState": {"terminated": {"exitCode": 1, "message": %q}}}]}}`, container, lastWords == "", lastWords)))
}

const (
	upiComplete    = `{apiVersion: v1, kind: ConfigMap, metadata: {name: bootstrap, namespace: kube-system}, data: {status: complete}}`
	upiEtcdRefusal = "2020-02-06 11:02:10.118 C | etcdmain: member 5c1e77d09b3a4f21 has already been bootstrapped"
	upiPullFailure = `Feb 06 10:00:01 bootstrap release-image-download.sh[1512]: Error: error pulling image "registry.example.test:5000/ocp4/openshift4@sha256:3a51": ` +
		`pinging docker registry returned: Get https://registry.example.test:5000/v2/: x509: certificate signed by unknown authority`
	upiNoKindYet = `Feb 06 10:09:01 bootstrap bootkube.sh[1612]: "99_openshift-machineconfig_99-master-ssh.yaml": unable to get REST mapping: no matches for kind "MachineConfig" in version "machineconfiguration.openshift.io/v1"`
)

func TestUPIBootstrapTellsWaitingFromBroken(t *testing.T) {
	onEachOpenShift(t, func(t *testing.T, version string) {
		a := newAdmin(t, clusters[lab.Newest])
		s := newUPISite(a.user, version)
		s.hasFiles(s.installerRun(30 * time.Hour)).watchBootstrap(1).open("ocp.stale-install-dir")
		s.hasFiles(s.installerRun(time.Hour)).watchBootstrap(1).open("ocp.bootstrap-running").says("does not answer on port 22")

		log := s.bootsBootstrap()
		s.watchBootstrap(1).open("ocp.bootstrap-running").says("once it has pulled the release").neverSays("could not be read")
		log(upiPullFailure)
		s.watchBootstrap(1).open("registry.untrusted-ca")
		// Once the release is there, a failed pull is history.
		log(upiPullFailure + "\n" + upiNoKindYet)
		s.servesConfig(upiBootstrap, s.made.Root)
		s.watchBootstrap(1).open("ocp.balancer-not-passing").says("198.51.100.7:22623")
		s.balances()
		s.watchBootstrap(1).open("ocp.bootstrap-running").says("Not every master has fetched").finding("harmless.machine-config")

		for _, master := range upiMasters {
			s.plugIn(master)
			s.opens(master, "22", "10250")
		}
		s.watchBootstrap(1).open("ocp.bootstrap-running").says("no API answers")
		stalled := s.watchBootstrap(1, "phase-limit=0").says("A temporary API starts", "stuck").finding("ocp.bootstrap-stalled")
		if strings.Contains(stalled.Fix, "SRV records") != (version == "4.3") || !strings.Contains(stalled.Fix, "core@"+upiBootstrap) {
			t.Fatalf("not this phase's advice: %s", stalled.Fix)
		}
		s.servesAPI(upiBootstrap, a)
		s.watchBootstrap(1).open("ocp.bootstrap-running").says("Not every master serves")

		a.upiEtcdPod(version, upiEtcdRefusal)
		s.opens(upiMasters[0], "2379")
		s.watchBootstrap(1).open("ocp.etcd-repair-unsafe").says("master2 either").neverSays("member-remove", "member remove")
		s.opens(upiMasters[2], "2379")
		repair := s.watchBootstrap(1).open("etcd.already-bootstrapped")
		if version == "4.3" {
			repair.says("core@198.51.100.21 sudo -E /usr/local/bin/etcd-member-remove.sh etcd-member-master1.ocp4.example.test",
				"core@198.51.100.22 sudo -E /usr/local/bin/etcd-member-add.sh 198.51.100.21 etcd-member-master1.").neverSays("etcdctl member remove")
		} else {
			repair.says("exec etcd-master0.ocp4.example.test", "etcd-peer-master1.ocp4.example.test", "quorum guard").neverSays("etcd-member-add.sh")
		}
		s.watchBootstrap(1, "reinstalled=Master1").open("etcd.already-bootstrapped")
		s.watchBootstrap(0, "reinstalled=master0").open().says("nothing to repair")
		s.watchBootstrap(2, "reinstalled=worker0").says("no master called")
		a.upiEtcdPod(version, "")

		for _, master := range upiMasters {
			s.servesAPI(master, a)
		}
		s.watchBootstrap(1).open("ocp.bootstrap-running").says("has not reported that it is done")
		s.servesConfig(upiMasters[2], s.installerRun(0).Root)
		if stale := s.watchBootstrap(1).open("ocp.stale-install-dir").finding("ocp.stale-install-dir"); !strings.HasPrefix(stale.Evidence[0].Subject, "master2") {
			t.Fatalf("want master2 named, got %v", stale)
		}
		a.createForNow(upiComplete)
		s.watchBootstrap(1).open("heeler.needs-yes", "ocp.bootstrap-in-balancer")
		s.watchBootstrap(0, "--yes").open().says("no longer has bootstrap")
		outcome{t: t, stdout: s.read("root/etc/haproxy/haproxy.cfg")}.says("# mine", "server second").neverSays(upiBootstrap)
		a.wrote()
	})
}
