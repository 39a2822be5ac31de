// Package key names the answers, facts and other values that the features declare.
package key

// ID is no string, so that a misspelt one does not compile.
type ID struct{ name string }

// Named is for text from outside, which may name nothing that is declared.
func Named(name string) ID { return ID{name} }

func (k ID) String() string { return k.name }

// IsZero reports that it names nothing.
func (k ID) IsZero() bool { return k.name == "" }

// MarshalText gives the name.
func (k ID) MarshalText() ([]byte, error) { return []byte(k.name), nil }

// UnmarshalText takes any name, since a saved run may have one that has gone.
func (k *ID) UnmarshalText(name []byte) error {
	k.name = string(name)
	return nil
}
