package uninstall

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content/msg"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/probes/uninstall"
	"heeler/wizard/internal/change"
)

// lots are the items that go, by the stage that deletes them.
type lots struct {
	// orphans are in namespaces that were forced out; contents, in those that are still there.
	orphans, custom, loose, contents, definitions []*uninstall.Item
	namespaces                                    []*uninstall.Namespace
}

func (u *uninstaller) sortIntoLots() lots {
	l := lots{namespaces: namespace.Filter(u.survey.Namespaces, func(space *uninstall.Namespace) bool { return space.Goes })}
	going := map[string]*uninstall.Namespace{}
	for _, space := range l.namespaces {
		going[space.Name] = space
	}
	for _, item := range u.survey.Items {
		isItsBlocker := func(blocker namespace.Blocker) bool { return blocker.Object.UID == item.UID }
		switch space := going[item.Namespace]; {
		case !item.Goes:
		case item.Resource == namespace.Definitions:
			l.definitions = append(l.definitions, item)
		case slices.ContainsFunc(u.survey.Blockers, isItsBlocker):
		case space != nil && space.Record == nil:
			l.orphans = append(l.orphans, item)
		case space != nil && space.Swept() && item.Kind == "Event":
			u.Save(item.Object) // There can be thousands, and nothing waits for them.
		case u.survey.IsRecord(item.Object):
			l.custom = append(l.custom, item)
		case space != nil:
			l.contents = append(l.contents, item)
		default:
			l.loose = append(l.loose, item)
		}
	}
	return l
}

// remove keeps to the order in which nothing waits for something that has already gone.
func (u *uninstaller) remove() {
	l := u.sortIntoLots()
	going := namespace.Filter(u.survey.Items, func(item *uninstall.Item) bool { return item.Goes })
	// Labels hold nothing up, so a refusal to edit one must not stop the rest.
	isHeld := func(marks uninstall.Marks) bool { return len(marks.Holds)+len(marks.GoingOwners) > 0 }

	u.Plan.AddWait(msg.UninstallCheckStopped, change.Action{Do: u.checkStopped, Command: u.waitForPodsOf(u.survey.Owners.Controllers)})
	u.RemoveBlockers(u.survey.Blockers)
	// A Fleet whose kubelet is down may still run, and would act on what follows. Its token ends with its pod's record.
	u.DropPods(namespace.Filter(u.strandedPods(), func(pod namespace.Pod) bool { return pod.Object.Deleting }))
	u.Plan.Add(msg.UninstallUnmark, u.unmarkAll(namespace.Filter(u.survey.Marked, isHeld))...)
	u.bringBack(l)
	u.Plan.Add(msg.UninstallStrip, u.Strip(u.survey.Holds(going...))...)
	u.Plan.Add(msg.UninstallDeleteCustom, u.deleteAll(l.custom)...)
	u.Plan.Add(msg.UninstallDeleteLoose, u.deleteAll(l.loose)...)
	u.removeNamespaces(l)
	u.removeDefinitions(l.definitions)
	u.Plan.Add(msg.UninstallUnlabel, u.unmarkAll(namespace.Filter(u.survey.Marked, func(marks uninstall.Marks) bool { return !isHeld(marks) }))...)

	u.Plan.Warn(msg.UninstallWarnSupplied, describeItems(u.survey.Supplied()))
	u.Plan.Warn(msg.UninstallWarnChosen, describeItems(u.survey.Chosen()))
	u.warnOfPending()
}

func (u *uninstaller) unmarkAll(marked []uninstall.Marks) []change.Action {
	var actions []change.Action
	for _, marks := range marked {
		actions = append(actions, u.unmark(marks))
	}
	return actions
}

func (u *uninstaller) removeDefinitions(definitions []*uninstall.Item) {
	if len(definitions) == 0 {
		return
	}
	going := map[schema.GroupResource]bool{}
	for _, definition := range definitions {
		going[schema.ParseGroupResource(definition.Name)] = true
	}
	// A CRD takes its objects along, even one that somebody made a moment ago.
	u.Plan.AddWait(msg.UninstallCheckDefinitions, change.Action{Do: func(ctx context.Context) error {
		return u.waitForNone(ctx, cluster.Scope{Skip: func(kind cluster.Kind) bool { return !going[kind.GroupResource] }})
	}})
	u.Plan.Add(msg.UninstallDeleteDefinitions, u.deleteAll(definitions)...)
	u.Plan.AddWait(msg.UninstallWaitDefinitions, change.Action{Do: func(ctx context.Context) error {
		return u.waitForNone(ctx, cluster.Scope{
			Skip: func(kind cluster.Kind) bool { return kind.GroupResource != namespace.Definitions.GroupResource() },
			Keep: func(object *cluster.Object) bool {
				return going[schema.ParseGroupResource(object.Name)] && object.Deleting
			},
		})
	}})
}
