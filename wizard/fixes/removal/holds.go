package removal

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"heeler/content/msg"
	"heeler/probes/cluster"
	"heeler/probes/namespace"
	"heeler/wizard/internal/change"
)

func (w *writer) removeBlockers(all []namespace.Blocker) {
	var removals, conversions []change.Action
	for _, blockers := range byObject(all, func(b namespace.Blocker) *cluster.Object { return b.Object }) {
		w.save(blockers[0].Object)
		switch first := blockers[0]; first.Kind {
		case namespace.APIService:
			removals = append(removals, w.delete(first.Object, false))
		case namespace.AdmissionWebhook:
			removals = append(removals, w.removeWebhooks(blockers))
		case namespace.ConversionWebhook:
			w.lagging = append(w.lagging, "conversion webhook")
			conversions = append(conversions, w.patch(first.Object, "",
				operation{"replace", "/spec/conversion", json.RawMessage(`{"strategy":"None"}`)}))
		}
	}
	w.plan.Add(msg.RemovalRemoveBlockers, removals...)
	w.plan.Add(msg.RemovalSwitchOffConversion, conversions...)
}

// removeWebhooks leaves a configuration's other webhooks in place.
func (w *writer) removeWebhooks(blockers []namespace.Blocker) change.Action {
	var names []string
	var operations []operation
	for _, blocker := range slices.Backward(blockers) {
		w.lagging = append(w.lagging, "webhook "+strconv.Quote(blocker.Webhook))
		path := fmt.Sprintf("/webhooks/%d", blocker.Index)
		names = append(names, blocker.Webhook)
		operations = append(operations, test(path+"/name", blocker.Webhook), operation{Op: "remove", Path: path})
	}
	if len(blockers) == blockers[0].Siblings {
		return w.delete(blockers[0].Object, false)
	}
	return w.patch(blockers[0].Object, strings.Join(names, ", "), operations...)
}

func (w *writer) dropPods(stranded []namespace.Pod) {
	var actions []change.Action
	for _, pod := range stranded {
		actions = append(actions, w.delete(pod.Object, true))
	}
	w.plan.Add(msg.RemovalForcePods, actions...)
}

// afterRemovalOf corrects the indexes of later for the finalizers that go before them.
func afterRemovalOf(earlier, later []namespace.Hold) []namespace.Hold {
	shifted := slices.Clone(later)
	for i, hold := range later {
		for _, gone := range earlier {
			if gone.Object == hold.Object && gone.Index < hold.Index {
				shifted[i].Index--
			}
		}
	}
	return shifted
}

// strip takes out single entries, last first, each only if it is still the one that was seen.
func (w *writer) strip(holds []namespace.Hold) []change.Action {
	var actions []change.Action
	for _, onObject := range byObject(holds, func(h namespace.Hold) *cluster.Object { return h.Object }) {
		var names []string
		for _, hold := range onObject {
			names = append(names, hold.Finalizer)
		}
		w.stripped[onObject[0].Object.UID] = append(w.stripped[onObject[0].Object.UID], names...)
		actions = append(actions, w.patch(onObject[0].Object, strings.Join(names, ", "), stripping(onObject)...))
	}
	return actions
}

func stripping(onObject []namespace.Hold) []operation {
	var operations []operation
	for _, hold := range slices.Backward(onObject) {
		path := fmt.Sprintf("/metadata/finalizers/%d", hold.Index)
		operations = append(operations, test(path, hold.Finalizer), operation{Op: "remove", Path: path})
	}
	return operations
}

// disowning takes out the ownerReferences at these indexes, last first.
func disowning(object *cluster.Object, indexes []int) []operation {
	var operations []operation
	for _, index := range slices.Backward(indexes) {
		path := fmt.Sprintf("/metadata/ownerReferences/%d", index)
		operations = append(operations, test(path+"/uid", string(object.Owners[index])), operation{Op: "remove", Path: path})
	}
	return operations
}

// byObject splits items, which are already in order of their objects.
func byObject[T any](items []T, objectOf func(T) *cluster.Object) [][]T {
	var groups [][]T
	for i, item := range items {
		if i == 0 || objectOf(item) != objectOf(items[i-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], item)
	}
	return groups
}
