package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard"
)

// Enough to show the pattern, and to leave room for the next finding.
const overviewEvidence = 4

// Block is lines that belong together. Plain output prints each block once.
type Block []string

// Account is what was checked, found and changed: an overview first, then each cause's reason and fix.
func (r Renderer) Account(screen wizard.Screen) []Block {
	// On a screen of fixed height, a long list of what is well must not push what is wrong out of sight.
	const mostAbove = 5
	var below []Block
	well := func(check wizard.Check) bool { return check.Status == probes.Pass }
	wrong := len(screen.Findings) > 0 && screen.Findings[0].Severity != content.Info && !screen.Findings[0].Resolved
	if r.FullScreen && wrong && len(screen.Checks) > mostAbove {
		below = []Block{append(Block{""}, r.Hang("", Strong, r.Say(msg.ViewChecked))...)}
		for _, check := range screen.Checks {
			below = append(below, r.Check(check))
		}
		screen.Checks = slices.DeleteFunc(slices.Clone(screen.Checks), well)
	}
	// What is wrong comes first, so a tall grid stands after its overview.
	overview, advice := r.findings(screen)
	return slices.Concat(r.Checks(screen), r.path(screen.Path), overview, r.Grids(screen), advice, r.listings(screen), r.changes(screen), below)
}

// Checks are the lines of what was looked at.
func (r Renderer) Checks(screen wizard.Screen) []Block {
	var blocks []Block
	for _, notice := range screen.Notices {
		blocks = append(blocks, r.Check(wizard.Check{Status: probes.Warn, Text: notice}))
	}
	for _, check := range screen.Checks {
		blocks = append(blocks, r.Check(check))
	}
	return blocks
}

// Plan names everything that will be touched, warnings first.
func (r Renderer) Plan(plan *wizard.Plan) Block {
	var block Block
	for _, warning := range plan.Warnings {
		block = append(block, r.Hang(r.mark(probes.Warn)+" ", Strong, warning.Title)...)
		block = append(block, r.Table("    ", warning.Items)...)
	}
	block = append(block, r.Hang("", Strong, r.Say(msg.ViewPlan))...)
	for index, stage := range plan.Stages {
		block = append(block, r.Hang(strconv.Itoa(index+1)+". ", Normal, stage.Title)...)
		block = append(block, r.Table("     ", stage.Items)...)
	}
	for _, stage := range plan.Stages {
		for _, diff := range stage.Diffs {
			block = append(block, r.diff(diff)...)
		}
	}
	return block
}

func (r Renderer) diff(diff wizard.Diff) Block {
	block := append(Block{""}, r.Hang("", Strong, diff.Subject)...)
	heading := len(block)
	for line := range strings.Lines(diff.Text) {
		sign, text := line[:1], strings.TrimSuffix(line[1:], "\n")
		if sign == "@" {
			if len(block) > heading {
				block = append(block, r.Paint(Quiet, "  ..."))
			}
			continue
		}
		tone := map[string]Tone{"+": Good, "-": Bad}[sign]
		for part := range strings.SplitSeq(ansi.Hardwrap(strings.ReplaceAll(text, "\t", "    "), r.edge()-2, true), "\n") {
			block, sign = append(block, r.Paint(tone, sign)+" "+part), " "
		}
	}
	return block
}

// Target says what a plan touches.
func (r Renderer) Target(screen wizard.Screen) Block {
	if screen.Target == "" || screen.Plan.Local {
		return r.Hang("", Quiet, r.Say(msg.ViewTargetHost(screen.Host)))
	}
	return r.Hang("", Quiet, r.Say(msg.ViewTarget(screen.Target, screen.Server)))
}

// PlanCommands are the plan's equivalent by hand.
func (r Renderer) PlanCommands(plan *wizard.Plan) Block {
	if len(plan.Commands()) == 0 {
		return nil
	}
	return append(r.Hang("", Strong, r.Say(msg.ViewPlanCommands)), r.Command(strings.Join(plan.Commands(), "\n"))...)
}

// Where says which cluster or host a screen touches.
func (r Renderer) Where(screen wizard.Screen) string {
	switch {
	case screen.Target != "":
		return r.Say(msg.ViewContext(screen.Target))
	case screen.Rancher != "":
		return screen.Host + r.Symbol(" → ", " > ") + screen.Rancher
	}
	return r.Say(msg.ViewHost(screen.Host))
}
