// Package images writes the images that a registry lacks as a list for the program that loads them.
package images

import (
	"context"
	"os"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/change"
)

// Plan writes what the check before it found.
func Plan(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	plan, path := &change.Plan{}, env.Values[key.MissingList]
	target, _ := os.Stat(path)
	// Replacing the whole list with a part of it would make the next check pass too soon.
	if input, err := os.Stat(env.Values[key.List]); err == nil && os.SameFile(input, target) {
		plan.Obstacles = []probes.Finding{{Cause: cause.EndpointAnswerInvalid, Detail: []content.Message{msg.ImagesWouldReplaceList},
			Evidence: []probes.Evidence{{Subject: "missing-list", Text: path}}}}
		return plan
	}
	plan.AddFiles(env.Machine, msg.ImagesWriteList, change.File{Path: path, Text: env.Values[key.MissingLines]})
	return plan
}
