// Package settings reads what is in force for RKE2 and K3s: their YAML files, and their service's flags and variables.
// It edits the YAML files, keeping their comments and all that it is not asked to change.
package settings

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	errNotSettings      = errors.New("not a list of keys and values")
	errSeveralDocuments = errors.New(`everything after a second "---" is ignored`)
)

// origin is the form in which settings are given.
type origin int

const (
	fromYAML origin = iota
	fromVariable
	fromFlags
)

// File is one file, with the edits made so far.
type File struct {
	Path     string
	text     string
	document *yaml.Node
	edited   bool
	origin   origin
}

// IsYAML is false for a service's flags and variables, which are not edited.
func (f *File) IsYAML() bool { return f.origin == fromYAML }

// Parse takes an empty text for a file that is not there yet. Of several documents it returns the first, with an error.
func Parse(path, text string) (*File, error) {
	file := &File{Path: path, text: text, document: &yaml.Node{}}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	switch err := decoder.Decode(file.document); {
	case errors.Is(err, io.EOF) || err == nil && file.top().ShortTag() == "!!null":
		file.document = &yaml.Node{Kind: yaml.DocumentNode, HeadComment: commentsOf(text), Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
		return file, nil
	case err != nil:
		return nil, err
	case file.top().Kind != yaml.MappingNode:
		return nil, errNotSettings
	}
	var next yaml.Node
	if err := decoder.Decode(&next); !errors.Is(err, io.EOF) && (err != nil || next.Content[0].ShortTag() != "!!null") {
		return file, errSeveralDocuments
	}
	return file, nil
}

// commentsOf is for a file that has nothing else, whose comments the parser drops.
func commentsOf(text string) string {
	isNoComment := func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), "#") }
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), isNoComment), "\n")
}

func (f *File) top() *yaml.Node { return f.document.Content[0] }

// Text is the file as it was read, unless it has been edited.
func (f *File) Text() (string, error) {
	if !f.edited {
		return f.text, nil
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(f.document), encoder.Close()); err != nil {
		return "", err
	}
	// A value that was replaced may have been the anchor of another.
	_, err := Parse(f.Path, text.String())
	return text.String(), err
}

// Merge takes over the other file's keys at every depth. The items of its lists come before those already there.
func (f *File) Merge(other *File) {
	f.edited = merge(f.top(), other.top()) || f.edited
}

func merge(into, from *yaml.Node) (changed bool) {
	for pair := range slices.Chunk(from.Content, 2) {
		have, wanted := valueOf(into, pair[0].Value), pair[1]
		switch {
		case have == nil:
			into.Content, changed = append(into.Content, pair...), true
		case have.Kind == yaml.MappingNode && wanted.Kind == yaml.MappingNode:
			changed = merge(have, wanted) || changed
		case have.Kind == yaml.SequenceNode && wanted.Kind == yaml.SequenceNode:
			missing := lacking(wanted, scalars(have))
			have.Content, changed = append(missing, have.Content...), changed || len(missing) > 0
		case have.Kind != wanted.Kind || have.Value != wanted.Value:
			replace(have, wanted)
			changed = true
		}
	}
	return changed
}

// Delete removes the key at the end of a path of keys.
func (f *File) Delete(path ...string) {
	mapping := f.top()
	for _, key := range path[:len(path)-1] {
		if mapping = valueOf(mapping, key); mapping == nil || mapping.Kind != yaml.MappingNode {
			return
		}
	}
	var kept []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value != path[len(path)-1] {
			kept = append(kept, pair...)
		} else if f.edited = true; pair[0].HeadComment != "" {
			// It may be about the whole file.
			f.document.HeadComment = strings.TrimSpace(f.document.HeadComment + "\n" + pair[0].HeadComment)
		}
	}
	mapping.Content = kept
}

// valueOf is the last one, since a key may be given twice.
func valueOf(mapping *yaml.Node, key string) (value *yaml.Node) {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			value = pair[1]
		}
	}
	return value
}

func replace(old, with *yaml.Node) {
	comment := old.LineComment
	if *old = *with; old.Kind == yaml.ScalarNode {
		old.LineComment = comment
	}
}

// scalars are a value's own text, or that of its items.
func scalars(value *yaml.Node) []string {
	if value.Alias != nil {
		value = value.Alias
	}
	var texts []string
	for _, node := range append([]*yaml.Node{value}, value.Content...) {
		if node.Kind == yaml.ScalarNode && node.ShortTag() != "!!null" {
			texts = append(texts, node.Value)
		}
	}
	return texts
}

func lacking(list *yaml.Node, have []string) []*yaml.Node {
	return slices.DeleteFunc(slices.Clone(list.Content), func(item *yaml.Node) bool { return slices.Contains(have, item.Value) })
}
