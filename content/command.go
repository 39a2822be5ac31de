package content

import (
	"cmp"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"heeler/content/key"
)

// Command is shell text with placeholders, which must stand outside quotes.
// {kubectl}, {helm} and {heeler} become those programs, aimed at the cluster of the run.
type Command string

// Fill quotes every value, so that outside text cannot become part of the command.
func (c Command) Fill(values Values) string {
	return placeholder.ReplaceAllStringFunc(strings.TrimSpace(string(c)), func(match string) string {
		name := key.Named(match[1 : len(match)-1])
		switch {
		case name == key.Kubectl:
			return Kubectl(values)
		case name == key.Heeler:
			return aimed("heeler", "--context", values, nil)
		case name == key.Helm:
			return aimed(cmp.Or(values[key.HelmProgram], "helm"), "--kube-context", values, nil)
		case values[name] == "":
			return "<" + name.String() + ">"
		}
		return Quote(values[name])
	})
}

// Kubectl writes a kubectl command for the cluster that values name.
func Kubectl(values Values, arguments ...string) string {
	return aimed(cmp.Or(values[key.KubectlPath], "kubectl"), "--context", values, arguments)
}

func aimed(program, contextFlag string, values Values, arguments []string) string {
	words := []string{Quote(program)}
	if list := values[key.Kubeconfig]; strings.Contains(list, ":") {
		// The flag takes one file; only the variable takes a list.
		words = []string{"KUBECONFIG=" + Quote(list), words[0]}
	} else if list != "" {
		words = append(words, "--kubeconfig", Quote(list))
	}
	if context := values[key.Context]; context != "" {
		words = append(words, contextFlag, Quote(context))
	}
	for _, argument := range arguments {
		words = append(words, Quote(argument))
	}
	return strings.Join(words, " ")
}

var bareWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote makes any text one word of a command.
func Quote(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	if Plain(word) == word {
		// Single quotes, because an interactive shell expands ! inside double ones.
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// Bash quoting fails only on NUL, which no argument can hold.
	quoted, _ := syntax.Quote(strings.ReplaceAll(word, "\x00", ""), syntax.LangBash)
	return quoted
}
