package uninstall

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/removal"
)

// A pod has 30 s to stop, and the leader lock lasts 45 s more.
const stopPatience = 2 * time.Minute

func (u *uninstaller) serverRuns(ctx context.Context) ([]namespace.Sign, error) {
	return u.survey.StillRunning(ctx, u.Reader, []*content.Controller{u.survey.Owners.Named("Rancher")})
}

func (u *uninstaller) anythingRuns(ctx context.Context) ([]namespace.Sign, error) {
	known, err := u.survey.StillRunning(ctx, u.Reader, u.survey.Owners.Controllers)
	if err != nil || len(known) > 0 {
		return known, err
	}
	return u.survey.PodsStillRunning(ctx, u.Reader)
}

func (u *uninstaller) waitUntilStopped(look func(context.Context) ([]namespace.Sign, error), owners ...*content.Controller) change.Action {
	return change.Action{Do: func(ctx context.Context) error {
		return u.PollFor(ctx, stopPatience, func() error {
			running, err := look(ctx)
			if err != nil || len(running) == 0 {
				return err
			}
			return removal.Remaining{Count: len(running), First: running[0].Namespace + "/" + running[0].Subject}
		})
	}, Command: u.waitForPodsOf(owners)}
}

// waitForPodsOf leaves out what would never go: pods that have ended, those on dead nodes, and namesakes elsewhere.
func (u *uninstaller) waitForPodsOf(owners []*content.Controller) string {
	var apps, commands []string
	for _, owner := range namespace.Filter(owners, func(owner *content.Controller) bool { return owner.Rancher }) {
		apps = append(apps, owner.Workloads...)
	}
	fields := []string{"status.phase=Running"}
	for _, pod := range u.strandedPods() {
		fields = append(fields, "spec.nodeName!="+pod.Node)
	}
	for _, sign := range u.survey.Running {
		if len(sign.Images) > 0 {
			commands = append(commands, removal.WhileListed(u.Get("pods", "-n", sign.Namespace,
				"-l", "app in ("+strings.Join(apps, ",")+")", "--field-selector", strings.Join(distinct(fields), ","))))
		}
	}
	return strings.Join(distinct(commands), "\n")
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func (u *uninstaller) checkStopped(ctx context.Context) error {
	running, err := u.anythingRuns(ctx)
	switch {
	case len(running) > 0:
		return fmt.Errorf("%s/%s: %w", running[0].Namespace, running[0].Subject, removal.ErrStillThere)
	case u.survey.Blinded():
		return errors.New("some kinds could not be listed, so the backup is not whole")
	}
	return err
}

// list fails rather than give a listing with a gap that the plan did not know of.
func (u *uninstaller) list(ctx context.Context, scope cluster.Scope) ([]*cluster.Object, error) {
	found, err := u.Reader.Scan(ctx, scope)
	if err != nil {
		return nil, err
	}
	for kind, err := range found.Unlisted {
		return nil, fmt.Errorf("%s: %w", kind, err)
	}
	for api, err := range found.DeadAPIs {
		if u.survey.MayHideObjects(api) {
			return nil, fmt.Errorf("%s: %w: %w", api, removal.ErrStillThere, err)
		}
	}
	return found.Objects, nil
}

// refuseNewcomers keeps a namespace from taking something that is not in the backup.
func (u *uninstaller) refuseNewcomers(ctx context.Context, scope cluster.Scope) error {
	return u.Poll(ctx, func() error {
		listed, err := u.list(ctx, scope)
		if err != nil {
			return err
		}
		return u.CheckSaved(ctx, listed)
	})
}

func (u *uninstaller) waitForNone(ctx context.Context, scope cluster.Scope) error {
	return u.Poll(ctx, func() error {
		left, err := u.list(ctx, scope)
		if err != nil || len(left) == 0 {
			return err
		}
		for _, object := range left {
			if u.survey.HeldForGood(object) {
				return fmt.Errorf("%s: held by the finalizers %v", object.Path(), object.Finalizers)
			}
			if !object.Deleting && u.survey.IsRecord(object) {
				return fmt.Errorf("%s: %w", object.Path(), change.ErrLeftAlone)
			}
		}
		return removal.Remaining{Count: len(left), First: left[0].Path()}
	})
}

func (u *uninstaller) waitUntilListable(ctx context.Context) error {
	return u.Poll(ctx, func() error {
		if _, err := u.list(ctx, cluster.Scope{Skip: u.survey.Skips, Keep: func(*cluster.Object) bool { return false }}); err != nil {
			return fmt.Errorf("%w: %w", removal.ErrStillThere, err)
		}
		return nil
	})
}
