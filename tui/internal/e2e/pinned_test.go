package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"heeler/tui/internal/lab/sandbox"
)

var rewrite = flag.Bool("rewrite", false, "write the files under testdata/pinned from what heeler does now")

// pinned demands every line of a file in testdata/pinned. Further lines are additions, which break no script.
func pinned(t *testing.T, name string, lines []string, output string) {
	t.Helper()
	path := filepath.Join("testdata/pinned", name+".txt")
	if *rewrite {
		text := strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n") + "\n"
		must(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v: write it with -rewrite", err)
	}
	lost := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(text)), "\n"), func(line string) bool { return slices.Contains(lines, line) })
	if len(lost) > 0 {
		t.Errorf("%s no longer holds:\n%s\n\n%s", path, strings.Join(lost, "\n"), output)
	}
}

func decoded[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

// walkJSON visits every value, with a path such as .findings[].id.
func walkJSON(path string, value any, visit func(path string, value any)) {
	visit(path, value)
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			walkJSON(path+"."+key, inner, visit)
		}
	case []any:
		for _, inner := range value {
			walkJSON(path+"[]", inner, visit)
		}
	}
}

// shapeOf is the path and JSON type of every field.
func shapeOf(document any) (lines []string) {
	types := map[string]string{"map[string]interface {}": "object", "[]interface {}": "array", "string": "string", "float64": "number", "bool": "boolean", "<nil>": "null"}
	walkJSON("", document, func(path string, value any) {
		if path != "" {
			lines = append(lines, path+" "+types[fmt.Sprintf("%T", value)])
		}
	})
	return lines
}

type listedFlows struct {
	Flows []struct {
		ID      string
		Answers []struct{ Key string }
	}
}

func onEachFlow(t *testing.T, test func(t *testing.T, flow string)) {
	for _, flow := range decoded[listedFlows](t, newUser(t).run(0, "flows", "--json").stdout).Flows {
		t.Run(flow.ID, func(t *testing.T) {
			t.Parallel()
			test(t, flow.ID)
		})
	}
}

// pinnedDoor gives heeler a scratch folder as its root, and a large disk. ldd is for a build with cgo.
const pinnedDoor = `#!/bin/sh
exec unshare --map-root-user --mount ${OWN_NETWORK:+--net} --uts sh -ec '
	cd "$HOME/root/var"; mount -t tmpfs -o size=200g,nr_inodes=1m disk "$PWD"; cp -R . "$PWD"; cd "$HOME/root"
	ldd ./heeler 2>/dev/null | grep -o "/[^ ]*" | xargs -r cp --parents -t .
	hostname node1
	HOME=/root exec unshare --root=. --wd=/root /heeler "$@"' door "$@"
`

// newPinnedUser is root on a machine of testdata/pinned/machines.yaml, which has no program but heeler and no network.
func newPinnedUser(t *testing.T, flow string) *user {
	if err := exec.Command("unshare", "--map-root-user", "--mount", "--net", "--root=/", "true").Run(); err != nil {
		missing(t, fmt.Errorf("unshare: %w", err))
	}
	var machines map[string]map[string]string
	text, err := os.ReadFile("testdata/pinned/machines.yaml")
	must(t, err, yaml.Unmarshal(text, &machines))
	maps.Copy(machines["all"], machines[flow])
	u := newUser(t, "OWN_NETWORK=yes", "XDG_STATE_HOME=/state")
	for path, text := range machines["all"] {
		u.write("root"+path, text)
	}
	u.program = filepath.Join(u.home, "door")
	must(t, os.Link(binary, u.home+"/root/heeler"), os.Symlink("/", u.home+"/root/proc/1/root"), sandbox.WriteProgram(u.program, pinnedDoor))
	return u
}

// attempt runs heeler with --json, whatever its exit status.
func (u *user) attempt(arguments ...string) (status int, output string) {
	command := u.command(append(arguments, "--json")...)
	var stdout strings.Builder
	command.Stdout, command.Stderr = &stdout, u.t.Output()
	must(u.t, command.Start())
	// A flow that strays into a watch would wait for many minutes.
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	_ = command.Wait()
	return command.ProcessState.ExitCode(), stdout.String()
}

func TestPinnedAnswerKeys(t *testing.T) {
	output := newUser(t).run(0, "flows", "--json").stdout
	lines := shapeOf(decoded[any](t, output))
	for _, flow := range decoded[listedFlows](t, output).Flows {
		lines = append(lines, flow.ID)
		for _, answer := range flow.Answers {
			lines = append(lines, flow.ID+" "+answer.Key)
		}
	}
	pinned(t, "flows", lines, "")
}

func TestPinnedCauseIDs(t *testing.T) {
	output := newUser(t).run(0, "causes", "--json").stdout
	lines := shapeOf(decoded[any](t, output))
	for _, cause := range decoded[struct{ Causes []finding }](t, output).Causes {
		lines = append(lines, cause.ID)
	}
	pinned(t, "causes", lines, "")
}
