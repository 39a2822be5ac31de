package wizard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes/machine"
)

// exchange is a question, an answer to it and a part of the refusal, if there is to be one.
type exchange struct{ question, answer, refusal string }

func converse(t *testing.T, flow string, given content.Values, exchanges []exchange) {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "notes"), []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	w, err := New(machine.Rooted(home, func(name string) string { return map[string]string{"HOME": home}[name] }), content.English, "test")
	if err != nil {
		t.Fatal(err)
	}
	s, err := w.Start(flow, Options{Answers: given})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for _, e := range exchanges {
		screen, err := s.Advance(t.Context(), nil)
		if err != nil || screen.Prompt == nil || !strings.Contains(screen.Prompt.Question, e.question) {
			t.Fatalf("want the question %q, got %+v, %v", e.question, screen.Prompt, err)
		}
		if err := s.Answer(e.answer); (err == nil) != (e.refusal == "") || err != nil && !strings.Contains(err.Error(), e.refusal) {
			t.Fatalf("%q at %q: want the refusal %q, got %v", e.answer, e.question, e.refusal, err)
		}
	}
}

func TestAPlansAnswersAreRefusedAtTheirOwnQuestions(t *testing.T) {
	converse(t, "openshift-plan", content.Values{key.Version: "4.16", key.Cluster: "ocp4", key.Domain: "example.test", key.MasterSize: "", key.WorkerSize: "", key.Interface: ""}, []exchange{
		{"plan file", "~/", "folder"},
		{"plan file", "~/notes/plan.yaml", "not a directory"},
		{"plan file", "~/new/plan.yaml", ""},
		{"helper", "192.0.2.777", "IPv4 address"},
		{"helper", "192.0.2.7", ""},
		{"real network", "192.0.2.7/24", "192.0.2.0/24"},
		{"real network", "192.0.2.0/24", ""},
		{"gateway", "198.51.100.1", "outside"},
		{"gateway", "192.0.2.1", ""},
		{"DNS server", "192.0.2.7,192.0.2.256", "IPv4 address"},
		{"DNS server", "192.0.2.7", ""},
		{"bootstrap", "192.0.2.7", "twice"},
		{"bootstrap", "a=192.0.2.19,b=192.0.2.20", "exactly one"},
		{"bootstrap", "boot=192.0.2.20", ""},
		{"masters", "192.0.2.23-21", "counts up"},
		{"masters", "192.0.2.20-22", "twice"},
		{"masters", "192.0.2.21-23", ""},
		{"workers", "api=192.0.2.31", "its own record"},
		{"workers", "", ""},
		{"MAC", "52:54:00:00:00:01", "1 given for 4"},
		{"MAC", "", ""},
		{"disk", "/dev/sda/", "device"},
		{"disk", "sda", ""},
		{"SSH key", "~/notes", "not a public key"},
		{"SSH key", "~/key.pub", ""},
		{"pull secret", "/var/www/html/secret.json", "anyone could download"},
		{"pull secret", "~/notes/secret.json", "not a directory"},
		{"pull secret", "~/secret.json", ""},
		{"offline install", "registry.example.test:99999", "host and port"},
		{"offline install", "registry.example.test:5000", ""},
		{"IP address", "300.0.2.7", "IPv4 address"},
		{"IP address", "", ""},
		{"CA certificate", "~/absent.pem", "no such file"},
		{"CA certificate", "~/notes", "certificate"},
		{"CA certificate", "", ""},
		{"proxy", "proxy example", "looks like http"},
		{"proxy", "proxy.example.test:3128", ""},
	})
}

func TestAMirrorsAddressIsRefusedAtItsOwnQuestion(t *testing.T) {
	converse(t, "openshift-mirror", nil, []exchange{
		{"plan file", "", ""},
		{"The mirror", "registry example", "looks like"},
		{"The mirror", "https://registry.example.test:5000/ocp4", ""},
		{"version", "4.16", "three numbers"},
	})
}

func TestARegistryAndAListAreRefusedAtTheirOwnQuestions(t *testing.T) {
	converse(t, "images", content.Values{key.Username: "loader"}, []exchange{
		{"registry", "harbor.example.test:99999", "looks like"},
		{"registry", "harbor.example.test", ""},
		{"needs a list", "0", ""},
		{"lists the images", "~/absent.txt", "no such file"},
	})
}
