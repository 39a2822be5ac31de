package yamledit

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// Replace keeps the comment on the value's line, if the new value fits on one.
func Replace(old, with *yaml.Node) {
	comment := old.LineComment
	if *old = *with; old.Kind == yaml.ScalarNode {
		old.LineComment = comment
	}
}

// Append adds items to a list. A single value becomes the list's first item.
func Append(value *yaml.Node, items ...*yaml.Node) {
	if value.Kind != yaml.SequenceNode {
		list := &yaml.Node{Kind: yaml.SequenceNode}
		if len(Scalars(value)) > 0 {
			list.Content = []*yaml.Node{new(*value)}
		}
		Replace(value, list)
	}
	value.Content = append(value.Content, items...)
}

// Scalars are a value's own text, or that of its items.
func Scalars(value *yaml.Node) []string {
	if value.Alias != nil {
		value = value.Alias
	}
	var texts []string
	for _, node := range append([]*yaml.Node{value}, value.Content...) {
		if node.Kind == yaml.ScalarNode && !isNull(node) {
			texts = append(texts, node.Value)
		}
	}
	return texts
}

// Missing are the items of a list that are not among those texts.
func Missing(list *yaml.Node, have []string) []*yaml.Node {
	return slices.DeleteFunc(slices.Clone(list.Content), func(item *yaml.Node) bool { return slices.Contains(have, item.Value) })
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
