package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"heeler/tui/internal/lab/registry"
)

// offlineOC stands in for an oc that reaches the mirror alone. Its "release extract" asks for the installer by the name
// in the release, and takes the file of mirrors only by the flag and in the kind that it knows.
const offlineOC = `flag=%s kind=%s list=%s
case "$*" in
"adm release extract --help") echo "--command='' ${flag:+--$flag=''}" ;;
"adm release extract "*)
  for word; do case $word in --$flag=*) mirrors=${word#*=} ;; --to=*) to=${word#*=} ;; --*-file=*) exit 2 ;; esac; done
  grep -q "kind: $kind" "$mirrors" && grep -q "$list:" "$mirrors" && grep -q 'source: "quay.io/openshift-release-dev/ocp-v4.0-art-dev"' "$mirrors" &&
    grep -qF "mirrors: [\"$MIRROR\"]" "$mirrors" || { echo "error: unable to read image quay.io" >&2; exit 1; }
  printf '%%s\0' "$word" "$VERSION" > "$to/openshift-install"; chmod +x "$to/openshift-install" ;;
"image extract "*"$MIRROR@$INSTALLER")
  for word; do case $word in --path=/usr/bin/openshift-install:*) cp "$HOME/unpinned" "${word#*:}/openshift-install" ;; esac; done ;;
*) exit 1 ;;
esac`

// unpinnedInstaller has the places that oc fills in, after the shorter strings with which the installer tests them.
var unpinnedInstaller = "\x7fELF\x00_RELEASE_IMAGE_LOCATION_\x00\x00_RELEASE_VERSION_LOCATION_\x00\xff\n" +
	"\x00_RELEASE_IMAGE_LOCATION_\x00" + strings.Repeat("X", 260) + "\x00\x00_RELEASE_VERSION_LOCATION_\x00" + strings.Repeat("X", 64) + "\x00end"

// extractCommand is what the run would hand over.
func (u *user) extractCommand(run string) (command string) {
	u.t.Helper()
	saved, err := os.ReadFile(filepath.Join(u.state(), "runs", run, "run.json"))
	must(u.t, err)
	must(u.t, json.Unmarshal(regexp.MustCompile(`"mirror-extract": (".*")`).FindSubmatch(saved)[1], &command))
	return command
}

func TestOpenShiftInstallerIsExtractedOfflineByEveryOC(t *testing.T) {
	t.Parallel()
	r := newMirrorRelease(registry.Start(t, registry.Options{}), "4.3.0")
	// The oc of 4.3 leaves the architecture out of the tag.
	r.Push(mirrorRepository+":4.3.0", r.image)
	r.copy(mirrorRepository, "cli", "etcd", "installer", "machine-config-operator")
	mirror := r.Address + "/" + mirrorRepository
	for name, oc := range map[string]string{
		"4.3 to 4.10":  fmt.Sprintf(offlineOC, "", "none", "none"),
		"4.11 to 4.15": fmt.Sprintf(offlineOC, "icsp-file", "ImageContentSourcePolicy", "repositoryDigestMirrors"),
		"from 4.16":    fmt.Sprintf(offlineOC, "idms-file", "ImageDigestMirrorSet", "imageDigestMirrors"),
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, "MIRROR="+mirror, "VERSION=4.3.0", "INSTALLER="+r.Digest(r.components["installer"])).onMachine(nil)
			u.hasProgram("oc", oc)
			u.hasProgram("sudo", `echo "$@" >> "$HOME/sudo"`)
			u.write("unpinned", unpinnedInstaller)
			shell := exec.Command("sh", "-c", u.extractCommand(u.json(0, r.run(u)...).Run))
			shell.Env, shell.Dir = u.env, u.home
			if output, err := shell.CombinedOutput(); err != nil {
				t.Fatalf("%s\n%v: %s", shell, err, output)
			}
			installer, err := os.ReadFile(filepath.Join(u.home, "openshift-install"))
			trusted, untrusted := os.ReadFile(filepath.Join(u.home, "sudo"))
			_, notExecutable := exec.LookPath(filepath.Join(u.home, "openshift-install"))
			must(t, err, untrusted, notExecutable)
			outcome{t: t, stdout: string(trusted)}.says(r.CAFile)
			outcome{t: t, stdout: string(installer)}.says(mirror+"@"+r.Digest(r.image)+"\x00", "\x004.3.0\x00").neverSays("_RELEASE_IMAGE_LOCATION_\x00X", "_RELEASE_VERSION_LOCATION_\x00X")
		})
	}
}
