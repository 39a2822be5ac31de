package redact

import (
	"iter"
	"strings"
)

// quotedFiles yields each line that quotes a file with escaped line breaks, as that file and with the line's position.
// A file within that file comes next.
func quotedFiles(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) { yieldQuotedFiles(text, 0, 1, yield) }
}

// yieldQuotedFiles takes the line breaks that have so many backslashes. Each level of quoting doubles them.
func yieldQuotedFiles(text string, offset, backslashes int, yield func(int, string) bool) bool {
	const mostBackslashes = 8
	if backslashes > mostBackslashes || !strings.Contains(text, `\n`) {
		return true
	}
	for line := range linesFrom(text, 0) {
		if !strings.Contains(line.in(text), `\n`) {
			continue
		}
		file := unescaped(line.in(text), backslashes)
		if file != line.in(text) && !yield(offset+line.start, file) || !yieldQuotedFiles(file, offset+line.start, 2*backslashes, yield) {
			return false
		}
	}
	return true
}

// unescaped pads what it takes out, which keeps every position. The quote that opens the file becomes a line break too.
func unescaped(line string, level int) string {
	file := []byte(line)
	opening, backslashes := -1, 0
	for i, c := range file {
		switch {
		case c == '\\':
			backslashes++
			continue
		case c == '"' && backslashes == level-1:
			opening = i
		case backslashes%(2*level) == level && (c == 'n' || c == 'r' || c == 't'):
			copy(file[i-level:], strings.Repeat(" ", level+1))
			if c == 'n' && opening >= 0 {
				file[opening] = '\n'
			}
			if c == 'n' {
				file[i] = '\n'
			}
		}
		backslashes = 0
	}
	return string(file)
}
