package evidence

import (
	"cmp"
	"hash/fnv"
	"maps"
	"slices"

	"heeler/content"
)

const (
	// samplesKept is how many differently worded lines are quoted for a rule.
	samplesKept = 5
	// Only the first lines of each piece are compared, which is enough to find its variety.
	samplesTried = 50
	// Past maxGroups, lines lose their subject.
	maxGroups = 5000
)

// tally is what has been seen in all sources, in one, or in a piece of it. Its size does not grow with the input.
type tally struct {
	hits  map[group]*hits
	facts content.Values
	course
	lines, longLines int
}

// hits are the lines of one group.
type hits struct {
	count   int
	samples []sample
	last    sample
}

type sample struct {
	from   source
	number int
	text   []byte
	shape  uint64
}

// group sets a rule's lines apart by what they are about and, once their source has been judged, by how they stand.
type group struct {
	rule     int
	standing standing
	about    Subject
	// host is the machine that the lines themselves name.
	host string
}

func newTally() *tally {
	return &tally{hits: map[group]*hits{}, facts: content.Values{}, course: course{marks: map[content.Mark]int{}}}
}

func (t *tally) of(g group) *hits {
	if t.hits[g] == nil && len(t.hits) >= maxGroups {
		g.about, g.host = Subject{}, ""
	}
	if t.hits[g] == nil {
		t.hits[g] = &hits{}
	}
	return t.hits[g]
}

// groups are in the order of the rules, and then of their first lines.
func (t *tally) groups() []group {
	return slices.SortedFunc(maps.Keys(t.hits), func(a, b group) int {
		x, y := t.hits[a].samples[0], t.hits[b].samples[0]
		return cmp.Or(a.rule-b.rule, int(a.standing-b.standing), x.from.order-y.from.order, x.number-y.number)
	})
}

// add keeps line itself as the last one; join copies it before its buffer is used again.
func (h *hits) add(from source, number int, line []byte) {
	h.count++
	h.last = sample{from: from, number: number, text: line}
	if h.count <= samplesTried {
		h.keep(sample{from, number, line, shapeOf(line)})
	}
}

func (h *hits) keep(next sample) {
	if len(h.samples) < samplesKept && !slices.ContainsFunc(h.samples, func(kept sample) bool { return kept.shape == next.shape }) {
		next.text = []byte(clip(next.text))
		h.samples = append(h.samples, next)
	}
}

// shapeOf is the same for lines that differ only in times, ids and other numbers.
func shapeOf(line []byte) uint64 {
	var letters []byte
	for _, c := range line[:min(len(line), 1000)] {
		if 'f' < c && c <= 'z' {
			letters = append(letters, c)
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write(letters) // A hash cannot fail.
	return hash.Sum64()
}

// join takes in later lines, whose numbers start after offset.
func (h *hits) join(more hits, offset int) {
	h.count += more.count
	for _, sample := range more.samples {
		sample.number += offset
		h.keep(sample)
	}
	h.last = sample{from: more.last.from, number: more.last.number + offset, text: []byte(clip(more.last.text))}
}

// add takes in the next piece.
func (t *tally) add(piece *tally) {
	offset := t.lines + t.longLines
	for _, g := range piece.groups() {
		t.of(g).join(*piece.hits[g], offset)
	}
	t.follow(piece.course, offset)
	fillIn(t.facts, piece.facts)
	t.lines += piece.lines
	t.longLines += piece.longLines
}

// take judges a whole source by itself, since one log's recovery says nothing of another's errors.
func (r *Reader) take(whole *tally) {
	for _, g := range whole.groups() {
		hits := *whole.hits[g]
		g.standing = r.standingOf(r.matcher.signatures.Rules[g.rule], hits, whole.course)
		r.total.of(g).join(hits, 0)
	}
	fillIn(r.total.facts, whole.facts)
	r.total.lines += whole.lines
	r.total.longLines += whole.longLines
}
