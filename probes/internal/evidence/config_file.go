package evidence

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

// CorrectConfig checks a config.yaml or a drop-in as it lies on disk, and returns it with its typos corrected.
// Unlike a paste, it has no decoration to take off, and a line without a fault stays exactly as it is.
func CorrectConfig(keys []string, name, text string) (string, []probes.Finding) {
	b, lines := block{from: source{name: name}}, strings.Split(text, "\n")
	inScalar := false
	for i, raw := range lines {
		if inScalar = inScalar && (raw == "" || indentOf(raw) > 0); inScalar {
			continue
		}
		line := pasted.Line{Number: i + 1, Raw: raw, Text: raw}
		if line.Typographic() {
			line.Text = pasted.ASCII(raw)
		}
		b.lines, inScalar = append(b.lines, line), opensScalar.MatchString(raw)
	}
	fixed, found, glued := correctConfigLines(keys, b)
	for i, line := range b.lines {
		if _, wasGlued, slip := correctConfigLine(keys, line); wasGlued || slip != "" || line.Typographic() {
			lines[line.Number-1] = fixed[i]
		}
	}
	corrected := strings.Join(lines, "\n")
	if fault := syntaxFault(asBlock(b.from, corrected), cause.RKE2ConfigSyntax, &yaml.Node{}); fault != nil || glued {
		if !glued {
			found = append(fault, found...)
		}
		corrected = evenLists(indentedKey.ReplaceAllString(corrected, "$1"))
	}
	var findings []probes.Finding
	for _, fault := range append(found, checkConfigValues(b)...) {
		if fault.only == "" {
			findings = append(findings, fault.Finding)
		}
	}
	return corrected, findings
}

func asBlock(from source, text string) block {
	b := block{from: from}
	for i, raw := range strings.Split(text, "\n") {
		b.lines = append(b.lines, pasted.Line{Number: i + 1, Raw: raw, Text: raw})
	}
	return b
}

var (
	opensScalar = regexp.MustCompile(`^[\w-]+: +[|>][-+\d]*\s*$`)
	indentedKey = regexp.MustCompile(`(?m)^[ \t]+([\w-]+\+?:(?: |$))`)
)
