package redact

import (
	"regexp"
	"strings"
	"sync"
)

const (
	// shortestRandom is the length from which chance can be told from a name, in one case of letters.
	shortestRandom = 20
	// shortestMixed is that for a word of capitals, small letters and digits that stands alone.
	shortestMixed = 10
)

// commonPairs are the pairs of letters that ordinary words have.
var commonPairs = sync.OnceValue(func() (common [26][26]bool) {
	const often = 4
	var counts [26][26]int
	for word := range ordinary() {
		for i := 1; i < len(word); i++ {
			first, second := word[i-1]-'a', word[i]-'a'
			counts[first][second]++
			common[first][second] = counts[first][second] >= often
		}
	}
	return common
})

// oddness is the share of steps from one character to the next that a word would not take.
// It is about 0.7 for generated strings, and under 0.3 for identifiers.
func oddness(word string) float64 {
	common := commonPairs()
	odd := 0
	for i := 1; i < len(word); i++ {
		a, b := word[i-1], word[i]
		switch {
		case isDigit(a) && isDigit(b):
		case !isLetter(a) || !isLetter(b), isLower(a) && isUpper(b), !common[a|' '-'a'][b|' '-'a']:
			odd++
		case isUpper(a) && isLower(b) && i > 1 && isUpper(word[i-2]):
			odd++
		}
	}
	share := float64(odd) / float64(max(1, len(word)-1))
	if share >= randomOddness && isMostlyWords(word) {
		return 0
	}
	return share
}

// isMostlyWords reports an identifier whose words are so short that it is odd all the same.
func isMostlyWords(identifier string) bool {
	letters := 0
	for word := range wordsOf(identifier) {
		if len(word) > 2 && ordinary()[lowered(word)] {
			letters += len(word)
		}
	}
	return 2*letters >= len(identifier)
}

const randomOddness = 0.38

// isRandom judges one word of letters and digits.
func isRandom(word string) bool {
	return len(word) >= shortestRandom && all(word, isAlnum) && oddness(word) >= randomOddness
}

func isTokenByte(c byte) bool { return isBase64(c) || c == '_' || c == '-' }

var (
	// harmlessForm has ULIDs, WWNs, and the names that Calico, Kubernetes and Alibaba Cloud generate.
	harmlessForm = regexp.MustCompile(`^(?:01[0-9A-HJKMNP-TV-Z]{24}$|0x[0-9a-f]+$|(?:.*/)?apiserver-[a-z2-7]{26}(?:_|$)|cali-|KUBE-|CNI-|iZ[0-9a-z]{19,21}Z$|AAAA(?:B3NzaC1|C3NzaC1|E2VjZHNh))`)
	afterVersion = regexp.MustCompile(`\bv?\d+\.\d+\.\d+(?:[-+]\S+)? \(?$`)
	// identifying words say that what follows names or sums something up.
	identifying = setOf(`id ids uid uuid guid hash sha md checksum digest commit revision rev version git build fingerprint serial etag
		container containers sandbox image layer blob pod volume snapshot trace span request machine boot cali h go member task shim expected has got`)
)

// randomStrings finds what looks generated, unless its form or the words before it show it to be harmless.
func randomStrings(text string) []span {
	var spans []span
	for run := range runsOf(text, isTokenByte) {
		if run.end-run.start < shortestMixed {
			continue
		}
		run = trimEscape(text, run)
		if found := randomPart(text, run); found.end > found.start && !harmlessForm.MatchString(run.in(text)) && !harmlessForm.MatchString(found.in(text)) &&
			!hasAnySuffix(lowered(text[max(0, run.start-8):run.start]), "sha256:", "sha512:", "sha1:", "h1:", "cali:") {
			if padded := skipAny(text, found.end, "="); padded <= found.end+2 && !isAlnum(byteAt(text, padded)) && byteAt(text, padded) != '"' || padded == found.end+2 {
				found.end = padded
			}
			spans = append(spans, found)
		}
	}
	return spans
}

// randomPart is all of a generated string, whose punctuation falls by chance, or its part of a path or a name.
func randomPart(text string, run span) span {
	whole := run.in(text)
	if len(whole) < shortestRandom {
		const surelyOdd = 0.6
		if some(whole, isUpper) && some(whole, isLower) && some(whole, isDigit) && all(whole, isAlnum) && oddness(whole) >= surelyOdd && standsAlone(text, run) {
			return run
		}
		return span{}
	}
	var found span
	wild, mixed := 0, false
	for piece := range runsOf(whole, isAlnum) {
		word := piece.in(whole)
		bothCases := some(word, isUpper) && some(word, isLower)
		switch {
		case len(word) >= shortestRandom && !bothCases && all(strings.TrimPrefix(word, "pod"), isHex):
			if all(word, isDigit) || len(word) < len(whole) || isIdentifier(text, run) {
				continue
			}
		case len(word) < 3 || len(word) < shortestRandom && !bothCases || oddness(word) < randomOddness:
			continue
		}
		if wild == 0 {
			found.start = piece.start
		}
		found.end, wild, mixed = piece.end, wild+len(word), mixed || bothCases
	}
	if wild == 0 {
		return span{}
	}
	// A folder that mktemp made is no secret, and a saved run needs it.
	left := leftOf(text, run.start)
	if inPath := location.MatchString(left[strings.LastIndexAny(left, " =\"'")+1:] + whole); wild < shortestRandom && inPath || wild < shortestRandom-4 && 2*wild < len(whole) {
		return span{}
	}
	if mixed {
		found = upToWords(whole, found)
	}
	return found.moved(run.start)
}

// upToWords widens found to the nearest ordinary words, since base64 has stretches that look tame by chance.
func upToWords(whole string, found span) span {
	wide := span{0, len(whole)}
	for piece := range runsOf(whole, isAlnum) {
		if word := piece.in(whole); len(word) < shortestPhrase || !ordinary()[lowered(word)] {
			continue
		}
		if piece.end < found.start {
			wide.start = piece.end + 1
		} else if piece.start > found.end {
			return span{wide.start, piece.start - 1}
		}
	}
	return wide
}

func standsAlone(text string, run span) bool {
	return byteAt(text, run.start-1) != '.' && (byteAt(text, run.end) != '.' || !isAlnum(byteAt(text, run.end+1)))
}

// isIdentifier judges hexadecimal, which digests and IDs share with keys. At 64 digits it is nearly always one of those.
func isIdentifier(text string, run span) bool {
	const digestLength = 64
	if run.end-run.start == digestLength && strings.TrimSpace(leftOf(text, run.start)+rightOf(text, run.end)) != "" || !standsAlone(text, run) {
		return true
	}
	// A list of checksums has a file's name after each.
	if right := rightOf(text, run.end); hasAnyPrefix(right, "  ", " *") && strings.ContainsAny(right, "./") {
		return true
	}
	left := text[max(0, run.start-40):run.start]
	if afterVersion.MatchString(left) {
		return true
	}
	words := lowerWords(left)
	for _, word := range words[max(0, len(words)-3):] {
		if identifying[word] {
			return true
		}
	}
	return false
}
