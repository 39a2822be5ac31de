// Package msg has each message that the features declare: a value, or a function of its
// placeholders in alphabetical order.
package msg

import (
	"slices"

	"heeler/content"
	"heeler/content/key"
)

func filled(id string, pairs ...string) content.Message {
	message := content.Message{ID: id, Values: content.Values{}}
	for pair := range slices.Chunk(pairs, 2) {
		message.Values[key.Named(pair[0])] = pair[1]
	}
	return message
}
