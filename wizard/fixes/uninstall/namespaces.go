package uninstall

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content/msg"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/probes/uninstall"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/removal"
)

// bringBack makes stand-ins for the namespaces whose orphans have to be edited.
func (u *uninstaller) bringBack(l lots) {
	// Deleted first, so that no workload wakes up when its namespace is back.
	u.Plan.Add(msg.UninstallDeleteOrphans, u.deleteAll(l.orphans)...)
	var standIns []change.Action
	for _, space := range l.namespaces {
		if space.Record == nil && slices.ContainsFunc(space.Contents, func(item *uninstall.Item) bool { return len(item.Finalizers) > 0 }) {
			standIns = append(standIns, u.StandIn(space.Name))
		}
	}
	u.Plan.Add(msg.RemovalStandIn, standIns...)
}

// removeNamespaces deletes them the normal way, and lets go of each only after a live listing has shown it empty.
func (u *uninstaller) removeNamespaces(l lots) {
	stranded := namespace.Filter(u.strandedPods(), func(pod namespace.Pod) bool { return !pod.Object.Deleting })
	if len(l.namespaces) == 0 {
		u.DropPods(stranded)
		return
	}
	var deletions, releases, finalizations []change.Action
	var names []string
	for _, space := range l.namespaces {
		names = append(names, space.Name)
		if space.Record == nil {
			continue
		}
		for _, action := range u.deleteAll([]*uninstall.Item{space.Item}) {
			deletions = append(deletions, removal.OrGone(action))
		}
		for _, action := range u.Strip(u.survey.Holds(space.Item)) {
			releases = append(releases, removal.OrGone(action))
		}
		if inSpec := namespace.SpecFinalizers(space.Record); len(inSpec) > 0 {
			u.Needs("update", space.Object, "finalize")
			finalizations = append(finalizations, u.Finalize(space.Record, inSpec))
		} else if space.Deleting && !space.Swept() && len(space.Finalizers) == 0 {
			// Nothing holds it; it only waits for one more request.
			releases = append(releases, removal.OrGone(u.Delete(space.Object, false)))
		}
	}
	inside := u.scopeOf(l.namespaces)
	u.Plan.AddWait(msg.UninstallCheckNewcomers, change.Action{Do: func(ctx context.Context) error { return u.refuseNewcomers(ctx, inside) }})
	u.Plan.Add(msg.UninstallDeleteNamespaces, deletions...)
	u.Plan.Add(msg.UninstallDeleteContents, u.deleteAll(l.contents)...)
	u.DropPods(stranded)
	u.releaseClaims(l.namespaces)
	u.Plan.AddWait(msg.RemovalWaitEmpty, change.Action{Do: func(ctx context.Context) error { return u.waitForNone(ctx, inside) },
		Command: removal.WhileListed(u.Listing(names...))})
	u.Plan.Add(msg.UninstallStripNamespaces, releases...)
	u.Plan.Add(msg.RemovalFinalize, finalizations...)
	u.letNamespacesGo(l.namespaces, inside)
}

func (u *uninstaller) scopeOf(spaces []*uninstall.Namespace) cluster.Scope {
	names := map[string]bool{}
	for _, space := range spaces {
		names[space.Name] = true
	}
	return cluster.Scope{
		Skip: func(kind cluster.Kind) bool { return !kind.Namespaced || u.survey.Skips(kind) },
		Keep: func(object *cluster.Object) bool { return names[object.Namespace] },
	}
}

func (u *uninstaller) strandedPods() []namespace.Pod {
	var stranded []namespace.Pod
	for _, space := range u.survey.Namespaces {
		stranded = append(stranded, namespace.Filter(space.Pods, func(pod namespace.Pod) bool { return pod.NodeDead })...)
	}
	return stranded
}

func (u *uninstaller) releaseClaims(spaces []*uninstall.Namespace) {
	var holds, protections []namespace.Hold
	var waits []string
	for _, space := range spaces {
		for _, claim := range space.Claims {
			i := slices.IndexFunc(space.Contents, func(item *uninstall.Item) bool { return item.UID == claim.Object.UID })
			if i < 0 {
				continue
			}
			item := space.Contents[i]
			if index := slices.Index(item.Finalizers, namespace.ClaimProtection); index >= 0 {
				holds, waits = append(holds, u.survey.Holds(item)...), append(waits, removal.WhileListed(u.Get("pods", "-n", space.Name)))
				protections = append(protections, namespace.Hold{Object: item.Object, Index: index, Finalizer: namespace.ClaimProtection})
			}
		}
	}
	if len(protections) == 0 {
		return
	}
	pods := u.scopeOf(spaces)
	pods.Skip = func(kind cluster.Kind) bool { return kind.GroupResource != corev1.Resource("pods") }
	u.Plan.AddWait(msg.RemovalWaitPods, change.Action{Do: func(ctx context.Context) error { return u.waitForNone(ctx, pods) },
		Command: strings.Join(slices.Compact(waits), "\n")})
	u.Plan.Add(msg.RemovalReleaseClaims, u.Strip(removal.AfterRemovalOf(holds, protections))...)
}

func (u *uninstaller) letNamespacesGo(spaces []*uninstall.Namespace, inside cluster.Scope) {
	title, stalls := msg.RemovalLetControllerFinish, u.survey.ControllerStalls()
	if stalls {
		title = msg.UninstallFinalizeStalled
	}
	var commands []string
	names := []string{"namespaces"}
	for _, space := range spaces {
		if names = append(names, space.Name); stalls && space.Swept() {
			u.Needs("update", space.Object, "finalize")
			commands = append(commands, u.Finalize(space.Record, append(namespace.SpecFinalizers(space.Record), removal.ControllerFinalizer)).Command)
		}
	}
	u.Plan.Add(title, change.Action{Command: strings.Join(append(commands, removal.WhileListed(u.Get(names...))), "\n"), Do: func(ctx context.Context) error {
		var left []corev1.Namespace
		look := func() (err error) {
			if left, err = u.terminating(ctx, spaces); err != nil || len(left) == 0 {
				return err
			}
			return removal.Remaining{Count: len(left), First: "Namespace/" + left[0].Name}
		}
		err := look()
		if !stalls {
			err = u.Poll(ctx, look)
		}
		if !errors.Is(err, removal.ErrStillThere) {
			return err
		}
		errs := []error{u.waitForNone(ctx, inside)}
		for i := 0; errs[0] == nil && i < len(left); i++ {
			errs = append(errs, u.Finalize(&left[i], []string{removal.ControllerFinalizer}).Do(ctx))
		}
		return errors.Join(errs...)
	}})
}

// terminating are those of the namespaces, or their stand-ins, that are still there.
func (u *uninstaller) terminating(ctx context.Context, spaces []*uninstall.Namespace) ([]corev1.Namespace, error) {
	records, err := cluster.List[corev1.Namespace](ctx, u.Reader, namespace.Namespaces, "", metav1.ListOptions{})
	return namespace.Filter(records, func(record corev1.Namespace) bool {
		return record.DeletionTimestamp != nil && slices.ContainsFunc(spaces, func(space *uninstall.Namespace) bool {
			return space.UID == record.UID || space.Name == record.Name && record.Labels[namespace.StandInLabel] != ""
		})
	}), err
}
