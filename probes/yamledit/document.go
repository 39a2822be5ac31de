// Package yamledit edits a YAML mapping, keeping its comments, its order and all that it is not asked to change.
package yamledit

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	// ErrNotMapping is for a document that is a list or a single value.
	ErrNotMapping = errors.New("not a list of keys and values")
	// ErrSeveralDocuments comes with the first of them.
	ErrSeveralDocuments = errors.New(`everything after a second "---" is ignored`)
)

// Document is one YAML document, with the edits made so far.
type Document struct {
	// IgnoreCase makes the keys of a path match in any case.
	IgnoreCase bool

	source string
	node   *yaml.Node
}

// New is an empty document.
func New() *Document {
	return &Document{node: &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}}
}

// Parse takes an empty text for an empty mapping. Of several documents it returns the first, with an error.
func Parse(text string) (*Document, error) {
	d := &Document{source: text, node: &yaml.Node{}}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	switch err := decoder.Decode(d.node); {
	case errors.Is(err, io.EOF) || err == nil && isNull(d.Root()):
		d.node = New().node
		d.node.HeadComment = commentsOf(text)
		return d, nil
	case err != nil:
		return nil, err
	case d.Root().Kind != yaml.MappingNode:
		return nil, ErrNotMapping
	}
	var next yaml.Node
	if err := decoder.Decode(&next); !errors.Is(err, io.EOF) && (err != nil || !isNull(next.Content[0])) {
		return d, ErrSeveralDocuments
	}
	return d, nil
}

// commentsOf is for a text that has nothing else, whose comments the parser drops.
func commentsOf(text string) string {
	isNoComment := func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), "#") }
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), isNoComment), "\n")
}

// Root is the top mapping. It and the nodes in it may be changed directly.
func (d *Document) Root() *yaml.Node { return d.node.Content[0] }

// Source is the text before any edit.
func (d *Document) Source() string { return d.source }

// Text is the source byte for byte if the edits changed nothing, and otherwise the same as Encode.
func (d *Document) Text() (string, error) {
	original, _ := Parse(d.source) // It has been parsed before.
	before, _ := encode(original.node)
	if after, _ := encode(d.node); after == before {
		return d.source, nil
	}
	return d.Encode()
}

// Encode writes the document with an indent of two.
func (d *Document) Encode() (string, error) {
	text, err := encode(d.node)
	if err != nil {
		return "", err
	}
	// A value that was replaced may have been the anchor of another.
	_, err = Parse(text)
	return text, err
}

func encode(node *yaml.Node) (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(node), encoder.Close())
	return text.String(), err
}
