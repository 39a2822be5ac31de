package evidence

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/probetest"
)

var blank = sync.OnceValue(func() *Reader {
	catalogue := probetest.Catalogue()
	reader, err := NewReader(catalogue)
	if err != nil {
		panic(err)
	}
	return reader
})

func read(t testing.TB, text string) []probes.Finding {
	t.Helper()
	reader := blank().Fresh()
	if err := reader.Read(t.Context(), "input", strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return reader.Findings(nil)
}

// faults are the failures and warnings, before the wizard folds symptoms.
func faults(findings []probes.Finding) []string {
	var causes []string
	for _, finding := range findings {
		if blank().severity(lead{Finding: finding}) != content.Info {
			causes = append(causes, finding.Cause.String())
		}
	}
	return causes
}

type example struct {
	want []string
	text string
}

// examples are in testdata, each under a line "== cause cause" or "== nothing".
func examples(t testing.TB, name string) []example {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var all []example
	for _, part := range strings.Split("\n"+string(data), "\n== ")[1:] {
		heading, text, _ := strings.Cut(part, "\n")
		all = append(all, example{strings.Fields(strings.TrimPrefix(heading, "nothing")), text + "\n"})
	}
	return all
}

func TestExamplesGiveTheirCauses(t *testing.T) {
	for _, example := range slices.Concat(examples(t, "logs.txt"), examples(t, "documents.txt")) {
		if got := faults(read(t, example.text)); !slices.Equal(got, example.want) {
			t.Errorf("want %v, got %v for:\n%s", example.want, got, example.text)
		}
	}
}

func TestAProgramsOwnLinesAreNeverJoined(t *testing.T) {
	reader := blank().Fresh()
	reader.Verbatim = true
	reader = reader.Fresh()
	const log = "E0101 08:37:20.985550 1377 server.go:199] listen tcp 0.0.0.0:10250: bind: address already in use\nThis option has been deprecated\n"
	if err := reader.Read(t.Context(), "log", strings.NewReader(log)); err != nil {
		t.Fatal(err)
	}
	if got := faults(reader.Findings(nil)); !slices.Equal(got, []string{"node.port-in-use"}) {
		t.Errorf("got %v", got)
	}
}

func eachLine(change func(string) string) func(string) string {
	return func(text string) string {
		var changed []string
		for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
			changed = append(changed, change(line))
		}
		return strings.Join(changed, "\n")
	}
}

func TestPastingALogChangesNothing(t *testing.T) {
	damages := map[string]func(string) string{
		"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
		"curly quotes": func(text string) string { return regexp.MustCompile(`"([^"]*)"`).ReplaceAllString(text, "“$1”") },
		"full width":   strings.NewReplacer(": ", "： ", ", ", "，").Replace,
		"colours": func(text string) string {
			return regexp.MustCompile(`\w+:`).ReplaceAllString(text, "\x1b[1;31m$0\x1b[0m")
		},
		"box":   eachLine(func(line string) string { return "│ " + line + "   │" }),
		"reply": eachLine(func(line string) string { return "> " + line }),
		"terminal": eachLine(func(line string) string {
			return regexp.MustCompile(`(.{80})(?m:\B|\b)`).ReplaceAllString(line, "$1\n")
		}),
		"mail":  eachLine(func(line string) string { return regexp.MustCompile(`(.{60,}?) `).ReplaceAllString(line, "$1\n") }),
		"large": func(text string) string { return strings.Repeat("all is well\n", carefulLimit/10) + text },
	}
	for name, damage := range damages {
		for _, example := range examples(t, "logs.txt") {
			if got := faults(read(t, damage(example.text))); !slices.Equal(got, example.want) {
				damaged := damage(example.text)
				t.Errorf("%s: want %v, got %v for:\n%s", name, example.want, got, damaged[max(0, len(damaged)-600):])
			}
		}
	}
}

func TestEveryCauseThatARuleNamesHasAnExample(t *testing.T) {
	var shown []string
	for _, example := range slices.Concat(examples(t, "logs.txt"), examples(t, "documents.txt")) {
		shown = append(shown, example.want...)
	}
	for _, rule := range blank().matcher.signatures.Rules {
		if blank().severity(lead{Finding: probes.Finding{Cause: rule.Cause}}) != content.Info && !slices.Contains(shown, rule.Cause.String()) {
			t.Errorf("no example of %s", rule.Cause)
		}
	}
}

