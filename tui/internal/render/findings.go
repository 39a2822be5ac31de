package render

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard"
)

// findings puts the evidence of many findings with their advice, so that one screen names them all.
func (r Renderer) findings(screen wizard.Screen) (overview, advice []Block) {
	const mostLines, few = 14, 2
	overview, advice = r.arranged(screen.Findings, false)
	if r.FullScreen && len(advice) > few && len(slices.Concat(overview...)) > mostLines {
		return r.arranged(screen.Findings, true)
	}
	return overview, advice
}

func (r Renderer) arranged(all []wizard.Finding, titlesFirst bool) (overview, advice []Block) {
	roots := rootsOf(all)
	for index, finding := range roots {
		if finding.Resolved {
			overview = append(overview, r.Hang(r.mark(probes.Pass)+" ", Normal, r.withLabel(finding)))
			continue
		}
		// Beside a real fault, what is harmless needs no advice of its own, and no room for its log lines.
		aside := finding.Severity == content.Info && roots[0].Severity != content.Info && !roots[0].Resolved && !finding.HasHandout
		if aside && finding.LastResort && roots[0].Severity == content.Fail {
			continue
		}
		if aside && r.FullScreen && len(finding.Evidence) > 0 && finding.Evidence[0].Line > 0 {
			finding.Evidence = nil
		}
		title, particulars := r.Hang(r.weight(finding)+" ", Strong, finding.Title), r.particulars(finding, all)
		// One fault on many objects needs its advice once.
		advised := finding.Why != "" && !aside && !slices.ContainsFunc(roots[:index], func(earlier wizard.Finding) bool {
			return earlier.ID == finding.ID && earlier.Object != finding.Object && !earlier.Resolved && slices.Equal(earlier.Fix, finding.Fix) && earlier.Verify == finding.Verify
		})
		block := Block{""}
		if len(roots) > 1 {
			block = append(block, r.Hang("", Strong, finding.Title)...)
		}
		if advised && titlesFirst {
			block, particulars = append(block, particulars...), nil
		}
		if overview = append(overview, append(title, particulars...)); advised {
			advice = append(advice, append(block, r.Advice(finding)...))
		}
	}
	return overview, advice
}

// rootsOf also makes one of the notes that several probes hand out under one title, such as where the logs are.
func rootsOf(all []wizard.Finding) []wizard.Finding {
	var roots []wizard.Finding
	for _, finding := range all {
		first := slices.IndexFunc(roots, func(root wizard.Finding) bool { return root.ID == finding.ID })
		switch {
		case !finding.SymptomOf.IsZero():
		case first >= 0 && finding.Severity == content.Info && finding.HasHandout && finding.Count == 0:
			more := slices.DeleteFunc(slices.Clone(finding.Fix), func(advice wizard.Advice) bool { return slices.Contains(roots[first].Fix, advice) })
			roots[first].Fix = slices.Concat(roots[first].Fix, more)
		default:
			roots = append(roots, finding)
		}
	}
	return roots
}

func (r Renderer) weight(finding wizard.Finding) string {
	if finding.Severity == content.Info {
		return r.Paint(Accent, "i")
	}
	return r.mark(probes.Status(finding.Severity))
}

func (r Renderer) withLabel(finding wizard.Finding) string {
	return r.Say(msg.SummaryField(r.Label(finding), finding.Title))
}

// particulars are what a finding means here, what shows it, and its symptoms.
func (r Renderer) particulars(finding wizard.Finding, all []wizard.Finding) Block {
	var block Block
	if len(finding.Detail) > 0 {
		// Chinese sets no space between sentences.
		block = r.Hang("  ", Normal, strings.ReplaceAll(strings.Join(finding.Detail, " "), "。 ", "。"))
	}
	block = append(block, r.evidence(finding)...)
	for _, symptom := range all {
		if symptom.SymptomOf == finding.ID && symptom.RootObject == finding.Object {
			block = append(block, r.Hang("  ", Quiet, r.withLabel(symptom))...)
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
		return append(block, r.Hang(indent, Quiet, r.Say(msg.ViewMore(more)))...)
	}
	return block
}

// Advice is why a cause matters, its fix, and how to verify that.
func (r Renderer) Advice(finding wizard.Finding) Block {
	block := r.labelled(msg.ViewWhy, wizard.Advice{Text: finding.Why})
	for index, advice := range finding.Fix {
		if len(finding.Fix) > 1 {
			advice.Text = strconv.Itoa(index+1) + ". " + advice.Text
		}
		label := content.Message{}
		if index == 0 {
			label = msg.ViewFix
		}
		block = append(block, r.labelled(label, advice)...)
	}
	if finding.Verify.Text != "" {
		block = append(block, r.labelled(msg.ViewVerify, finding.Verify)...)
	}
	return block
}

func (r Renderer) labelled(label content.Message, advice wizard.Advice) Block {
	const labelWidth = 9
	prefix := strings.Repeat(" ", labelWidth)
	if !label.IsZero() {
		prefix = r.Paint(Quiet, Pad("  "+r.Say(label), labelWidth))
	}
	block := r.Hang(prefix+" ", Normal, advice.Text)
	if advice.File {
		return append(block, r.file(advice.Command)...)
	}
	block = append(block, r.Command(advice.Command)...)
	if blanks := blank.FindAllString(advice.Command, -1); blanks != nil {
		slices.Sort(blanks)
		block = append(block, r.Hang(strings.Repeat(" ", labelWidth+1), Quiet, r.Say(msg.ViewFillIn(strings.Join(slices.Compact(blanks), " "))))...)
	}
	return block
}

// blank stands in a command for a value that heeler does not know.
var blank = regexp.MustCompile(`<[a-z][a-z-]*>`)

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
		block = append(block, r.Hang("", Caution, r.Say(msg.ViewFileCut))...)
	}
	return block
}
