// Package cause names the causes that the features declare.
package cause

import "strings"

// ID is no string, so that a misspelt one does not compile.
type ID struct{ name string }

// Named is for text from outside, which may name nothing that is declared.
func Named(name string) ID { return ID{name} }

func (id ID) String() string { return id.name }

// Family is the part before the dot, such as "tls".
func (id ID) Family() string {
	family, _, _ := strings.Cut(id.name, ".")
	return family
}

// IsZero reports that it names nothing.
func (id ID) IsZero() bool { return id.name == "" }

// MarshalText gives the name.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.name), nil }

// UnmarshalText takes any name, since a saved run may have one that has gone.
func (id *ID) UnmarshalText(name []byte) error {
	id.name = string(name)
	return nil
}
