package explain

import (
	"strings"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine/machinetest"
)

func TestWhatIsGivenIsReadOrRefused(t *testing.T) {
	catalogue := probetest.Catalogue()
	const diskFull = "error: no space left on device\n"
	m := machinetest.New(map[string]string{"/logs/a.log": diskFull, "/logs/core": "\x7fELF\x02\x01\x00", "/logs/config.yaml": "token:a\nnode-name: b\n"})
	for _, test := range []struct {
		text, path, want string
		complete         bool
	}{
		{text: diskFull, want: "node.disk-full ", complete: true},
		{text: "/logs/a.log", want: "node.disk-full ", complete: true},
		{text: "all is well", want: "explain.nothing-recognised ", complete: true},
		{path: "/logs/config.yaml", want: "rke2.config-syntax /logs/config.yaml", complete: true},
		{path: "/logs", want: "node.disk-full "},
		{path: "/logs/core", want: "explain.unreadable "},
		{path: "/absent", want: "explain.unreadable "},
		{want: "explain.unreadable "},
	} {
		var report probes.Report
		Explain(t.Context(), probes.Env{Catalogue: catalogue, Machine: m, Paths: strings.Fields(test.path), Values: content.Values{key.Text: test.text}}, &report)
		result := report.Result()
		if first := result.Findings[0]; first.Cause.String()+" "+first.Object.Name != test.want || result.Complete() != test.complete {
			t.Errorf("%q %s: got %+v", test.text, test.path, result)
		}
	}
}
