package chart

import (
	"errors"
	"testing"

	"heeler/probes/internal/probetest"
)

func TestEachRancherHasItsNewestKubernetes(t *testing.T) {
	loaded := probetest.Catalogue()
	for rancher, want := range map[string]string{
		"2.5.5": "1.19", "2.5.12": "1.21", "2.7.1": "1.24", "v2.7.3": "1.25", "2.7.10": "1.26", "2.7.18": "1.27",
		"2.5": "1.21", "2.6": "1.24", "2.7": "1.26", "2.8": "1.28", "2.9": "1.30", "2.10": "1.31", "2.11": "1.32", "2.12": "1.33", "2.13": "1.34", "2.14": "1.35", "2.15": "1.36",
		"2.8.0": "1.27", "2.10.1-rc2": "1.31", "2.15.9": "1.36",
	} {
		if limit, err := Kubernetes(loaded, rancher); err != nil || limit.Newest() != want {
			t.Errorf("%s: want %q, got %q (%v)", rancher, want, limit.Newest(), err)
		}
	}
	for _, rancher := range []string{"", "latest", "2.4.18", "2.1.0", "2.16.0", "3.0"} {
		if _, err := Kubernetes(loaded, rancher); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q: want it unknown, got %v", rancher, err)
		}
	}
	limit, _ := Kubernetes(loaded, "2.7.3")
	for kubernetes, want := range map[string]bool{"v1.25.16+rke2r1": true, "1.20": true, "v1.26.0+k3s1": false, "v1.26.0-rc1": false, "stable": false} {
		if limit.Allows(kubernetes) != want {
			t.Errorf("2.7.3 allows %s: want %t", kubernetes, want)
		}
	}
}
