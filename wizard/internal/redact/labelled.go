package redact

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// labelled finds the values of keys, flags, variables and elements that are named as secret.
func labelled(text, lower string) []span {
	var spans []span
	done, meanings := 0, map[string]secrecy{}
	for name := range secretCues.namesIn(lower) {
		if name.start < done || name.end-name.start > reach {
			continue
		}
		label := name.in(text)
		if name.in(lower) == "key" && byteAt(text, name.start-1) == ' ' {
			left := leftOf(text, name.start-1)
			label = left[len(strings.TrimRightFunc(left, isLetterRune)):] + " " + label
		}
		said, known := meanings[label]
		if !known {
			said = secrecyOf(label)
			meanings[label] = said
		}
		if said == open {
			continue
		}
		f, found := pairedValue(text, lower, name)
		if !found {
			if f, found = fieldAt(text, name); !found || !f.mayBeSecret(label, said) {
				continue
			}
		}
		if said <= related && f.binding < element {
			f.text = text[:min(len(text), f.at+reach)] // What is longer is judged by its look.
		}
		for _, v := range f.values() {
			if !f.isSecret(label, said, v) {
				continue
			}
			// A name near the end of this value may have one that goes on past it.
			if spans = append(spans, v.span); f.name == name && v.key == "" && v.start-f.at < shortestPhrase {
				done = v.end - reach
			}
		}
	}
	return spans
}

// mayBeSecret spares the reading of a value that nothing could make secret.
func (f field) mayBeSecret(label string, said secrecy) bool {
	if f.binding != spaced {
		// Not the folders of a volume, as in /opt/auth:/auth:ro.
		left := leftOf(f.text, f.name.start)
		return f.binding != inSentence || f.at > f.name.end+1 || byteAt(left, strings.LastIndexByte(left, ' ')+1) != '/'
	}
	words := lowerWords(label)
	if len(words) == 0 {
		return true
	}
	last := words[len(words)-1]
	return said == secret && (last == "key" || secrecyOf(last) == secret) && byteAt(f.text, f.name.start-1) != '/'
}

var (
	// placeholder is a variable, a template or what somebody has put in a secret's place.
	placeholder = regexp.MustCompile(`^(?:<set to the key |sha256:[0-9a-f]{64}$|\$[A-Z\d]*_[A-Z\d_]*$|\$[A-Z]*(?:TOKEN|PASSWORD|SECRET|KEY)$|\$(?:PASS|PWD|PW)$|\$\{[\w.:-]+\}?$|\$[a-z_]*(?:token|pass|secret|key)[a-z_]*$|\$\(|<[\pL\d _.'-]*>$|<\pL+$|\{\{|\{[a-z-]+\}$|%[sqv]$|[*.…]+$|&?(?:v1\.)?(?:[A-Z][a-z]+){2,}\{|\(\*v1\.)`)
	location    = regexp.MustCompile(`^(?:(?:/(?:etc|var|run|opt|home|root|tmp|usr|mnt|data|srv|proc|sys|certs?|ssl|tls|secrets?|path|registry|api|apis|Users)|~|\.\.?|\$\{?\w+\}?)/\S*|[\w./-]*/[\w.-]+\.(?:pem|key|crt|json|txt|yaml|conf)|(?:tls|server|client|ca)\.key)$`)
	objectName  = regexp.MustCompile(`^(?:[a-z][a-z0-9-]*/)?[a-z][a-z0-9.-]*$`)
	notSet      = setOf(`true false null nil none yes no on off enabled disabled 0 1 ~ [] {} redacted data+omitted`)
	// verdicts follow a label in error messages.
	verdicts = setOf(`not failed invalid unable error cannot can could required missing expired empty unauthorized unknown open read get
		post the a an is does has for from token tokens secret secrets context rpc bearer basic forbidden password incorrect wrong rejected validation timed
		unexpected x509 tls dial illegal json hash eof and or to in of if with must should was will that this too`)
	troubleWords = []string{"fail", "error", "unable", "cannot", "could not", "couldn't", "invalid", "err="}
)

func (f field) isSecret(label string, said secrecy, v value) bool {
	text := v.in(f.text)
	if v.key != "" {
		if said <= related || secrecyOf(v.key) != open {
			return false // The key gets its own turn.
		}
		// Under "auth" or "secret" there are settings. Under "passwords" there are passwords.
		if said = min(said, secrecyOf(label+"."+v.key)); hasAnySuffix(lowered(label), "auth", "authorization") || v.key == "key" {
			said = doubtful
		}
	}
	switch {
	case text == "" || len(text) < reach && (notSet[lowered(strings.TrimRight(text, ".,"))] || placeholder.MatchString(text) || location.MatchString(text)):
		return false
	case f.isFlag() && f.binding != assigned && !v.quoted && hasAnyPrefix(text, "|", "&&", ">"), f.isFlag() && f.binding != assigned && hasAnyPrefix(text, "--", "–", "—"), strings.EqualFold(label, "pwd") && text[0] == '/':
		return false
	case said == doubtful:
		return looksMadeUp(text)
	case said == related:
		return some(text, isUpper) && looksMadeUp(strings.ReplaceAll(text, ".", "")) || looksMadeUp(text) || f.binding >= flagged && !v.apart && len(text) >= 6 && all(text, isAlnum) && isLetter(text[0]) && !isOrdinary(text)
	case v.apart:
		return said == secret && !isOrdinary(text) && !startsField(text, 0) && text[0] != '-' && text[0] != '`' || looksMadeUp(text)
	case f.namesObject(label, said, v):
		return false
	case said == likely && (isOrdinary(text) || text[0] == '-' || len(text) < 6 && all(text, isDigit)):
		return false
	case f.binding == spaced:
		return f.isSecretAfterSpace(v)
	case v.quoted || f.binding == assigned || f.binding == element:
		return true
	}
	return !f.startsProse(label, text)
}

