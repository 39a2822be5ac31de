package evidence

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/key"
)

const (
	// longestRetry is more than any component waits before it tries, and complains, again.
	longestRetry = 20 * time.Minute
	// settlingTime is how long the pods of a node that has become Ready go on waiting for each other.
	settlingTime = 5 * time.Minute
	pullsKept    = 100
)

// standing says whether a rule's lines in one source still count.
type standing int

const (
	current standing = iota
	// outranked lines are at most a warning, since the node is seen to work.
	outranked
	// recovered: a later line shows that the retry worked.
	recovered
	// ceased: they are of an earlier run of the service, or long past.
	ceased
)

// Working is what the unit and the API say of a node: it has worked from Since until Now.
type Working struct{ Since, Now time.Time }

// course is how a log goes on.
type course struct {
	// marks has the number of each mark's last line.
	marks map[content.Mark]int
	// pulls are the last lines that say that an image has arrived.
	pulls []sample
	end   stamp
}

func (c *course) mark(mark content.Mark, number int, line []byte) {
	c.marks[mark] = number
	if mark == content.Pulled {
		c.keepPull(sample{number: number, text: []byte(clip(line))})
	}
}

func (c *course) keepPull(pull sample) {
	c.pulls = append(c.pulls[max(0, len(c.pulls)+1-pullsKept):], pull)
}

// follow takes in the next piece, whose line numbers start after offset.
func (c *course) follow(next course, offset int) {
	for mark, number := range next.marks {
		c.marks[mark] = number + offset
	}
	for _, pull := range next.pulls {
		pull.number += offset
		c.keepPull(pull)
	}
	if next.end.text != "" {
		c.end = next.end
	}
}

func (r *Reader) standingOf(rule *content.Rule, hits hits, log course) standing {
	if isHarmless(rule.Cause) && rule.Instead == nil {
		return current
	}
	last := hits.last
	switch {
	case rule.Passing && (log.recovers(last) || r.arrivedLater(rule, hits, log)):
		return recovered
	case log.startsAgain(last), rule.Passing && log.outlasts(last):
		return ceased
	case r.Working != nil:
		return r.Working.judge(rule.Passing, TimeOf(last.text, r.Working.Now))
	}
	return current
}

// recovers disregards the small successes of a later run, which may not have got as far as the error yet.
func (c course) recovers(line sample) bool {
	stop := c.marks[content.Stopped]
	return slices.ContainsFunc([]content.Mark{content.Recovered, content.Started}, func(mark content.Mark) bool {
		return c.marks[mark] > line.number && (stop < line.number || stop > c.marks[mark] || mark == content.Started)
	})
}

// serviceLine is RKE2's or K3s's own, and not that of another program in the same paste or syslog.
var serviceLine = regexp.MustCompile(`(?:rke2|k3s)(?:\[\d+\]|[\w-]*\.service): |^time="|^[A-Z]{4}\[`)

// startsAgain: the run that logged the line has ended, and a later one has come up without repeating it.
func (c course) startsAgain(line sample) bool {
	stop := c.marks[content.Stopped]
	return line.number <= stop && stop < c.marks[content.Started] && serviceLine.Match(line.text)
}

// outlasts: the log goes on for longer than a retry takes.
func (c course) outlasts(line sample) bool {
	at := stampOf(line.text)
	return !at.at.IsZero() && at.layout == c.end.layout && c.end.at.Sub(at.at) > longestRetry
}

// arrivedLater: each line is about an image, and a later one says that this image was pulled.
func (r *Reader) arrivedLater(rule *content.Rule, hits hits, log course) bool {
	return len(log.pulls) > 0 && !slices.ContainsFunc(append(slices.Clone(hits.samples), hits.last), func(line sample) bool {
		image := imageIn(r.valuesOf(rule, line.text), line.text)
		return image == "" || !slices.ContainsFunc(log.pulls, func(pull sample) bool {
			return pull.number > line.number && strings.Contains(unescaped(string(pull.text)), image+`"`)
		})
	})
}

var manifestURL = regexp.MustCompile(`/([\w.-]+)/manifests/([\w.-]+)`)

// imageIn leaves out the registry and the project, which a mirror changes.
func imageIn(values content.Values, line []byte) string {
	if values[key.Image] != "" {
		return path.Base(values[key.Image])
	}
	if match := manifestURL.FindSubmatch(line); match != nil {
		return string(match[1]) + ":" + string(match[2])
	}
	return ""
}

// judge takes the time of a rule's last line, which is zero if the line has none.
func (w Working) judge(retried bool, at time.Time) standing {
	// Retries slow down as they go on, so one that still fails has been logged in the later half of the time.
	age := w.Now.Sub(w.Since)
	old := !at.IsZero() && at.Before(w.Now.Add(-min(age/2, longestRetry)))
	switch {
	case old && retried:
		return ceased
	case old || age < settlingTime:
		return outranked
	}
	return current
}
