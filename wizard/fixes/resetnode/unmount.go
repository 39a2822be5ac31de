package resetnode

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/content"
	"heeler/probes/resetnode"
	"heeler/wizard/internal/change"
)

const (
	unmountLimit     = 15 * time.Second
	parallelUnmounts = 64
	// unmountingLimit is for all of them together.
	unmountingLimit = 5 * time.Minute
)

// unmounter clears folders of mounts.
type unmounter struct {
	read func() (resetnode.Mounts, error)
	// detach takes the top mount at a point away, with all that is mounted below it.
	detach func(point string, hasChildren bool) error
	limit  time.Duration
}

func unmount(node *resetnode.Node) change.Action {
	var commands []string
	for _, point := range node.Mounts.Outermost() {
		point = content.Quote(point)
		commands = append(commands, "mount --make-rslave "+point+" && umount --lazy "+point)
	}
	return change.Action{Command: strings.Join(commands, "\n"), Do: func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, unmountingLimit)
		defer cancel()
		return unmounter{resetnode.ReadMounts, detach, unmountLimit}.clear(ctx, node.Paths())
	}}
}

// clear believes the table, not the calls: one that hangs has often detached its mount already.
// Each round uncovers the mounts that were stacked or hidden beneath those of the round before.
func (u unmounter) clear(ctx context.Context, folders []string) error {
	var before resetnode.Mounts
	var failures []error
	for {
		all, err := u.read()
		left := all.Below(folders...)
		switch {
		case err != nil || len(left) == 0:
			return err
		case before != nil && len(left) >= len(before) || ctx.Err() != nil:
			return errors.Join(append(failures, fmt.Errorf("still mounted: %s", left[0].Mountpoint))...)
		}
		before, failures = left, u.round(ctx, all, left, folders)
	}
}

func (u unmounter) round(ctx context.Context, all, left resetnode.Mounts, folders []string) []error {
	const mostReported = 5
	points := left.Outermost()
	failures := make([]error, len(points))
	var group errgroup.Group
	group.SetLimit(parallelUnmounts)
	for i, point := range points {
		group.Go(func() error {
			if twin := all.Twin(point, folders); twin != "" {
				failures[i] = fmt.Errorf("unmounting %s would unmount %s too", point, twin)
			} else if err := inTime(ctx, u.limit, func(context.Context) error { return u.detach(point, len(left.Below(point)) > 1) }); err != nil {
				failures[i] = fmt.Errorf("unmount %s: %w", point, err)
			}
			return nil
		})
	}
	_ = group.Wait() // Errors are in failures.
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	return failures[:min(len(failures), mostReported)]
}
