package prepare

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/probes"
	"heeler/wizard/internal/change"
)

// setField gives a key in one section of a YAML file a value.
func setField(title content.Message, path, section, key string, value yaml.Node) *change.Plan {
	text, err := probes.ReadText(path)
	if err == nil {
		text, err = withField(text, section, key, value)
	}
	if err != nil {
		return &change.Plan{Obstacles: []probes.Finding{probes.Unreadable(path, err)}}
	}
	fix := &change.Plan{}
	fix.AddFiles(title, change.File{Path: path, Text: text})
	return fix
}

// withField keeps the other fields, their order and any comment.
func withField(text, section, key string, value yaml.Node) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return "", errors.Join(err, errors.New("no YAML document"))
	}
	field := child(child(document.Content[0], section), key)
	field.Kind, field.Style, field.Tag, field.Value = yaml.ScalarNode, 0, value.Tag, value.Value
	var written bytes.Buffer
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&document), encoder.Close())
	return written.String(), err
}

// child adds the key if the mapping lacks it in any case, and makes a mapping of a null.
func child(mapping *yaml.Node, key string) *yaml.Node {
	mapping.Kind, mapping.Tag, mapping.Value = yaml.MappingNode, "", ""
	for pair := range slices.Chunk(mapping.Content, 2) {
		if strings.EqualFold(pair[0].Value, key) {
			return pair[len(pair)-1]
		}
	}
	value := &yaml.Node{}
	mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	return value
}
