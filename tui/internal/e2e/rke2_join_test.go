package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"heeler/tui/internal/lab/standin"
)

// rke2Disables is what a server of that minor release makes of its config.yaml, after RKE2's pkg/cli/cmds/server.go and pkg/rke2/rke2.go.
func rke2Disables(t *testing.T, minor int, config string) map[string]bool {
	var keys map[string]yaml.Node
	must(t, yaml.Unmarshal([]byte(config), &keys))
	values := func(key, standard string) []string {
		node, given := keys[key]
		var list []string
		if given && node.Decode(&list) != nil {
			standard = node.Value
		}
		if list == nil {
			return strings.FieldsFunc(standard, func(r rune) bool { return r == ',' })
		}
		return list
	}
	disables := map[string]bool{}
	for _, name := range append(values("disable", ""), "coredns", "servicelb", "traefik", "local-storage", "metrics-server") {
		disables[name] = true
	}
	allBut := func(chosen []string, items ...string) {
		for _, item := range items {
			if !slices.Contains(chosen, item) {
				disables["rke2-"+item], disables["rke2-"+item+"-crd"] = true, true
			}
		}
	}
	cni := values("cni", "canal")
	if allBut(cni, "calico", "canal", "cilium"); cni[0] != "multus" {
		disables["rke2-multus"] = true
	}
	if minor >= 27 {
		allBut(cni, "flannel")
	}
	switch ingress := values("ingress-controller", "ingress-nginx"); {
	case minor >= 36 || minor < 27:
	case minor >= 30:
		allBut(ingress, "ingress-nginx", "traefik")
	default:
		allBut(ingress, "ingress-nginx")
	}
	return disables
}

// showing moves the join port to a front that shows these fields beside the usual ones. Without etcd it answers as on SQLite.
func (s *rke2Supervisor) showing(t *testing.T, fields map[string]any, etcd bool) *rke2Supervisor {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(s.ca.PEM()))
	behind := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: s.address})
	behind.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}
	behind.ModifyResponse = func(response *http.Response) error {
		var config map[string]any
		if !strings.HasSuffix(response.Request.URL.Path, "/config") || json.NewDecoder(response.Body).Decode(&config) != nil {
			return nil
		}
		maps.Copy(config, fields)
		body, err := json.Marshal(config)
		response.Body = io.NopCloser(bytes.NewReader(body))
		response.Header.Del("Content-Length")
		return err
	}
	s.address = standin.FreeAddress(t)
	s.serve(t, s.address, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch {
		case !strings.HasSuffix(request.URL.Path, "/server-bootstrap"):
			behind.ServeHTTP(w, request)
		case !etcd:
			http.Error(w, "etcd disabled", http.StatusBadRequest)
		case request.Method != http.MethodHead:
			t.Error("the cluster's keys were asked for")
		}
	}))
	return s
}

func startRKE2Cluster(t *testing.T, minor int, config, agentPassword string) *rke2Supervisor {
	fields := map[string]any{"Disables": rke2Disables(t, minor, config)}
	if minor >= 27 {
		fields["SupervisorMetrics"] = false
	}
	return startRKE2Supervisor(t, "rke2", agentPassword).showing(t, fields, true)
}

func (s *rke2Supervisor) joined(more ...string) []string {
	return append([]string{"source=online", "wait=0", "node-role=server", "node-name=platform2", "join-address=" + s.address, "join-token=" + s.token}, more...)
}

func TestRKE2GivesAFurtherServerTheChartsOfItsCluster(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		minor                   int
		release, first, already string
	}{
		"Multus, Traefik and a long list": {34, "1.34", "cni: [multus, calico]\ningress-controller: traefik\ndisable: [rke2-snapshot-controller, rke2-snapshot-controller-crd, mine]", ""},
		"Flannel without an ingress":      {28, "1.28", "cni: flannel\ningress-controller: none", ""},
		"an old one with its own plugin":  {25, "1.25", "disable: [rke2-canal, rke2-ingress-nginx]", ""},
		"a server that would select less": {34, "1.34", "", "cni: multus,calico\ningress-controller: none\ndisable: rke2-coredns\ndisable+: [rke2-metrics-server]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, m := startRKE2Cluster(t, test.minor, test.first, rke2Password), newRKE2Machine(t, map[string]string{rke2Config: test.already})
			m.hasProgram("curl", "exit 1")
			m.rke2(1, s.joined("--yes", "release="+test.release)...)
			written := m.read("root" + rke2Config)
			if got, want := rke2Disables(t, test.minor, written), rke2Disables(t, test.minor, test.first); !maps.Equal(got, want) || !strings.Contains(written, "token:") {
				t.Errorf("it would disable\n%v\nand the cluster\n%v\nwith\n%s", got, want, written)
			}
		})
	}
}

