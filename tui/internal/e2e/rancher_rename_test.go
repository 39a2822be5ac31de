package e2e

import (
	"fmt"
	"testing"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

const newRancherName = "new.corp.test"

// hasClusters gives Rancher's record of its own cluster and of two others.
func (s *rancherSite) hasClusters() {
	s.post(rancherDefinition, rancherKind("Cluster", "management.cattle.io", "v3", "Cluster"))
	for id, name := range map[string]string{"local": "local", "c-m-1": "factory", "c-m-2": "shop"} {
		must(s.t, lab.Eventually(patience, func() error {
			return s.Send("POST", "/apis/management.cattle.io/v3/clusters",
				fmt.Sprintf(`{"apiVersion": "management.cattle.io/v3", "kind": "Cluster", "metadata": {"name": %q}, "spec": {"displayName": %q}}`, id, name))
		}))
	}
}

func (s *rancherSite) wantsServerURL(host string) {
	s.t.Helper()
	if got, want := rancherObject[struct{ Value string }](s, rancherServerURL).Value, "https://"+host+":"+rancherPort(s.front); got != want {
		s.t.Fatalf("want server-url %s, got %s", want, got)
	}
}

// newRenamedSite has an installed Rancher with registered clusters, and a certificate and DNS record for a new name.
func newRenamedSite(t *testing.T) *rancherSite {
	s, _ := newOfflineRancherSite(t)
	s.answers = append(s.answers, "nameserver="+standin.StartDNS(t, "127.0.0.1 "+rancherName+" "+newRancherName))
	s.runsPods().installs()
	s.hasClusters()
	s.write("new.crt", s.ca.Issue(newRancherName).PEM())
	s.earlier += len(s.writes())
	return s
}

func TestRancherNewNameStrandsNothingSilently(t *testing.T) {
	s := newRenamedSite(t)
	change := func(more ...string) document {
		t.Helper()
		return s.json(1, s.offline(append(more, "--yes", "rancher-task=install")...)...)
	}
	change("rancher-host="+newRancherName).open("rancher.agents-cut-off").says("c-m-1", "factory", "c-m-2", "does not support")
	change("rancher-host="+newRancherName, "accept-disconnect=c-m-1").open("rancher.agents-cut-off").says("c-m-2").neverSays("factory")
	other := standin.NewCA(t, "New Root CA")
	s.write("other/root.crt", other.PEM())
	change("tls-certificate=" + s.write("other/server.crt", other.Issue(rancherName).PEM())).open("rancher.agents-cut-off")
	s.wrote()

	// The port stays the one in server-url.
	change("rancher-host="+newRancherName, "accept-disconnect=c-m-1,c-m-2", "https-port=").
		open("net.refused", "rancher.agents-to-reconnect").says("rancher2_connection_info.json", "factory")
	s.wantsServerURL(newRancherName)
	if again := s.installs("rancher-task=install", "rancher-host="+newRancherName); len(again.Changes) > 0 {
		t.Fatalf("a second run changed something:\n%s", again.stdout)
	}
}

func TestRancherFindsAServerURLThatWasLeftBehind(t *testing.T) {
	s := newRenamedSite(t)
	set := func(values string) {
		s.runHelm("upgrade", "rancher", "rancher-2.7.3.tgz", "-n", "cattle-system", "--reuse-values", "--set", values)
	}
	rename := s.offline("--yes", "rancher-task=install", "rancher-host="+newRancherName, "accept-disconnect=c-m-1,c-m-2")
	set("extraEnv[0].name=CATTLE_SERVER_URL,extraEnv[0].value=https://" + rancherName)
	s.json(1, rename...).open("helm.values-wrong").says("CATTLE_SERVER_URL")

	set("extraEnv[0].name=OTHER,hostname=" + newRancherName)
	s.json(1, "run", "rancher-check").says("register.server-url-wrong", "Rancher's name before")
	// An Ingress of the user's own keeps the old name alive, and so server-url may stay.
	const kept = "/apis/networking.k8s.io/v1/namespaces/cattle-system/ingresses"
	s.post(kept, `{"metadata": {"name": "old-name"}, "spec": {"rules": [{"host": "`+rancherName+`"}]}}`)
	s.installs("rancher-task=install", "rancher-host="+newRancherName)
	s.wantsServerURL(rancherName)
	must(t, s.Send("DELETE", kept+"/old-name", ""))
	s.json(1, rename...).open("net.refused", "rancher.agents-to-reconnect")
	s.wantsServerURL(newRancherName)
}
