package probes

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
)

// MaxEvidence keeps a finding on thousands of objects readable, and a saved run small.
const MaxEvidence = 50

// Progress is how far a long piece of work has come. Total is zero when it is not known.
type Progress struct{ Done, Total int64 }

// Report gathers a probe's result as it arrives. Its methods may be called from several goroutines.
type Report struct {
	// Changed, if set, is called after each addition, one call at a time.
	Changed func(Result, Progress)

	mutex    sync.Mutex
	result   Result
	progress Progress
}

// About names the subject of the result.
func (r *Report) About(subject string) {
	r.update(func() { r.result.Subject = subject })
}

// Check adds a line to the account.
func (r *Report) Check(status Status, message content.Message) {
	r.update(func() { r.result.Checks = append(r.result.Checks, Check{Status: status, Message: message}) })
}

// Path sets the picture of a chain of links.
func (r *Report) Path(links []Check) {
	r.update(func() { r.result.Path = slices.Clone(links) })
}

// Draw sets the grids, in place of those drawn before. The caller must not change them afterwards.
func (r *Report) Draw(grids ...Grid) {
	r.update(func() { r.result.Grids = grids })
}

// List adds listings.
func (r *Report) List(listings ...Listing) {
	r.update(func() { r.result.Listings = append(r.result.Listings, listings...) })
}

// Doing says what a long probe is busy with now.
func (r *Report) Doing(message content.Message) {
	r.update(func() { r.result.Doing = message })
}

// HandOver shows a command, already quoted, for as long as the probe runs.
func (r *Report) HandOver(command string) {
	r.update(func() { r.result.Command = command })
}

// Find adds a finding.
func (r *Report) Find(finding Finding) {
	finding.Count = max(finding.Count, len(finding.Evidence))
	finding.Evidence = slices.Clone(finding.Evidence[:min(len(finding.Evidence), MaxEvidence)])
	r.update(func() { r.result.Findings = append(r.result.Findings, finding) })
}

// Suspect shows what the logs suggest for as long as a watch has no verdict, in place of what they suggested before.
func (r *Report) Suspect(causes []cause.ID) {
	r.update(func() { r.result.Suspects = causes })
}

// Block adds the finding that keeps the probe from doing its job.
func (r *Report) Block(finding Finding) {
	r.Find(finding)
	r.update(func() { r.result.Blocked = true })
}

// Adopt takes over another probe's result, except that what blocked it does not block this one.
func (r *Report) Adopt(other Result) {
	for _, check := range other.Checks {
		r.Check(check.Status, check.Message)
	}
	for _, finding := range other.Findings {
		r.Find(finding)
	}
	for name, value := range other.Facts {
		r.Fact(name, value)
	}
	for answer, options := range other.Options {
		r.Offer(answer, options)
	}
}

// Fact records a value for later steps. An empty one is no fact.
func (r *Report) Fact(name key.ID, value string) {
	if value != "" {
		r.update(func() { r.result.Facts = with(r.result.Facts, name, value) })
	}
}

// Flag records a fact that is either so or absent.
func (r *Report) Flag(name key.ID, set bool) {
	if set {
		r.Fact(name, content.Yes)
	}
}

// Offer lists the possible answers for a key.
func (r *Report) Offer(answer key.ID, options []Option) {
	r.update(func() { r.result.Options = with(r.result.Options, answer, options) })
}

// Progress moves the progress bar.
func (r *Report) Progress(done, total int64) {
	r.update(func() { r.progress = Progress{done, total} })
}

// Replace takes a result that was gathered elsewhere.
func (r *Report) Replace(result Result, progress Progress) {
	r.update(func() { r.result, r.progress = result, progress })
}

// Each works on up to limit items at once, and moves the progress bar as they finish.
func Each[T any](items []T, limit int, report *Report, work func(T)) {
	var group errgroup.Group
	var done atomic.Int64
	group.SetLimit(limit)
	progress := func(done int64) {
		if len(items) > 1 {
			report.Progress(done, int64(len(items)))
		}
	}
	progress(0)
	for _, item := range items {
		group.Go(func() error {
			work(item)
			progress(done.Add(1))
			return nil
		})
	}
	_ = group.Wait() // Trouble stays with its item.
}

// Result is what has been gathered so far.
func (r *Report) Result() Result {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.result
}

func (r *Report) update(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
	if r.Changed != nil {
		r.Changed(r.result, r.progress)
	}
}

// with copies the map, because results already handed out must not change.
func with[M ~map[key.ID]V, V any](old M, name key.ID, value V) M {
	updated := M{}
	maps.Copy(updated, old)
	updated[name] = value
	return updated
}
