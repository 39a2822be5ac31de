package settings

import (
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/probes/yamledit"
)

// Flags reads --key=value, --key value and a bare --key. One that is repeated is a list.
func Flags(words []string) *File {
	file := outside("", fromFlags)
	for key, value := range flagsIn(words) {
		file.put(key, value, file.Get(key) != nil)
	}
	return file
}

func flagsIn(words []string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i, word := range words {
			if !strings.HasPrefix(word, "-") {
				continue
			}
			key, value, assigned := strings.Cut(strings.TrimLeft(word, "-"), "=")
			if !assigned {
				if value = "true"; i+1 < len(words) && !strings.HasPrefix(words[i+1], "-") {
					value = words[i+1]
				}
			}
			if !yield(key, value) {
				return
			}
		}
	}
}

// outside holds settings that are not written as YAML.
func outside(path string, from origin) *File {
	return &File{Path: path, origin: from, Document: yamledit.New()}
}

func (f *File) put(key, value string, appends bool) {
	if appends {
		key += "+"
	}
	f.Root().Content = append(f.Root().Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value})
}
