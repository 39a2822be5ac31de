package evidence

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

// maxBlockLines is far more than a configuration file has, even with a bundle of certificates in it.
const maxBlockLines = 2000

// block is a stretch of YAML, with its common indentation taken off.
type block struct {
	from  source
	lines []pasted.Line
}

var (
	yamlKey = regexp.MustCompile(`^(\s*(?:- +)?)(?:"([^"]*)"|'([^']*)'|([\w*][\w.+/*-]*(?::\d+)?))\s*:(.*)$`)
	// yamlish is any line that a damaged file may hold, but not a sentence.
	yamlish = regexp.MustCompile(`^\s*(?:$|#|-|[\w."'*/+-]+\s*[:=]|\S+\s*$|["{}\]])|^\s+\S|^ssh-`)

	misplaced = regexp.MustCompile(`/etc/rancher/(?:(?:rke2|k3s)/(?:(?:config|registries)\.yml|(?:configs|conf|registe?ry|register(?:ies|s))\.ya?ml|config\.yaml\.d/registries\.ya?ml)|(?:config|registries)\.ya?ml)\b|\sregistries\.yml\b|` +
		`/(?:var/lib/rancher|etc)/(?:rke2|k3s)/(?:server/(?:manifests/)?|agent/(?:etc/)?)?(?:config|registries)\.ya?ml\b`)
	editsFile = regexp.MustCompile(`^\s*(?:sudo )?(?:cat|vim?|nano|tee|more|less)\b`)
)

func (r *Reader) checkFiles(from source, lines []pasted.Line) []suspicion {
	var found []suspicion
	for _, block := range blocks(from, lines) {
		switch {
		case block.hasKey("baseDomain") || block.hasKey("pullSecret") && (block.hasKey("platform") || block.hasKey("sshKey")):
			found = append(found, checkInstallConfig(block)...)
		case block.hasKey("apiVersion") || block.hasKey("kind"):
		case block.startsWith("mirrors") || block.startsWith("configs") || path.Base(from.name) == "registries.yaml":
			found = append(found, checkRegistries(block)...)
		case r.isConfig(block):
			found = append(found, r.checkConfig(block)...)
		}
	}
	if extension := path.Ext(from.name); extension == ".yaml" || extension == ".yml" {
		for i := range found {
			found[i].Object = probes.File(from.name)
		}
	}
	if misplaced.MatchString(from.name) {
		found = append(found, suspect(cause.RKE2ConfigMisplaced, nil, []probes.Evidence{{Subject: from.name}}))
	}
	for _, line := range lines {
		if strings.Contains(line.Text, ".y") && editsFile.MatchString(line.Text) && misplaced.MatchString(line.Text) {
			found = append(found, suspect(cause.RKE2ConfigMisplaced, nil, from.cite(line)))
		}
	}
	return found
}

// opensFile are keys that start a file, even straight after another.
var opensFile = regexp.MustCompile(`^\s*(?:mirrors|apiVersion|Events)\s*:`)

func blocks(from source, lines []pasted.Line) []block {
	var all []block
	for i := 0; i < len(lines); i++ {
		if !isYAML(lines[i]) || keyOf(lines[i]).name == "" && !strings.Contains(lines[i].Text, "=") {
			continue
		}
		start, indent := i, indentOf(lines[i].Text)
		for i+1 < len(lines) && isYAML(lines[i+1]) && !startsAnother(lines[start:i+1], lines[i+1], indent) {
			i++
		}
		if i-start < maxBlockLines {
			all = append(all, newBlock(from, lines[start:i+1]))
		}
	}
	return all
}

func isYAML(line pasted.Line) bool {
	text := strings.TrimSpace(line.Text)
	return !line.Prompted && (!line.IsLog() || strings.HasPrefix(text, `{"auths"`)) && yamlish.MatchString(line.Text) &&
		text != "EOF" && text != "---" && text != "..." && !strings.HasPrefix(text, "/etc/")
}

