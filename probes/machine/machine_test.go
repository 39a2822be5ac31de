package machine_test

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"heeler/probes/command"
	"heeler/probes/machine"
)

func errorOf[T any](_ T, err error) error { return err }

func TestAnEmptyRecordingAnswersNothing(t *testing.T) {
	var m machine.Machine
	_, _, temp := m.TempFile(t.TempDir(), "a", nil, 0o600)
	for i, err := range []error{
		errorOf(m.ReadFile("/etc/hosts")), errorOf(m.ReadDir("/")), errorOf(m.Exists(".")), errorOf(m.LocalPath("/run")), temp,
		errorOf(m.Output(t.Context(), "true")), errorOf(m.LookPath("sh", "/bin")),
		errorOf(m.Hostname()), errorOf(m.Executable()), errorOf(m.Environ()), errorOf(m.Interfaces()), errorOf(m.ClockInSync()),
		errorOf(m.DiskSpace("/")), errorOf(m.XFSHasFileTypes("/")), errorOf(m.SyncTimes(t.Context(), "/")),
	} {
		if !errors.Is(err, machine.ErrNotCollected) || machine.IsAbsent(err) {
			t.Errorf("question %d: %v", i, err)
		}
	}
}

func TestPrograms(t *testing.T) {
	recorded := machine.Recorded(machine.Recording{
		Programs: map[string]string{"nft": "/usr/sbin/nft", "docker": ""},
		Commands: map[string]machine.Result{"nft -v": {Stdout: "1"}, "helm -v": {Stdout: "2", ExitCode: 4}},
	})
	root := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(root, "usr/sbin"), 0o700))
	must(t, os.WriteFile(filepath.Join(root, "usr/sbin/heeler-tool"), []byte("#!/bin/sh\nprintf 3"), 0o700))
	rooted := machine.Rooted(root, os.Getenv)
	for _, c := range []struct {
		m               machine.Machine
		program, stdout string
		err             error
	}{
		{recorded, "nft", "1", nil},
		{recorded, "helm", "2", command.ExitError{Code: 4}},
		{recorded, "docker", "", command.ErrNotFound},
		{recorded, "true", "", machine.ErrNotCollected},
		{rooted, "heeler-tool", "3", nil},
		{rooted, "true", "", nil},
		{machine.Local(), "heeler-tool", "", command.ErrNotFound},
	} {
		var stdout []byte
		path, err := c.m.LookPath(c.program, "/usr/sbin")
		if err == nil {
			stdout, err = c.m.Output(t.Context(), path, "-v")
		}
		if string(stdout) != c.stdout || !errors.Is(err, c.err) {
			t.Errorf("%s: %q, %v", c.program, stdout, err)
		}
	}
}

func TestTheNearestMountAnswers(t *testing.T) {
	m := machine.Recorded(machine.Recording{DiskSpace: map[string]machine.Space{"/": {Free: 1}, "/var": {Free: 2}}})
	for path, want := range map[string]uint64{"/": 1, "/various": 1, "/var": 2, "/var/lib": 2} {
		if space, err := m.DiskSpace(path); space.Free != want || err != nil {
			t.Errorf("%s: %v, %v", path, space, err)
		}
	}
}

func TestThisHostsKernel(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("asks Linux")
	}
	m, folder := machine.Local(), t.TempDir()
	if space, err := m.DiskSpace(folder); err != nil || space.Total == 0 || space.Free > space.Total {
		t.Errorf("space: %v, %v", space, err)
	}
	times, err := m.SyncTimes(t.Context(), folder)
	if left, _ := os.ReadDir(folder); err != nil || len(times) < 5 || len(left) > 0 {
		t.Errorf("%d syncs, %v, left %v", len(times), err, left)
	}
	devices, err := m.Interfaces()
	if !slices.ContainsFunc(devices, func(i machine.Interface) bool {
		return slices.Contains(i.Addresses, netip.MustParsePrefix("127.0.0.1/8"))
	}) {
		t.Errorf("no loopback in %v, %v", devices, err)
	}
}

func TestAPathMeansTheSameHoweverItWasTyped(t *testing.T) {
	m := machine.Recorded(machine.Recording{Env: map[string]string{"HOME": "/home/li"}, WorkingFolder: "/home"})
	for _, typed := range []string{"/home/li/my files/a", "li/my files/a", "~/my files/a", `"~/my files/a"`, "'/home/li/my files/a'", "“/home/li/my files/a”"} {
		if got := m.UserPath(typed); got != "/home/li/my files/a" {
			t.Errorf("%s became %s", typed, got)
		}
	}
	if got := m.UserPath("/data/备份“旧”"); got != "/data/备份“旧”" {
		t.Errorf("a quote that is part of the name was lost: %s", got)
	}
}
