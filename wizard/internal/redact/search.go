package redact

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// cues are a few fixed words, of two bytes or more, that are looked for in one pass.
type cues struct {
	words   []string
	pairs   [1 << 10]uint64
	byFirst [256][]int
}

func newCues(words ...string) *cues {
	c := &cues{words: words}
	for i, word := range words {
		pair := uint(word[0])<<8 | uint(word[1])
		c.pairs[pair/64] |= 1 << (pair % 64)
		c.byFirst[word[0]] = append(c.byFirst[word[0]], i)
	}
	return c
}

// in yields the position and the index of each word found.
func (c *cues) in(lower string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; at+1 < len(lower); at++ {
			if pair := uint(lower[at])<<8 | uint(lower[at+1]); c.pairs[pair/64]&(1<<(pair%64)) == 0 {
				continue
			}
			for _, i := range c.byFirst[lower[at]] {
				if word := c.words[i]; word[1] == lower[at+1] && strings.HasPrefix(lower[at:], word) && !yield(at, i) {
					return
				}
			}
		}
	}
}

// namesIn yields each name that has a cue in it, once. A Chinese cue is a name by itself.
func (c *cues) namesIn(lower string) iter.Seq[span] {
	return func(yield func(span) bool) {
		done := 0
		for at, i := range c.in(lower) {
			if at < done {
				continue
			}
			name := span{at, at + len(c.words[i])}
			if done = name.end; isNameByte(lower[at]) {
				for isNameByte(byteAt(lower, name.start-1)) {
					name.start--
				}
				name.end = skip(lower, at, isNameByte)
				done, name = name.end, trimName(lower, name)
			}
			if name.start < name.end && !yield(name) {
				return
			}
		}
	}
}

// rule is a pattern whose groups are what it finds. Patterns are slow, so it is tried only on lines that have one of its cues.
type rule struct {
	cues    []string
	pattern *regexp.Regexp
	// unless spares a group that is something else.
	unless *regexp.Regexp
	// atCue: the pattern starts at the cue, which suits a cue that is common.
	atCue bool
}

// onLine takes its cues in lower case, parted by bars.
func onLine(cues, pattern string) rule {
	return rule{cues: strings.Split(cues, "|"), pattern: regexp.MustCompile(pattern)}
}

func atCue(cues, pattern string) rule {
	r := onLine(cues, "^(?:"+pattern+")")
	r.atCue = true
	return r
}

func (r rule) except(pattern string) rule {
	r.unless = regexp.MustCompile(pattern)
	return r
}

type rules struct {
	list []rule
	cues *cues
	// ruleOf has the rule of each cue.
	ruleOf []int
}

func newRules(list ...rule) rules {
	r := rules{list: list}
	var words []string
	for i, rule := range list {
		words, r.ruleOf = append(words, rule.cues...), append(r.ruleOf, slices.Repeat([]int{i}, len(rule.cues))...)
	}
	r.cues = newCues(words...)
	return r
}

func (r rules) find(text, lower string) []span {
	var spans []span
	var line span
	done := make([]int, len(r.list))
	for at, cue := range r.cues.in(lower) {
		i := r.ruleOf[cue]
		if at < done[i] {
			continue
		}
		if at >= line.end {
			line = span{strings.LastIndexByte(text[:at], '\n') + 1, nextLine(text, at)}
		}
		rule, window := r.list[i], line
		var matches [][]int
		if rule.atCue {
			window = span{at, min(line.end, at+2*reach)}
			matches = append(matches, rule.pattern.FindStringSubmatchIndex(window.in(text)))
		} else {
			done[i], matches = line.end, rule.pattern.FindAllStringSubmatchIndex(line.in(text), -1)
		}
		for _, match := range matches {
			for group := 2; group < len(match); group += 2 {
				found := span{match[group], match[group+1]}.moved(window.start)
				if match[group] >= 0 && (rule.unless == nil || !rule.unless.MatchString(found.in(text))) {
					spans = append(spans, found)
				}
			}
		}
	}
	return spans
}

// phrases are any number of strings that are looked for in one pass.
type phrases struct {
	all map[string]bool
	// lengths has, for the first bytes of a phrase, the lengths that it may have.
	lengths map[string][]int
	starts  [1 << 10]uint64
}

// shortestPhrase: a letter or two would be found in every word.
const shortestPhrase = 4

func startHash(text string) uint32 {
	return (uint32(text[0])<<24 | uint32(text[1])<<16 | uint32(text[2])<<8 | uint32(text[3])) * 2654435761 >> 16
}

func newPhrases(list []string) *phrases {
	p := &phrases{all: map[string]bool{}, lengths: map[string][]int{}}
	for _, phrase := range list {
		if len(phrase) < shortestPhrase {
			continue
		}
		start, hash := phrase[:shortestPhrase], startHash(phrase)
		p.all[phrase] = true
		p.starts[hash/64] |= 1 << (hash % 64)
		if i, known := slices.BinarySearch(p.lengths[start], len(phrase)); !known {
			p.lengths[start] = slices.Insert(p.lengths[start], i, len(phrase))
		}
	}
	return p
}

// in yields the longest phrase at each position that has one.
func (p *phrases) in(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at+shortestPhrase <= len(text) && len(p.all) > 0; at++ {
			if hash := startHash(text[at:]); p.starts[hash/64]&(1<<(hash%64)) == 0 {
				continue
			}
			for _, length := range slices.Backward(p.lengths[text[at:at+shortestPhrase]]) {
				if at+length <= len(text) && p.all[text[at:at+length]] {
					if !yield(span{at, at + length}) {
						return
					}
					break
				}
			}
		}
	}
}
