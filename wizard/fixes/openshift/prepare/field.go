package prepare

import (
	"errors"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/yamledit"
	"heeler/wizard/internal/change"
)

// setField gives a key in one section of a YAML file a value.
func setField(m machine.Machine, title content.Message, path, section, key string, value yaml.Node) *change.Plan {
	text, err := m.ReadText(path)
	if err == nil {
		text, err = withField(text, section, key, value)
	}
	if err != nil {
		return &change.Plan{Obstacles: []probes.Finding{probes.Unreadable(path, err)}}
	}
	fix := &change.Plan{}
	fix.AddFiles(m, title, change.File{Path: path, Text: text})
	return fix
}

// withField keeps the other fields, their order and any comment.
func withField(text, section, key string, value yaml.Node) (string, error) {
	document, err := yamledit.Parse(text)
	if err != nil {
		return "", err
	}
	if len(document.Root().Content) == 0 {
		return "", errors.New("no YAML document")
	}
	document.IgnoreCase = true
	if err := document.SetScalar(value.Tag, value.Value, section, key); err != nil {
		return "", err
	}
	return document.Encode()
}
