package e2e

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

func TestEachWayToHaveNoAccessGetsItsOwnCause(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	good := lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Admin))
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { must(t, silent.Close()) })
	stranger, website := httptest.NewTLSServer(http.NotFoundHandler()), httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(stranger.Close)
	t.Cleanup(website.Close)

	for name, test := range map[string]struct{ path, cause, says string }{
		"no file":      {"absent", "cluster.no-kubeconfig", "no such file"},
		"empty file":   {a.write("empty", ""), "cluster.no-kubeconfig", "has no context"},
		"a folder":     {a.home, "cluster.kubeconfig-unreadable", "not a regular file"},
		"damaged":      {a.write("damaged", "clusters: [oops"), "cluster.kubeconfig-invalid", "scp"},
		"lost CA":      {a.write("lost", lab.Kubeconfig(a.Server, "/absent.crt", "x")), "cluster.kubeconfig-invalid", "absent.crt"},
		"dead server":  {a.write("dead", strings.Replace(good, a.Server, "https://"+standin.FreeAddress(t), 1)), "cluster.unreachable", "Nothing listens"},
		"dead Rancher": {a.write("proxied", strings.Replace(good, a.Server, "https://"+standin.FreeAddress(t)+"/k8s/clusters/local", 1)), "cluster.unreachable", "goes through Rancher"},
		"silent":       {a.write("silent", strings.Replace(good, a.Server, "https://"+silent.Addr().String(), 1)), "cluster.unreachable", "No reply came"},
		"other CA":     {a.write("stranger", strings.Replace(good, a.Server, stranger.URL, 1)), "cluster.untrusted", "fresh kubeconfig"},
		"a website":    {a.write("website", strings.Replace(good, a.Server, website.URL, 1)), "cluster.bad-answer", "6443"},
		"bad token":    {a.write("token", lab.Kubeconfig(a.Server, a.Authority(), "wrong")), "cluster.unauthorized", "expired"},
		"no rights":    {a.Kubeconfig(lab.Nobody), "cluster.forbidden", "cannot get resource"},
	} {
		t.Run(name, func(t *testing.T) {
			// KUBECONFIG is good, and must not be fallen back on.
			newUser(t, a.env...).json(2, "run", "namespace", "--kubeconfig", test.path).open(test.cause).says(test.says)
		})
	}
	a.json(2, "run", "namespace", "--context", "absent").open("cluster.context-unknown").says("[lab]")
}

func TestANoviceCanPointToAnotherKubeconfig(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.write("copy.yaml", "\ufeff"+strings.ReplaceAll(lab.Kubeconfig(a.Server, a.Authority(), a.Token(lab.Admin)), "\n", "\r\n"))
	a.open("run", "namespace", "--kubeconfig", "absent").sees("No kubeconfig was found").
		choose("Use another kubeconfig").sees("Path of").press("C-u").enter("~/copy.yaml").sees("Cluster reached", "Which namespace?")
}
