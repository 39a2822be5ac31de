package yamledit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ErrKind is for a path that meets another kind of value than it needs, such as a list in place of a mapping.
var ErrKind = errors.New("holds another kind of value")

// Get is the value at a path of keys, or nil. Of a key that is given twice it is the last.
func (d *Document) Get(path ...string) *yaml.Node {
	node := d.Root()
	for _, key := range path {
		node = d.valueOf(node, key)
	}
	return node
}

// Ensure is the value of that kind at a path. It makes the keys that are absent or null.
func (d *Document) Ensure(kind yaml.Kind, path ...string) (*yaml.Node, error) {
	node, err := d.reach(path)
	if err == nil && !becomes(node, kind) {
		return nil, kindError(path)
	}
	return node, err
}

// SetString changes a single value, keeping its quotes. It refuses to replace a list or a mapping.
func (d *Document) SetString(value string, path ...string) error {
	node, err := d.Ensure(yaml.ScalarNode, path...)
	if err == nil {
		node.SetString(value)
	}
	return err
}

// SetScalar replaces whatever is there by a value with a tag such as "!!bool", quoted only if it must be.
func (d *Document) SetScalar(tag, value string, path ...string) error {
	node, err := d.reach(path)
	if err == nil {
		node.Kind, node.Style, node.Tag, node.Value, node.Content, node.Alias = yaml.ScalarNode, 0, tag, value, nil, nil
	}
	return err
}

// Delete removes a key, if it is there, and the comment above it.
func (d *Document) Delete(path ...string) { d.remove(path) }

// DeleteKeepingComment moves the comment above the key to the top, since it may be about the whole file.
func (d *Document) DeleteKeepingComment(path ...string) {
	for _, comment := range d.remove(path) {
		d.node.HeadComment = strings.TrimSpace(d.node.HeadComment + "\n" + comment)
	}
}

func (d *Document) remove(path []string) (comments []string) {
	if len(path) == 0 || d.Get(path...) == nil {
		return nil
	}
	mapping := d.Get(path[:len(path)-1]...)
	var kept []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		if !d.matches(pair[0], path[len(path)-1]) {
			kept = append(kept, pair...)
		} else if pair[0].HeadComment != "" {
			comments = append(comments, pair[0].HeadComment)
		}
	}
	mapping.Content = kept
	return comments
}

// reach leaves a null at a key that it has made.
func (d *Document) reach(path []string) (*yaml.Node, error) {
	node := d.Root()
	for depth, key := range path {
		if !becomes(node, yaml.MappingNode) {
			return nil, kindError(path[:depth])
		}
		value := d.valueOf(node, key)
		if value == nil {
			value = &yaml.Node{Tag: "!!null"}
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
		}
		node = value
	}
	return node, nil
}

func (d *Document) valueOf(mapping *yaml.Node, key string) (value *yaml.Node) {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if d.matches(pair[0], key) {
			value = pair[1]
		}
	}
	return value
}

func (d *Document) matches(node *yaml.Node, key string) bool {
	return node.Value == key || d.IgnoreCase && strings.EqualFold(node.Value, key)
}

// becomes gives a null that kind, and reports whether the node has it.
func becomes(node *yaml.Node, kind yaml.Kind) bool {
	if node.Tag == "!!null" {
		node.Kind, node.Tag, node.Value = kind, "", ""
	}
	return node.Kind == kind
}

func kindError(path []string) error { return fmt.Errorf("%s %w", strings.Join(path, "."), ErrKind) }
