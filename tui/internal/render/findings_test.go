package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes/machine"
	"heeler/wizard"
)

func fullScreen(t *testing.T) Renderer {
	t.Helper()
	w, err := wizard.NewOutline(machine.Rooted(t.TempDir(), func(string) string { return "" }), content.English, "test")
	if err != nil {
		t.Fatal(err)
	}
	return Renderer{Wizard: w, Width: 80, FullScreen: true}
}

func text(blocks ...Block) string { return ansi.Strip(strings.Join(slices.Concat(blocks...), "\n")) }

func TestManyFindingsAreAllNamedBeforeTheirEvidence(t *testing.T) {
	var findings []wizard.Finding
	for _, title := range []string{"one", "two", "three", "four"} {
		findings = append(findings, wizard.Finding{ID: cause.Named(title), Severity: content.Fail, Title: title, Why: "because",
			Evidence: slices.Repeat([]wizard.Evidence{{Text: "shows " + title}}, 4)})
	}
	r := fullScreen(t)
	if got := text(r.Account(wizard.Screen{Findings: findings})...); !strings.HasPrefix(got, "✗ one\n✗ two\n✗ three\n✗ four\n\none\n    shows one\n") {
		t.Errorf("four findings:\n%s", got)
	}
	if got := text(r.Account(wizard.Screen{Findings: findings[:2]})...); !strings.HasPrefix(got, "✗ one\n    shows one\n") {
		t.Errorf("two findings:\n%s", got)
	}
}

func TestACommandWithABlankSaysToFillItIn(t *testing.T) {
	r := fullScreen(t)
	for command, blank := range map[string]bool{"hostnamectl set-hostname <new-name>": true, "sort <in >out": false} {
		got := text(r.Advice(wizard.Finding{Fix: []wizard.Advice{{Text: "Run", Command: command}}}))
		if strings.Contains(got, "First replace") != blank || blank && !strings.Contains(got, "replace <new-name>,") {
			t.Errorf("%s:\n%s", command, got)
		}
	}
}

func TestWhatIsHarmlessTakesLittleRoomBesideAFault(t *testing.T) {
	logged := []wizard.Evidence{{Line: 1, Text: "a log line"}}
	notes := []wizard.Finding{
		{ID: cause.Named("a"), Severity: content.Info, Title: "unknown", Evidence: logged, LastResort: true},
		{ID: cause.Named("b"), Severity: content.Info, Title: "normal", Evidence: logged},
	}
	r := fullScreen(t)
	if got := text(r.Account(wizard.Screen{Findings: append([]wizard.Finding{{ID: cause.Named("c"), Severity: content.Fail, Title: "fault"}}, notes...)})...); got != "✗ fault\ni normal" {
		t.Errorf("beside a fault:\n%s", got)
	}
	if got := text(r.Account(wizard.Screen{Findings: notes})...); got != "i unknown\n    1: a log line\ni normal\n    1: a log line" {
		t.Errorf("alone:\n%s", got)
	}
}

func TestNotesOfOneTitleAreShownAsOne(t *testing.T) {
	note := func(log string) wizard.Finding {
		return wizard.Finding{ID: cause.Named("logs"), Severity: content.Info, Title: "Logs", Why: "why", HasHandout: true, Fix: []wizard.Advice{{Text: "Look."}, {Text: log}}}
	}
	got := text(fullScreen(t).Account(wizard.Screen{Findings: []wizard.Finding{note("host"), note("pods")}})...)
	if want := "i Logs\n\n  Why     why\n  Fix     1. Look.\n          2. host\n          3. pods"; got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestSeveralFixesAreToldUnderOneHeading(t *testing.T) {
	attempt := func(number, title string) wizard.Change {
		return wizard.Change{Backup: "/backups/run/" + number + "/files.json", Finished: true, Steps: []wizard.ChangeStep{{Title: title, Done: 1, Total: 1}}}
	}
	got := text(fullScreen(t).Account(wizard.Screen{Changes: []wizard.Change{attempt("1", "Write"), attempt("2", "Start")}})...)
	if !strings.HasPrefix(got, "\nWhat heeler changed\n  ✓ Write (1 of 1)\n  ✓ Start (1 of 1)\n") || !strings.HasSuffix(got, "\n    /backups/run") {
		t.Errorf("got:\n%s", got)
	}
}
