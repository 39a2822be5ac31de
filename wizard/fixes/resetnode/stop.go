package resetnode

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"heeler/probes/poll"
	"heeler/probes/resetnode"
	"heeler/wizard/internal/change"
)

const (
	// grace lets a database write out what it holds before it is killed.
	grace = 10 * time.Second
	// maxRounds bounds the race with a kubelet or an agent that starts things again.
	maxRounds = 5
)

func endProcesses(node *resetnode.Node) []change.Action {
	if len(node.Processes)+len(node.Services) == 0 {
		return nil
	}
	return []change.Action{{Command: endByHand(node.Processes), Do: func(context.Context) error { return endAll(node) }}}
}

// endByHand pins each process to its start time, since its number may be another's by the time the command runs.
func endByHand(processes []resetnode.Process) string {
	if len(processes) == 0 {
		return ""
	}
	var mains, all string
	for _, process := range slices.Backward(processes) {
		pinned := fmt.Sprintf(" %d:%s", process.PID, process.Started)
		if all += pinned; process.Main {
			mains += pinned
		}
	}
	const define = `end_with() { signal=$1; shift; for p; do [ "$(sed 's/.*) //' /proc/${p%:*}/stat | cut -d' ' -f20)" != ${p#*:} ] || kill -$signal ${p%:*} || :; done 2>/dev/null; }`
	return fmt.Sprintf("%s\nend_with TERM%s\nsleep %.0f\nend_with KILL%s", define, mains, grace.Seconds(), all)
}

// endAll does not fail on a process that is stuck in a dead mount: once killed, it never runs again.
func endAll(node *resetnode.Node) error {
	var killed []resetnode.Process
	for range maxRounds {
		running, err := node.Running()
		running = slices.DeleteFunc(running, func(process resetnode.Process) bool {
			return slices.ContainsFunc(killed, func(known resetnode.Process) bool { return known.PID == process.PID })
		})
		if err != nil || len(running) == 0 {
			return err
		}
		signal(slices.DeleteFunc(slices.Clone(running), func(process resetnode.Process) bool { return !process.Main }), syscall.SIGTERM)
		since, err := node.Running()
		if err != nil {
			return err
		}
		killed = slices.Concat(killed, running, since)
		signal(slices.Concat(running, since), syscall.SIGKILL)
	}
	return errors.New("something keeps starting the node's processes again")
}

// signal takes children first, since a container is only known by its shim. It waits a while for all to end.
func signal(processes []resetnode.Process, which syscall.Signal) {
	for _, process := range slices.Backward(processes) {
		if process.IsAlive() {
			_ = syscall.Kill(process.PID, which) // It may have ended just now.
		}
	}
	// The caller looks again for what has outlived the grace.
	_ = poll.Until(context.Background(), grace, poll.Every(50*time.Millisecond), func() bool {
		return !slices.ContainsFunc(processes, resetnode.Process.IsAlive)
	})
}

// docker names the socket, because DOCKER_HOST or a context may lead to another machine.
func docker(containers []resetnode.Container, words ...string) change.Program {
	words = append([]string{"docker", "--host", "unix:///var/run/docker.sock"}, words...)
	for _, container := range containers {
		words = append(words, container.ID)
	}
	return program(words...)
}

func withoutPods(containers []resetnode.Container) []resetnode.Container {
	return slices.DeleteFunc(slices.Clone(containers), func(container resetnode.Container) bool { return container.Pod })
}

func removeContainers(node *resetnode.Node) []change.Action {
	if len(node.Containers) == 0 {
		return nil
	}
	var names []string
	for _, container := range withoutPods(node.Containers) {
		names = append(names, container.Name)
	}
	return []change.Action{{Subject: strings.Join(append(names, "k8s_*"), ", "), Command: docker(node.Containers, "rm", "--force", "--volumes").Command(),
		Do: func(ctx context.Context) error { return removeAllContainers(ctx, node) }}}
}

// removeAllContainers takes the kubelet before the pods. Docker removes only volumes that have no name.
func removeAllContainers(ctx context.Context, node *resetnode.Node) error {
	var refusal error
	for round := 0; ; round++ {
		containers, err := node.InDocker()
		switch {
		case err != nil || len(containers) == 0:
			return err
		case round == maxRounds:
			return errors.Join(fmt.Errorf("%d containers are still there", len(containers)), refusal)
		}
		if first := withoutPods(containers); len(first) > 0 {
			containers = first
		}
		_ = docker(containers, "stop").Run(ctx) // Only a courtesy: the next command forces.
		refusal = docker(containers, "rm", "--force", "--volumes").Run(ctx)
	}
}
