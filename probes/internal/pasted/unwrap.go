package pasted

import (
	"regexp"
	"strings"
)

// logStart is how programs begin a line: a time, a level, or a verdict.
var logStart = regexp.MustCompile(`^\s*(?:` +
	`\S{2,4} +\d{1,2} \d\d:\d\d:\d\d|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\d{1,2}/\d{1,2}/\d{4},? \d|[IWEF]\d{4} \d\d:|time=|level=|ts=|` +
	`\{"|\[ *[\d.*]+ *\]|\[[A-Z]{4,8} ?\]|(?:INFO|WARN|WARNING|ERROR|ERRO|FATA|FATAL|DEBUG|DEBU)[ :\[]|` +
	`(?:Error|error|Warning|panic|fatal)(?::| from server| response from)|(?:Normal|Warning)  |curl: \(|Unable to |Flag --|\* |-- [A-Z])`)

// IsLog reports a line that a program printed.
func (l Line) IsLog() bool { return logStart.MatchString(l.Text) }

var keyStart = regexp.MustCompile(`^\s{2,}(?:- )?"?[A-Za-z][\w-]*"?:(?:\s|$)|^\s*[\]})]+,?$|^"\w+": `)

var (
	// columns mark a row of a table.
	columns = regexp.MustCompile(`\S(?: {2,}|\t)\S`)
	// tagged lines start with a program's name, which errorPart tells from the middle of a Go error.
	tagged    = regexp.MustCompile(`^\s*[a-z][\w.-]*(?:\[\d+\])?: `)
	errorPart = regexp.MustCompile(`^\s*(?:x509|tls|http|connect|read|write|bind|websocket|etcdserver|unauthorized|error|failed): `)
)

func indent(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// Unwrap joins the lines that a terminal or a mail program broke.
func Unwrap(lines []Line) []Line {
	var whole []Line
	for i, line := range lines {
		if i == 0 || !continues(whole[len(whole)-1], lines[i-1], line) {
			whole = append(whole, line)
			continue
		}
		last := &whole[len(whole)-1]
		// A terminal fills each line to one width and breaks anywhere; other programs break at a space.
		joint := " "
		if length := len(lines[i-1].Text); length == len(line.Text) || i > 1 && length == len(lines[i-2].Text) || length%20 == 0 {
			joint = ""
		}
		last.Text, last.Raw = last.Text+joint+line.Text, last.Raw+joint+line.Raw
	}
	return whole
}

func continues(record, previous, line Line) bool {
	const narrowestWindow, wideWindow, sameStart, longestRecord = 30, 100, 16, 16 << 10
	text := strings.TrimSpace(line.Text)
	if text == "" || line.Prompted || len(previous.Text) < narrowestWindow && !strings.HasSuffix(previous.Text, ">-") || len(record.Text) > longestRecord ||
		line.IsLog() || keyStart.MatchString(line.Text) || len(text) >= sameStart && strings.HasPrefix(strings.TrimSpace(record.Text), text[:sameStart]) {
		return false
	}
	if (record.Prompted || commandStart.MatchString(record.Text)) && len(previous.Text) != len(line.Text) && !flagStart.MatchString(line.Text) {
		return false // What follows a command is its output.
	}
	if strings.HasSuffix(previous.Text, " ") || indent(line.Text) == 1 && indent(record.Text) == 0 {
		return true // The space at which it was broken is still there.
	}
	if !record.IsLog() && columns.MatchString(text) || tagged.MatchString(record.Text) && tagged.MatchString(line.Text) && !errorPart.MatchString(line.Text) {
		return false
	}
	if keyStart.MatchString(record.Text) && indent(line.Text) > indent(record.Text) {
		return true // YAML folds a long value under its key.
	}
	word, _, _ := strings.Cut(text, " ")
	return record.IsLog() || len(previous.Text) >= wideWindow || len(previous.Text)+1+len(word) > len(line.Text)
}
