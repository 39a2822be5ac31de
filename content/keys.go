package content

import (
	"cmp"
	"maps"
	"slices"

	"heeler/content/key"
)

// Values are answers and facts, and fill placeholders.
type Values map[key.ID]string

// Keys are in alphabetical order.
func (v Values) Keys() []key.ID {
	return slices.SortedFunc(maps.Keys(v), func(a, b key.ID) int { return cmp.Compare(a.String(), b.String()) })
}

// Yes is the value of a flag that is set.
const Yes = "yes"

// KeyType says what a key holds, and so how its answer is read, saved and redacted.
type KeyType string

// The types.
const (
	TextKey KeyType = "text"
	// A flag is Yes or absent, and a choice one of its values.
	FlagKey   KeyType = "flag"
	ChoiceKey KeyType = "choice"
	// Paths are made absolute, so that a run resumes from any folder. A search path has several, parted by colons.
	PathKey       KeyType = "path"
	SearchPathKey KeyType = "search-path"
	// Neither a secret nor pasted text is ever saved. Pasted text is kept exactly as entered.
	SecretKey KeyType = "secret"
	PastedKey KeyType = "pasted"
	// These hold names, for which a summary has aliases.
	HostsKey   KeyType = "hosts"
	ClusterKey KeyType = "cluster"
	DomainKey  KeyType = "domain"
	UserKey    KeyType = "user"
)

var keyTypes = []KeyType{TextKey, FlagKey, ChoiceKey, PathKey, SearchPathKey, SecretKey, PastedKey, HostsKey, ClusterKey, DomainKey, UserKey}

// Declaration is what a feature's keys.yaml says of a key.
type Declaration struct {
	Type KeyType `yaml:"type"`
	// Values are all that a choice can be. Of any other key, they are the words that a condition may compare it with.
	Values []string `yaml:"values"`
}

// admits is false for what a flag or a choice cannot be.
func (d Declaration) admits(value string) bool {
	switch d.Type {
	case FlagKey:
		return value == "" || value == Yes
	case ChoiceKey:
		return value == "" || slices.Contains(d.Values, value)
	}
	return true
}

func (c *Catalogue) checkKeys(p *problems) {
	for name, declared := range c.Keys {
		if !slices.Contains(keyTypes, declared.Type) || declared.Type == ChoiceKey && declared.Values == nil {
			p.add("key "+name.String(), "needs one of the types %v, and values if it is a choice", keyTypes)
		}
	}
}

func (c *Catalogue) checkDeclared(p *problems, where string, names ...key.ID) {
	for _, name := range names {
		if _, declared := c.Keys[name]; !declared {
			p.add(where, "unknown key %s", name)
		}
	}
}

func (c *Catalogue) checkValues(p *problems, where string, name key.ID, values ...string) {
	for _, value := range values {
		if placeholders(value) == nil && !c.Keys[name].admits(value) {
			p.add(where, "%s cannot be %q", name, value)
		}
	}
}
