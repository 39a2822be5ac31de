package gather

import (
	"bytes"
	"regexp"
	"time"
)

// lineTime is containerd's and a pod's full time, or the kubelet's local one without a year.
var lineTime = regexp.MustCompile(`^(?:time=")?(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]{5}))|^[IWEF](\d{4} [\d:.]{8,})`)

// loggedSince cuts a log after its last line that is older than since.
func loggedSince(log []byte, since time.Time) []byte {
	if since.IsZero() {
		return log
	}
	cut, end := 0, 0
	for line := range bytes.Lines(log) {
		end += len(line)
		if at := timeOf(line, since); !at.IsZero() && at.Before(since) {
			cut = end
		}
	}
	return log[cut:]
}

// timeOf is zero for a line without a time. One without a year is no later than the day after near.
func timeOf(line []byte, near time.Time) time.Time {
	match := lineTime.FindSubmatch(line)
	if match == nil {
		return time.Time{}
	}
	if at, err := time.Parse(time.RFC3339, string(match[1])); err == nil {
		return at
	}
	at, err := time.ParseInLocation("0102 15:04:05", string(match[2]), time.Local)
	if err != nil {
		return time.Time{}
	}
	latest := near.AddDate(0, 0, 1)
	if at = at.AddDate(latest.Year(), 0, 0); at.After(latest) {
		return at.AddDate(-1, 0, 0)
	}
	return at
}
