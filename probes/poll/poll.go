// Package poll waits for a condition.
package poll

import (
	"context"
	"errors"
	"math"
	"time"
)

// Forever is the limit for a condition that keeps its own deadline, or has none.
const Forever time.Duration = math.MaxInt64

// ErrTimeout differs from a context's errors, since reaching the limit is a result and being cancelled is not.
var ErrTimeout = errors.New("timed out")

// Interval is the pause before the next check, given the time waited so far.
type Interval func(waited time.Duration) time.Duration

// Every is a fixed interval.
func Every(pause time.Duration) Interval {
	return func(time.Duration) time.Duration { return pause }
}

// Until calls done at once, and again until it holds (nil), the limit is reached (ErrTimeout) or ctx ends (its error).
// Unlike apimachinery's wait, it checks a last time at the limit, so that a verdict rests on the latest state.
func Until(ctx context.Context, limit time.Duration, interval Interval, done func() bool) error {
	for began := time.Now(); !done(); {
		if err := ctx.Err(); err != nil {
			return err
		}
		waited := time.Since(began)
		if waited >= limit {
			return ErrTimeout
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(interval(waited), limit-waited)):
		}
	}
	return nil
}
