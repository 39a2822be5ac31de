package removal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/probes/poll"
	"heeler/wizard/internal/objects"
)

// After errors the namespace controller backs off for up to 60 s, and then waits 5 s more.
const controllerPatience = 70 * time.Second

var errStillThere = errors.New("still there")

// remaining is an errStillThere that says how much is.
type remaining struct {
	count int
	first string
}

func (r remaining) Error() string {
	return fmt.Sprintf("%s: %s (%d in all)", r.first, errStillThere, r.count)
}
func (r remaining) Unwrap() error { return errStillThere }

// poll repeats look while it says errStillThere, and returns its last word.
func (w *writer) poll(ctx context.Context, look func() error) error {
	return w.pollFor(ctx, controllerPatience, look)
}

// pollFor starts its patience anew whenever less remains than ever before.
// It goes by the cluster's clock, as the leases and grace periods that it waits for do.
func (w *writer) pollFor(ctx context.Context, patience time.Duration, look func() error) error {
	deadline, least := w.reader.Now().Add(patience), math.MaxInt
	var err error
	interval := func(waited time.Duration) time.Duration { return min(100*time.Millisecond+waited, time.Second) }
	cancelled := poll.Until(ctx, poll.Forever, interval, func() bool {
		err = look()
		if left, counted := errors.AsType[remaining](err); counted && left.count < least {
			deadline, least = w.reader.Now().Add(patience), left.count
		}
		return !errors.Is(err, errStillThere) || w.reader.Now().After(deadline)
	})
	return cmp.Or(cancelled, err)
}

func (p *planner) pollContents(ctx context.Context, judge func(*cluster.Inventory) error) error {
	return p.poll(ctx, func() error {
		contents, err := p.reader.Scan(ctx, cluster.Scope{Namespace: p.state.Name})
		if err != nil {
			return err
		}
		return judge(contents)
	})
}

func (p *planner) waitUntilReadable(ctx context.Context) error {
	return p.pollContents(ctx, func(contents *cluster.Inventory) error {
		for kind, err := range contents.Unconvertible {
			return fmt.Errorf("%s: %w: %w", kind, errStillThere, err)
		}
		// What was hidden is saved before the namespace controller's next attempt at it.
		for _, object := range contents.Objects {
			if p.state.Contents.Unlisted[object.Resource.GroupResource()] == nil {
				continue
			}
			if _, err := p.backup.SaveAgain(ctx, object); err != nil && !errors.Is(err, objects.ErrGone) {
				return err
			}
		}
		return nil
	})
}

func (p *planner) waitForPods(ctx context.Context) error {
	return p.pollContents(ctx, func(contents *cluster.Inventory) error {
		for _, object := range contents.Objects {
			if object.Resource.GroupResource() == corev1.Resource("pods") {
				return fmt.Errorf("%s: %w", object, errStillThere)
			}
		}
		return nil
	})
}

// waitUntilEmpty accepts only the orphans and the dead APIs that the plan showed.
func (p *planner) waitUntilEmpty(ctx context.Context) error {
	agreed := map[types.UID]bool{}
	for _, orphan := range p.work.Orphans {
		agreed[orphan.UID] = true
	}
	return p.pollContents(ctx, func(contents *cluster.Inventory) error {
		for kind, err := range contents.Unlisted {
			return fmt.Errorf("%s: %w", kind, err)
		}
		for api, err := range contents.DeadAPIs {
			if p.state.Contents.DeadAPIs[api] == nil {
				return fmt.Errorf("%s: %w", api, err)
			}
		}
		left := slices.DeleteFunc(contents.Objects, func(object *cluster.Object) bool { return agreed[object.UID] })
		for _, object := range left {
			if p.state.HeldForGood(object) {
				return fmt.Errorf("%s: held by the finalizers %v", object, object.Finalizers)
			}
		}
		if len(left) > 0 {
			return fmt.Errorf("%s: %w", left[0], errStillThere)
		}
		return nil
	})
}

func (p *planner) waitUntilGone(ctx context.Context) error {
	return p.poll(ctx, func() error {
		current, err := cluster.Get[corev1.Namespace](ctx, p.reader, namespace.Namespaces, "", p.state.Name)
		switch {
		case apierrors.IsNotFound(err), err == nil && current.DeletionTimestamp == nil:
			return nil // Gone, or already made anew by somebody else.
		case err != nil:
			return err
		}
		return fmt.Errorf("namespace/%s: %w", p.state.Name, errStillThere)
	})
}
