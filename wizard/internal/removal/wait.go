package removal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"heeler/probes/poll"
)

// After errors the namespace controller backs off for up to 60 s, and then waits 5 s more.
const controllerPatience = 70 * time.Second

// ErrStillThere is a look's reason to wait.
var ErrStillThere = errors.New("still there")

// Remaining is an ErrStillThere that says how much is.
type Remaining struct {
	Count int
	First string
}

func (r Remaining) Error() string {
	return fmt.Sprintf("%s: %s (%d in all)", r.First, ErrStillThere, r.Count)
}
func (r Remaining) Unwrap() error { return ErrStillThere }

// Poll repeats look while it says ErrStillThere, and returns its last word.
func (w *Writer) Poll(ctx context.Context, look func() error) error {
	return w.PollFor(ctx, controllerPatience, look)
}

// PollFor starts its patience again whenever less remains than ever before.
// It goes by the cluster's clock, as the leases and grace periods that it waits for do.
func (w *Writer) PollFor(ctx context.Context, patience time.Duration, look func() error) error {
	deadline, least := w.Reader.Now().Add(patience), math.MaxInt
	var err error
	interval := func(waited time.Duration) time.Duration { return min(100*time.Millisecond+waited, time.Second) }
	cancelled := poll.Until(ctx, poll.Forever, interval, func() bool {
		err = look()
		if left, counted := errors.AsType[Remaining](err); counted && left.Count < least {
			deadline, least = w.Reader.Now().Add(patience), left.Count
		}
		return !errors.Is(err, ErrStillThere) || w.Reader.Now().After(deadline)
	})
	return cmp.Or(cancelled, err)
}
