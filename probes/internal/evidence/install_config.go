package evidence

import (
	"encoding/json"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/net/http/httpproxy"
	"k8s.io/apimachinery/pkg/util/validation"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

// InstallConfig checks a whole file, with one finding for each fault.
func InstallConfig(name, text string) []probes.Finding {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	var findings []probes.Finding
	for _, fault := range checkInstallConfig(block{source{name: name}, pasted.Lines(text)}) {
		findings = append(findings, fault.Finding)
	}
	return findings
}

// checkInstallConfig goes by lines, so that it also works on a file that lost its indentation.
func checkInstallConfig(b block) []suspicion {
	var found []suspicion
	var parsed map[string]yaml.Node
	if slices.ContainsFunc(b.lines, func(line pasted.Line) bool { return indentOf(line.Text) > 0 }) {
		found = syntaxFault(b, cause.OCPInstallConfigSyntax, &parsed)
	}
	ranges := rangesUnder(b, "clusterNetwork", "serviceNetwork", "machineNetwork", "machineCIDR")
	found = withCorrection(append(found, damage(b.from, b.lines)...), b, indentCertificates(b), &map[string]yaml.Node{})
	return slices.Concat(found, overlaps(b.from, ranges), invalidFields(b, ranges), pullSecretFaults(b, parsed["pullSecret"]), proxyFaults(b))
}

func indentCertificates(b block) string {
	var fixed []string
	inside := false
	for _, line := range b.lines {
		text := strings.ReplaceAll(line.Text, "\t", "  ")
		if inside = inside || strings.HasPrefix(strings.TrimSpace(text), "-----BEGIN"); inside {
			text = "  " + strings.TrimSpace(text)
		}
		fixed, inside = append(fixed, text), inside && !strings.Contains(text, "-----END")
	}
	return strings.Join(fixed, "\n")
}

type addressRange struct {
	key    string
	line   pasted.Line
	prefix netip.Prefix
}

var (
	rangeText   = regexp.MustCompile(`\d+\.\d+\.\d+\.\d+(?:/\d+)?`)
	withinRange = []string{"", "cidr", "hostPrefix"}
)

// rangesUnder finds the ranges and addresses on and below the lines with these keys.
func rangesUnder(b block, keys ...string) []addressRange {
	var ranges []addressRange
	under := ""
	for _, line := range b.lines {
		if name := keyOf(line).name; !slices.Contains(withinRange, name) {
			under = name
		}
		code, _, _ := strings.Cut(line.Text, "#")
		for _, text := range rangeText.FindAllString(code, -1) {
			if !strings.Contains(text, "/") {
				text += "/32"
			}
			if prefix, err := netip.ParsePrefix(text); err == nil && slices.Contains(keys, under) {
				ranges = append(ranges, addressRange{under, line, prefix})
			}
		}
	}
	return ranges
}

func overlaps(from source, ranges []addressRange) []suspicion {
	var found []suspicion
	for i, a := range ranges {
		for _, b := range ranges[i+1:] {
			if a.key != b.key && a.prefix.Overlaps(b.prefix) && len(found) < evidenceLimit {
				fault := suspect(cause.NetCIDROverlap, nil, from.cite(a.line, b.line))
				fault.certain = true
				found = append(found, fault)
			}
		}
	}
	return found
}

var taggedSource = regexp.MustCompile(`/[^/:@]+[:@]`)

func invalidFields(b block, ranges []addressRange) []suspicion {
	var found []suspicion
	invalid := func(line pasted.Line, field string) {
		found = append(found, suspect(cause.OCPInstallConfigInvalid, content.Values{key.Field: field, key.Distribution: key.DistributionIsOpenshift}, b.from.cite(line)))
	}
	for _, r := range ranges {
		if r.prefix != r.prefix.Masked() {
			invalid(r.line, r.key)
		}
	}
	for _, line := range b.lines {
		key := keyOf(line)
		value := key.value()
		if value == "" || strings.ContainsAny(value, "<${*") {
			continue
		}
		if (key.name == "baseDomain" || key.name == "name") && len(validation.IsDNS1123Subdomain(value)) > 0 ||
			key.name == "noProxy" && strings.Contains(value, " ") ||
			key.name == "httpProxy" && !strings.HasPrefix(value, "http://") ||
			key.name == "httpsProxy" && !strings.HasPrefix(value, "http") ||
			key.name == "source" && taggedSource.MatchString(value) ||
			key.name == "apiVersion" && value != "v1" && !strings.HasPrefix(value, "v1beta") {
			invalid(line, key.name)
		}
	}
	if line, has := b.find("imageDigestSources"); has && b.hasKey("imageContentSources") {
		invalid(line, "imageContentSources")
	}
	return found
}

var mirrorHost = regexp.MustCompile(`[\w.-]+(?::\d+)?`)

// mirrorHosts are the registries that releases are pulled from instead of the public ones.
func mirrorHosts(b block) []string {
	var hosts []string
	under := ""
	for _, line := range b.lines {
		key, text := keyOf(line), strings.TrimLeft(line.Text, " -")
		if key.name == "mirrors" {
			under, text = key.name, key.rest
		} else if key.name != "" && !strings.Contains(key.name, ".") {
			under = ""
		}
		text, _, _ = strings.Cut(text, "#")
		if host := mirrorHost.FindString(text); under == "mirrors" && host != "" && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// pullSecretFaults says nothing of a secret that was shortened for posting.
func pullSecretFaults(b block, node yaml.Node) []suspicion {
	line, _ := b.find("pullSecret")
	if !strings.Contains(node.Value, "auth") && node.Kind != yaml.MappingNode || shortened.MatchString(node.Value) {
		return nil
	}
	var secret struct {
		Auths map[string]struct{ Auth, CredsStore string }
	}
	fault := suspect(cause.OCPPullSecretInvalid, nil, b.from.cite(line))
	if json.Unmarshal([]byte(node.Value), &secret) != nil || len(secret.Auths) == 0 {
		return []suspicion{fault}
	}
	for _, entry := range secret.Auths {
		if entry.Auth == "" && entry.CredsStore == "" {
			return []suspicion{fault}
		}
	}
	for _, host := range mirrorHosts(b) {
		if _, has := secret.Auths[host]; !has {
			// A mirror that asks for no login needs no entry.
			fault.Severity, fault.Detail = content.Warn, []content.Message{msg.ExplainNoLoginFor(host)}
			return []suspicion{fault}
		}
	}
	return nil
}

var shortened = regexp.MustCompile(`(?i)\.\.\.|…|<|xxx|\*\*\*|redacted`)

// proxyFaults: the installer adds the machine network to noProxy, but never the mirror.
func proxyFaults(b block) []suspicion {
	line, has := b.find("httpsProxy")
	if !has {
		if line, has = b.find("httpProxy"); !has {
			return nil
		}
	}
	noProxy := b.value("noProxy")
	fault := suspect(cause.NetProxyBypassMissing, content.Values{key.Distribution: key.DistributionIsOpenshift}, b.from.cite(line))
	for _, mirror := range mirrorHosts(b) {
		host, _, _ := strings.Cut(mirror, ":")
		if !Bypasses(noProxy, host) {
			fault.Detail = append(fault.Detail, msg.ExplainMirrorProxied(host))
		}
	}
	if !b.hasKey("machineNetwork") && !b.hasKey("machineCIDR") && !rangeText.MatchString(noProxy) && noProxy != "*" {
		fault.Detail = append(fault.Detail, msg.ExplainMachinesProxied)
	}
	if fault.Detail == nil {
		return nil
	}
	return []suspicion{fault}
}

// Bypasses reports whether a NO_PROXY list keeps a host, or host:port, from the proxy. The rules are Go's, and so every Kubernetes component's.
func Bypasses(noProxy, host string) bool {
	rules := httpproxy.Config{HTTPSProxy: "proxy.invalid", NoProxy: noProxy}
	through, _ := rules.ProxyFunc()(&url.URL{Scheme: "https", Host: host})
	return through == nil
}
