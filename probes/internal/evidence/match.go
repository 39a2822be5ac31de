package evidence

import (
	"regexp"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes/internal/phrases"
)

// A clue's pattern that has failed this often in one piece of a log is not tried further there.
const maxClueTries = 20

// matcher is the signatures, compiled.
type matcher struct {
	catalogue  *content.Catalogue
	signatures *content.Signatures
	set        *phrases.Set
	// tests are the clues, then the rules. starts lists, for each phrase, the tests whose Text has it.
	tests  []test
	starts [][]int
}

// test is a content.Match with its phrases numbered.
type test struct {
	with    [][]int
	without []int
	pattern *regexp.Regexp
}

func newMatcher(catalogue *content.Catalogue, signatures *content.Signatures) (*matcher, error) {
	m := &matcher{catalogue: catalogue, signatures: signatures}
	var all []string
	numbers := map[string]int{}
	number := func(list []string) []int {
		var numbered []int
		for _, phrase := range list {
			folded := phrases.Fold(phrase)
			if _, seen := numbers[folded]; !seen {
				numbers[folded], all, m.starts = len(all), append(all, folded), append(m.starts, nil)
			}
			numbered = append(numbered, numbers[folded])
		}
		return numbered
	}
	add := func(match content.Match) {
		compiled := test{without: number(match.Without), pattern: match.Pattern}
		for _, group := range match.With {
			compiled.with = append(compiled.with, number(group))
		}
		for _, phrase := range number(match.Text) {
			m.starts[phrase] = append(m.starts[phrase], len(m.tests))
		}
		m.tests = append(m.tests, compiled)
	}
	for _, clue := range signatures.Clues {
		add(clue.Match)
	}
	for _, rule := range signatures.Rules {
		match := rule.Match
		if isHarmless(rule.Cause) {
			match.Without = slices.Concat(match.Without, signatures.Terms["fatal"])
		}
		add(match)
	}
	var err error
	m.set, err = phrases.New(all)
	return m, err
}

// isHarmless causes never take a fatal line, or one that is cut.
func isHarmless(id cause.ID) bool { return id.Family() == "harmless" }

// candidates are the tests that the phrases of a line satisfy, in order.
func (m *matcher) candidates(found []int) []int {
	var tests []int
	for _, phrase := range found {
		tests = append(tests, m.starts[phrase]...)
	}
	slices.Sort(tests)
	hasAny := func(group []int) bool {
		return slices.ContainsFunc(group, func(phrase int) bool { return slices.Contains(found, phrase) })
	}
	return slices.DeleteFunc(slices.Compact(tests), func(index int) bool {
		test := m.tests[index]
		return hasAny(test.without) || slices.ContainsFunc(test.with, func(group []int) bool { return !hasAny(group) })
	})
}

// scanner tallies the lines of one piece of one source.
type scanner struct {
	*matcher
	from  source
	tally *tally
	// cut: the line has lost its end, which may have said anything.
	cut   bool
	about Subject

	found     []int
	key       []byte
	clueTries []int
	// decided remembers candidates by phrases, since a log says the same things over and over.
	decided map[string][]int
}

func (m *matcher) newScanner(from source) *scanner {
	return &scanner{matcher: m, from: from, about: from.about, tally: newTally(), clueTries: make([]int, len(m.signatures.Clues)), decided: map[string][]int{}}
}

func (s *scanner) scan(line []byte, number int) {
	if s.found = s.set.Find(line, s.found[:0]); len(s.found) == 0 {
		return
	}
	s.key = s.key[:0]
	for _, phrase := range s.found {
		s.key = append(s.key, byte(phrase), byte(phrase>>8))
	}
	candidates, known := s.decided[string(s.key)]
	if !known {
		slices.Sort(s.found)
		candidates = s.candidates(slices.Compact(s.found))
		s.decided[string(s.key)] = candidates
	}
	clues := len(s.signatures.Clues)
	for _, index := range candidates {
		if index < clues {
			s.learn(index, line, number)
			continue
		}
		rule := s.signatures.Rules[index-clues]
		if pattern := s.tests[index].pattern; s.cut && isHarmless(rule.Cause) || pattern != nil && !pattern.MatchString(unescaped(clip(line))) {
			continue
		}
		seen := group{rule: index - clues, about: s.about}
		if seen.about == (Subject{}) {
			seen.host = nodeIn(line)
		}
		s.tally.of(seen).add(s.from, number, line)
		if !rule.Also && rule.When == nil {
			return
		}
	}
}

func (s *scanner) learn(index int, line []byte, number int) {
	clue := s.signatures.Clues[index]
	if clue.Marks != "" {
		s.tally.mark(clue.Marks, number, line)
	}
	if s.clueTries[index] == maxClueTries {
		return
	}
	s.clueTries[index]++
	if clue.Pattern == nil || readValues(s.tally.facts, clue.Pattern, clip(line)) {
		fillIn(s.tally.facts, clue.Set)
		s.clueTries[index] = maxClueTries
	}
}

var escapes = regexp.MustCompile(`\\+(["/])`)

func unescaped(line string) string { return escapes.ReplaceAllString(line, "$1") }

// readValues fills in the values that are not known yet, and reports whether the pattern matched.
func readValues(values content.Values, pattern *regexp.Regexp, line string) bool {
	if pattern == nil {
		return false
	}
	match := pattern.FindStringSubmatch(unescaped(line))
	for group, text := range match {
		if name := content.ValueName(pattern.SubexpNames()[group]); !name.IsZero() && text != "" && values[name] == "" {
			values[name] = text
		}
	}
	return match != nil
}

func fillIn(values, more content.Values) {
	for name, value := range more {
		if values[name] == "" {
			values[name] = value
		}
	}
}
