// Package post lays out a summary as Markdown or plain text, keeping outside text as text.
package post

import (
	"regexp"
	"strings"
)

// Kind is what a block is.
type Kind int

// The kinds of block.
const (
	Heading Kind = iota
	Paragraph
	// Lead is a paragraph that introduces what follows.
	Lead
	List
	Code
)

// Block is lines of one kind. Nothing in them is markup.
type Block struct {
	Kind  Kind
	Lines []string
}

// Markdown renders the blocks.
func Markdown(blocks []Block) string {
	return render(blocks, func(kind Kind, lines []string) string {
		switch kind {
		case Heading:
			return "### " + inline(lines[0])
		case Lead:
			return "**" + inline(lines[0]) + "**"
		case List:
			return each(lines, func(line string) string { return "- " + inline(line) })
		case Code:
			code := strings.Join(lines, "\n")
			fence := backticksBeyond(code, 3)
			return fence + "text\n" + code + "\n" + fence
		}
		return each(lines, inline)
	})
}

// Text renders the blocks without markup.
func Text(blocks []Block) string {
	return render(blocks, func(kind Kind, lines []string) string {
		switch kind {
		case Heading:
			return "== " + lines[0] + " =="
		case List:
			return each(lines, func(line string) string { return "- " + line })
		case Code:
			return each(lines, func(line string) string { return "    " + line })
		}
		return strings.Join(lines, "\n")
	})
}

func render(blocks []Block, block func(Kind, []string) string) string {
	var parts []string
	for _, b := range blocks {
		if len(b.Lines) > 0 {
			parts = append(parts, block(b.Kind, b.Lines))
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func each(lines []string, change func(string) string) string {
	changed := make([]string, len(lines))
	for i, line := range lines {
		changed[i] = change(line)
	}
	return strings.Join(changed, "\n")
}

var (
	asciiWord = regexp.MustCompile(`[!-~]+`)
	// active is what Markdown or a forum would act on: markup, mentions, references and links.
	active      = regexp.MustCompile("[`@<>\\[\\]*_~|\\\\&#$]|://|www\\.")
	blockOpener = regexp.MustCompile(`^(?:[-+=]|\d+[.)](?:\s|$))`)
	backticks   = regexp.MustCompile("`+")
)

// inline puts active words in code spans, since a backslash does not stop a mention.
func inline(line string) string {
	line = strings.TrimSpace(line)
	first := true
	opensBlock := blockOpener.MatchString(line)
	return asciiWord.ReplaceAllStringFunc(line, func(word string) string {
		quote := first && opensBlock || active.MatchString(word)
		if first = false; !quote {
			return word
		}
		bare := strings.TrimRight(word, ",;")
		word, punctuation := bare, word[len(bare):]
		if strings.Contains(word, "`") {
			word = " " + word + " "
		}
		fence := backticksBeyond(word, 1)
		return fence + word + fence + punctuation
	})
}

func backticksBeyond(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
