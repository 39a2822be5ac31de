package settings

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Config is config.yaml and then its drop-ins. A later key replaces an earlier one, and "key+" adds to it.
type Config []*File

// Entry is one key of one file.
type Entry struct {
	File *File
	// Key has no "+".
	Key     string
	Line    int
	appends bool
	value   *yaml.Node
}

// Entries are in the order in which they are read.
func (c Config) Entries() []Entry {
	var entries []Entry
	for _, file := range c {
		for pair := range slices.Chunk(file.top().Content, 2) {
			key, appends := strings.CutSuffix(pair[0].Value, "+")
			entries = append(entries, Entry{file, key, pair[0].Line, appends, pair[1]})
		}
	}
	return entries
}

// InForce are the entries of a key that no later one replaces.
func (c Config) InForce(key string) []Entry {
	var entries []Entry
	for _, entry := range c.Entries() {
		if entry.Key != key {
			continue
		}
		if !entry.appends {
			entries = nil
		}
		entries = append(entries, entry)
	}
	return entries
}

// Items are the values in force, each as it was written.
func (c Config) Items(key string) []string { return itemsOf(c.InForce(key)) }

// Ever has the replaced values too.
func (c Config) Ever(key string) []string {
	return itemsOf(slices.DeleteFunc(c.Entries(), func(entry Entry) bool { return entry.Key != key }))
}

func itemsOf(entries []Entry) []string {
	var items []string
	for _, entry := range entries {
		items = append(items, scalars(entry.value)...)
	}
	return items
}

// Value has commas between the items of a list.
func (c Config) Value(key string) string { return strings.Join(c.Items(key), ",") }

// Values are the items of a list, whether it was written as one or with commas.
func (c Config) Values(key string) []string {
	return strings.Fields(strings.ReplaceAll(c.Value(key), ",", " "))
}

// Adopt puts the wanted file's settings in force, each in the file that decides it now. A list is added to.
func (c Config) Adopt(wanted *File) {
	for pair := range slices.Chunk(wanted.top().Content, 2) {
		key, value := pair[0].Value, pair[1]
		entries := c.InForce(key)
		switch {
		case len(entries) == 0:
			c[0].top().Content, c[0].edited = append(c[0].top().Content, pair...), true
		case value.Kind == yaml.SequenceNode:
			entries[0].add(lacking(value, c.Values(key)))
		case c.Value(key) != value.Value:
			replace(entries[0].value, value)
			entries[0].File.edited = true
			for _, addition := range entries[1:] {
				addition.File.Delete(key + "+")
			}
		}
	}
}

func (e Entry) add(items []*yaml.Node) {
	if len(items) == 0 {
		return
	}
	if e.value.Kind != yaml.SequenceNode {
		list := &yaml.Node{Kind: yaml.SequenceNode}
		if len(scalars(e.value)) > 0 {
			list.Content = []*yaml.Node{new(*e.value)}
		}
		replace(e.value, list)
	}
	e.value.Content, e.File.edited = append(e.value.Content, items...), true
}

// Remove takes a key out of every file.
func (c Config) Remove(key string) {
	for _, file := range c {
		file.Delete(key)
	}
}
