package images

import (
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/internal/registry"
	"heeler/probes/machine/machinetest"
)

var harbor = registry.Address{Host: "harbor.test"}

func listOf(text string) []entry {
	entries, _ := parseList("/list", text)
	return entries
}

func nodeWith(t *testing.T, registries string) node {
	n, ok := readNode(probes.Env{Machine: machinetest.New(map[string]string{"/r.yaml": registries}), Values: content.Values{key.Registries: "/r.yaml"}}, &probes.Report{})
	if !ok {
		t.Fatalf("cannot read %q", registries)
	}
	return n
}

func TestLists(t *testing.T) {
	for text, want := range map[string]string{
		"# mine\r\n  rancher/shell：v1 \r\nDocker.IO/rancher/fleet:v2 # why\n\"rancher/rancher–agent:v3\"\nrancher/shell:v1": "rancher/shell:v1 rancher/fleet:v2 rancher/rancher-agent:v3",
		"quay.io/x/a:1=harbor.test/olm/a": "quay.io/x/a:1=harbor.test/olm/a",
	} {
		var got []string
		for _, item := range listOf(text) {
			got = append(got, item.line(harbor))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for _, text := range []string{"", "# nothing", "<html><title>404</title>", "rancher/shell v0.1.19", "Rancher/Shell:v1", "rancher/shell:", "a/../../b:1", "a/b@sha256:12", "a/b:1=", strings.Repeat("a", 5000)} {
		entries, fault := parseList("/list", text)
		if probetest.WantFindings(t, probes.Result{Findings: []probes.Finding{fault}}, "images.list-invalid File /list"); entries != nil {
			t.Errorf("%.20q is taken for %v", text, entries)
		}
	}
}

func TestWhereANodeAsks(t *testing.T) {
	const hub, unreliable = "mirrors:\n  docker.io:\n    endpoint: [https://harbor.test]\n", "images.rewrite-unreliable File /r.yaml"
	for name, test := range map[string]struct{ registries, image, stops, want, says string }{
		"no mirror":      {"mirrors: {}", "rancher/a:1", "harbor.test/rancher/a:1", "", ""},
		"library":        {hub, "busybox:1", "harbor.test/library/busybox:1", "", `"pass"`},
		"rewrite":        {hub + `    rewrite: {"^(.*)$": "m/$1"}`, "rancher/a:1", "harbor.test/m/rancher/a:1", "", ""},
		"project":        {"mirrors:\n  '*':\n    endpoint: [https://other.test, https://harbor.test/v2/m]", "rancher/a:1", "other.test/rancher/a:1 harbor.test/m/rancher/a:1", "", ""},
		"bad pattern":    {hub + `    rewrite: {"^(.*": "m/$1"}`, "rancher/a:1", "harbor.test/rancher/a:1", unreliable, msg.ImagesRewriteInvalid.ID},
		"two patterns":   {hub + `    rewrite: {"^r": "a", "^ra": "b"}`, "rancher/a:1", "harbor.test/aancher/a:1", unreliable, msg.ImagesRewriteOverlaps("").ID},
		"no name":        {hub + `    rewrite: {"^r": "R"}`, "rancher/a:1", "harbor.test/rancher/a:1", unreliable, msg.ImagesRewriteNoName("").ID},
		"its own mirror": {"mirrors:\n  harbor.test:\n    endpoint: [https://harbor.test]\n    rewrite: {'^(.*)$': m/$1}", "rancher/a:1", "harbor.test/rancher/a:1", unreliable, msg.ImagesRewriteIgnored.ID},
	} {
		t.Run(name, func(t *testing.T) {
			entries := listOf(test.image)
			router := newRouter(nodeWith(t, test.registries), harbor, entries, nil)
			var got []string
			for _, stop := range router.route(entries[0]) {
				got = append(got, stop.server.Host+"/"+stop.image.String())
			}
			if probetest.WantFindings(t, probetest.Reported(router.report), test.want, test.says); strings.Join(got, " ") != test.stops {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestTheInstallerImage(t *testing.T) {
	listed := listOf("rancher/rke2-runtime:v1.25.7-rke2r1")
	entries := withNeeded(listed, content.Values{key.NodeVersion: "v1.25.7+rke2r1"})
	if implied, _ := impliedInstaller(listed); len(entries) != 2 || entries[1] != implied {
		t.Fatalf("got %v and %v", entries, implied)
	}
	place := registry.Place{Client: &registry.Client{Access: registry.Access{Address: harbor}}, Image: entries[1].Image}
	for state, want := range map[registry.State][2]string{registry.Present: {}, registry.Unanswered: {},
		registry.Missing: {"images.installer-missing Registry harbor.test", "images.installer-missing info Registry harbor.test"}} {
		outcome := registry.Outcome{Place: place, State: state}
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { explainNeeded(r, listed, entries, []registry.Outcome{{}, outcome}) }), want[0])
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { remarkOnInstaller(r, outcome) }), want[1])
	}
}

func TestWhatTheNodesLack(t *testing.T) {
	const login, ca, unprepared = "auth: {username: a, password: b}", "tls: {ca_file: /ca}", "images.node-unprepared File /r.yaml"
	access := registry.Access{Address: harbor, Trust: registry.Trust{CAFile: "/mine"}}
	for config, test := range map[string]struct{ want, says string }{
		login + ", " + ca: {"", `"reached-with-ca":"/mine"`}, login: {unprepared, msg.ImagesLacksCA.ID}, ca: {unprepared, msg.ImagesLacksLogin.ID},
	} {
		n := nodeWith(t, "configs:\n  harbor.test: {"+config+"}\n")
		probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { noteNeeds(r, n, access, true, harbor) }), test.want, test.says)
	}
	env := probes.Env{Catalogue: probetest.Catalogue(), Values: content.Values{key.ReachedRegistry: "harbor.test", key.ReachedWithCA: "/mine"}}
	probetest.WantFindings(t, probetest.Reported(func(r *probes.Report) { Settings(t.Context(), env, r) }), "images.node-settings", "/registry-ca.pem")
}

func TestTheProjectThatHasMostOfTheList(t *testing.T) {
	for repositories, want := range map[string]string{"m/r/a m/r/b old/r/a": "m", "r/a r/b r/c": "", "m/r/a": "tried", "": "tried"} {
		if got := projectInCatalog(strings.Fields(repositories), "tried", listOf("r/a:1\nr/b:1\nr/c:1")); got != want {
			t.Errorf("%q: got %q", repositories, got)
		}
	}
}

func TestArchitectures(t *testing.T) {
	for _, test := range []struct{ given, system, want string }{{"", "linux", "arm64"}, {"", "darwin", "amd64"}, {"x86_64 s390x", "linux", "amd64 s390x"}, {"any", "linux", ""}} {
		if got := depthOf(false, strings.Fields(test.given), test.system, "arm64").Architectures; strings.Join(got, " ") != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
