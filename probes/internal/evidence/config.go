package evidence

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes/internal/pasted"
)

// commonWords are config.yaml keys that other files have too.
var commonWords = []string{"server", "token", "debug", "log", "profile", "disable", "selinux", "config", "docker"}

// configLine is a top-level key, however it was set off from its value.
var configLine = regexp.MustCompile(`^(?:--)?([A-Za-z][\w-]*)(\+?)\s*([:=])(.*)$`)

func (r *Reader) isConfig(b block) bool {
	if folder := path.Dir(b.from.name); strings.Contains(folder, "rancher/rke2") || strings.Contains(folder, "rancher/k3s") {
		return path.Base(b.from.name) == "config.yaml" || path.Base(folder) == "config.yaml.d"
	}
	keys, known, telling := 0, 0, 0
	for _, line := range b.lines {
		if match := configLine.FindStringSubmatch(line.Text); match != nil && !strings.HasPrefix(line.Text, "--") {
			keys++
			if meant := nearMiss(match[1], r.matcher.signatures.ConfigKeys); meant != "" && match[1] != strings.ToUpper(match[1]) {
				known++
				if !slices.Contains(commonWords, meant) && (meant == match[1] || len(b.lines) > 1) {
					telling++
				}
			}
		}
	}
	return 2*known > keys && (telling > 0 || b.hasKey("server") && b.hasKey("token"))
}

// checkConfig reads RKE2's or K3s's config.yaml.
func (r *Reader) checkConfig(b block) []suspicion {
	fixed, found, glued := correctConfigLines(r.matcher.signatures.ConfigKeys, b)
	if !glued {
		found = append(syntaxFault(b, cause.RKE2ConfigSyntax, &map[string]yaml.Node{}), found...)
	}
	corrected := evenLists(strings.Join(fixed, "\n"))
	return append(withCorrection(found, b, corrected, &map[string]yaml.Node{}), checkConfigValues(b)...)
}

// correctConfigLines gives each line as it was meant, and reports whether any was glued.
func correctConfigLines(keys []string, b block) (fixed []string, found []suspicion, anyGlued bool) {
	found = damage(b.from, b.lines)
	var glued []pasted.Line
	for _, line := range b.lines {
		text, wasGlued, slip := correctConfigLine(keys, line)
		if fixed = append(fixed, text); wasGlued {
			glued = append(glued, line)
		}
		if slip != "" {
			fault := suspect(cause.RKE2UnknownKey, content.Values{key.Key: slip}, b.from.cite(line))
			fault.Detail = []content.Message{msg.ExplainMeant(slip, nearMiss(slip, keys))}
			found = append(found, fault)
		}
	}
	if len(glued) > 0 {
		found = slices.Insert(found, 0, suspect(cause.RKE2ConfigSyntax, nil, b.from.cite(glued...)))
	}
	return fixed, found, len(glued) > 0
}

var (
	gluedItem = regexp.MustCompile(`^(\s*)-([^\s-].*)$`)
	item      = regexp.MustCompile(`(?m)^[ \t]*- +`)
)

// correctConfigLine reports a key or list item glued to its value, and a misspelled key.
func correctConfigLine(keys []string, line pasted.Line) (text string, glued bool, slip string) {
	if gluedItem.MatchString(line.Text) {
		return gluedItem.ReplaceAllString(line.Text, "$1- $2"), true, ""
	}
	match := configLine.FindStringSubmatch(strings.TrimLeft(line.Text, " \t"))
	if match == nil {
		return line.Text, false, ""
	}
	name, rest := match[1], match[4]
	meant := nearMiss(name, keys)
	if meant == "" {
		return line.Text, false, ""
	}
	if meant != name {
		slip = name
	}
	value := strings.TrimSpace(rest)
	glued = match[3] == "=" || rest != "" && rest[0] != ' ' && rest[0] != '\t' || strings.HasPrefix(value, "- ")
	if strings.HasPrefix(value, "- ") {
		return meant + match[2] + ":\n" + strings.ReplaceAll(value, " - ", "\n- "), true, slip
	}
	return strings.TrimSpace(meant + match[2] + ": " + value), glued, slip
}

// evenLists indents all items alike; config.yaml has no nested lists.
func evenLists(text string) string { return item.ReplaceAllString(text, "  - ") }

func checkConfigValues(b block) []suspicion {
	var found []suspicion
	add := func(cause cause.ID, key string, values content.Values) *suspicion {
		line, _ := b.find(key)
		found = append(found, suspect(cause, values, b.from.cite(line)))
		return &found[len(found)-1]
	}
	name := b.value("node-name")
	if cause, values := nameFault(name, true); !cause.IsZero() {
		add(cause, "node-name", values).certain = true
	}
	if server, err := url.Parse(b.value("server")); err == nil && server.Host != "" {
		host := server.Hostname()
		if server.Port() == "6443" || server.Port() == "" {
			fault := add(cause.RKE2ServerPortWrong, "server", content.Values{key.Host: host})
			if fault.only = "rke2"; server.Port() == "" {
				fault.Severity = content.Warn // A balancer may forward 443 to 9345.
			}
			if strings.Contains(b.from.name, "/rke2/") {
				fault.only = ""
			}
		}
		short, _, _ := strings.Cut(host, ".")
		itself := IsLoopback(host) || host == b.value("node-ip") || name != "" && (host == name || short == name || strings.HasSuffix(name, "_"+short))
		if itself || b.value("cluster-init") == "true" {
			add(cause.RKE2FirstServerHasServerURL, "server", nil).Severity = content.Warn
		}
	}
	if strings.Contains(b.value("system-default-registry"), "://") {
		add(cause.RKE2RegistryValueInvalid, "system-default-registry", nil)
	}
	if i := slices.IndexFunc(b.lines, func(line pasted.Line) bool { return roleLabel.MatchString(line.Text) }); i >= 0 && b.hasKey("node-label") {
		found = append(found, suspect(cause.RKE2NodeLabelForbidden, content.Values{key.Node: name}, b.from.cite(b.lines[i])))
	}
	ranges := rangesUnder(b, "cluster-cidr", "service-cidr", "node-ip")
	return append(found, overlaps(b.from, ranges)...)
}

// roleLabel is not a taint, which has an effect after a colon and is allowed.
var roleLabel = regexp.MustCompile(`^[^#]*node-role\.kubernetes\.io/[\w-]+=[\w-]*["'\]\s]*$`)
