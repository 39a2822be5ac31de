package yamledit

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// Merge takes over the other document's keys at every depth. The items of its lists come before those already there.
func (d *Document) Merge(other *Document) { d.merge(d.Root(), other.Root()) }

func (d *Document) merge(into, from *yaml.Node) {
	for pair := range slices.Chunk(from.Content, 2) {
		have, wanted := d.valueOf(into, pair[0].Value), pair[1]
		switch {
		case have == nil:
			into.Content = append(into.Content, pair...)
		case have.Kind == yaml.MappingNode && wanted.Kind == yaml.MappingNode:
			d.merge(have, wanted)
		case have.Kind == yaml.SequenceNode && wanted.Kind == yaml.SequenceNode:
			have.Content = append(Missing(wanted, Scalars(have)), have.Content...)
		case have.Kind != wanted.Kind || have.Value != wanted.Value:
			Replace(have, wanted)
		}
	}
}
