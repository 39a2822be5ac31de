package gather

import (
	"bytes"
	"cmp"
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
	"heeler/probes/internal/evidence"
)

// maxPodLogs bounds the wait on a cluster where everything is down.
const maxPodLogs = 16

// Events reads the warnings of a namespace, or of all, unless its pods show that they are over.
func (g *Gathering) Events(ctx context.Context, client *cluster.Client, namespace string, pods []corev1.Pod) {
	state := podState{unready: map[probes.Ref]bool{}, newest: map[probes.Ref]time.Time{}}
	for _, pod := range pods {
		state.add(pod)
	}
	g.events(ctx, client, namespace, pods, func(event corev1.Event) bool { return !state.isOver(event) })
}

func involved(event corev1.Event) probes.Ref {
	return probes.Ref{Kind: event.InvolvedObject.Kind, Namespace: event.InvolvedObject.Namespace, Name: event.InvolvedObject.Name}
}

// podState has the pods that are not ready, and when each owner last made a pod.
type podState struct {
	unready map[probes.Ref]bool
	newest  map[probes.Ref]time.Time
}

func (s podState) add(pod corev1.Pod) {
	s.unready[probes.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}] = !Ready(pod)
	for _, reference := range pod.OwnerReferences {
		if owner := (probes.Ref{Kind: reference.Kind, Namespace: pod.Namespace, Name: reference.Name}); pod.CreationTimestamp.After(s.newest[owner]) {
			s.newest[owner] = pod.CreationTimestamp.Time
		}
	}
}

// isOver is true of a pod that is ready or gone, and of an owner that has made a pod since. Events are kept for an hour.
func (s podState) isOver(event corev1.Event) bool {
	about := involved(event)
	if about.Kind == "Pod" {
		return !s.unready[about]
	}
	return !event.LastTimestamp.IsZero() && s.newest[about].After(event.LastTimestamp.Time)
}

// EventsOfWaiting reads only the warnings that can say why these pods have not started.
func (g *Gathering) EventsOfWaiting(ctx context.Context, client *cluster.Client, namespace string, pods []corev1.Pod) {
	g.events(ctx, client, namespace, pods, func(event corev1.Event) bool {
		return slices.ContainsFunc(pods, func(pod corev1.Pod) bool {
			// Once its image is being pulled, a pod has its node, its volumes and its network.
			return pod.Status.Phase == corev1.PodPending && pod.Name == event.InvolvedObject.Name && (event.Reason == "Failed") == strings.Contains(State(pod), "Image")
		})
	})
}

func (g *Gathering) events(ctx context.Context, client *cluster.Client, namespace string, pods []corev1.Pod, wanted func(corev1.Event) bool) {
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
	g.Statements("events", eventStatements(events, pods))
	g.check(probes.Pass, msg.LogsEventsRead(len(events)))
}

// eventStatements are in the order of time. An event of a pod is about its workload.
func eventStatements(events []corev1.Event, pods []corev1.Pod) []evidence.Statement {
	subjects := map[probes.Ref]evidence.Subject{}
	for _, pod := range pods {
		subjects[probes.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}] = PodSubject(pod)
	}
	slices.SortStableFunc(events, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	var statements []evidence.Statement
	for _, event := range events {
		about := involved(event)
		subject := cmp.Or(subjects[about], evidence.Subject{Affected: about})
		if about.Kind == probes.NodeKind {
			subject = evidence.Subject{Object: probes.Node(about.Name)}
		}
		statements = append(statements, evidence.Statement{Subject: subject,
			Text: fmt.Sprintf("%s/%s/%s %s: %s", about.Namespace, about.Kind, about.Name, event.Reason, event.Message)})
	}
	return statements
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
	var states []evidence.Statement
	var logs []*podLog
	for _, pod := range all {
		state := func(text string) {
			states = append(states, evidence.Statement{Subject: PodSubject(pod), Text: pod.Namespace + "/" + pod.Name + " " + text})
		}
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
				state(condition.Message)
			}
		}
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			waiting, crashed := status.State.Waiting, status.LastTerminationState.Terminated
			if waiting != nil && waiting.Message != "" {
				state(waiting.Reason + ": " + waiting.Message)
			}
			if crashed != nil && !status.Ready {
				state(fmt.Sprintf("Exit Code: %d %s", crashed.ExitCode, crashed.Message))
			}
			if waiting == nil || crashed != nil {
				logs = append(logs, &podLog{pod: pod, status: status, previous: waiting != nil})
			}
		}
	}
	g.Statements("pods", states)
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
	var failures []evidence.Statement
	for _, log := range logs {
		name := log.pod.Namespace + "/" + log.pod.Name
		if log.err != nil {
			failures = append(failures, evidence.Statement{Text: log.err.Error()})
			continue
		}
		g.About = PodSubject(log.pod)
		_ = g.Read(ctx, name, bytes.NewReader(log.text)) // Reading memory fails only when cancelled.
		g.About = evidence.Subject{}
		g.Places = append(g.Places, probes.Handout{Title: msg.LogsPod(name), Shell: true,
			Text: content.Kubectl(g.env.Values, "logs", "pod/"+log.pod.Name, "-n", log.pod.Namespace, "-c", log.status.Name, "--previous="+strconv.FormatBool(log.previous))})
	}
	if read := len(logs) - len(failures); read > 0 {
		g.check(probes.Pass, msg.LogsPodsRead(read))
	}
	if len(failures) > 0 {
		g.check(probes.CouldNotCheck, msg.LogsPodsUnread(len(failures), failures[0].Text))
		// Why a node will not hand over a log is evidence too.
		g.Statements("kubectl logs", failures)
	}
}
