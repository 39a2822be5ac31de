// Package redact masks secrets, and gives names and addresses stable aliases.
//
// It fails safe. A value is secret if its name says so (labels.go), in whichever syntax (fields.go, values.go), if it looks
// generated (random.go), or by its form (shaped.go). A name is learned wherever a text shows it to be one (places.go), and
// is then replaced everywhere (aliases.go).
package redact

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// Mask stands where a secret stood.
const Mask = "[REDACTED]"

// Names are somebody's. Each entry may be a list, as people write one.
type Names struct {
	Hosts    []string `json:"hosts,omitempty"`
	Clusters []string `json:"clusters,omitempty"`
	Domains  []string `json:"domains,omitempty"`
	Users    []string `json:"users,omitempty"`
}

func (n *Names) of(k kind) *[]string {
	return map[kind]*[]string{host: &n.Hosts, cluster: &n.Clusters, domain: &n.Domains, user: &n.Users}[k]
}

// Add takes in the other's names, each once.
func (n *Names) Add(other Names) {
	for _, k := range allKinds {
		*n.of(k) = slices.Compact(slices.Sorted(slices.Values(slices.Concat(*n.of(k), *other.of(k)))))
	}
}

// Known is what the caller knows, though the texts may not show it.
type Known struct {
	Names
	Secrets []string
	// Clues are texts to learn from, which are not to be printed.
	Clues []string
	// Own gives the fixed parts of heeler's own sentences, in which nothing is changed.
	Own func() []string
}

// Secrets masks every secret that it can recognise, wherever it occurs.
func Secrets(text string) string {
	return newRedactor(Known{}).masked([]string{text}, false)[0]
}

// Texts masks secrets, and gives names and addresses aliases that are the same in all the texts.
func Texts(texts []string, known Known) []string {
	r := newRedactor(known)
	withClues := r.masked(slices.Concat(texts, known.Clues), true)
	texts = withClues[:len(texts)]
	names, addresses := learnNames(withClues, known.Names), make([][]address, len(texts))
	for i, text := range texts {
		addresses[i] = findAddresses(text)
	}
	networks := planNetworks(slices.Concat(addresses...))
	for i, text := range texts {
		isOwn := r.ownWords(text)
		texts[i] = edited(text, append(names.edits(text, isOwn), networks.edits(text, addresses[i], isOwn)...))
	}
	return texts
}

// Revealed gives the names and secrets that texts show to be such, as far as they occur in an excerpt.
func Revealed(texts []string, excerpt string) (Names, []string) {
	var secrets []string
	masked := make([]string, len(texts))
	for i, text := range texts {
		found, _ := findSecrets(text, 0)
		for _, s := range found {
			if isRepeatable(s.in(text)) {
				secrets = append(secrets, s.in(text))
			}
		}
		masked[i] = mask(text, found)
	}
	var occurring []string
	for _, s := range recurrences(excerpt, newPhrases(secrets)) {
		occurring = append(occurring, strings.Clone(s.in(excerpt)))
	}
	return learnNames(masked, Names{}).in(excerpt), occurring
}

func mask(text string, spans []span) string {
	var edits []edit
	for _, s := range spans {
		if s.start < s.end {
			edits = append(edits, edit{s, Mask})
		}
	}
	return edited(text, edits)
}

type redactor struct {
	known Known
	own   *phrases
}

func newRedactor(known Known) *redactor { return &redactor{known: known} }

// masked takes texts together, because one may give away a secret that stands bare in another.
// For publication certificates go too, since they hold names.
func (r *redactor) masked(texts []string, publish bool) []string {
	spans, secrets := make([][]span, len(texts)), slices.Clone(r.known.Secrets)
	ownWords := make([]func(span) bool, len(texts))
	for i, text := range texts {
		found, certificates := findSecrets(text, 0)
		ownWords[i] = r.ownWords(text)
		spans[i] = slices.DeleteFunc(found, ownWords[i])
		for _, s := range spans[i] {
			if isRepeatable(s.in(text)) {
				secrets = append(secrets, s.in(text))
			}
		}
		if publish {
			spans[i] = append(spans[i], certificates...)
		}
	}
	again, masked := newPhrases(slices.DeleteFunc(secrets, func(secret string) bool { return strings.Contains(Mask, secret) })), make([]string, len(texts))
	for i, text := range texts {
		masked[i] = mask(text, append(spans[i], slices.DeleteFunc(recurrences(text, again), ownWords[i])...))
	}
	return masked
}

// ownWords gives a test of whether a span of text lies within one of heeler's own sentences. Most texts are never asked about.
func (r *redactor) ownWords(text string) func(span) bool {
	var covered func(span) bool
	return func(s span) bool {
		if r.known.Own == nil {
			return false
		}
		if r.own == nil {
			r.own = newPhrases(r.known.Own())
		}
		if covered == nil {
			covered = coverage(slices.Collect(r.own.in(text)))
		}
		// A secret that is itself such a phrase is no less a secret.
		return covered(span{s.start - 1, s.end}) || covered(span{s.start, s.end + 1})
	}
}

var jsonString = regexp.MustCompile(`"(?:id|flow|step|cause|status|severity|symptom_of)":\s*"[a-z0-9.-]*"|"(?:[^"\\]|\\.)*"(?:\s*:)?`)

// SecretsInJSON masks within each string value, so that the document stays valid and keeps its keys and heeler's ids.
func SecretsInJSON(document []byte, known Known) []byte {
	var values []string
	index := map[string]int{}
	for _, literal := range jsonString.FindAll(document, -1) {
		var value string
		// A key keeps its colon, and so does not parse.
		if _, seen := index[string(literal)]; !seen && json.Unmarshal(literal, &value) == nil {
			index[string(literal)], values = len(values), append(values, value)
		}
	}
	masked := newRedactor(known).masked(values, false)
	return jsonString.ReplaceAllFunc(document, func(literal []byte) []byte {
		i, isValue := index[string(literal)]
		if !isValue || masked[i] == values[i] {
			return literal
		}
		encoded, _ := json.Marshal(masked[i]) // A string always encodes.
		return encoded
	})
}
