// Package settings reads what is in force for RKE2 and K3s: their YAML files, and their service's flags and variables.
// It edits the YAML files, keeping their comments and all that it is not asked to change.
package settings

import "heeler/probes/yamledit"

// origin is the form in which settings are given.
type origin int

const (
	fromYAML origin = iota
	fromVariable
	fromFlags
)

// File is one file, with the edits made so far.
type File struct {
	Path   string
	origin origin
	*yamledit.Document
}

// IsYAML is false for a service's flags and variables, which are not edited.
func (f *File) IsYAML() bool { return f.origin == fromYAML }

// Parse takes an empty text for a file that is not there yet. Of several documents it returns the first, with an error.
func Parse(path, text string) (*File, error) {
	document, err := yamledit.Parse(text)
	if document == nil {
		return nil, err
	}
	return &File{Path: path, Document: document}, err
}
