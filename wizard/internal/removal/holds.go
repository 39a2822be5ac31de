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

// RemoveBlockers plans that the API server stops calling dead services.
func (w *Writer) RemoveBlockers(all []namespace.Blocker) {
	var removals, conversions []change.Action
	for _, blockers := range namespace.ByObject(all, func(b namespace.Blocker) *cluster.Object { return b.Object }) {
		w.Save(blockers[0].Object)
		switch first := blockers[0]; first.Kind {
		case namespace.APIService:
			removals = append(removals, w.Delete(first.Object, false))
		case namespace.AdmissionWebhook:
			removals = append(removals, w.removeWebhooks(blockers))
		case namespace.ConversionWebhook:
			w.lagging = append(w.lagging, "conversion webhook")
			conversions = append(conversions, w.patch(first.Object, "",
				operation{"replace", "/spec/conversion", json.RawMessage(`{"strategy":"None"}`)}))
		}
	}
	w.Plan.Add(msg.RemovalRemoveBlockers, removals...)
	w.Plan.Add(msg.RemovalSwitchOffConversion, conversions...)
}

// removeWebhooks leaves a configuration's other webhooks in place.
func (w *Writer) removeWebhooks(blockers []namespace.Blocker) change.Action {
	var names []string
	var operations []operation
	for _, blocker := range slices.Backward(blockers) {
		w.lagging = append(w.lagging, "webhook "+strconv.Quote(blocker.Webhook))
		path := fmt.Sprintf("/webhooks/%d", blocker.Index)
		names = append(names, blocker.Webhook)
		operations = append(operations, test(path+"/name", blocker.Webhook), operation{Op: "remove", Path: path})
	}
	if len(blockers) == blockers[0].Siblings {
		return w.Delete(blockers[0].Object, false)
	}
	return w.patch(blockers[0].Object, strings.Join(names, ", "), operations...)
}

// DropPods plans the deletion of pods whose node cannot confirm it.
func (w *Writer) DropPods(stranded []namespace.Pod) {
	var actions []change.Action
	for _, pod := range stranded {
		actions = append(actions, w.Delete(pod.Object, true))
	}
	w.Plan.Add(msg.RemovalForcePods, actions...)
}

// AfterRemovalOf corrects the indexes of later for the finalizers that go before them.
func AfterRemovalOf(earlier, later []namespace.Hold) []namespace.Hold {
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

// Strip takes finalizers off their objects.
func (w *Writer) Strip(holds []namespace.Hold) []change.Action {
	var actions []change.Action
	for _, onObject := range namespace.ByObject(holds, func(h namespace.Hold) *cluster.Object { return h.Object }) {
		var names []string
		for _, hold := range onObject {
			names = append(names, hold.Finalizer)
		}
		w.stripped[onObject[0].Object.UID] = append(w.stripped[onObject[0].Object.UID], names...)
		actions = append(actions, w.Unmark(onObject[0].Object, strings.Join(names, ", "), Marks{Holds: onObject}))
	}
	return actions
}

// Marks are entries of an object's metadata. Owners are indexes of its ownerReferences.
type Marks struct {
	Holds               []namespace.Hold
	Owners              []int
	Labels, Annotations []string
}

// Unmark takes out single entries, last first, each only if it is still the one that was seen.
func (w *Writer) Unmark(object *cluster.Object, detail string, marks Marks) change.Action {
	var operations []operation
	for _, hold := range slices.Backward(marks.Holds) {
		path := fmt.Sprintf("/metadata/finalizers/%d", hold.Index)
		operations = append(operations, test(path, hold.Finalizer), operation{Op: "remove", Path: path})
	}
	for _, index := range slices.Backward(marks.Owners) {
		path := fmt.Sprintf("/metadata/ownerReferences/%d", index)
		operations = append(operations, test(path+"/uid", string(object.Owners[index])), operation{Op: "remove", Path: path})
	}
	for _, label := range marks.Labels {
		operations = append(operations, operation{Op: "remove", Path: "/metadata/labels/" + pathEscaper.Replace(label)})
	}
	for _, annotation := range marks.Annotations {
		operations = append(operations, operation{Op: "remove", Path: "/metadata/annotations/" + pathEscaper.Replace(annotation)})
	}
	return w.patch(object, detail, operations...)
}

var pathEscaper = strings.NewReplacer("~", "~0", "/", "~1")
