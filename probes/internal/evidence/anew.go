package evidence

// Anew is a reader that has read nothing, and shares the compiled signatures.
func (r *Reader) Anew() *Reader { return &Reader{matcher: r.matcher, total: r.matcher.newTally()} }
