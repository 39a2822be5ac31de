package content

import (
	"maps"

	"go.yaml.in/yaml/v3"

	"heeler/content/key"
)

// Message names a text, so that it can be saved now and shown later in either language. Package msg makes them.
type Message struct {
	ID     string `json:"id"`
	Values Values `json:"values,omitempty"`
}

// IsZero reports that there is nothing to say.
func (m Message) IsZero() bool { return m.ID == "" }

// UnmarshalYAML lets a table name a message by its id.
func (m *Message) UnmarshalYAML(node *yaml.Node) error { return node.Decode(&m.ID) }

// With fills a placeholder of a message that a table named.
func (m Message) With(name key.ID, value string) Message {
	values := Values{name: value}
	maps.Copy(values, m.Values)
	return Message{m.ID, values}
}

// Say puts a message into words. An id that this version lacks is shown as it is.
func (c *Catalogue) Say(lang Lang, message Message) string {
	text, known := c.messages[message.ID]
	if !known {
		return Plain(message.ID)
	}
	return text.Fill(lang, message.Values)
}

func (c *Catalogue) checkMessage(p *problems, where string, message Message) {
	if _, known := c.messages[message.ID]; !known {
		p.add(where, "unknown message %s", message.ID)
	}
}
