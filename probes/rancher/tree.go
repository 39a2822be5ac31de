package rancher

import (
	"bytes"
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"
)

var errShape = errors.New("not of the shape that the ingress's chart takes")

// tree is a user's values for a chart, to be edited with their order and comments kept.
type tree struct {
	// source is the text before any edit.
	source   string
	document yaml.Node
}

func parseTree(text string) (*tree, error) {
	t := &tree{source: text}
	err := yaml.Unmarshal([]byte(text), &t.document)
	if len(t.document.Content) == 0 {
		t.document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	return t, err
}

func (t *tree) text() (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(&t.document)
	return text.String(), err
}

// node makes the keys that are absent or empty. It fails if one holds something of another kind.
func (t *tree) node(kind yaml.Kind, path ...string) (*yaml.Node, error) {
	node := t.document.Content[0]
	for _, key := range path {
		if !becomes(node, yaml.MappingNode) {
			return nil, errShape
		}
		if indexOf(node, key) < 0 {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Tag: "!!null"})
		}
		node = node.Content[indexOf(node, key)+1]
	}
	if !becomes(node, kind) {
		return nil, errShape
	}
	return node, nil
}

func (t *tree) set(value string, path ...string) error {
	node, err := t.node(yaml.ScalarNode, path...)
	if err == nil {
		node.SetString(value)
	}
	return err
}

// remove does nothing if the key is not there.
func (t *tree) remove(path ...string) {
	node := t.document.Content[0]
	for depth, key := range path {
		i := indexOf(node, key)
		if i < 0 {
			return
		}
		if depth == len(path)-1 {
			node.Content = slices.Delete(node.Content, i, i+2)
			return
		}
		node = node.Content[i+1]
	}
}

// becomes gives an empty node that kind, and reports whether the node has it.
func becomes(node *yaml.Node, kind yaml.Kind) bool {
	if node.Tag == "!!null" {
		node.Kind, node.Tag, node.Value = kind, "", ""
	}
	return node.Kind == kind
}

// indexOf is where a key stands in a mapping, or -1. Its value comes next.
func indexOf(mapping *yaml.Node, key string) int {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}
