package redact

import (
	"iter"
	"strings"
)

// tableCell is a cell under its column's heading.
type tableCell struct {
	span
	heading string
	// headings is the whole line of them, which says what the table lists.
	headings string
}

// widestTable is more than any heading that kubectl prints.
const widestTable = 4000

// tableCells yields the cells of tables whose heading has one of the cues: Markdown's, CSV, and those aligned by spaces.
func tableCells(text, lower string, cues *cues) iter.Seq[tableCell] {
	return func(yield func(tableCell) bool) {
		done := 0
		for at := range cues.in(lower) {
			if at < done {
				continue
			}
			start := strings.LastIndexByte(text[:at], '\n') + 1
			done = nextLine(text, at)
			line := strings.TrimRight(text[start:done], "\r\n")
			separator, headings := headingsOf(line)
			// A row that happens to have a cue in it is no heading.
			if above := leftOf(text, max(0, start-1)); headings == nil || len(cellsOf(above, separator)) >= len(headings)-1 && len(cellsOf(above, separator)) > 1 && some(line, isLower) {
				continue
			}
			for row := range linesFrom(text, done) {
				cells := cellsOf(row.in(text), separator)
				if _, next := headingsOf(row.in(text)); len(cells) < 2 || separator != ' ' && len(cells) != len(headings) ||
					separator == ' ' && next != nil && !some(row.in(text), isLower) {
					if strings.HasPrefix(row.in(text), "+-") {
						continue
					}
					break
				}
				done = row.end
				for i, cell := range cells {
					if len(cells) != len(headings) {
						i = columnAt(headings, cell.start)
					}
					if i >= 0 && strings.Trim(cell.in(row.in(text)), "-: ") != "" && !yield(tableCell{cell.moved(row.start), headings[i].in(line), line}) {
						return
					}
				}
			}
		}
	}
}

// columnAt goes by position, for a row that has empty cells.
func columnAt(headings []span, start int) int {
	for i, heading := range headings {
		if heading.start == start {
			return i
		}
	}
	return -1
}

// headingsOf takes a line for headings if it has only short names, none of them a number or a sentence.
func headingsOf(line string) (separator byte, headings []span) {
	const longestHeading = 32
	if len(line) > widestTable || !all(line, func(c byte) bool { return c != '=' && c != ':' && c != '{' && c != '[' }) {
		return 0, nil
	}
	for _, separator := range []byte("|\t, ") {
		if headings = cellsOf(line, separator); len(headings) < 2 {
			continue
		}
		for _, heading := range headings {
			if name := heading.in(line); len(name) > longestHeading || isDigit(byteAt(name, 0)) || strings.Count(name, " ") > 2 {
				return 0, nil
			}
		}
		return separator, headings
	}
	return 0, nil
}

// cellsOf parts a line at the separator; for a space, at two or more.
func cellsOf(line string, separator byte) []span {
	var cells []span
	gap := string(separator)
	if separator == ' ' {
		gap = "  "
	}
	for at := 0; at <= len(line); {
		length := strings.Index(line[at:], gap)
		if length < 0 {
			length = len(line) - at
		}
		cell := trimmed(line, span{at, at + length})
		if len(cell.in(line)) > 2 && line[cell.start] == line[cell.end-1] && strings.IndexByte("\"`", line[cell.start]) >= 0 {
			cell = span{cell.start + 1, cell.end - 1}
		}
		if separator != ' ' || cell.start < cell.end {
			cells = append(cells, cell)
		}
		at += length + len(gap)
	}
	return cells
}

// secretColumns finds what stands under a heading such as "Password".
func secretColumns(text, lower string) []span {
	var spans []span
	for cell := range tableCells(text, lower, secretCues) {
		// The heading must be nothing else: a row such as "token-abcde   Opaque" is none.
		words := lowerWords(cell.heading)
		if len(words) > 0 && words[len(words)-1] != "key" && secrecyOf(words[len(words)-1]) != secret || len(words) > 3 || secrecyOf(cell.heading) != secret {
			continue
		}
		// kubectl lists a certificate's Secret by name.
		if text := cell.in(text); !placeholder.MatchString(text) && !notSet[lowered(text)] && (cell.heading != "SECRET" || !objectName.MatchString(text)) {
			spans = append(spans, cell.span)
		}
	}
	return spans
}
