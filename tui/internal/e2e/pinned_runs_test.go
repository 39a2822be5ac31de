package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// pinnedBackup is the run of rke2 that wrote its configuration.
const pinnedBackup = "20270101-071851-o3tx"

func (u *user) hasFormatOne() {
	state := u.home + "/root/state/heeler"
	must(u.t, os.CopyFS(state+"/runs", os.DirFS("testdata/format-1")), os.Rename(state+"/runs/backups", state+"/backups"))
}

// mark is a check added to a run's first step. Only starting over, or repeating that step, takes it away.
const mark = "seen before the upgrade"

// markRun saves the run, with the mark.
func (u *user) markRun(run map[string]any) {
	first := run["trail"].([]any)[0].(map[string]any)
	if first["result"] == nil {
		first["result"] = map[string]any{}
	}
	result := first["result"].(map[string]any)
	checks, _ := result["checks"].([]any)
	result["checks"] = append(checks, json.RawMessage(`{"status": "pass", "message": {"id": "outside-text", "values": {"text": "`+mark+`"}}}`))
	text, err := json.Marshal(run)
	must(u.t, err)
	u.write(fmt.Sprintf("root/state/heeler/runs/%s/run.json", run["id"]), string(text))
}

var (
	// savedData tells ids, names, addresses and versions from words that prose may hold by chance.
	savedData = regexp.MustCompile(`^\S{1,30}[./]\S{1,30}$`)
	// unfilled is how a text shows a value that it was not given.
	unfilled = regexp.MustCompile(`<[a-z-]+>`)
)

// reportOf is what a report shows of a saved run.
func (u *user) reportOf(run map[string]any) (lines []string, output string) {
	report := u.run(0, "report", run["id"].(string)).says(mark)
	walkJSON("", []any{run["trail"], run["changes"]}, func(path string, value any) {
		text, _ := value.(string)
		if text != "" && (strings.HasSuffix(path, ".id") || strings.HasSuffix(path, ".cause")) {
			// A finding's title is followed by its id in brackets.
			if regexp.MustCompile(`(^|[^(\w.-])` + regexp.QuoteMeta(text) + `($|[^\w-])`).MatchString(report.stdout) {
				u.t.Errorf("the bare id %s in:\n%s", text, report.stdout)
			}
		}
		if savedData.MatchString(text) && strings.Contains(report.stdout, text) {
			lines = append(lines, "report shows "+text)
		}
	})
	return append(lines, fmt.Sprint("report leaves unfilled ", unfilled.FindAllString(report.stdout, -1))), report.stdout
}

// The runs were written by released builds, and are never to be edited. A new flow adds one of its own.
func TestPinnedRunsOpenWhole(t *testing.T) {
	runs := map[any][]map[string]any{}
	paths, err := filepath.Glob("testdata/format-1/*/run.json")
	must(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		run := decoded[map[string]any](t, string(text))
		runs[run["flow"]] = append(runs[run["flow"]], run)
	}
	onEachFlow(t, func(t *testing.T, flow string) {
		if runs[flow] == nil {
			t.Fatal("add a saved run of this flow to testdata/format-1")
		}
		for _, run := range runs[flow] {
			u, id := newPinnedUser(t, flow), run["id"].(string)
			if id == pinnedBackup {
				u.hasFormatOne()
			}
			u.markRun(run)
			lines, report := u.reportOf(run)

			for _, listed := range decoded[struct{ Runs []map[string]any }](t, u.run(0, "runs", "--json").stdout).Runs {
				if listed["id"] == id {
					lines = append(append(lines, shapeOf(listed)...), fmt.Sprint("runs lists ", listed["flow"], " ", listed["status"]))
				}
			}

			arguments := []string{"resume", id, "--dry-run"}
			if flow == "network-listen" {
				arguments = append(arguments, "--set=listen-for=1s")
			}
			_, output := u.attempt(arguments...)
			resumed := decoded[struct{ Run, Flow, Error string }](t, output)
			if resumed.Run != id || resumed.Flow != flow {
				t.Fatalf("%s was not resumed:\n%s", id, output)
			}
			if resumed.Error == "" {
				lines = append(lines, "resume lacks no answer")
			}
			if strings.Contains(u.run(0, "report", id).stdout, mark) {
				lines = append(lines, "resume does not start over")
			}
			for answer := range strings.Lines(u.run(0, "runs", "answers", id).stdout) {
				if strings.Contains(answer, ": ") && answer[0] != '#' {
					lines = append(lines, "resume keeps "+strings.TrimSpace(answer))
				}
			}
			pinned(t, "runs/"+flow+"-"+id, lines, report+output)
		}
	})
}

func TestPinnedBackupIsRestored(t *testing.T) {
	u := newPinnedUser(t, "restore")
	u.hasFormatOne()
	u.json(0, "restore", pinnedBackup, "--yes").open()
	config, err := os.ReadFile(u.home + "/root/etc/rancher/rke2/config.yaml")
	must(t, err)
	if string(config) != "# from the wiki\nnode-name: lab_node1\n" {
		t.Errorf("config.yaml is not as it was before the run:\n%s", config)
	}
	if _, err := os.Stat(u.home + "/root/etc/rancher/rke2/registries.yaml"); err == nil {
		t.Error("registries.yaml, which the run made, is still there")
	}
}
