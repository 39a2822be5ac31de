// Package e2e drives the real binary against the real components.
package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heeler/probes/machine"
	"heeler/tui/internal/cli"
)

var binary string

// rootVariable makes this test program stand in for heeler, on a machine whose files lie in that folder.
const rootVariable = "HEELER_TEST_ROOT"

func TestMain(m *testing.M) {
	if root := os.Getenv(rootVariable); root != "" {
		os.Exit(cli.Run(context.Background(), cli.Process{Arguments: os.Args[1:], Version: "test",
			Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Machine: machine.Rooted(root, os.Getenv)}))
	}
	folder, err := os.MkdirTemp("", "heeler-e2e-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(folder, "heeler")
	status := 1
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "../../cmd/heeler").CombinedOutput(); err != nil {
		fmt.Printf("%s%v\n", output, err)
	} else {
		status = m.Run()
	}
	stopClusters()
	_ = os.RemoveAll(folder)
	os.Exit(status)
}

// missing skips a test for want of a program, except in CI, where that is a failure.
func missing(t testing.TB, err error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	t.Skip(err)
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// user is somebody with a home folder of their own and a bare environment.
type user struct {
	t             testing.TB
	home, program string
	env           []string
	// stdin is given to the next commands.
	stdin string
}

func newUser(t testing.TB, env ...string) *user {
	home := t.TempDir()
	return &user{t: t, home: home, program: binary, env: append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}, env...)}
}

func (u *user) state() string { return filepath.Join(u.home, ".local/state/heeler") }

// write makes a file in the home folder and returns its path.
func (u *user) write(name, text string) string {
	u.t.Helper()
	path := filepath.Join(u.home, name)
	must(u.t, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (u *user) command(arguments ...string) *exec.Cmd {
	command := exec.Command(u.program, arguments...)
	command.Env, command.Dir, command.Stdin = u.env, u.home, strings.NewReader(u.stdin)
	return command
}

// outcome is how a command ended.
type outcome struct {
	t              testing.TB
	stdout, stderr string
	state          *os.ProcessState
}

// anyVerdict stands for exit status 0 or 1.
const anyVerdict = -1

// run runs heeler without a terminal and demands an exit status.
func (u *user) run(status int, arguments ...string) outcome {
	u.t.Helper()
	command := u.command(arguments...)
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if got := command.ProcessState.ExitCode(); got != status && (status != anyVerdict || got != 0 && got != 1) {
		u.t.Fatalf("heeler %v: want exit status %d, got %v\n%s%s", arguments, status, err, &stdout, &stderr)
	}
	return outcome{u.t, stdout.String(), stderr.String(), command.ProcessState}
}

func (o outcome) says(parts ...string) outcome {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(o.stdout+o.stderr, part) {
			o.t.Fatalf("want %q in:\n%s%s", part, o.stdout, o.stderr)
		}
	}
	return o
}

func (o outcome) neverSays(parts ...string) {
	o.t.Helper()
	for _, part := range parts {
		if strings.Contains(o.stdout+o.stderr, part) {
			o.t.Fatalf("want no %q in:\n%s%s", part, o.stdout, o.stderr)
		}
	}
}

// document is the JSON as a script reads it.
type document struct {
	outcome
	Schema   int
	Run      string
	Findings []finding
	Checks   []struct{ Status, Text string }
	Changes  []struct {
		Backup   string
		Finished bool
	}
}

type finding struct {
	ID, Severity, Title, Fix, First, Last string
	Count                                 int
	Resolved                              bool
	Commands, Files                       []string
	Evidence                              []struct {
		Subject, Text string
		Line          int
	}
}

// json is run with --json.
func (u *user) json(status int, arguments ...string) document {
	u.t.Helper()
	d := document{outcome: u.run(status, append(slices.Clone(arguments), "--json")...)}
	if err := json.Unmarshal([]byte(d.stdout), &d); err != nil || d.Schema != 1 || d.Findings == nil {
		u.t.Fatalf("not a document of schema 1 with findings (%v):\n%s", err, d.stdout)
	}
	return d
}

// open demands exactly these unresolved failures and warnings, in this order.
func (d document) open(ids ...string) document {
	d.t.Helper()
	var open []string
	for _, f := range d.Findings {
		if f.Severity != "info" && !f.Resolved {
			open = append(open, f.ID)
		}
	}
	if !slices.Equal(open, ids) {
		d.t.Fatalf("want the open findings %v, got %v:\n%s", ids, open, d.stdout)
	}
	return d
}

func (d document) finding(id string) finding {
	d.t.Helper()
	i := slices.IndexFunc(d.Findings, func(f finding) bool { return f.ID == id })
	if i < 0 {
		d.t.Fatalf("no finding %s in:\n%s", id, d.stdout)
	}
	return d.Findings[i]
}

func (d document) says(parts ...string) document {
	d.t.Helper()
	d.outcome.says(parts...)
	return d
}
