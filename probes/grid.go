package probes

import (
	"heeler/content"
	"heeler/content/msg"
)

// Grid is a small table of verdicts, such as which node reaches which.
type Grid struct {
	Title   content.Message   `json:"title"`
	Columns []content.Message `json:"columns"`
	Rows    []Row             `json:"rows"`
	Legend  content.Message   `json:"legend,omitzero"`
}

// Row has a cell for each column.
type Row struct {
	Label content.Message `json:"label"`
	Cells []Cell          `json:"cells"`
}

// Cell is a mark, a few words, both or neither.
type Cell struct {
	Status Status          `json:"status,omitempty"`
	Text   content.Message `json:"text,omitzero"`
}

// Listing is a list of any length for the user to browse.
type Listing struct {
	Title content.Message
	Items []Evidence
}

// Verbatim is outside text, such as a name, where a message is wanted.
func Verbatim(text string) content.Message { return msg.OutsideText(text) }
