package redact

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
)

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

//go:embed words.txt
var wordList string

// ordinary are the words of this field's messages and settings. They tell prose and identifiers from what somebody made up.
var ordinary = sync.OnceValue(func() set { return setOf(wordList) })

// wordsOf parts a name at punctuation, digits and capitals: etcd-s3-secretKey has etcd, s, 3, secret and Key.
func wordsOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(name); {
			start := at
			switch c := name[at]; {
			case isDigit(c):
				at = skip(name, at, isDigit)
			case isLower(c) || isUpper(c) && isLower(byteAt(name, at+1)):
				at = skip(name, at+1, isLower)
			case isUpper(c):
				if at = skip(name, at, isUpper); isLower(byteAt(name, at)) {
					at--
				}
			default:
				at++
				continue
			}
			if !yield(name[start:at]) {
				return
			}
		}
	}
}

// lowerWords leaves out numbers, which say nothing of what a name means.
func lowerWords(name string) []string {
	var words []string
	for word := range wordsOf(name) {
		if !isDigit(word[0]) {
			words = append(words, lowered(word))
		}
	}
	return words
}

// isOrdinary reports a word such as "failed", or a name such as tls-ca or NotFound that has only such words.
func isOrdinary(name string) bool {
	for word := range wordsOf(name) {
		if !ordinary()[lowered(word)] {
			return false
		}
	}
	return name != "" && all(name, func(c byte) bool { return isNameByte(c) || c == '/' })
}
