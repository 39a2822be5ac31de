package rke2

import (
	"errors"
	"os"
	"testing"

	"heeler/probes/rke2"
)

// The source may be a temporary copy from another machine.
func TestACopyOutlivesItsSource(t *testing.T) {
	sent, to := t.TempDir(), t.TempDir()+"/bin/k3s"
	err := errors.Join(os.WriteFile(sent+"/file", []byte("program"), 0o600), os.Symlink(sent+"/file", sent+"/k3s"),
		copyAction(rke2.Copy{From: sent + "/k3s", To: to, Mode: 0o755}).Do(t.Context()), os.RemoveAll(sent))
	text, readErr := os.ReadFile(to)
	info, statErr := os.Lstat(to)
	if err = errors.Join(err, readErr, statErr); err != nil || string(text) != "program" || info.Mode() != 0o755 {
		t.Errorf("got %q, %v (%v)", text, info, err)
	}
}
