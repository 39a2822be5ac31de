package render

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestWrapFillsLinesByCellWidth(t *testing.T) {
	got := wrap("删除 namespace 之前，请先确认：它已经清空。/a/very/long/path/to/a/file", 16, true)
	want := []string{"删除 namespace", "之前，请先确认：", "它已经清空。/a/v", "ery/long/path/to", "/a/file"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLinesOnATerminalWrapProseAndKeepWhatIsCopiedWhole(t *testing.T) {
	const path, command = "/a/very/long/path/to/a/file", "kubectl get namespace cattle-system"
	r := Renderer{Width: 16}
	if got := r.Hang("- ", Normal, "The backup is in "+path+" now"); !slices.Equal(got, []string{"- The backup is", "  in", "  " + path, "  now"}) {
		t.Errorf("got %q", got)
	}
	if got := r.Command(command); !slices.Equal(got, []string{command}) {
		t.Errorf("got %q", got)
	}
}

func TestAFoldedCommandDoesTheSame(t *testing.T) {
	const command = `printf '<%s>' plain-and-rather-long-word '{"a":"b c\d","中文":"it'\''s long enough to break"}' "two \"quoted\" words here" $'tab\there and more of it' | cat`
	run := func(text string) string {
		output, err := exec.Command("bash", "-c", text).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s\n%s", err, output, text)
		}
		return string(output)
	}
	want := run(command)
	for width := 12; width < 90; width++ {
		lines := foldCommand(command, width)
		if got := run(strings.Join(lines, "\n")); got != want || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > width }) {
			t.Errorf("at width %d it gives %s:\n%s", width, got, strings.Join(lines, "\n"))
		}
	}
}
