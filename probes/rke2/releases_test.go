package rke2

import (
	"testing"

	"heeler/content"
	"heeler/probes/internal/probetest"
)

func TestWhichReleasesTakeAPathInTheDefaultRegistry(t *testing.T) {
	catalogue := probetest.Catalogue()
	known, err := content.Table[table](catalogue, "rke2/distributions.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for release, want := range map[string]bool{"v1.31.14+rke2r2": false, "v1.31": false, "v1.32.13+rke2r1": false, "v1.32.13+rke2r2": true, "v1.32": true,
		"v1.33.9+rke2r3": false, "v1.33.10+rke2r1": true, "v1.35.2+rke2r1": false, "v1.35.7+rke2r1": true, "v1.36.0+rke2r1": true, "": true} {
		if known.RegistryPathFrom.includes(release) != want {
			t.Errorf("%q: want %t", release, want)
		}
	}
}
