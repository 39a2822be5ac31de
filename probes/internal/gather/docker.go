package gather

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"heeler/probes/command"
	"heeler/probes/internal/installed"
)

func (g *Gathering) container(ctx context.Context, container installed.Container) error {
	name := "docker:" + container.Name
	if container.LogPath != "" {
		return g.tail(ctx, name, container.LogPath, printedSince)
	}
	arguments := []string{"logs", "--tail", tailLines}
	if !g.Since.IsZero() {
		arguments = append(arguments, "--since", g.Since.Format(time.RFC3339))
	}
	output, err := g.env.Machine.Capture(ctx, command.Command{Path: "docker", Arguments: append(arguments, "--", container.Name)})
	if err != nil {
		return err
	}
	return g.Read(ctx, name, bytes.NewReader(append(output.Stdout, output.Stderr...)))
}

// printedSince turns Docker's log file into what "docker logs" would print.
func printedSince(file []byte, since time.Time) []byte {
	var printed []byte
	for line := range bytes.Lines(file) {
		var entry struct {
			Log  string
			Time time.Time
		}
		if json.Unmarshal(line, &entry) != nil {
			printed = append(printed, line...) // A full disk or a power cut breaks a line.
		} else if !entry.Time.Before(since) {
			printed = append(printed, entry.Log...)
		}
	}
	return printed
}
