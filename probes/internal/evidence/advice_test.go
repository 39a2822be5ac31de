package evidence

import (
	"strings"
	"testing"

	"heeler/content"
)

// adviceFor is the first finding's cause, and its detail and steps as the user reads them.
func adviceFor(t *testing.T, log string) (cause, advice string) {
	t.Helper()
	finding := read(t, log)[0]
	catalogue, values := blank().matcher.catalogue, content.WithEngine(finding.Values)
	for _, step := range append(catalogue.Cause(finding.Cause).Fix, catalogue.Cause(finding.Cause).Verify) {
		if step.Applies(values) {
			advice += step.Fill("en", values) + "\n" + step.Run.Fill(values) + "\n"
		}
	}
	return finding.Cause.String(), advice
}

func TestTheServerLineGoesBeforeAReset(t *testing.T) {
	for _, log := range []string{"Error from server: etcdserver: no leader", "level=fatal msg=\"error validating peerURLs\""} {
		_, advice := adviceFor(t, log)
		before, _, resets := strings.Cut(advice, "systemctl stop")
		if !resets || !strings.Contains(before, `take "server:" out`) {
			t.Errorf("%s gives:\n%s", log, advice)
		}
	}
}

func TestAdviceFitsTheEvidence(t *testing.T) {
	const noCA = `level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": context deadline exceeded"` + "\n"
	for _, test := range []struct{ log, cause, says, never string }{
		{`FATA[2024-05-01T18:29:26Z] listen tcp :9345: bind: address already in use`, "node.port-in-use", "grep -w 9345", "29"},
		{`2024/05/01 18:29:26 [emerg] 7#7: bind() to [::]:443 failed (98: Address already in use)`, "node.port-in-use", "grep -w 443", "29"},
		{`May  1 18:29:26 a dockerd[1]: Bind for 0.0.0.0:80 failed: port is already allocated`, "node.port-in-use", "grep -w 80", "29"},
		{`May  1 18:29:26 a app[1]: Address already in use`, "node.port-in-use", "grep -w <port>", "29"},
		{noCA, "net.unreachable", "only relays", "127.0.0.1"},
		{`level=info msg="Running load balancer rke2-agent-load-balancer 127.0.0.1:6444 -> [192.0.2.4:9345]"` + "\n" + noCA, "net.unreachable", "If 192.0.2.4 answers ping", "6444"},
		{`The connection to the server 127.0.0.1:6443 was refused`, "net.refused", "logged this", "firewall"},
		{`Error: dial tcp 10.43.7.9:9501: connect: connection refused`, "net.refused", "not a machine", "ss -lntp"},
		{`Error: dial tcp 10.43.0.1:443: i/o timeout`, "net.unreachable", "kube-proxy", "ping"},
		{`Error: dial tcp 10.43.0.7:9345: i/o timeout`, "net.unreachable", "--add-port=9345/tcp", "not a machine"},
		{`Error: dial tcp: lookup db.shop.svc on 10.43.0.10:53: no such host`, "dns.unresolved", "CoreDNS is ready", "Add a record"},
		{`Error: Get "http://repo.test/a": request canceled while waiting for connection`, "net.unreachable", "--add-port=80/tcp", "443/tcp"},
		{`curl: (60) SSL certificate problem: self signed certificate. More details here: https://curl.se/docs/sslcerts.html`, "tls.unknown-authority", "<host>", "curl.se"},
		{`Error: failed calling webhook "webhook.cert-manager.io": Post "https://cert-manager-webhook.cert-manager.svc:443/mutate": x509: certificate signed by unknown authority`, "webhook.ca-bundle-stale", "-n cert-manager", "tls-ca"},
		{`Error: Kubernetes cluster unreachable: Get "https://127.0.0.1:6443/version": x509: certificate signed by unknown authority`, "cluster.untrusted", "fresh kubeconfig", "tls-ca"},
		{`Error: UPGRADE FAILED: "shop" has no deployed releases`, "helm.release-absent", "helm list", "uninstall"},
		{`Warning  FailedScheduling  0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports.`, "schedule.port-taken", "replicas", "<"},
		{`Warning  Failed  failed to resolve reference "docker.io/acme/ap:1": pull access denied, repository does not exist or may require authorization`, "registry.image-missing", "spelling of docker.io/acme/ap:1", "Push"},
		{`Warning  Failed  failed to resolve reference "r.test/acme/ap:1": pull access denied, repository does not exist or may require authorization`, "registry.unauthorized", "password", "Push"},
		{`May  1 10:00:00 localhost approve-csr.sh[7]: Unable to connect to the server: x509: certificate has expired or is not yet valid`, "ocp.stale-install-dir", "directory", "systemctl restart"},
		{`2024/05/01 10:00:00 [INFO] Waiting for server to become available: Get "https://127.0.0.1:6443/version": x509: certificate has expired or is not yet valid`, "tls.expired", "date -u", "systemctl restart"},
		{`level=info msg="To join agent node to cluster: rke2 agent -s https://192.0.2.4:9345"` + "\n" + `level=error msg="Head \"https://r.test/v2/\": http: server gave HTTP response to HTTPS client"`, "registry.plain-http", "restart rke2-server", "rke2-agent"},
		{`custom-4f1c Reconciled: waiting for plan to be applied`, "register.waiting", "rancher-system-agent", "15 seconds"},
	} {
		if cause, advice := adviceFor(t, test.log); cause != test.cause || !strings.Contains(advice, test.says) || strings.Contains(advice, test.never) {
			t.Errorf("%s\nwant %s with %q and without %q, got %s:\n%s", test.log, test.cause, test.says, test.never, cause, advice)
		}
	}
}