func startsAnother(sofar []pasted.Line, line pasted.Line, indent int) bool {
	afterBlank := strings.TrimSpace(sofar[len(sofar)-1].Text) == ""
	if !afterBlank || indentOf(line.Text) > indent || strings.TrimSpace(line.Text) == "" {
		return false
	}
	name := keyOf(line).name
	return opensFile.MatchString(line.Text) && keyOf(sofar[0]).name != "configs" ||
		name == "" && !strings.ContainsAny(strings.TrimSpace(line.Text)[:1], "#-") || name != "" && 'A' <= name[0] && name[0] <= 'Z'
}

func newBlock(from source, lines []pasted.Line) block {
	lines = slices.Clone(lines)
	for strings.TrimSpace(lines[len(lines)-1].Text) == "" {
		lines = lines[:len(lines)-1]
	}
	common := len(lines[0].Text)
	for _, line := range lines {
		if strings.TrimSpace(line.Text) != "" {
			common = min(common, indentOf(line.Text))
		}
	}
	for i := range lines {
		lines[i].Text = strings.TrimRight(lines[i].Text[min(common, len(lines[i].Text)):], " \t")
	}
	return block{from, lines}
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// keyLine is a line's key, and all after its colon.
type keyLine struct{ indent, name, rest string }

func keyOf(line pasted.Line) keyLine {
	match := yamlKey.FindStringSubmatch(line.Text)
	if match == nil || strings.HasPrefix(match[5], "//") {
		return keyLine{}
	}
	return keyLine{match[1], match[2] + match[3] + match[4], match[5]}
}

var trailingComment = regexp.MustCompile(`\s+#.*`)

func (k keyLine) value() string {
	return strings.Trim(trailingComment.ReplaceAllString(k.rest, ""), ` "'`+"\t")
}

// find returns the first line with that key, at any depth.
func (b block) find(name string) (pasted.Line, bool) {
	i := slices.IndexFunc(b.lines, func(line pasted.Line) bool { return strings.Contains(line.Text, name) && keyOf(line).name == name })
	return b.lines[max(0, i)], i >= 0
}

func (b block) hasKey(name string) bool {
	_, has := b.find(name)
	return has
}

func (b block) value(name string) string {
	if line, has := b.find(name); has {
		return keyOf(line).value()
	}
	return ""
}

func (b block) startsWith(name string) bool {
	return nearMiss(keyOf(b.lines[0]).name, []string{name}) == name
}

func (b block) text() string {
	var texts []string
	for _, line := range b.lines {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "\n")
}

var errorLine = regexp.MustCompile(`line (\d+): (.*)`)

// syntaxFault decodes the block into the shape that its program expects, and cites the line that YAML blames.
func syntaxFault[T any](b block, cause cause.ID, into *T) []suspicion {
	// To YAML, the mask of a redacted file is a list.
	err := yaml.Unmarshal([]byte(strings.ReplaceAll(b.text(), "[REDACTED]", "REDACTED")), into)
	if err == nil {
		return nil
	}
	line, reason := b.lines[0], err.Error()
	if match := errorLine.FindStringSubmatch(reason); match != nil {
		number, _ := strconv.Atoi(match[1])
		line, reason = b.lines[max(0, min(number, len(b.lines))-1)], match[2]
	}
	// What YAML quotes of a value may be part of a secret.
	reason, _, _ = strings.Cut(reason, " `")
	fault := suspect(cause, nil, b.from.cite(line))
	fault.Detail = []content.Message{msg.ExplainYAMLSays(reason)}
	return []suspicion{fault}
}

// withCorrection hands the corrected file back with the first fault, if correcting changed it and it now parses.
func withCorrection[T any](found []suspicion, b block, corrected string, shape *T) []suspicion {
	correctable := []cause.ID{cause.CommandTypographicCharacters, cause.RKE2ConfigSyntax, cause.RKE2UnknownKey, cause.OCPInstallConfigSyntax}
	i := slices.IndexFunc(found, func(s suspicion) bool { return slices.Contains(correctable, s.Cause) })
	changed := corrected != b.text() || slices.ContainsFunc(b.lines, pasted.Line.Typographic)
	if i >= 0 && changed && yaml.Unmarshal([]byte(corrected), shape) == nil {
		found[i].Handouts = []probes.Handout{{Title: msg.ExplainCorrected, Text: corrected}}
	}
	return found
}
