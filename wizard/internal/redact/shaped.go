package redact

import (
	"regexp"
	"strings"
)

// word is a shell argument, quoted or not.
const word = `(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"']\S*))`

// shape is a secret known by its form or by the command around it. Its groups are the secret.
type shape struct {
	// One of the hints is in the lower-cased line whenever the pattern can match.
	hints   []string
	pattern *regexp.Regexp
	// unless spares a value that is something else.
	unless *regexp.Regexp
}

func newShape(hints, pattern string) shape {
	return shape{hints: strings.Fields(hints), pattern: regexp.MustCompile(pattern)}
}

func (s shape) except(pattern string) shape {
	s.unless = regexp.MustCompile(pattern)
	return s
}

var shapes = []shape{
	newShape("k10", `\b(K10[0-9a-f]{16,}(?:::[^\s"'\\]*)?)`),
	newShape("::", `[0-9a-f]::(?:server|node|agent):([^\s"'\\]+)`),
	newShape("/v3/import/", `/v3/import/([A-Za-z0-9-]+)`),
	newShape("stv-cluster-", `stv-cluster-([A-Za-z0-9]{8,})`),
	newShape("token- kubeconfig- ext/", `\b(?:token-|kubeconfig-|ext/)[\w-]+:([A-Za-z0-9]{16,})`),
	newShape("bearer", `(?i)\bbearer\s+([\w.~+/=:-]{8,})`).except(`^[a-z]{1,15}[.:]?$`),
	newShape("basic", `\b[Bb]asic\s+([A-Za-z0-9+/]{6,}=*)`).except(`^[A-Z]?[a-z]+$`),
	newShape("sha256~", `sha256~([\w-]{8,})`),
	newShape("eyj", `\b(eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?)`),
	newShape("$", `(\$(?:2[abxy]?|apr1|[156y])\$[\w./$=+]{12,})`),
	newShape("{sha}", `\{SHA\}([\w+/=]+)`),
	// Credentials in a URL. A port and a path before an image's digest look the same.
	newShape("@", `:(?:\\*/){2}[^\s/:@"']*:([^\s"]+)@`).except(`^\d+/[\w./:-]*$`),
	// The same without a scheme, as people write a login for ssh.
	newShape("@", `(?:^|[\s,="'])[\w.-]+:([^\s"/:][^\s"]*?)@[\w.-]+(?::\d{1,5})?(?:[\s,="']|$)`),
	newShape("proxy", `(?i)proxy["']?[=:] ?["']?[^\s/:@"']+:([^\s"/][^\s"]*)@`),
	newShape(";base64,", `data:[\w/;=+.-]*;base64,([A-Za-z0-9+/=%]{16,})`),
	newShape("data:", `"data:[\w/;=+.-]*,([^"\s]{16,})`),
	newShape("invalid", `(?i)(?:pullSecret|proxy\.https?Proxy|sshKey): Invalid value: \\*"(.*?)\\*": [a-z]`).except(`^https?://[^@]*$`),

	newShape("-t –t —t", `(?:^\s*|(?:agent|rke2|k3s|--server|sh -s)\b.*\s)[-–—]t[ =]+`+word).except(`^[a-z0-9-]{1,12}$|^-`),
	newShape("login", `\blogin\b.*\s[-–—]p[ =]*`+word),
	newShape("sshpass", `\bsshpass\s+-p\s*`+word),
	newShape("mysql", `\bmysql\b.*\s-p`+word),
	newShape("htpasswd", `\bhtpasswd\s+(?:-\w+\s+(?:\d+\s+)?)*?-\w*b\w*\s[^|>;&\n]*?`+word+`\s*(?:[|>;&#)]|$)`),
	newShape("-u creds -user", `(?:\s-u|\s-U|--(?:proxy-)?user|--(?:src-|dest-)?creds)[ =]*["']?[^\s:"']+:([^\s"']+)`).except(`^\d{1,5}$`),
	newShape("pass", `\b(?:echo|printf)\s+(?:-\w+\s+)?`+word+`\s*\|.*(?:--password-stdin|passwd)`),
	newShape("base64", `\b(?:echo|printf)\s+(?:-\w+\s+)?`+word+`\s*\|\s*base64`),
	newShape("--from-literal", `--from-literal[ =]["']?[\w.-]+=`+word),
	// A label in another encoding cannot be read, so what follows it is taken for a secret.
	newShape("\uFFFD", `\x{FFFD}[^!-~\n]*[:=]? ?([!-~]{4,})`),
	newShape("setup=", `[?&]setup=([^\s"'&]+)`),
	newShape("密码", `(?:账号|帐号|账户|用户名?)[/和与及、]?密码[^\w\n]{0,12}[\w.@-]+\s*[/,， ]\s*([!-~]+)`),
}

func shaped(line, lower string) []span {
	var spans []span
	for _, shape := range shapes {
		if !containsAny(lower, shape.hints) {
			continue
		}
		for _, match := range shape.pattern.FindAllStringSubmatchIndex(line, -1) {
			for group := 2; group < len(match); group += 2 {
				start, end := match[group], match[group+1]
				if start >= 0 && (shape.unless == nil || !shape.unless.MatchString(line[start:end])) {
					spans = append(spans, span{start, end})
				}
			}
		}
	}
	return spans
}

// Two generated secrets are 23 characters long: a bootstrap token, and kubeadmin's password.
var (
	bootstrapToken    = regexp.MustCompile(`^[a-z0-9]{6}\.[a-z0-9]{16}$`)
	kubeadminPassword = regexp.MustCompile(`^(?:[A-Za-z0-9]{5}-){3}[A-Za-z0-9]{5}$`)
)

func generated(line string) []span {
	const length = 23
	var spans []span
	for run := range runsOf(line, isNameByte) {
		run = trimName(line, run)
		// Generated object names have the password's form, in lower case.
		if word := line[run.start:run.end]; len(word) == length &&
			(bootstrapToken.MatchString(word) || kubeadminPassword.MatchString(word) && word != strings.ToLower(word)) {
			spans = append(spans, run)
		}
	}
	return spans
}

const (
	rancherAlphabet    = "bcdfghjklmnpqrstvwxz2456789"
	rancherTokenLength = 54
	// Newer agents log the first half of the token.
	shortestTokenPart = 20
)

// rancherTokens finds Rancher's generated tokens by their alphabet, also when a terminal has wrapped one.
func rancherTokens(text string) []span {
	var spans []span
	var previous span
	for run := range runsOf(text, func(c byte) bool { return strings.IndexByte(rancherAlphabet, c) >= 0 }) {
		length, together := run.end-run.start, run.end-run.start+previous.end-previous.start
		gap := text[previous.end:run.start]
		if together == rancherTokenLength && strings.Contains(gap, "\n") && strings.Trim(gap, " \t\r\n\\") == "" {
			spans = append(spans, previous, run)
		} else if length >= shortestTokenPart && strings.ContainsAny(text[run.start:run.end], "ghjklmnpqrstvwxz") {
			spans = append(spans, run)
		}
		previous = run
	}
	return spans
}
