package content

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
)

// Signatures are what programs print, and what it means.
type Signatures struct {
	// Terms are lists of phrases that a rule can name as $term.
	Terms map[string][]string `yaml:"terms"`
	Clues []*Clue             `yaml:"clues"`
	// Rules are tried in order on each line, and the first that matches takes it.
	// Their order is also the order of findings, so the specific stand before the general.
	Rules []*Rule `yaml:"rules"`
	// Readers take values out of any rule's lines, after the rule's own.
	Readers []*regexp.Regexp `yaml:"readers"`
	// ConfigKeys are the keys of RKE2's and K3s's config.yaml. The term $known-flag is made of them.
	ConfigKeys []string `yaml:"config-keys"`
}

// Match picks out lines. Phrases are compared without regard to case, spaces, quotes and
// backslashes, which makes them proof against wrapping and escaping.
type Match struct {
	// The line has one of Text, one of each list in With, and none of Without.
	Text    []string   `yaml:"text"`
	With    [][]string `yaml:"with"`
	Without []string   `yaml:"without"`
	// Pattern must match too. It is slow, so use it only behind rare phrases. Named groups become values.
	Pattern *regexp.Regexp `yaml:"pattern"`
	Set     Values         `yaml:"set"`
}

// Clue learns something about the whole input, such as its distribution. The first value of a name stands.
type Clue struct {
	Match `yaml:",inline"`
	// Marks says what the line means for the errors before it.
	Marks Mark `yaml:"marks"`
}

// Mark is a turn in the course of a log.
type Mark string

// The marks.
const (
	// Recovered: something that was retried has worked.
	Recovered Mark = "recovered"
	// Started and Stopped are said of a whole service or install.
	Started Mark = "started"
	Stopped Mark = "stopped"
	// Pulled: the image that the line names has arrived.
	Pulled Mark = "pulled"
)

// Rule ties lines to a cause.
type Rule struct {
	Match    `yaml:",inline"`
	Cause    cause.ID `yaml:"cause"`
	Severity Severity `yaml:"severity"`
	// Read takes values from the line, if it can.
	Read *regexp.Regexp `yaml:"read"`
	// Note says what the line leaves open.
	Note Message `yaml:"note"`
	// When, if set, must hold of the whole input. Such a rule leaves its lines to later ones too.
	When *Condition `yaml:"when"`
	// Also lets later rules see the line too.
	Also bool `yaml:"also"`
	// With fewer lines than AtLeast, it is normal while starting.
	AtLeast int `yaml:"at-least"`
	// Passing lines come from a retry, so they are history once a recovery follows them or they cease.
	Passing bool `yaml:"passing"`
	// Weak lines accompany many faults, and count only when nothing else is found.
	Weak bool `yaml:"weak"`
	// Instead names other causes, by what the clues and other rules found.
	Instead []Alternative `yaml:"instead"`
}

// Alternative is what a rule's lines mean in some situation.
type Alternative struct {
	When  *Condition `yaml:"when"`
	Cause cause.ID   `yaml:"cause"`
}

// Signatures are loaded apart, because only explaining needs them.
func (c *Catalogue) Signatures() (*Signatures, error) {
	all := &Signatures{}
	mergeTerms := mergeInto(&all.Terms)
	err := decodeEach(c.files, "*/*.signatures.yaml", func(part Signatures) error {
		all.Clues, all.Rules = append(all.Clues, part.Clues...), append(all.Rules, part.Rules...)
		all.Readers, all.ConfigKeys = append(all.Readers, part.Readers...), append(all.ConfigKeys, part.ConfigKeys...)
		return mergeTerms(part.Terms)
	})
	if err != nil {
		return nil, err
	}
	for _, key := range all.ConfigKeys {
		all.Terms["known-flag"] = append(all.Terms["known-flag"], "flag --"+key+" found")
	}
	var p problems
	var learnt []key.ID
	for index, clue := range all.Clues {
		where := fmt.Sprintf("clue %d", index+1)
		all.expand(&p, where, &clue.Match)
		if !slices.Contains([]Mark{"", Recovered, Started, Stopped, Pulled}, clue.Marks) {
			p.add(where, "unknown mark %s", clue.Marks)
		}
		learnt = append(learnt, c.checkReadings(&p, where, clue.Set, clue.Pattern)...)
	}
	c.checkReadings(&p, "readers", nil, all.Readers...)
	for _, rule := range all.Rules {
		where := fmt.Sprintf("rule %s %v", rule.Cause, rule.Text)
		all.expand(&p, where, &rule.Match)
		c.checkRule(flowCheck{problems: &p, catalogue: c, values: learnt}, where, rule)
	}
	return all, errors.Join(p...)
}

// ValueName is the value that a pattern's group fills. A group's name cannot have a hyphen.
func ValueName(group string) key.ID { return key.Named(strings.ReplaceAll(group, "_", "-")) }

// checkReadings returns the keys that a line can fill.
func (c *Catalogue) checkReadings(p *problems, where string, set Values, patterns ...*regexp.Regexp) []key.ID {
	names := set.Keys()
	for _, name := range names {
		c.checkValues(p, where, name, set[name])
	}
	for _, pattern := range patterns {
		if pattern == nil {
			continue
		}
		for _, group := range pattern.SubexpNames() {
			if group != "" {
				names = append(names, ValueName(group))
			}
		}
	}
	c.checkDeclared(p, where, names...)
	return names
}

func (c *Catalogue) checkRule(check flowCheck, where string, rule *Rule) {
	c.checkReadings(check.problems, where, rule.Set, rule.Pattern, rule.Read)
	if !rule.Note.IsZero() {
		c.checkMessage(check.problems, where, rule.Note)
	}
	if !slices.Contains([]Severity{"", Fail, Warn, Info}, rule.Severity) {
		check.add(where, "unknown severity %s", rule.Severity)
	}
	for _, alternative := range append([]Alternative{{rule.When, rule.Cause}}, rule.Instead...) {
		check.condition(where, alternative.When)
		if c.Cause(alternative.Cause) == nil {
			check.add(where, "unknown cause %s", alternative.Cause)
		}
	}
}

func (s *Signatures) expand(p *problems, where string, match *Match) {
	expand := func(phrases []string) []string {
		var expanded []string
		for _, phrase := range phrases {
			if term, isTerm := strings.CutPrefix(phrase, "$"); !isTerm {
				expanded = append(expanded, phrase)
			} else if expanded = append(expanded, s.Terms[term]...); s.Terms[term] == nil {
				p.add(where, "unknown term %s", phrase)
			}
		}
		return expanded
	}
	if match.Text, match.Without = expand(match.Text), expand(match.Without); len(match.Text) == 0 {
		p.add(where, "has no text")
	}
	for i := range match.With {
		match.With[i] = expand(match.With[i])
	}
}
