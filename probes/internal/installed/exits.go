package installed

import (
	"path/filepath"
	"slices"
	"time"

	"heeler/probes/machine"
)

// DeadAgent is a registration command's container, made since then, that has failed for good or keeps failing. It is "" if there is none.
func DeadAgent(m machine.Machine, since time.Time) string {
	records, _ := Records(m) // Detect reports a folder that may not be read.
	for _, record := range records {
		var file struct {
			Created                time.Time
			RestartCount           int
			HasBeenManuallyStopped bool
			State                  struct {
				Running, Restarting bool
				ExitCode            int
			}
		}
		if !record.IsAgent() || !slices.Contains(record.Args, "--server") ||
			readJSON(m, filepath.Join(containersFolder(m), record.ID, "config.v2.json"), &file) != nil {
			continue
		}
		loops, failed := file.State.Restarting && file.RestartCount > 1, !file.State.Running && file.State.ExitCode != 0
		if (loops || failed) && !file.HasBeenManuallyStopped && !file.Created.Before(since) {
			return record.Name
		}
	}
	return ""
}
