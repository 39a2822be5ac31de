package render

import (
	"path/filepath"
	"slices"
	"strings"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard"
)

// changes are what the attempts at fixes did. Lines get a block for each, to print as it ends; the full screen has room for one.
func (r Renderer) changes(screen wizard.Screen) []Block {
	recent := slices.DeleteFunc(slices.Clone(screen.Changes), func(change wizard.Change) bool { return change.Earlier })
	if r.FullScreen && len(recent) > 1 {
		// Each backup is a file in a numbered folder of the run's.
		return []Block{r.changed(screen.Run, filepath.Dir(filepath.Dir(recent[0].Backup)), recent...)}
	}
	var blocks []Block
	for _, change := range recent {
		blocks = append(blocks, r.changed(screen.Run, change.Backup, change))
	}
	return blocks
}

func (r Renderer) changed(run, backup string, changes ...wizard.Change) Block {
	block := append(Block{""}, r.Hang("", Strong, r.Say(msg.ViewChanged))...)
	for _, change := range changes {
		for _, step := range change.Steps {
			status := probes.Pass
			if step.Done < step.Total {
				status = probes.Fail
			}
			block = append(block, r.Hang("  "+r.mark(status)+" ", Normal,
				r.Say(msg.ViewChangeStep(step.Done, step.Title, step.Total)))...)
		}
		if !change.Finished {
			block = append(block, r.Hang("  "+r.mark(probes.Warn)+" ", Normal, r.Say(msg.ViewChangeUnfinished))...)
		}
		for _, failure := range change.Errors {
			block = append(block, r.Hang("    ", Normal, failure)...)
		}
	}
	return slices.Concat(block, r.Hang("  ", Normal, r.Say(msg.ViewBackup(run))), r.Hang("    ", Accent, strings.TrimPrefix(changes[0].Host+":", ":")+backup))
}
