package artifacts

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/probes/internal/probetest"
	"heeler/probes/machine"
)

const (
	tarball = "rke2.linux-amd64.tar.gz"
	bundle  = "rke2-images.linux-amd64.tar.zst"
	core    = "rke2-images-core.linux-amd64.tar.zst"
	cilium  = "rke2-images-cilium.linux-amd64.tar.gz"
	sums    = "sha256sum-amd64.txt"
)

func rke2Names(t *testing.T) Names {
	catalogue := probetest.Catalogue()
	table, err := content.Table[map[string]yaml.Node](catalogue, "rke2/distributions.yaml")
	var engines map[string]struct{ Artifacts Names }
	if node := table["engines"]; errors.Join(err, node.Decode(&engines)) != nil {
		t.Fatal("the table does not load:", err)
	}
	return engines["rke2"].Artifacts
}

type files map[string]string

// release has its version across the boundary of two reads.
func release(t *testing.T) files {
	program := strings.Repeat("\x00", 1<<20-20) + "rancher/rke2-runtime:v1.25.7-rke2r1\x00"
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	packer := tar.NewWriter(zipper)
	err := packer.WriteHeader(&tar.Header{Name: "bin/rke2", Size: int64(len(program))})
	_, writeErr := packer.Write([]byte(program))
	if err := errors.Join(err, writeErr, packer.Close(), zipper.Close()); err != nil {
		t.Fatal(err)
	}
	f := files{tarball: packed.String(), bundle: "bundle", core: "core", cilium: "cilium"}
	for _, name := range []string{bundle, cilium, core, tarball} {
		f[sums] += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(f[name])), name)
	}
	f[Script] = "#!/bin/sh\necho $INSTALL_RKE2_ARTIFACT_PATH\n"
	return f
}

func without(names ...string) func(files) {
	return func(f files) { maps.DeleteFunc(f, func(name, _ string) bool { return slices.Contains(names, name) }) }
}

func renamed(from, to string) func(files) {
	return func(f files) { f[to] = f[from]; delete(f, from) }
}

func edited(name, old, with string) func(files) {
	return func(f files) { f[name] = strings.ReplaceAll(f[name], old, with) }
}

func TestNamesWhatTheInstallerWouldTripOverOrSkip(t *testing.T) {
	names, whole := rke2Names(t), release(t)
	for _, c := range []struct {
		name, cni string
		change    func(files)
		want      string
	}{
		{"whole", "canal", without(), ""},
		{"core and its plugin", "cilium", without(bundle), ""},
		{"no plugin", "none", without(bundle, cilium), ""},
		{"checksums with CRLF", "canal", edited(sums, "\n", "\r\n"), ""},
		{"checksums in binary mode", "canal", edited(sums, "  ", " *"), ""},
		{"no archive", "canal", without(bundle, core, cilium), bundle + " file.absent"},
		{"core without Canal", "canal", without(bundle), "rke2-images-canal.linux-amd64.tar.zst file.absent"},
		{"the bundle has no Calico", "calico", without(), "rke2-images-calico.linux-amd64.tar.zst file.absent"},
		{"downloaded twice", "canal", renamed(tarball, "rke2.linux-amd64 (1).tar.gz"), tarball + " rke2.file-renamed"},
		{"unpacked by the browser", "canal", renamed(tarball, "rke2.linux-amd64.tar"), tarball + " rke2.file-renamed"},
		{"saved as text", "canal", renamed(Script, "install.sh.txt"), "install.sh rke2.file-renamed"},
		{"other CPU", "canal", renamed(tarball, "rke2.linux-arm64.tar.gz"), tarball + " rke2.file-other-architecture"},
		{"cut short", "canal", edited(bundle, "dle", ""), bundle + " rke2.sum-differs"},
		{"split archive of another release", "canal", edited(cilium, "c", "k"), cilium + " rke2.sum-differs"},
		{"not listed", "canal", edited(sums, bundle, "other"), bundle + " rke2.sum-unlisted"},
		{"byte order mark", "canal", func(f files) { f[sums] = "\uFEFF" + f[sums] }, sums + " rke2.file-resaved"},
		{"listed twice", "canal", func(f files) { f[sums] += f[sums] }, sums + " rke2.file-resaved"},
		{"a login page", "canal", func(f files) { f[sums] = "<html>" }, sums + " rke2.sums-none"},
		{"script with CRLF", "canal", edited(Script, "\n", "\r\n"), "install.sh rke2.file-resaved"},
		{"K3s's script", "canal", edited(Script, "RKE2", "K3S"), "install.sh rke2.script-other"},
		{"a list beside them", "canal", func(f files) { f["rke2-images-all.linux-amd64.txt"] = "" }, "rke2-images-all.linux-amd64.txt"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f, path := maps.Clone(whole), t.TempDir()
			c.change(f)
			for name, text := range f {
				if err := os.WriteFile(filepath.Join(path, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			folder, err := Open(machine.Local(), names, path, "amd64")
			verdict := folder.Check(t.Context(), c.cni, func(int64, int64) {})
			var got []string
			for _, evidence := range slices.Concat(verdict.Faults, verdict.Missing, verdict.Strays) {
				got = append(got, strings.TrimSpace(evidence.Subject+" "+evidence.Note.ID))
			}
			if err != nil || verdict.Unreadable != nil || strings.Join(got, "; ") != c.want {
				t.Errorf("want %q, got %q (%v, %v)", c.want, got, err, verdict.Unreadable)
			}
			if c.want == "" && verdict.Release != "v1.25.7+rke2r1" {
				t.Errorf("the release is %q", verdict.Release)
			}
		})
	}
}
