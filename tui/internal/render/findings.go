package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard"
)

func (r Renderer) findings(screen wizard.Screen) (overview, advice []Block) {
	roots := slices.DeleteFunc(slices.Clone(screen.Findings), func(finding wizard.Finding) bool { return finding.SymptomOf != "" })
	for _, finding := range roots {
		overview = append(overview, r.overview(finding, screen.Findings))
		// Beside a real fault, what is harmless needs no advice of its own.
		if !finding.Resolved && finding.Why != "" && (finding.Severity != content.Info || roots[0].Severity == content.Info || roots[0].Resolved || finding.HasHandout) {
			block := Block{""}
			if len(roots) > 1 {
				block = append(block, r.Hang("", Strong, finding.Title)...)
			}
			advice = append(advice, append(block, r.Advice(finding)...))
		}
	}
	return overview, advice
}

func (r Renderer) overview(finding wizard.Finding, all []wizard.Finding) Block {
	if finding.Resolved {
		return r.Hang(r.mark(probes.Pass)+" ", Normal, r.Say("summary.field", "label", r.Label(finding), "value", finding.Title))
	}
	mark := r.mark(probes.Status(finding.Severity))
	if finding.Severity == content.Info {
		mark = r.Paint(Accent, "i")
	}
	block := r.Hang(mark+" ", Strong, finding.Title)
	if len(finding.Detail) > 0 {
		block = append(block, r.Hang("  ", Normal, strings.Join(finding.Detail, " "))...)
	}
	block = append(block, r.evidence(finding)...)
	for _, symptom := range all {
		if symptom.SymptomOf == finding.ID {
			block = append(block, r.Hang("  ", Quiet, r.Say("summary.field", "label", r.Label(symptom), "value", symptom.Title))...)
		}
	}
	return block
}

func (r Renderer) evidence(finding wizard.Finding) Block {
	const indent = "    "
	shown, room := finding.Evidence, 400
	if r.FullScreen {
		room = 5 * r.Width / 2 // Three lines, with room for wrapping.
	}
	if r.FullScreen && finding.Count > overviewEvidence+1 {
		shown = shown[:min(len(shown), overviewEvidence)]
	}
	var block Block
	for _, item := range shown {
		if item.Line > 0 {
			block = append(block, r.Hang(indent, Normal, content.Excerpt(item.String(), room, r.Symbol(" … ", " ... ")))...)
		}
	}
	block = append(block, r.Table(indent, slices.DeleteFunc(slices.Clone(shown), func(item wizard.Evidence) bool { return item.Line > 0 }))...)
	if occurrence := r.Occurrence(finding); occurrence != "" {
		return append(block, r.Hang(indent, Quiet, occurrence)...)
	}
	if more := finding.Count - len(shown); more > 0 && len(shown) > 0 {
		return append(block, r.Hang(indent, Quiet, r.Say("view.more", "count", strconv.Itoa(more)))...)
	}
	return block
}

// Advice is why a cause matters, its fix, and how to verify that.
func (r Renderer) Advice(finding wizard.Finding) Block {
	block := r.labelled("view.why", wizard.Advice{Text: finding.Why})
	for index, advice := range finding.Fix {
		if len(finding.Fix) > 1 {
			advice.Text = strconv.Itoa(index+1) + ". " + advice.Text
		}
		label := ""
		if index == 0 {
			label = "view.fix"
		}
		block = append(block, r.labelled(label, advice)...)
	}
	if finding.Verify.Text != "" {
		block = append(block, r.labelled("view.verify", finding.Verify)...)
	}
	return block
}

func (r Renderer) labelled(label string, advice wizard.Advice) Block {
	const labelWidth = 8
	prefix := strings.Repeat(" ", labelWidth)
	if label != "" {
		prefix = r.Paint(Quiet, Pad("  "+r.Say(label), labelWidth))
	}
	block := r.Hang(prefix+" ", Normal, advice.Text)
	if advice.File {
		return append(block, r.file(advice.Command)...)
	}
	return append(block, r.Command(advice.Command)...)
}

// file cuts long lines rather than fold them, since a folded file would be copied wrong without a sign.
func (r Renderer) file(text string) Block {
	var block Block
	cut := false
	for line := range strings.SplitSeq(text, "\n") {
		if r.FullScreen && ansi.StringWidth(line) > r.Width {
			line, cut = ansi.Truncate(line, r.Width, r.Symbol("…", "...")), true
		}
		block = append(block, r.Paint(Accent, line))
	}
	if cut {
		block = append(block, r.Hang("", Caution, r.Say("view.file-cut"))...)
	}
	return block
}