func TestAFindingCountsAndTimesItsLinesAcrossPieces(t *testing.T) {
	filler := strings.Repeat("Mar  3 10:00:01 a rke2[1]: all is well\n", 40_000)
	fault := func(time string) string {
		return "Mar  3 " + time + ` a rke2[1]: msg="dial tcp 192.0.2.7:9345: connect: no route to host"` + "\n"
	}
	long := strings.Repeat("x", 3*LongestLine) + " no space left on device\n"
	findings := read(t, filler+long+fault("10:00:02")+filler+fault("10:00:03")+filler+fault("11:30:00"))
	got := findings[0]
	if summary := fmt.Sprint(len(findings), got.Count, " ", got.First, "|", got.Last, " ", got.Evidence[0].Line, " ", got.Values[key.Host], ":", got.Values[key.Port], " ", got.Values[key.Distribution]); summary != "1 3 Mar  3 10:00:02|Mar  3 11:30:00 40002 192.0.2.7:9345 rke2" {
		t.Errorf("got %s", summary)
	}
}

func TestDamageIsHandedBackCorrected(t *testing.T) {
	for input, want := range map[string]string{
		"helm install r ./r.tgz \\ # chart\n–namespace x\n–set a=“b”\n":                                                                   "helm install r ./r.tgz \\\n  --namespace x \\\n  --set a=\"b\"",
		"helm install r r --set noProxy=127.0.0.0/8\\,.svc --wait\n":                                                                      `helm install r r --set 'noProxy=127.0.0.0/8\,.svc' --wait`,
		"token：abc\ntls-san:- a\n- b\nnode_label:\n\t-“x=y”\n":                                                                            "token: abc\ntls-san:\n  - a\n  - b\nnode-label:\n  - \"x=y\"",
		"mirrors:\ndocker.io\nendpoints:\n- http://r:5000\n":                                                                              "mirrors:\n  \"docker.io\":\n    endpoint:\n      - http://r:5000",
		"configs:\n  https://r:5000:\n    tls:\n      ca-file: /ca.pem\n":                                                                 "configs:\n  \"r:5000\":\n    tls:\n      ca_file: /ca.pem",
		"baseDomain: a.b\nmetadata:\n  name: c\nadditionalTrustBundle: |\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n": "baseDomain: a.b\nmetadata:\n  name: c\nadditionalTrustBundle: |\n  -----BEGIN CERTIFICATE-----\n  AAAA\n  -----END CERTIFICATE-----",
	} {
		var handed []string
		for _, finding := range read(t, input) {
			for _, handout := range finding.Handouts {
				handed = append(handed, handout.Text)
			}
		}
		if !slices.Equal(handed, []string{want}) {
			t.Errorf("want\n%s\ngot %q", want, handed)
		} else if left := faults(read(t, want)); left != nil {
			t.Errorf("the corrected text still has %v:\n%s", left, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, example := range slices.Concat(examples(f, "logs.txt"), examples(f, "documents.txt")) {
		f.Add(example.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range read(t, text) {
			if blank().matcher.catalogue.Cause(finding.Cause) == nil || len(finding.Evidence) == 0 {
				t.Errorf("a finding without a cause or evidence: %+v", finding)
			}
		}
	})
}

func TestEveryFindingOnTheOneStuckNamespaceNamesIt(t *testing.T) {
	findings := read(t, `kind: Namespace
metadata:
  deletionTimestamp: "2024-01-01T00:00:00Z"
  finalizers:
  - controller.cattle.io/namespace-auth
  name: shop
status:
  conditions:
  - message: 'Some content in the namespace has finalizers remaining: example.com/a in 1 resource instances'
    status: "True"
    type: NamespaceFinalizersRemaining
`)
	if len(findings) < 2 || slices.ContainsFunc(findings, func(f probes.Finding) bool { return f.Values[key.Namespace] != "shop" }) {
		t.Errorf("got %+v", findings)
	}
}

func TestTheSupervisorsPortShowsRKE2(t *testing.T) {
	for line, want := range map[string]string{"server: https://lb.example.test:9345": "rke2", "resourceVersion: 9345": ""} {
		if got := read(t, line+"\n\nerror: no space left on device\n")[0].Values[key.Distribution]; got != want {
			t.Errorf("%s shows %q", line, got)
		}
	}
}
