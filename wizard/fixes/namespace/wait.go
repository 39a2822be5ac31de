package namespace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/objects"
	"heeler/wizard/internal/removal"
)

func (p *planner) pollContents(ctx context.Context, judge func(*cluster.Inventory) error) error {
	return p.Poll(ctx, func() error {
		contents, err := p.Reader.Scan(ctx, cluster.Scope{Namespace: p.state.Name})
		if err != nil {
			return err
		}
		return judge(contents)
	})
}

func (p *planner) waitUntilReadable(ctx context.Context) error {
	return p.pollContents(ctx, func(contents *cluster.Inventory) error {
		for kind, err := range contents.Unconvertible {
			return fmt.Errorf("%s: %w: %w", kind, removal.ErrStillThere, err)
		}
		// What was hidden is saved before the namespace controller's next attempt at it.
		for _, object := range contents.Objects {
			if p.state.Contents.Unlisted[object.Resource.GroupResource()] == nil {
				continue
			}
			if _, err := p.Backup.SaveAgain(ctx, object); err != nil && !errors.Is(err, objects.ErrGone) {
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
				return fmt.Errorf("%s: %w", object, removal.ErrStillThere)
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
			return fmt.Errorf("%s: %w", left[0], removal.ErrStillThere)
		}
		return nil
	})
}

func (p *planner) waitUntilGone(ctx context.Context) error {
	return p.Poll(ctx, func() error {
		current, err := cluster.Get[corev1.Namespace](ctx, p.Reader, namespace.Namespaces, "", p.state.Name)
		switch {
		case apierrors.IsNotFound(err), err == nil && current.DeletionTimestamp == nil:
			return nil // Gone, or already made again by somebody else.
		case err != nil:
			return err
		}
		return fmt.Errorf("namespace/%s: %w", p.state.Name, removal.ErrStillThere)
	})
}
