package evidence

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

var (
	placeholder = regexp.MustCompile(`<(?:[A-Z][A-Z0-9_.:-]{2,}|(?i:your|my)[\w .:-]+|\p{Han}+[\w\p{Han}]*)>|(?i:REGISTRY\.YOURDOMAIN\.COM)|\bmynodetoken\b`)
	// hidden is what people write when they take a value out for posting.
	hidden = regexp.MustCompile(`(?i)^<(?:redacted|hidden|removed|snip\w*|masked|omitted|secret|token|password|x+|EOF)>$`)
)

// CommandFaults are the faults of one command.
func CommandFaults(command pasted.Command) []probes.Finding {
	var faults []probes.Finding
	for _, suspicion := range checkCommand(source{}, command) {
		faults = append(faults, suspicion.Finding)
	}
	return faults
}

func checkCommand(from source, command pasted.Command) []suspicion {
	// A break comes first, because the shell stops there and never sees the rest.
	var found []suspicion
	if len(command.Broken) > 0 {
		found = append(found, suspect(cause.CommandBrokenContinuation, nil, from.cite(command.Broken...)))
	}
	found = append(found, damage(from, command.Lines)...)
	for _, value := range unescapedSets(command) {
		found = append(found, suspect(cause.HelmSetUnescapedComma, nil, from.cite(lineWith(command.Lines, strings.Split(value, "=")[0]))))
	}
	if registration := command.Registration(); registration != nil {
		found = append(found, checkRegistration(from, command, registration)...)
	}
	// The corrected command goes with the first fault that it fixes.
	correctable := []cause.ID{cause.CommandTypographicCharacters, cause.CommandBrokenContinuation, cause.HelmSetUnescapedComma, cause.RegisterUnknownFlag}
	if i := slices.IndexFunc(found, func(s suspicion) bool { return slices.Contains(correctable, s.Cause) }); i >= 0 {
		found[i].Handouts = []probes.Handout{{Title: msg.ExplainCorrected, Text: correctedCommand(command), Shell: true}}
	}
	return found
}

func suspect(cause cause.ID, values content.Values, evidence []probes.Evidence) suspicion {
	return suspicion{Finding: probes.Finding{Cause: cause, Values: values, Evidence: evidence}}
}

// damage is what commands and files alike pick up from a web page.
func damage(from source, lines []pasted.Line) []suspicion {
	var found []suspicion
	if typographic := slices.DeleteFunc(slices.Clone(lines), func(line pasted.Line) bool { return !line.Typographic() }); len(typographic) > 0 {
		found = append(found, suspect(cause.CommandTypographicCharacters, nil, from.cite(typographic...)))
	}
	for _, line := range lines {
		code, _, _ := strings.Cut(line.Text, "#")
		if left := placeholder.FindString(code); left != "" && !hidden.MatchString(left) {
			found = append(found, suspect(cause.CommandPlaceholderLeft, content.Values{key.Placeholder: left}, from.cite(line)))
		}
	}
	return found
}

func lineWith(lines []pasted.Line, part string) pasted.Line {
	return lines[max(0, slices.IndexFunc(lines, func(line pasted.Line) bool { return strings.Contains(line.Text, part) }))]
}

// helmSafe are the commas that Helm does not split at.
var helmSafe = regexp.MustCompile(`\\,|\{[^}]*\}`)

// unescapedSets are the --set values that Helm would split into a key without a value.
func unescapedSets(command pasted.Command) []string {
	var values []string
	for _, words := range command.Calls() {
		for i, word := range words {
			flag, value, attached := strings.Cut(word, "=")
			if !attached && i+1 < len(words) {
				value = words[i+1]
			}
			parts := strings.Split(helmSafe.ReplaceAllString(value, ""), ",")
			if (flag == "--set" || flag == "--set-string") && slices.ContainsFunc(parts[1:], func(part string) bool { return part != "" && !strings.Contains(part, "=") }) {
				values = append(values, value)
			}
		}
	}
	return values
}

func correctedCommand(command pasted.Command) string {
	if registration := command.Registration(); registration != nil {
		return registration.Line()
	}
	text := command.Text
	for _, value := range unescapedSets(command) {
		key, _, _ := strings.Cut(value, "=")
		asTyped := regexp.MustCompile(`["']?` + regexp.QuoteMeta(key) + `=\S+`)
		escaped := strings.ReplaceAll(strings.ReplaceAll(value, `\,`, ","), ",", `\,`)
		text = asTyped.ReplaceAllLiteralString(text, content.Quote(escaped))
	}
	return text
}

func checkRegistration(from source, command pasted.Command, r *pasted.Registration) []suspicion {
	var found []suspicion
	add := func(cause cause.ID, part string, values content.Values) *suspicion {
		found = append(found, suspect(cause, values, from.cite(lineWith(command.Lines, part))))
		return &found[len(found)-1]
	}
	if i := slices.IndexFunc(r.Unknown, func(word string) bool { return strings.HasPrefix(word, "-") }); i >= 0 {
		name, _, _ := strings.Cut(r.Unknown[i], "=")
		add(cause.RegisterUnknownFlag, r.Unknown[i], content.Values{key.Flag: name})
	}
	if missing := r.Missing(); len(missing) > 0 {
		add(cause.RegisterOptionMissing, "", nil).Detail = []content.Message{msg.ExplainMissing(strings.Join(missing, ", "))}
	}
	if fault := r.TokenFault(); fault != nil {
		add(fault.Cause, r.Token, fault.Values).Detail = fault.Detail
	}
	if server, err := url.Parse(r.Server); err == nil && (IsLoopback(server.Hostname()) || server.Port() == "6443") {
		add(cause.RegisterServerURLWrong, r.Server, nil)
	}
	if cause, values := nameFault(r.NodeName, r.Agent != pasted.DockerAgent); !cause.IsZero() {
		add(cause, r.NodeName, values)
	}
	return found
}

// IsLocalhost reports the name of a machine that was never given one.
func IsLocalhost(name string) bool {
	return strings.EqualFold(name, "localhost") || strings.EqualFold(name, "localhost.localdomain")
}

// IsLoopback reports a name or an address that leads every machine to itself.
func IsLoopback(host string) bool {
	address, _ := netip.ParseAddr(host)
	return IsLocalhost(host) || address.IsLoopback()
}

var notInName = regexp.MustCompile(`[^a-z0-9.-]+`)

// nameFault allows capitals where the program lowers them itself, and a name still to be filled in.
func nameFault(name string, lowered bool) (id cause.ID, values content.Values) {
	lower := strings.ToLower(name)
	if lowered {
		name = lower
	}
	switch {
	case name == "" || strings.ContainsAny(name, "$<{*"):
		return cause.ID{}, nil
	case IsLocalhost(name):
		return cause.NodeHostnameLocalhost, nil
	case len(validation.IsDNS1123Subdomain(name)) > 0:
		return cause.NodeHostnameInvalid, content.Values{key.NewName: strings.Trim(notInName.ReplaceAllString(lower, "-"), "-.")}
	}
	return cause.ID{}, nil
}
