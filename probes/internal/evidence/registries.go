package evidence

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

// Registries is registries.yaml as RKE2 and K3s read it.
type Registries struct {
	Mirrors map[string]Mirror
	Configs map[string]RegistryConfig
	// Auths is the old place for logins. It is still parsed, and AutoK3s writes it.
	Auths map[string]Login
}

// Mirror says where the images of one registry are pulled from instead.
type Mirror struct {
	Endpoint []string
	Rewrite  map[string]string
}

// Login is a registry's credentials.
type Login struct {
	Username, Password, Auth string
	IdentityToken            string `yaml:"identity_token"`
}

// RegistryConfig is the login and the TLS files for one host.
type RegistryConfig struct {
	Auth Login
	TLS  struct {
		CAFile     string `yaml:"ca_file"`
		CertFile   string `yaml:"cert_file"`
		KeyFile    string `yaml:"key_file"`
		SkipVerify bool   `yaml:"insecure_skip_verify"`
	}
}

// ReadRegistries gives the file's faults, and nil for a file that RKE2 could not read at all.
func ReadRegistries(name, text string) (*Registries, []probes.Finding) {
	file := &Registries{}
	if yaml.Unmarshal([]byte(text), file) != nil {
		file = nil
	}
	lines := pasted.Lines(text)
	// Rancher writes the file as JSON, where the layout means nothing.
	if start := strings.TrimSpace(text); file != nil && (start == "" || start[0] == '{') {
		return file, nil
	}
	var faults []probes.Finding
	if lines = slices.DeleteFunc(lines, func(line pasted.Line) bool { return strings.TrimSpace(line.Text) == "---" }); len(lines) <= maxBlockLines {
		for _, suspicion := range checkRegistries(block{source{name: name}, lines}) {
			faults = append(faults, suspicion.Finding)
		}
	}
	if file == nil && faults == nil {
		faults = []probes.Finding{{Cause: cause.RKE2ConfigSyntax, Evidence: []probes.Evidence{{Subject: name}}}}
	}
	return file, faults
}

// registryKeys lists the keys that belong at each depth. Registries' own names stand at depth 1.
var registryKeys = map[int][]string{
	0: {"mirrors", "configs"},
	2: {"endpoint", "rewrite", "auth", "tls"},
	3: {"username", "password", "identity_token", "ca_file", "cert_file", "key_file", "insecure_skip_verify"},
}

var registryName = regexp.MustCompile(`^["']?((?:https?://)?(?:\*|[\w-]+(?:\.[\w-]+)*(?::\d+)?))["']?:?$`)

// checkRegistries rebuilds the file from what each line must mean, and so finds what is out of place.
func checkRegistries(b block) []suspicion {
	found := syntaxFault(b, cause.RKE2ConfigSyntax, &Registries{})
	var fixed []string
	var misplaced []pasted.Line
	indents, section := map[int]int{}, ""
	for _, line := range b.lines {
		text := strings.TrimSpace(line.Text)
		// What stands under auths has a layout of its own, which the parser has checked.
		if text == "" || text[0] == '#' || section == "auths" && indentOf(line.Text) > 0 {
			fixed = append(fixed, line.Text)
			continue
		}
		depth, meant, slip := placeInRegistries(line, section)
		if strings.HasPrefix(text, "-") && section != "endpoint" {
			fixed = append(fixed, "    endpoint:")
			section = "endpoint"
		} else if depth < 3 {
			section, _, _ = strings.Cut(meant, ":")
		}
		fixed = append(fixed, strings.Repeat("  ", depth)+meant)
		if indents[depth] = indentOf(line.Text); depth == 0 && indents[0] > 0 || depth > 0 && indents[depth] <= indents[depth-1] && text[0] != '-' {
			misplaced = append(misplaced, line)
		}
		if slip != "" {
			fault := suspect(cause.RKE2UnknownKey, content.Values{key.Key: slip}, b.from.cite(line))
			right, _, _ := strings.Cut(meant, ": ")
			fault.Detail = []content.Message{msg.ExplainMeant(slip, strings.TrimSuffix(right, ":"))}
			found = append(found, fault)
		}
	}
	if len(misplaced) > 0 && (len(found) == 0 || found[0].Cause != cause.RKE2ConfigSyntax) {
		found = slices.Insert(found, 0, suspect(cause.RKE2ConfigSyntax, nil, b.from.cite(misplaced...)))
	}
	return withCorrection(append(found, damage(b.from, b.lines)...), b, strings.Join(fixed, "\n"), &Registries{})
}

// placeInRegistries gives a line's depth and its text as meant, and its key if that was misspelled.
func placeInRegistries(line pasted.Line, section string) (depth int, meant, slip string) {
	text, key := strings.TrimSpace(line.Text), keyOf(line)
	if value, isItem := strings.CutPrefix(text, "-"); isItem {
		return 3, "- " + strings.TrimSpace(value), ""
	}
	name, rest := key.name, strings.TrimSpace(key.rest)
	if name == "" {
		name = text
	}
	if name == "auths" && indentOf(line.Text) == 0 {
		return 0, text, ""
	}
	// The manual shows "token", which the parser lacks.
	if aliases := map[string]string{"token": "identity_token", "user": "username", "insecure": "insecure_skip_verify", "ca": "ca_file"}; aliases[name] != "" && rest != "" {
		return 3, aliases[name] + ": " + rest, name
	}
	for _, depth := range []int{0, 2, 3} {
		known := nearMiss(name, registryKeys[depth])
		if known == "" {
			continue
		}
		if known != name {
			slip = name
		}
		switch {
		case known == "auth" && rest != "" && rest[0] != '{':
			depth = 3
		case known == "endpoint" && rest != "" && rest[0] != '[' && rest[0] != '#':
			return depth, "endpoint:\n      - " + strings.TrimPrefix(rest, "- "), slip
		}
		return depth, strings.TrimSpace(known + ": " + rest), slip
	}
	match := registryName.FindStringSubmatch(trailingComment.ReplaceAllString(text, ""))
	if match == nil {
		if section == "rewrite" || section == "auth" || section == "tls" {
			return 3, text, ""
		}
		return 1, text, ""
	}
	// A registry is looked up without its scheme, so an entry that has one is never used.
	if _, host, hasScheme := strings.Cut(match[1], "://"); hasScheme {
		return 1, `"` + host + `":`, match[1]
	}
	return 1, `"` + match[1] + `":`, ""
}
