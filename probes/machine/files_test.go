package machine_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestARecordingAndARealFolderAgree(t *testing.T) {
	files := map[string]string{"/etc/a/x.conf": "x", "/etc/b[1]/y.conf": "y", "/etc/file": "", "/etc/link": "-> a", "/etc/dead": "-> gone"}
	root := t.TempDir()
	must(t, os.CopyFS(root, machinetest.Recording(files).Files))
	for name, m := range map[string]machine.Machine{
		"map":    machinetest.New(files),
		"folder": machine.Recorded(machine.Recording{Files: os.DirFS(root), Collected: []string{"/"}}),
		"rooted": machine.Rooted(root, os.Getenv),
	} {
		expect := func(want string, got any, err error) {
			t.Helper()
			if err != nil {
				got = err.Error()
			} else if list, is := got.([]string); is {
				got = strings.Join(list, " ")
			}
			if got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
		text, err := m.ReadText("/etc/link/../link/x.conf")
		expect("x", text, err)
		text, err = m.ReadText("/etc/dead")
		expect("open /etc/dead: no such file or directory", text, err)
		text, err = m.ReadLink("/etc/dead")
		expect("gone", text, err)
		text, err = m.EvalSymlinks("/etc/link/x.conf")
		expect("/etc/a/x.conf", text, err)
		paths, err := m.Glob("/etc/*/*.conf")
		expect("/etc/a/x.conf /etc/b[1]/y.conf /etc/link/x.conf", paths, err)
		paths, err = m.Glob("/etc/*/y.conf")
		expect("/etc/b[1]/y.conf", paths, err)
		paths, err = m.GlobIn("/etc/b[1]", "*")
		expect("/etc/b[1]/y.conf", paths, err)
		for from, want := range map[string]string{"/etc/link": "/etc/link", "/etc/link/": "/etc/link/ /etc/link/x.conf"} {
			paths = nil
			err = m.WalkDir(from, func(path string, _ fs.DirEntry, err error) error {
				paths = append(paths, path)
				return err
			})
			expect(want, paths, err)
		}
		must(t, fstest.TestFS(m.FS("/etc/a"), "x.conf"))
	}
}

func TestOnlyWhatWasCollectedCanBeAbsent(t *testing.T) {
	r := machinetest.Recording(map[string]string{
		"/etc/rancher/config": "", "/etc/rancher/out": "-> /etc/passwd", "/etc/rancher/loop": "-> loop", "/etc/rancher/closed/key": "",
		"/etc/partial": "", "/var/run": "-> /run", "/run/pid": "",
	})
	r.Collected, r.Denied = []string{"/etc/rancher", "/run/", "/opt/rke2/bin"}, []string{"/etc/rancher/closed", "/root"}
	m := machine.Recorded(r)
	for path, want := range map[string]struct {
		exists bool
		err    error
	}{
		"/etc/rancher/config":     {exists: true},
		"/var/run/pid":            {exists: true},
		"/etc":                    {exists: true},
		"/etc/rancher/other":      {},
		"/etc/rancher/config/x":   {},
		"/opt/rke2/bin/rke2":      {},
		"/opt/rke2":               {err: machine.ErrNotCollected},
		"/etc/rancher2":           {err: machine.ErrNotCollected},
		"/etc/partial":            {err: machine.ErrNotCollected},
		"/etc/rancher/out":        {err: machine.ErrNotCollected},
		"/etc/rancher/../hosts":   {err: machine.ErrNotCollected},
		"/etc/rancher/closed/key": {err: fs.ErrPermission},
		"/root/.kube":             {err: fs.ErrPermission},
		"/etc/rancher/loop":       {err: syscall.ELOOP},
	} {
		if exists, err := m.Exists(path); exists != want.exists || !errors.Is(err, want.err) {
			t.Errorf("%s: %t, %v", path, exists, err)
		}
	}
	for pattern, want := range map[string]error{
		"/run/*.sock": nil, "/etc/*": machine.ErrNotCollected, "/usr/bin/rke2": machine.ErrNotCollected,
		"/etc/rancher/c*/*": fs.ErrPermission, "/run/[": filepath.ErrBadPattern,
	} {
		if paths, err := m.Glob(pattern); paths != nil || !errors.Is(err, want) {
			t.Errorf("%s: %v, %v", pattern, paths, err)
		}
	}
}

func TestReadText(t *testing.T) {
	folder := t.TempDir()
	must(t, syscall.Mkfifo(filepath.Join(folder, "pipe"), 0o600))
	for name, c := range map[string]struct {
		saved, text string
		err         error
	}{
		"windows": {"\uFEFFa\r\nb\r", "a\nb\n", nil},
		"utf-16":  {"\xff\xfea\x00", "a", nil},
		"binary":  {"a\x00", "", machine.ErrNotText},
		"large":   {strings.Repeat("a", machine.MaxTextBytes+1), "", machine.ErrTooLarge},
		"pipe":    {err: machine.ErrNotAFile},
		"absent":  {err: fs.ErrNotExist},
	} {
		path := filepath.Join(folder, name)
		if c.saved != "" {
			must(t, os.WriteFile(path, []byte(c.saved), 0o600))
		}
		if text, err := machine.Local().ReadText(path); text != c.text || !errors.Is(err, c.err) {
			t.Errorf("%s: %.20q, %v", name, text, err)
		}
	}
}

func TestAMemberOfAnArchiveCanBeReadAtAnOffset(t *testing.T) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	must(t, errors.Join(writer.AddFS(fstest.MapFS{"log": {Data: []byte("abc")}}), writer.Close()))
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	must(t, err)
	file, err := machine.Recorded(machine.Recording{Files: archive, Collected: []string{"/log"}}).Open("/log")
	must(t, err)
	got := make([]byte, 2)
	if _, err := file.ReadAt(got, 1); errors.Join(err, file.Close()) != nil || string(got) != "bc" {
		t.Errorf("%q, %v", got, err)
	}
}

func TestATemporaryFileLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	path, remove, err := machine.Local().TempFile(folder, "askpass", []byte("a"), 0o700)
	must(t, err)
	_, err = os.Stat(path)
	remove()
	if left, _ := os.ReadDir(folder); err != nil || len(left) > 0 || !strings.HasPrefix(path, folder) {
		t.Errorf("%s: %v, left %v", path, err, left)
	}
}
