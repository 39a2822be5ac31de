package settings

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var unitWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"\\]+)+`)

var unquote = strings.NewReplacer(`'`, "", `"`, "")

// Unit has the flags with which a systemd unit or an OpenRC script starts its program. They overrule the files.
func Unit(text string) *File {
	var words []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		switch name, command, _ := strings.Cut(line, "="); name {
		case "ExecStart":
			words = append(words, unitWord.FindAllString(command, -1)...)
		case "command_args": // The whole list is in quotes.
			words = append(words, unitWord.FindAllString(strings.TrimPrefix(command, `"`), -1)...)
		}
	}
	for i, word := range words {
		words[i] = unquote.Replace(word)
	}
	return Flags(words)
}

// Flags reads --key=value, --key value and a bare --key. One that is repeated is a list.
func Flags(words []string) *File {
	top := &yaml.Node{Kind: yaml.MappingNode}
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
		if valueOf(top, key) != nil {
			key += "+"
		}
		top.Content = append(top.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.ScalarNode, Value: value})
	}
	return &File{document: &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{top}}}
}
