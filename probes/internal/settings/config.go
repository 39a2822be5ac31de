package settings

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/probes/yamledit"
)

// Config is files in the order in which they count. A later key replaces an earlier one, and "key+" adds to it.
type Config []*File

// YAML is config.yaml and then its drop-ins.
func (c Config) YAML() Config {
	return slices.DeleteFunc(slices.Clone(c), func(file *File) bool { return !file.IsYAML() })
}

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
		for pair := range slices.Chunk(file.Root().Content, 2) {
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
		if !entry.appends || len(entries) > 0 && entries[0].File.origin == fromVariable {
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
		items = append(items, yamledit.Scalars(entry.value)...)
	}
	return items
}

// Value has commas between the items of a list.
func (c Config) Value(key string) string { return strings.Join(c.Items(key), ",") }

// On reads a switch as Go's flags do.
func (c Config) On(key string) bool {
	on, _ := strconv.ParseBool(c.Value(key))
	return on
}

// Values are the items of a list, whether it was written as one or with commas.
func (c Config) Values(key string) []string {
	return strings.Fields(strings.ReplaceAll(c.Value(key), ",", " "))
}

// Adopt puts the wanted file's settings in force, each in the YAML file that decides it now. A list is added to.
// It returns the keys for which that does not help, because a flag has the last word.
func (c Config) Adopt(wanted *File) (overruled []string) {
	files := c.YAML()
	for pair := range slices.Chunk(wanted.Root().Content, 2) {
		key, value := pair[0].Value, pair[1]
		isList, entries := value.Kind == yaml.SequenceNode, files.InForce(key)
		if inForce := c.InForce(key); isList && len(inForce) > 0 && inForce[0].File.origin != fromVariable {
			value.Content = yamledit.Missing(value, c.Values(key))
		}
		switch {
		case isList && len(value.Content) == 0, !isList && c.Value(key) == value.Value:
		case len(entries) == 0:
			files[0].Root().Content = append(files[0].Root().Content, pair...)
		case isList:
			yamledit.Append(entries[0].value, value.Content...)
		default:
			yamledit.Replace(entries[0].value, value)
			for _, addition := range entries[1:] {
				addition.File.DeleteKeepingComment(key + "+")
			}
		}
		if !isList && c.Value(key) != value.Value {
			overruled = append(overruled, key)
		}
	}
	return overruled
}

// Remove takes a key out of every YAML file.
func (c Config) Remove(key string) {
	for _, file := range c.YAML() {
		file.DeleteKeepingComment(key)
		file.DeleteKeepingComment(key + "+")
	}
}
