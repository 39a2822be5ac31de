// Package evidence names causes from logs, command output, commands and configuration files.
package evidence

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/pasted"
)

const (
	// Text up to this size may be a paste or a document, and gets the slow, careful reading.
	carefulLimit = 512 << 10
	// After this much of it, as in a support bundle, only YAML and JSON files still do.
	carefulBudget = 4 << 20
)

// Reader gathers evidence from any number of sources, and then concludes.
type Reader struct {
	// Working, if set before reading, says that the node whose logs these are is seen to work.
	Working *Working
	// About is the subject of what is read next. Without one, a line is about the node that it names, if any.
	About Subject
	// Verbatim: the texts are as their programs wrote them, so no line is the rest of the one before.
	Verbatim bool
	// OwnNode is this machine's name in the cluster.
	OwnNode string

	matcher *matcher
	total   *tally
	// suspicions come from reading commands and files rather than from what a program said.
	suspicions                  []suspicion
	sources, readCarefullyBytes int
	// lastLines stand in for the telling ones when no line reads like an error.
	lastLines []probes.Evidence
}

// NewReader loads the signatures.
func NewReader(catalogue *content.Catalogue) (*Reader, error) {
	signatures, err := catalogue.Signatures()
	if err != nil {
		return nil, err
	}
	matcher, err := newMatcher(catalogue, signatures)
	if err != nil {
		return nil, err
	}
	return &Reader{matcher: matcher, total: newTally()}, nil
}

// Fresh is a reader that has read nothing, and shares the compiled signatures.
func (r *Reader) Fresh() *Reader {
	return &Reader{matcher: r.matcher, total: newTally(), Verbatim: r.Verbatim}
}

// Lines is how many have been read, and how many were passed over for their length.
func (r *Reader) Lines() (read, tooLong int) { return r.total.lines, r.total.longLines }

// Fact is something that the clues showed, or "".
func (r *Reader) Fact(name key.ID) string { return r.total.facts[name] }

// Read takes in one text.
func (r *Reader) Read(ctx context.Context, name string, text io.Reader) error {
	from := r.nextSource(name)
	if r.readCarefullyBytes > carefulBudget && !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) {
		return r.stream(ctx, from, bufio.NewReader(text))
	}
	var head bytes.Buffer
	if _, err := io.CopyN(&head, text, carefulLimit+1); err != nil {
		// What came before a failure, as in a cut-off archive, is still evidence.
		r.readCarefully(from, head.String(), nil)
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}
	return r.stream(ctx, from, bufio.NewReader(io.MultiReader(&head, text)))
}

// readCarefully takes the subjects of single lines by their numbers, if the caller knows them.
func (r *Reader) readCarefully(from source, text string, subjects map[int]Subject) {
	r.readCarefullyBytes += len(text)
	lines := pasted.Lines(text)
	written := slices.DeleteFunc(slices.Clone(lines), func(line pasted.Line) bool { return strings.TrimSpace(line.Text) == "" })
	if len(written) == 0 {
		return
	}
	// Only a program's own lines: a file's last lines could be any part of a secret.
	if logged := slices.DeleteFunc(written, func(line pasted.Line) bool { return !line.IsLog() }); len(logged) > 0 {
		r.lastLines = from.cite(logged[max(0, len(logged)-3):]...)
	}
	count := len(lines)
	lines, held, nodes := readObjects(from, lines)
	if subjects == nil {
		subjects = nodes
	}
	scanner := r.matcher.newScanner(from)
	unwrapped := lines
	if !r.Verbatim {
		unwrapped = pasted.Unwrap(lines)
	}
	for _, line := range unwrapped {
		scanner.cut, scanner.about = isCut(line), cmp.Or(subjects[line.Number], from.about)
		scanner.scan([]byte(inEnglish.Replace(line.Text)), line.Number)
	}
	scanner.tally.lines, scanner.tally.end = count, lastStamp([]byte(text))
	r.take(scanner.tally)

	found := slices.Concat(held, checkListings(from, lines), cutLines(from, unwrapped))
	for _, command := range pasted.Commands(lines) {
		found = append(found, checkCommand(from, command)...)
	}
	for _, s := range append(found, r.checkFiles(from, lines)...) {
		r.attribute(&s.Finding, from.about)
		r.suspicions = append(r.suspicions, s)
	}
}

// source is where lines come from; order tells two of one name apart.
type source struct {
	name  string
	order int
	about Subject
}

func (r *Reader) nextSource(name string) source {
	r.sources++
	return source{name, r.sources, r.About}
}

func (s source) cite(lines ...pasted.Line) []probes.Evidence {
	var cited []probes.Evidence
	for _, line := range lines {
		cited = append(cited, probes.Evidence{Subject: s.name, Line: line.Number, Text: clip([]byte(line.Raw))})
	}
	return cited
}

// clip keeps a line's start, because a secret is known by the label before it.
func clip(line []byte) string {
	const longestQuote = 4000
	return string(bytes.TrimSpace(line[:min(len(line), longestQuote)]))
}
