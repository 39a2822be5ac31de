package gather

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// maxPodLogs bounds the wait on a cluster where everything is down.
const maxPodLogs = 16

// Events reads the warnings of a namespace, or of all, unless its pods show that they are over.
func (g *Gathering) Events(ctx context.Context, client *cluster.Client, namespace string, pods []corev1.Pod) {
	state := podState{unready: map[object]bool{}, newest: map[object]time.Time{}}
	for _, pod := range pods {
		state.add(pod)
	}
	g.events(ctx, client, namespace, func(event corev1.Event) bool { return !state.isOver(event) })
}

type object struct{ namespace, kind, name string }

// podState has the pods that are not ready, and when each owner last made a pod.
type podState struct {
	unready map[object]bool
	newest  map[object]time.Time
}

func (s podState) add(pod corev1.Pod) {
	s.unready[object{pod.Namespace, "Pod", pod.Name}] = !Ready(pod)
	for _, reference := range pod.OwnerReferences {
		if owner := (object{pod.Namespace, reference.Kind, reference.Name}); pod.CreationTimestamp.After(s.newest[owner]) {
			s.newest[owner] = pod.CreationTimestamp.Time
		}
	}
}

// isOver is true of a pod that is ready or gone, and of an owner that has made a pod since. Events are kept for an hour.
func (s podState) isOver(event corev1.Event) bool {
	about := object{event.InvolvedObject.Namespace, event.InvolvedObject.Kind, event.InvolvedObject.Name}
	if about.kind == "Pod" {
		return !s.unready[about]
	}
	return !event.LastTimestamp.IsZero() && s.newest[about].After(event.LastTimestamp.Time)
}

// EventsOfWaiting reads only the warnings that can say why these pods have not started.
func (g *Gathering) EventsOfWaiting(ctx context.Context, client *cluster.Client, namespace string, pods []corev1.Pod) {
	g.events(ctx, client, namespace, func(event corev1.Event) bool {
		return slices.ContainsFunc(pods, func(pod corev1.Pod) bool {
			// Once its image is being pulled, a pod has its node, its volumes and its network.
			return pod.Status.Phase == corev1.PodPending && pod.Name == event.InvolvedObject.Name && (event.Reason == "Failed") == strings.Contains(State(pod), "Image")
		})
	})
}

func (g *Gathering) events(ctx context.Context, client *cluster.Client, namespace string, wanted func(corev1.Event) bool) {
	scope := []string{"-A"}
	if namespace != "" {
		scope = []string{"-n", namespace}
	}
	events, err := cluster.List[corev1.Event](ctx, client, corev1.SchemeGroupVersion.WithResource("events"), namespace,
		metav1.ListOptions{FieldSelector: "type=" + corev1.EventTypeWarning})
	g.Places = append(g.Places, probes.Handout{Title: msg.LogsEvents, Shell: true,
		Text: content.Kubectl(g.env.Values, append([]string{"get", "events", "--field-selector=type=Warning"}, scope...)...)})
	if err != nil {
		g.check(probes.CouldNotCheck, msg.LogsUnread(err.Error(), "events"))
		return
	}
	events = slices.DeleteFunc(events, func(event corev1.Event) bool { return !wanted(event) })
	slices.SortStableFunc(events, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	var lines []string
	for _, event := range events {
		about := event.InvolvedObject
		lines = append(lines, fmt.Sprintf("%s/%s/%s %s: %s", about.Namespace, about.Kind, about.Name, event.Reason, event.Message))
	}
	g.Statements(ctx, "events", lines)
	g.check(probes.Pass, msg.LogsEventsRead(len(events)))
}

// Statements reads messages from objects, each as one line of a log.
func (g *Gathering) Statements(ctx context.Context, name string, lines []string) {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("Warning  " + content.Plain(line) + "\n")
	}
	_ = g.Read(ctx, name, strings.NewReader(text.String())) // Reading memory fails only when cancelled.
}

// Ready reports a pod that runs with all its containers ready, or has finished well.
func Ready(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodRunning &&
		!slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool { return !status.Ready })
}

// State is a pod's state in a word, as kubectl shows it.
func State(pod corev1.Pod) string {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := status.State.Waiting; waiting != nil && waiting.Reason != "" {
			return waiting.Reason
		}
	}
	return string(pod.Status.Phase)
}

type podLog struct {
	pod      corev1.Pod
	status   corev1.ContainerStatus
	previous bool
	text     []byte
	err      error
}

// Pods reads the pods' states, and the logs of their containers that have run.
func (g *Gathering) Pods(ctx context.Context, client *cluster.Client, all []corev1.Pod) {
	var states []string
	var logs []*podLog
	for _, pod := range all {
		name := pod.Namespace + "/" + pod.Name
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
				states = append(states, name+" "+condition.Message)
			}
		}
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			waiting, crashed := status.State.Waiting, status.LastTerminationState.Terminated
			if waiting != nil && waiting.Message != "" {
				states = append(states, name+" "+waiting.Reason+": "+waiting.Message)
			}
			if crashed != nil && !status.Ready {
				states = append(states, fmt.Sprintf("%s Exit Code: %d %s", name, crashed.ExitCode, crashed.Message))
			}
			if waiting == nil || crashed != nil {
				logs = append(logs, &podLog{pod: pod, status: status, previous: waiting != nil})
			}
		}
	}
	g.Statements(ctx, "pods", states)
	g.podLogs(ctx, client, logs[:min(len(logs), maxPodLogs)])
}

func (g *Gathering) podLogs(ctx context.Context, client *cluster.Client, logs []*podLog) {
	var group errgroup.Group
	for _, log := range logs {
		group.Go(func() error {
			log.text, log.err = client.Log(ctx, log.pod.Namespace, log.pod.Name, log.status.Name, log.previous)
			return nil
		})
	}
	_ = group.Wait() // Each log has its own error.
	var failures []string
	for _, log := range logs {
		name := log.pod.Namespace + "/" + log.pod.Name
		if log.err != nil {
			failures = append(failures, log.err.Error())
			continue
		}
		_ = g.Read(ctx, name, bytes.NewReader(log.text)) // Reading memory fails only when cancelled.
		g.Places = append(g.Places, probes.Handout{Title: msg.LogsPod(name), Shell: true,
			Text: content.Kubectl(g.env.Values, "logs", "pod/"+log.pod.Name, "-n", log.pod.Namespace, "-c", log.status.Name, "--previous="+strconv.FormatBool(log.previous))})
	}
	if read := len(logs) - len(failures); read > 0 {
		g.check(probes.Pass, msg.LogsPodsRead(read))
	}
	if len(failures) > 0 {
		g.check(probes.CouldNotCheck, msg.LogsPodsUnread(len(failures), failures[0]))
		// Why a node will not hand over a log is evidence too.
		g.Statements(ctx, "kubectl logs", failures)
	}
}
