package host

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

const gigabyte = 1 << 30

// lines skips blank lines and comments.
func lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && line[0] != ';' && !yield(line) {
				return
			}
		}
	}
}

// rows are the lines that have at least so many fields.
func rows(text string, width int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range lines(text) {
			if fields := strings.Fields(line); len(fields) >= width && !yield(fields) {
				return
			}
		}
	}
}

// assignments reads KEY=value lines; the last one wins.
func assignments(text string) map[string]string {
	values := map[string]string{}
	for line := range lines(text) {
		if key, value, assigned := strings.Cut(strings.TrimPrefix(line, "export "), "="); assigned {
			value, _, _ = strings.Cut(value, " #")
			values[strings.TrimSpace(key)] = strings.Trim(value, " \t\"'")
		}
	}
	return values
}

// number is zero for anything else.
func number(text string) int {
	value, _ := strconv.Atoi(text)
	return value
}

func gigabytes(bytes float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(bytes/gigabyte, 'f', 1, 64), ".0")
}

func firstFew(names []string) string {
	const few = 2
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s (+%d)", strings.Join(names[:few], ", "), len(names)-few)
}

func joined[T fmt.Stringer](items []T, separator string) string {
	var words []string
	for _, item := range items {
		words = append(words, item.String())
	}
	return strings.Join(words, separator)
}
