package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheGeneratedNamesAreCurrent(t *testing.T) {
	files, err := generate("../..")
	if written, _ := filepath.Glob("../../*/*" + suffix); err != nil || len(written) != len(files) {
		t.Fatalf(`%d files for %d: run "make generate" (%v)`, len(written), len(files), err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(filepath.Join("../..", path)); string(got) != want {
			t.Errorf(`%s is out of date: run "make generate"`, path)
		}
	}
}
