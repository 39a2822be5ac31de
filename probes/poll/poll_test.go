package poll

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestUntil(t *testing.T) {
	const s = time.Second
	for name, c := range map[string]struct {
		limit, doneAt time.Duration
		interval      Interval
		checks        []int
		err           error
	}{
		"done at once":          {9 * s, 0, Every(2 * s), []int{0}, nil},
		"no patience":           {0, Forever, Every(2 * s), []int{0}, ErrTimeout},
		"last check, the limit": {5 * s, Forever, Every(2 * s), []int{0, 2, 4, 5}, ErrTimeout},
		"done at the limit":     {3 * s, 3 * s, Every(2 * s), []int{0, 2, 3}, nil},
		"slowing down":          {Forever, 7 * s, func(waited time.Duration) time.Duration { return s + waited }, []int{0, 1, 3, 7}, nil},
		"context ends":          {Forever, Forever, Every(40 * s), []int{0, 40}, context.DeadlineExceeded},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var checks []int
			began := time.Now()
			err := Until(ctx, c.limit, c.interval, func() bool {
				checks = append(checks, int(time.Since(began)/s))
				return time.Since(began) >= c.doneAt
			})
			if !errors.Is(err, c.err) || !slices.Equal(checks, c.checks) {
				t.Errorf("%s: checked at %v, %v", name, checks, err)
			}
		})
	}
}