func TestRKE2AsksForWhatTheClusterDoesNotShow(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		minor                              int
		first, agents, key, answer, writes string
	}{
		"an agent-token":  {34, "cni: calico", "agents-own-word", "agent-token", "K10::node:agents-own-word", "agent-token: \"agents-own-word\"\n"},
		"two controllers": {34, "ingress-controller: [traefik, ingress-nginx]", rke2Password, "ingress-controller", "traefik,ingress-nginx", "ingress-controller:\n  - \"traefik\"\n  - \"ingress-nginx\"\n"},
		"v1.36":           {36, "ingress-controller: none", rke2Password, "ingress-controller", "none", "ingress-controller: \"none\"\n"},
		"no plugin":       {25, "cni: none", rke2Password, "cni", "none", "cni: \"none\"\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, m := startRKE2Cluster(t, test.minor, test.first, test.agents), newRKE2Machine(t, nil)
			m.hasProgram("curl", "exit 1")
			before := m.files()
			m.rke2(1, s.joined("--yes")...).open("rke2.cluster-setting-unknown").says("the answer " + test.key)
			m.isStill(before)
			m.rke2(1, s.joined("--yes", test.key+"="+test.answer)...).neverSays("agents-own-word")
			written := m.read("root" + rke2Config)
			if !strings.Contains(written, test.writes) || !maps.Equal(rke2Disables(t, test.minor, written), rke2Disables(t, test.minor, test.first)) {
				t.Errorf("want %q in:\n%s", test.writes, written)
			}
		})
	}
}

func TestRKE2AsksForTheAgentTokenAndTheIngressByKeys(t *testing.T) {
	t.Parallel()
	s, m := startRKE2Cluster(t, 36, "", "agents-own-word"), newRKE2Machine(t, nil)
	arguments := []string{"run", "rke2", "--set", "distribution=rke2", "--set", "release=1.36", "--set", "registry="}
	for _, setting := range s.joined() {
		arguments = append(arguments, "--set", setting)
	}
	m.open(arguments...).choose("Give the agents' token").sees("prints it:").enter("wrong").
		sees("refuses this agent-token").choose("Give the agents' token").sees("prints it:").press("C-u").enter("agents-own-word").
		sees("Choose another name").choose("Go on").
		choose("Say which ingress controller").choose("It has no such key").sees("same packaged charts")
}

func TestRKE2DoesNotInstallAServerThatHasNoEtcdToJoin(t *testing.T) {
	t.Parallel()
	s, m := startRKE2Supervisor(t, "k3s", rke2Password).showing(t, nil, false), newRKE2Machine(t, nil)
	before := m.files()
	m.rke2(1, s.joined("--yes", "distribution=k3s")...).open("etcd.not-enabled")
	m.isStill(before)
	m.rke2(0, s.joined("--dry-run", "distribution=k3s", "node-role=agent")...)
	m.write("root/etc/default/k3s", "K3S_DATASTORE_ENDPOINT=postgres://db.example.test/k3s\n")
	m.rke2(0, s.joined("--dry-run", "distribution=k3s")...)
}

func TestRKE2WantsTheArchivesOfTheClustersChartsOffline(t *testing.T) {
	t.Parallel()
	s, m := startRKE2Cluster(t, 34, "cni: multus,canal\ningress-controller: traefik", rke2Password), newRKE2Machine(t, nil)
	m.rke2(1, s.joined("--dry-run", "node-role=agent", "source=offline", "artifacts="+m.downloads("files", "v1.34.7+rke2r1", rke2Bundle))...).
		open("rke2.artifact-mismatch").says("rke2-images-multus.linux", "rke2-images-traefik.linux")
}
