package gather

import (
	"bytes"
	"time"

	"heeler/probes/internal/evidence"
)

// loggedSince cuts a log after its last line that is older than since.
func loggedSince(log []byte, since time.Time) []byte {
	if since.IsZero() {
		return log
	}
	cut, end := 0, 0
	for line := range bytes.Lines(log) {
		end += len(line)
		if at := evidence.TimeOf(line, since); !at.IsZero() && at.Before(since) {
			cut = end
		}
	}
	return log[cut:]
}
