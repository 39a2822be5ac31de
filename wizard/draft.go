package wizard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/post"
	"heeler/wizard/internal/redact"
	"heeler/wizard/internal/store"
)

// draft is a summary being written.
type draft struct {
	wizard          *Wizard
	run             *store.Run
	screen, earlier Screen
	values          content.Values
	problem         string
	brevity

	blocks []post.Block
	// What was cut to fit.
	cutItems, cutLines int
}

func (d *draft) add(kind post.Kind, lines ...string) {
	d.blocks = append(d.blocks, post.Block{Kind: kind, Lines: lines})
}

func (d *draft) write(layout *content.Layout) {
	parts := map[content.Part]func(){
		content.ProblemPart: func() { d.add(post.Paragraph, cmp.Or(d.problem, d.wizard.Say(msg.SummaryNoProblem))) },
		content.GoalPart:    d.goal, content.ChecksPart: d.checks, content.FindingsPart: d.findings, content.ChangesPart: d.changes, content.OpenPart: d.open,
	}
	for _, section := range layout.Sections {
		d.add(post.Heading, section.Heading.Fill(d.wizard.Lang, nil))
		d.fields(section.Fields)
		for _, part := range section.Parts {
			parts[part]()
		}
	}
}

func (d *draft) fields(fields []content.Field) {
	var lines []string
	for _, field := range fields {
		value := strings.Join(strings.Fields(field.Value.Fill(d.values)), " ")
		if distribution := d.values[key.Distribution]; field.Only != nil && distribution != "" && !slices.Contains(field.Only, distribution) || d.values[field.Unless] != "" {
			value = ""
		}
		if word, known := field.Words[value]; known {
			value = word.Fill(d.wizard.Lang, nil)
		}
		if value != "" || field.Always {
			lines = append(lines, d.wizard.Say(msg.SummaryField(field.Label.Fill(d.wizard.Lang, nil), cmp.Or(value, d.wizard.Say(msg.SummaryNotKnown)))))
		}
	}
	d.add(post.List, lines...)
}

// goal is the whole run's; the screen's title may be that of one stage.
func (d *draft) goal() {
	title := d.screen.Title
	if flow := d.wizard.Catalogue.Flow(d.run.Flow); flow != nil {
		title = flow.Title.Fill(d.wizard.Lang, nil)
	}
	d.add(post.Paragraph, d.wizard.Say(msg.SummaryGoal(title)))
}

