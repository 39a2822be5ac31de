package evidence

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes/internal/pasted"
)

// checkListings finds faults that no single line shows, in the output of everyday commands.
func checkListings(from source, lines []pasted.Line) []suspicion {
	found := slices.Concat(sharedAddresses(from, lines), notReadyRows(from, lines), routesWithoutDefault(from, lines), certificateDates(from, lines), echoedLookAlikes(from, lines))
	for i := range found {
		found[i].certain = true
	}
	return found
}

func linesWith(lines []pasted.Line, hint string, pattern *regexp.Regexp) []pasted.Line {
	return slices.DeleteFunc(slices.Clone(lines), func(line pasted.Line) bool {
		return !strings.Contains(line.Text, hint) || !pattern.MatchString(line.Text)
	})
}

// nodeRow is from "kubectl get nodes -o wide".
var nodeRow = regexp.MustCompile(`^\s*(\S+)\s+(?:Not)?Ready\S*\s+\S+\s+\S+\s+v\d\S+\s+(\d+\.\d+\.\d+\.\d+)\s`)

func sharedAddresses(from source, lines []pasted.Line) []suspicion {
	first := map[string]pasted.Line{}
	for _, line := range linesWith(lines, "Ready", nodeRow) {
		row := nodeRow.FindStringSubmatch(line.Text)
		other, taken := first[row[2]]
		if taken && nodeRow.FindStringSubmatch(other.Text)[1] != row[1] {
			return []suspicion{suspect(cause.NodeAddressDuplicate, content.Values{key.Address: row[2]}, from.cite(other, line))}
		}
		first[row[2]] = line
	}
	return nil
}

var (
	listsRoutes = regexp.MustCompile(`^[#\s]*(?:sudo )?ip (?:-4 )?r(?:oute)?(?: show| list)?\s*$`)
	routeRow    = regexp.MustCompile(`^\s*(?:blackhole )?[\d./]+ (?:via|dev|proto) `)
)

// routesWithoutDefault trusts only a whole listing, in which the default route would come first.
func routesWithoutDefault(from source, lines []pasted.Line) []suspicion {
	for i, line := range lines[:len(lines)-1] {
		if strings.Contains(line.Text, "ip ") && listsRoutes.MatchString(line.Text) && routeRow.MatchString(lines[i+1].Text) {
			if slices.ContainsFunc(lines[i:], func(later pasted.Line) bool { return defaultRoute.MatchString(later.Text) }) {
				return nil
			}
			return []suspicion{suspect(cause.NetNoDefaultRoute, nil, from.cite(line, lines[i+1]))}
		}
	}
	return nil
}

var (
	defaultRoute = regexp.MustCompile(`^\s*(?:default|0\.0\.0\.0/[01]) `)
	// validity is how Rancher's agent prints the certificates that it was served or given.
	validity = regexp.MustCompile(`Not(Before|After): (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)`)
)

// certificateDates compares a certificate's dates with the time of the line that prints them.
func certificateDates(from source, lines []pasted.Line) []suspicion {
	var found []suspicion
	for _, line := range linesWith(lines, "Not", validity) {
		match := validity.FindStringSubmatchIndex(line.Text)
		before := line.Text[:match[0]]
		now := stampOf([]byte(before[max(0, strings.Index(before, "time=")):])).at
		bound, err := time.Parse(time.DateTime, line.Text[match[4]:match[5]])
		switch isEnd := line.Text[match[2]:match[3]] == "After"; {
		case err != nil || now.Year() <= 1:
		case isEnd && now.After(bound):
			found = append(found, suspect(cause.TLSExpired, nil, from.cite(line)))
		case !isEnd && now.Before(bound):
			found = append(found, suspect(cause.TLSNotYetValid, nil, from.cite(line)))
		}
	}
	return found
}

var (
	usageError = regexp.MustCompile(`(?i)unexpected arg|unknown (?:command|flag|shorthand|argument|option)|command not found|invalid (?:option|reference format)|accepts? .*arg`)
	lookAlike  = regexp.MustCompile(`(?:^|[\s("'])-?[–—][\w-]|\w\x{00a0}|\\u00a0|\\u201[34cd]|\\302\\240|\\342\\200\\22[34]`)
)

// echoedLookAlikes finds them in a program's complaint, when the command itself was not pasted.
func echoedLookAlikes(from source, lines []pasted.Line) []suspicion {
	echoes := slices.DeleteFunc(slices.Clone(lines), func(line pasted.Line) bool {
		return line.Raw == line.Text && !strings.Contains(line.Raw, `\`) || !usageError.MatchString(line.Raw) || !lookAlike.MatchString(line.Raw)
	})
	if len(echoes) == 0 {
		return nil
	}
	return []suspicion{suspect(cause.CommandTypographicCharacters, nil, from.cite(echoes...))}
}

// isCut reports a journal's line that the pager ended with ">", or "systemctl status" with "...", inside a quoted message.
func isCut(line pasted.Line) bool {
	return (strings.HasSuffix(line.Text, ">") || strings.HasSuffix(line.Text, "...")) && line.IsLog() &&
		(strings.Count(line.Text, `"`)-strings.Count(line.Text, `\"`))%2 == 1
}

func cutLines(from source, lines []pasted.Line) []suspicion {
	cut := slices.DeleteFunc(slices.Clone(lines), func(line pasted.Line) bool { return !isCut(line) })
	if len(cut) == 0 {
		return nil
	}
	found := suspect(cause.ExplainLinesCut, nil, from.cite(cut...))
	found.certain = true
	return []suspicion{found}
}