// namesObject reports the name of a Kubernetes Secret. "secret" alone on a line of a file is not trusted to be one.
func (f field) namesObject(label string, said secrecy, v value) bool {
	label, text := lowered(label), v.in(f.text)
	if !hasAnySuffix(label, "secret", "secrets") || !objectName.MatchString(text) || isRandom(text) {
		return f.binding == spaced && label == "secret" && !looksMadeUp(text)
	}
	return said == likely || f.binding == spaced || strings.Contains(text, "/") ||
		label == "secret" && f.binding != ownLine && (isOrdinary(text) || f.binding == inSentence && strings.Contains(text, "-"))
}

// startsProse reports a sentence that goes on after the label, as in "failed to get token: connection refused".
func (f field) startsProse(label, text string) bool {
	word, more, _ := strings.Cut(text, " ")
	word = lowered(strings.TrimRight(word, ":,.)"))
	switch {
	case f.binding == ownLine:
		return strings.Contains(more, " ") && verdicts[word] || strings.HasPrefix(text, "not ")
	case verdicts[word] || !some(word, isAlnum) && word != "" && word[0] < utf8.RuneSelf && len(word) < shortestPhrase:
		return true
	case f.binding == flagged:
		return word == "flag" || word == "option" || word == "argument" || text[0] >= utf8.RuneSelf
	case text[0] >= utf8.RuneSelf && !some(text, isAlnum):
		return !f.isChinese() || !strings.HasPrefix(f.text[f.name.end:], "：")
	case looksMadeUp(text):
		return false
	}
	goesOn := byteAt(f.text, f.at+len(text)) == ' '
	troubled := containsAny(lowered(leftOf(f.text, f.name.start)), troubleWords...)
	return isOrdinary(word) && (troubled || goesOn && !strings.Contains(lowered(label), "pass")) ||
		troubled && goesOn && all(word, func(c byte) bool { return isLetter(c) || c == '.' || c == '\'' })
}

// isSecretAfterSpace has only the value's own look to go by, unless the line is a directive or says what the value is.
func (f field) isSecretAfterSpace(v value) bool {
	text := strings.TrimRight(v.in(f.text), ".:")
	last := strings.Trim(rightOf(f.text, v.end), " ;\r") == ""
	between := strings.TrimSpace(f.text[f.name.end:f.at])
	switch {
	case len(text) < shortestPhrase || verdicts[lowered(text)] || !v.quoted && strings.ContainsAny(text[:1], "/([-") || strings.Contains(text, "://"):
		return false
	case v.quoted:
		return !strings.HasPrefix(lowered(f.name.in(f.text)), "cred")
	case startsField(text, 0):
		return false
	case between == "is" && strings.HasSuffix(lowered(leftOf(f.text, f.name.start)), "my ") && text != "correct" && text != "right":
		return true
	case hasAnySuffix(between, "是", "为", "成", "成了", "为了", "|") || strings.HasSuffix(leftOf(f.text, f.name.start), "with ") && !isOrdinary(text):
		return !isOrdinary(text) || f.isChinese() && !strings.Contains(text, "-")
	case strings.EqualFold(f.name.in(f.text), "pass") && between == "" && all(text, isDigit) && !f.startsLine():
		return false // The verb.
	case f.startsLine() && between == "" && last:
		return !isOrdinary(text) || !isOrdinary(f.name.in(f.text))
	}
	return !isOrdinary(text) && (some(text, isDigit) && (some(text, isLetter) || len(text) >= 6 && all(text, isDigit)) && !strings.ContainsAny(text, "/") && !isVersion(text) ||
		looksMadeUp(text) || (between == "is" || last && strings.Contains(lowered(f.name.in(f.text)), "passw")) && all(text, isLower) && !hasAnySuffix(text, "ed", "ing", "ly", "ble", "ion", "ity"))
}

func isVersion(text string) bool {
	return strings.Contains(text, ".") && strings.Trim(text, "v0123456789.") == ""
}

// looksMadeUp reports what has the look of a password or a generated key, and of no name, path or setting.
func looksMadeUp(text string) bool {
	const shortest, shortestPlain = 6, 16
	if len(text) < shortest || strings.ContainsAny(text, " /:,\\\"{[(") || !some(text, isLetter) {
		return false
	}
	mixed := some(text, isUpper) && some(text, isLower)
	return mixed && some(text, isDigit) && !strings.ContainsAny(text, ".") && !strings.Contains(text, "v1") ||
		strings.ContainsAny(text, "!@#$%^&*") && !strings.Contains(text, ".") && (mixed || some(text, isDigit)) ||
		len(text) >= shortestPlain && all(text, isAlnum) && some(text, isDigit)
}