func (d *draft) checks() {
	var lines []string
	for _, check := range slices.Concat(d.earlier.Checks, d.screen.Checks) {
		if line := d.wizard.Say(msg.SummaryField(d.wizard.StatusWord(check.Status), check.Text)); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	d.add(post.List, shortened(d, lines)...)
	for _, grid := range slices.Concat(d.earlier.Grids, d.screen.Grids) {
		d.grid(grid)
	}
}

// grid parts its cells by bars, since aliases would undo any alignment.
func (d *draft) grid(grid Grid) {
	marks := map[probes.Status]string{probes.Pass: "✓", probes.Fail: "✗", probes.Warn: "!", probes.CouldNotCheck: "?", probes.Skipped: "-"}
	lines := []string{"| " + strings.Join(grid.Columns, " | ")}
	for _, row := range shortened(d, grid.Rows) {
		cells := []string{row.Label}
		for _, cell := range row.Cells {
			cells = append(cells, strings.TrimSpace(marks[cell.Status]+" "+cell.Text))
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	d.add(post.Paragraph, strings.TrimSpace(grid.Title+" "+grid.Legend))
	d.add(post.Code, lines...)
}

func (d *draft) findings() {
	var findings []Finding
	for _, finding := range slices.Concat(d.screen.Findings, d.earlier.Findings) {
		// A flow that was called to confirm a cause finds it again.
		told := slices.ContainsFunc(findings, func(f Finding) bool {
			return f.ID == finding.ID && (f.Object == finding.Object || finding.Object.IsZero()) && (finding.Evidence == nil || slices.Equal(f.Evidence, finding.Evidence))
		})
		// What only tells the user what to do next is of no use to a reader.
		idle := finding.Severity == content.Info && (finding.HasHandout || finding.LastResort) && finding.Count == 0
		if !told && !idle {
			findings = append(findings, finding)
		}
	}
	slices.SortStableFunc(findings, byWeight)
	if len(findings) == 0 {
		d.add(post.Paragraph, d.wizard.Say(msg.SummaryNoFindings))
	}
	for _, finding := range shortened(d, findings) {
		d.add(post.Lead, d.wizard.Say(msg.SummaryFinding(finding.ID.String(), d.wizard.Label(finding), finding.Title)))
		if len(finding.Detail) > 0 {
			d.add(post.Paragraph, strings.Join(finding.Detail, " "))
		}
		var lines []string
		for _, evidence := range finding.Evidence[:min(len(finding.Evidence), d.evidence)] {
			// Apart until redacted, since much is recognised by how a line starts.
			lines = append(lines, evidence.label()+"\n"+evidence.Text)
		}
		if occurrence := d.wizard.Occurrence(finding); occurrence != "" {
			lines = append(lines, "("+occurrence+")")
		} else if more := finding.Count - len(lines); more > 0 && len(lines) > 0 {
			lines = append(lines, d.wizard.Say(msg.ViewMore(more)))
		}
		d.add(post.Code, lines...)
	}
}

func (d *draft) changes() {
	var lines, errs []string
	for _, change := range d.screen.Changes {
		for _, step := range change.Steps {
			line := d.wizard.Say(msg.ViewChangeStep(step.Done, step.Title, step.Total))
			lines = append(lines, line+" "+strings.Join(step.Subjects[:min(len(step.Subjects), d.evidence)], ", "))
		}
		errs = append(errs, change.Errors...)
	}
	if len(lines) == 0 {
		d.add(post.Paragraph, d.wizard.Say(msg.SummaryNoChanges))
		return
	}
	d.add(post.Paragraph, d.wizard.Say(msg.SummaryChanges))
	d.add(post.List, shortened(d, lines)...)
	d.add(post.Code, shortened(d, errs)...)
}

func (d *draft) open() {
	var lines []string
	listed := map[string]bool{}
	for index, finding := range slices.Concat(d.screen.Findings, d.earlier.Findings) {
		switch {
		case listed[finding.Title] || finding.Resolved || finding.Severity == content.Info:
		case index < len(d.screen.Findings):
			lines = append(lines, finding.Title)
		default:
			lines = append(lines, d.wizard.Say(msg.SummaryFoundEarlier(finding.Title)))
		}
		listed[finding.Title] = true
	}
	for _, check := range d.screen.Checks {
		if check.Status == probes.CouldNotCheck {
			lines = append(lines, check.Text)
		}
	}
	if d.run.Status == store.Open && d.screen.Stage < d.screen.Stages {
		lines = append(lines, d.wizard.Say(msg.SummaryStoppedAt(strconv.Itoa(d.screen.Stage), strconv.Itoa(d.screen.Stages), d.screen.Title)))
	} else if d.run.Status == store.Open && len(lines) == 0 {
		lines = append(lines, d.wizard.Say(msg.SummaryUnfinished))
	}
	if len(lines) == 0 {
		d.add(post.Paragraph, d.wizard.Say(msg.SummaryNothingOpen))
		return
	}
	d.add(post.Paragraph, d.wizard.Say(msg.SummaryOpen))
	d.add(post.List, shortened(d, lines)...)
}

func shortened[T any](d *draft, items []T) []T {
	kept := min(len(items), d.items)
	d.cutItems += len(items) - kept
	return items[:kept]
}

// redact is the one boundary: every line of a summary passes it, and is cut only afterwards.
func (d *draft) redact(known redact.Known) {
	var lines []string
	for _, block := range d.blocks {
		lines = append(lines, block.Lines...)
	}
	lines = redact.Texts(lines, known)
	for i, line := range lines {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\n", ""))
		if lines[i] = content.Excerpt(line, d.lineWidth, " … "); lines[i] != line {
			d.cutLines++
		}
	}
	for i, block := range d.blocks {
		d.blocks[i].Lines, lines = lines[:len(block.Lines)], lines[len(block.Lines):]
	}
}

func (d *draft) finish() []post.Block {
	if d.cutItems+d.cutLines > 0 || d.brevity != brevities[0] {
		d.add(post.Paragraph, d.wizard.Say(msg.SummaryCut(strconv.Itoa(d.evidence), strconv.Itoa(d.cutItems), strconv.Itoa(d.cutLines))))
	}
	d.add(post.Paragraph, d.wizard.Say(msg.SummaryFooter(d.run.Heeler)))
	return d.blocks
}
