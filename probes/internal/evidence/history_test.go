package evidence

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
)

// The logs in testdata/healthy follow what the programs' sources print during good starts, joins, restarts and upgrades.
func TestHealthyLogsRaiseNothing(t *testing.T) {
	// etcd repeats a peer's last error once after the peer is back, which no line takes back.
	warnings := map[string][]string{"etcd.log": {"net.refused"}}
	paths, _ := filepath.Glob("testdata/healthy/*")
	if len(paths) == 0 {
		t.Fatal("no logs")
	}
	for _, path := range paths {
		log, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{string(log), strings.Repeat("all is well\n", (LongestLine-len(log)/2)/12) + string(log)} {
			reader := readAll(t, nil, text)
			if got := faults(reader.Findings(nil)); reader.Failures(nil) != nil || !slices.Equal(got, warnings[filepath.Base(path)]) {
				t.Errorf("%s (%d bytes) raises %v", path, len(text), got)
			}
		}
	}
}

func readAll(t *testing.T, working *Working, logs ...string) *Reader {
	t.Helper()
	reader := blank().Fresh()
	reader.Working = working
	for _, log := range logs {
		if err := reader.Read(t.Context(), "input", strings.NewReader(log)); err != nil {
			t.Fatal(err)
		}
	}
	return reader
}

// journal takes lines that start with their minute.
func journal(lines ...string) string {
	var log strings.Builder
	for _, line := range lines {
		minute, text, _ := strings.Cut(line, " ")
		log.WriteString("2024-05-01T18:" + minute + ":00+0800 a " + text + "\n")
	}
	return log.String()
}

const (
	refused    = `rke2[1]: level=error msg="dial tcp 192.0.2.4:9345: connect: connection refused"`
	wrongToken = `rke2[1]: level=fatal msg="bootstrap data already found and encrypted with different token"`
	portTaken  = `rke2[1]: level=fatal msg="listen tcp :9345: bind: address already in use"`
	badArchive = `rke2[1]: level=error msg="Unable to import /var/lib/rancher/rke2/agent/images/a.tar: invalid tar header"`
	upAgain    = `rke2[2]: level=info msg="rke2 is up and running"`
	elected    = `rke2[2]: {"level":"info","msg":"1a became leader at term 4"}`
	routine    = `rke2[1]: level=info msg="Reconciling snapshot ConfigMap data"`
	pullFails  = `k3s[1]: E0501 1 a.go:1] "Failed to pull image" err="failed to resolve reference \"r.test/a:1\": r.test/a:1: not found"`
)

func TestAnErrorIsHistoryOnlyWhenItsOwnLogShowsThat(t *testing.T) {
	pulled := func(image string) string { return `k3s[1]: level=info msg="Pulled image \"` + image + `\" in 1s"` }
	for name, test := range map[string]struct {
		logs []string
		want string
	}{
		"it has ceased":                {[]string{journal("00 "+refused, "30 "+routine)}, ""},
		"a retry may be due":           {[]string{journal("00 "+refused, "05 "+routine)}, "net.refused"},
		"it came back":                 {[]string{journal("00 "+refused, "01 "+upAgain, "02 "+refused)}, "net.refused"},
		"it is said only once":         {[]string{journal("00 "+badArchive, "01 "+upAgain, "40 "+routine)}, "rke2.artifact-mismatch"},
		"the next start came up":       {[]string{journal("00 "+wrongToken, "01 "+upAgain)}, ""},
		"an agent's next run joined":   {[]string{`time="2024-05-01T10:00:00Z" level=fatal msg="dial tcp: lookup r.test: no such host"` + "\n" + `level=info msg="Starting plan monitor, checking every 120 seconds"`}, ""},
		"up, and then dead":            {[]string{journal("00 "+wrongToken, "01 "+upAgain, "01 "+wrongToken)}, "rke2.bootstrap-token-mismatch"},
		"the next start is under way":  {[]string{journal("00 "+portTaken, "01 "+elected)}, "node.port-in-use"},
		"another log recovered":        {[]string{journal("00 " + refused), journal("00 "+refused, "01 "+upAgain)}, "net.refused"},
		"another program's error":      {[]string{"Error: cannot re-use a name that is still in use\n" + journal("00 "+wrongToken, "01 "+upAgain)}, "helm.release-stuck"},
		"the image came":               {[]string{journal("00 "+pullFails, "01 "+pulled("r.test/a:1"))}, ""},
		"another image came":           {[]string{journal("00 "+pullFails, "01 "+pulled("r.test/a:12"))}, "registry.image-missing"},
		"a fatal line is not harmless": {[]string{journal(`00 k3s[1]: level=fatal msg="failed to find cpuset cgroup (v2)"`)}, "node.cgroup-unsupported"},
	} {
		if got := strings.Join(faults(readAll(t, nil, test.logs...).Findings(nil)), " "); got != test.want {
			t.Errorf("%s: want %q, got %q", name, test.want, got)
		}
	}
}

func TestANodeThatWorksOutranksItsLogs(t *testing.T) {
	at := func(minute int) time.Time { return time.Date(2024, 5, 1, 10, minute, 0, 0, time.UTC) }
	for _, test := range []struct {
		line string
		now  int
		want content.Severity
	}{
		{"09 " + refused, 11, content.Info},
		{"11 " + refused, 11, content.Warn},
		{"11 " + refused, 20, content.Info},
		{"19 " + refused, 20, content.Fail},
		{"09 " + badArchive, 20, content.Warn},
	} {
		finding := readAll(t, &Working{Since: at(10), Now: at(test.now)}, journal(test.line)).Findings(nil)[0]
		if got := blank().severity(lead{Finding: finding}); got != test.want {
			t.Errorf("at minute %d, want %s, got %s for %s", test.now, test.want, got, test.line)
		}
	}
}

func TestACutLineIsNeverHarmless(t *testing.T) {
	findings := read(t, journal(`00 k3s[8]: level=info msg="Failed to test data store connection: this server is a n>`, `00 k3s[8]: level=info msg="finished with err: <nil>"`))
	if findings[0].Cause != cause.ExplainLinesCut || len(findings[0].Evidence) != 1 || slices.ContainsFunc(findings, func(f probes.Finding) bool { return isHarmless(f.Cause) }) {
		t.Errorf("got %+v", findings)
	}
}
