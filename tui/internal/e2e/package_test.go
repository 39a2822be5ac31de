package e2e

import (
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const maxBinaryBytes = 40_000_000

func TestTheArchiveRunsElsewhereAsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	// A test's own folder is closed to other users.
	folder, err := os.MkdirTemp("", "heeler-dist-")
	must(t, err, os.Chmod(folder, 0o777))
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	if output, err := exec.Command("make", "-C", "../../..", "dist", "VERSION=1.2.3", "DIST="+folder, "TARGETS="+runtime.GOOS+"/"+runtime.GOARCH).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	name := fmt.Sprintf("heeler-1.2.3-%s-%s", runtime.GOOS, runtime.GOARCH)
	script := exec.Command("sh", "-ec", `command -v sha256sum && sha256sum -c SHA256SUMS; tar -xzf "$0.tar.gz"; ls "$0"/completions "$0"/README.md
		cd /; "$HOME/$0/heeler" --version; echo 'no space left on device' | "$HOME/$0/heeler" explain - || "$HOME/$0/heeler" report`, name)
	script.Dir, script.Env = folder, []string{"HOME=" + folder, "PATH=/usr/bin:/bin"}
	if os.Getuid() == 0 {
		script.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	output, err := script.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	outcome{t: t, stdout: string(output)}.says("heeler.bash", "heeler version 1.2.3", "node.disk-full")

	program := filepath.Join(folder, name, "heeler")
	if info, err := os.Stat(program); err != nil || info.Size() > maxBinaryBytes {
		t.Fatalf("want a program of at most %d bytes, got %v, %v", maxBinaryBytes, info, err)
	}
	if file, err := elf.Open(program); err == nil {
		libraries, err := file.ImportedLibraries()
		if must(t, err, file.Close()); len(libraries) > 0 {
			t.Fatalf("it is not static: it needs %s", strings.Join(libraries, ", "))
		}
	}
}
