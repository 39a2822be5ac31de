package evidence

import (
	"hash/fnv"
	"slices"

	"heeler/content"
)

const (
	// samplesKept is how many differently worded lines are quoted for a rule.
	samplesKept = 5
	// Only the first lines of each piece are compared, which is enough to find its variety.
	samplesTried = 50
)

// tally is what has been seen in one source, or in a piece of it. Its size does not grow with the input.
type tally struct {
	rules []hits
	facts content.Values
	course
	lines, longLines int
}

// hits are the lines of one rule.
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

func (m *matcher) newTally() *tally {
	return &tally{rules: make([]hits, len(m.signatures.Rules)), facts: content.Values{}, course: course{marks: map[content.Mark]int{}}}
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
	if more.count == 0 {
		return
	}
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
	for index, more := range piece.rules {
		t.rules[index].join(more, offset)
	}
	t.follow(piece.course, offset)
	fillIn(t.facts, piece.facts)
	t.lines += piece.lines
	t.longLines += piece.longLines
}

// total is what all sources have shown, with each rule's lines sorted by how they stand.
type total struct {
	rules            [][standings]hits
	facts            content.Values
	lines, longLines int
}

func (m *matcher) newTotal() *total {
	return &total{rules: make([][standings]hits, len(m.signatures.Rules)), facts: content.Values{}}
}

// take judges a whole source by itself, since one log's recovery says nothing of another's errors.
func (r *Reader) take(whole *tally) {
	for index, hits := range whole.rules {
		if hits.count > 0 {
			r.total.rules[index][r.standingOf(r.matcher.signatures.Rules[index], hits, whole.course)].join(hits, 0)
		}
	}
	fillIn(r.total.facts, whole.facts)
	r.total.lines += whole.lines
	r.total.longLines += whole.longLines
}
