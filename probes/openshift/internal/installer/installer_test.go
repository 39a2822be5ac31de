package installer

import (
	"strings"
	"testing"

	"heeler/probes/machine"
)

func TestWhichReleaseAnInstallerIsFor(t *testing.T) {
	digest := "sha256:" + strings.Repeat("a", 64)
	for output, want := range map[string][2]string{
		"./openshift-install v4.3.0\n":                                              {"4.3.0", ""},
		"openshift-install 4.17.0-rc.1\nrelease image quay.io/ocp@" + digest + "\n": {"4.17.0-rc.1", digest},
		"openshift-install unreleased-master\n":                                     {},
	} {
		m := machine.Recorded(machine.Recording{Commands: map[string]machine.Result{"install version": {Stdout: output}}})
		if version, got := Identify(t.Context(), m, "install"); [2]string{version, got} != want {
			t.Errorf("%q: got %q, %q", output, version, got)
		}
	}
}
