package fleet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/poll"
	"heeler/wizard/internal/change"
)

// TestMain is also the node: start.sh runs a copy of the test program, as it does of heeler.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, Command) {
		os.Exit(m.Run())
	}
	Node{Local: &Local{
		Env:    probes.Env{Machine: machine.Local(), State: os.Getenv("XDG_STATE_HOME")},
		Probes: map[string]probes.Probe{"wait": waitProbe, "umask": umaskProbe},
		Fixes:  map[string]change.Planner{"two-files": twoFiles},
	}}.Serve(context.Background(), os.Stdin, os.Stdout)
}

func waitProbe(ctx context.Context, _ probes.Env, report *probes.Report) {
	report.Doing(msg.NetworkTesting)
	<-ctx.Done()
}

func umaskProbe(_ context.Context, _ probes.Env, report *probes.Report) {
	report.List(probes.Listing{Title: probes.Verbatim(fmt.Sprint(syscall.Umask(0)))})
}

// twoFiles writes one, waits until there is a file "go", and writes another.
func twoFiles(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	folder, plan := env.Values[key.Path], &change.Plan{}
	plan.AddFiles(env.Machine, probes.Verbatim("first"), change.File{Path: folder + "/first", Text: "1"})
	if len(plan.Stages) > 0 {
		plan.Add(probes.Verbatim("wait"), change.Action{Do: func(ctx context.Context) error { return await(ctx, folder+"/go") }})
	}
	plan.AddFiles(env.Machine, probes.Verbatim("second"), change.File{Path: folder + "/second", Text: "2"})
	return plan
}

func await(ctx context.Context, path string) error {
	return poll.Until(ctx, time.Minute, poll.Every(10*time.Millisecond), func() bool { return exists(path) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func connect(t *testing.T, state string) *Remote {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can be a node")
	}
	t.Setenv("XDG_STATE_HOME", state)
	f := &Fleet{Machine: machine.Local(), State: state}
	t.Cleanup(f.Close)
	remotes, trouble := f.Connect(t.Context(), content.Values{key.Sudo: key.SudoIsNo}, []probes.Login{{Host: probes.LocalHost}}, &probes.Report{})
	if trouble != nil || remotes[0].Trouble() != nil {
		t.Fatal(trouble, remotes[0].Trouble())
	}
	return remotes[0]
}

func TestAProbeShowsItsProgressAndIsCancelledWithoutLosingTheSession(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	r := connect(t, t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	err := r.Probe(ctx, Job{Task: "wait"}, &probes.Report{Changed: func(result probes.Result, _ probes.Progress) {
		if result.Doing.ID == msg.NetworkTesting.ID {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	// What an installer makes must be as readable as if the user had run it.
	if got := r.Run(t.Context(), "umask", nil).Listings; len(got) != 1 || got[0].Title.Values[key.Text] != fmt.Sprint(0o022) {
		t.Fatalf("the node's umask is %v", got)
	}
}

func TestFilesAreSentOnceAndGoWithTheSession(t *testing.T) {
	r, folder, large := connect(t, t.TempDir()), t.TempDir(), strings.Repeat("\n{\x00", chunk)
	send := func(wantBytes int, patterns ...string) string {
		t.Helper()
		var sent int64
		copied, err := r.Send(t.Context(), folder, patterns, func(done, _ int64) { sent = done })
		if err != nil || sent != int64(wantBytes) || !exists(copied) {
			t.Fatalf("%d bytes went to %s, not %d: %v", sent, copied, wantBytes, err)
		}
		return copied
	}
	send(0, "*")
	if err := errors.Join(os.WriteFile(folder+"/images.tar", []byte(large), 0o600), os.WriteFile(folder+"/empty.tar", nil, 0o600),
		os.WriteFile(folder+"/id_rsa", []byte("not wanted"), 0o600)); err != nil {
		t.Fatal(err)
	}
	copied := send(len(large), "*.tar")
	if got, _ := os.ReadFile(copied + "/images.tar"); string(got) != large || !exists(copied+"/empty.tar") || exists(copied+"/id_rsa") {
		t.Fatalf("%s does not have just the two archives", copied)
	}
	send(0, "*.tar")
	if err := os.Remove(folder + "/images.tar"); err != nil || exists(send(0, "*.tar")+"/images.tar") {
		t.Fatal("a file that has gone is still there", err)
	}
	if r.Close(); exists(filepath.Dir(filepath.Dir(copied))) {
		t.Fatal("the copies stay")
	}
}

// applyUntilItWaits calls interrupt between the two files.
func applyUntilItWaits(ctx context.Context, t *testing.T, r *Remote, job Job, interrupt func()) (last change.Record, err error) {
	t.Helper()
	if plan, err := r.Plan(ctx, job, func(int64, int64) {}); err != nil || len(plan.Stages) != 3 {
		t.Error(plan, err)
	}
	err = r.Apply(ctx, Attempt{Run: "run", Number: 1}, Watcher{Progress: func(content.Message, int64, int64) {}, Checkpoint: func(record change.Record) {
		if last = record; len(record.Stages) == 2 {
			interrupt()
		}
	}})
	return last, err
}

func TestTheUserStopsAFix(t *testing.T) {
	folder := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	record, err := applyUntilItWaits(ctx, t, connect(t, t.TempDir()), Job{Task: "two-files", Values: content.Values{key.Path: folder}}, cancel)
	if err != nil || record.Finished || !exists(record.Backup) || !exists(folder+"/first") || exists(folder+"/second") {
		t.Fatalf("%+v, %v", record, err)
	}
}

func TestALostLinkDoesNotStopAFixAndTheNextPlanWaitsForIt(t *testing.T) {
	folder, state := t.TempDir(), t.TempDir()
	job, first := Job{Task: "two-files", Values: content.Values{key.Path: folder}}, connect(t, state)
	// Here the node is in the process group that stands for ssh, and must not be killed with it.
	first.link.kill = func() {}
	cut, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		_, err := applyUntilItWaits(t.Context(), t, first, job, sync.OnceFunc(func() {
			_, _ = first.link.in.Close(), first.link.pipe.Close()
			close(cut)
		}))
		ended <- err
	}()
	<-cut
	second := connect(t, state)
	defer time.AfterFunc(300*time.Millisecond, func() { _ = os.WriteFile(folder+"/go", nil, 0o600) }).Stop()
	if plan, err := second.Plan(t.Context(), job, func(int64, int64) {}); err != nil || len(plan.Stages) > 0 || !exists(folder+"/second") {
		t.Fatalf("%+v, %v", plan, err)
	}
	if _, lost := errors.AsType[*Trouble](<-ended); !lost {
		t.Fatal("the lost link was not noticed")
	}
}
