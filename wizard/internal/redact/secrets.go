package redact

import (
	"slices"
	"strings"
)

// findSecrets looks into encoded fields down to maxDepth. Certificates look as random as keys, but are no secret.
func findSecrets(text string, depth int) (secrets, certificates []span) {
	keys, certificates := pemBlocks(text)
	hidden, encodedCertificates := encoded(text, depth)
	certificates = append(certificates, encodedCertificates...)
	secrets = slices.Concat(keys, hidden, generated(text), rancherTokens(text), outside(randomStrings(text), certificates), inSyntax(text))
	for at, file := range quotedFiles(text) {
		for _, found := range inSyntax(file) {
			secrets = append(secrets, found.moved(at))
		}
	}
	return slices.DeleteFunc(secrets, func(s span) bool { return s.start >= s.end || isMask(s.in(text)) }), certificates
}

// inSyntax finds the secrets that their surroundings show.
func inSyntax(text string) []span {
	lower := lowered(text)
	return slices.Concat(labelled(text, lower), secretObjects(text, lower), secretColumns(text, lower), laterLines(text, lower), shapes.find(text, lower), logins(text))
}

func isMask(value string) bool {
	value = strings.Trim(value, `[]<>"'*`)
	return value == "" || strings.EqualFold(value, "redacted") || value == "DATA+OMITTED"
}

// outside drops the spans that lie within one of the others.
func outside(spans, others []span) []span {
	covered := coverage(others)
	return slices.DeleteFunc(spans, covered)
}

// coverage gives a test of whether a span lies within one of these.
func coverage(spans []span) func(span) bool {
	spans = slices.SortedFunc(slices.Values(spans), func(a, b span) int { return a.start - b.start })
	for i := 1; i < len(spans); i++ {
		spans[i].end = max(spans[i].end, spans[i-1].end)
	}
	return func(s span) bool {
		i, _ := slices.BinarySearchFunc(spans, s.start+1, func(other span, start int) int { return other.start - start })
		return i > 0 && spans[i-1].end >= s.end
	}
}

// isRepeatable reports a secret worth looking for again. A password such as "rancher" is not: masking the word
// everywhere would give it away. Nor is a number that could be a port.
func isRepeatable(secret string) bool {
	const shortest, shortestPlain = 6, 16
	plain := all(secret, func(c byte) bool { return isLower(c) || c == '-' })
	return len(secret) >= shortest && len(secret) <= reach && !isOrdinary(secret) && (!plain || len(secret) >= shortestPlain) && some(secret, isAlnum)
}

// recurrences finds known secrets. One that could be part of a word, a number or a path counts only where it stands alone.
func recurrences(text string, secrets *phrases) []span {
	var spans []span
	joins := func(at, outward int) bool {
		c := byteAt(text, at)
		return isWordByte(c) || (c == '/' || c == '-' || c == '.') && isWordByte(byteAt(text, at+outward))
	}
	for found := range secrets.in(text) {
		const distinctive = 8
		secret := found.in(text)
		if len(secret) >= distinctive && !all(secret, isDigit) && !isOrdinary(secret) || !joins(found.start-1, -1) && !joins(found.end, 1) {
			spans = append(spans, found)
		}
	}
	return spans
}
