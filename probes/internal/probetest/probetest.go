// Package probetest helps the table tests of judgements.
package probetest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"heeler/content"
	"heeler/probes"
)

// Catalogue is the real one, loaded once.
var Catalogue = sync.OnceValue(func() *content.Catalogue {
	loaded, err := content.Load()
	if err != nil {
		panic(err)
	}
	return loaded
})

// WantFindings compares each finding's cause, own severity and object, and looks for the words in all the rest.
func WantFindings(t *testing.T, result probes.Result, want string, words ...string) {
	t.Helper()
	var got []string
	for _, f := range result.Findings {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(f.Cause, " ", f.Severity, " ", f.Object.Kind, " ", f.Object.Name)), " "))
	}
	whole, err := json.Marshal(result)
	if err != nil || strings.Join(got, "; ") != want || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(string(whole), word) }) {
		t.Errorf("want %q with %q, got %q in %s (%v)", want, words, got, whole, err)
	}
}

// Reported is what a judgement reports.
func Reported(judge func(*probes.Report)) probes.Result {
	var report probes.Report
	judge(&report)
	return report.Result()
}
