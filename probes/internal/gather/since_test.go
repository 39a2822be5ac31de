package gather

import (
	"testing"
	"time"
)

func TestOlderLinesAreLeftOut(t *testing.T) {
	since := time.Date(2026, 1, 1, 0, 0, 30, 0, time.Local)
	stamp := func(after time.Duration) string { return since.Add(after).UTC().Format(time.RFC3339Nano) }
	for old, recent := range map[string]string{
		"E1231 23:59:59.000001 1 last year\n":         "E0101 00:00:31.000001 1 now\n\tcontinued\n",
		`time="` + stamp(-time.Millisecond) + "\" \n": `time="` + stamp(time.Millisecond) + "\"\n",
		"": "no time at all\n",
	} {
		if got := string(loggedSince([]byte(old+recent), since)); got != recent {
			t.Errorf("want %q, got %q", recent, got)
		}
	}
}
