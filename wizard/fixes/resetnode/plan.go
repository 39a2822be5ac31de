// Package resetnode takes RKE2, K3s, RKE1 and Rancher's system-agent off this machine.
package resetnode

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/command"
	"heeler/probes/resetnode"
	"heeler/wizard/internal/change"
)

// commandLimit is longer than systemd waits before it kills a service.
const commandLimit = 3 * time.Minute

// Plan is a change.Planner. Pods come and go while the user reads, so the actions
// on processes, containers, mounts and rules name the kind and look again when they run.
func Plan(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	node, trouble := resetnode.Inspect(ctx, env)
	if trouble != nil {
		return &change.Plan{Obstacles: []probes.Finding{*trouble}}
	}
	plan := &change.Plan{Confirm: node.Host, Obstacles: node.Obstacles, Unstoppable: true}
	if len(node.Obstacles) > 0 || node.IsClean() {
		return plan
	}
	warn(plan, node)
	plan.Add(msg.ResetnodeStopAgent, stopServices(node, true)...)
	plan.Add(msg.ResetnodeStopServices, stopServices(node, false)...)
	plan.Add(msg.ResetnodeRemoveContainers, removeContainers(node)...)
	plan.Add(msg.ResetnodeEndProcesses, endProcesses(node)...)
	plan.Add(msg.ResetnodeUnmount, unmount(node))
	plan.Add(msg.ResetnodeRemoveData, removeTargets(node, resetnode.Data)...)
	plan.Add(msg.ResetnodeRemoveInterfaces, removeInterfaces(node)...)
	plan.Add(msg.ResetnodeRemoveConfig, removeTargets(node, resetnode.Config)...)
	for _, script := range node.Scripts {
		plan.Add(msg.ResetnodeRunScript, runScript(script))
	}
	plan.Add(msg.ResetnodeRemovePrograms, removeTargets(node, resetnode.Program)...)
	plan.Add(msg.ResetnodeReload, reloadServices(node)...)
	plan.Add(msg.ResetnodeRemoveRules, removeRules(node)...)
	return plan
}

func warn(plan *change.Plan, node *resetnode.Node) {
	var volumes, images, saved []probes.Evidence
	for _, mount := range node.Mounts.Volumes() {
		volumes = append(volumes, probes.Evidence{Subject: mount.Mountpoint, Text: mount.Source})
	}
	for _, path := range node.Images {
		images = append(images, probes.Evidence{Subject: path})
	}
	for _, target := range node.Targets {
		for _, path := range target.Saves {
			saved = append(saved, probes.Evidence{Subject: path})
		}
		for _, path := range target.Databases {
			saved = append(saved, probes.Evidence{Subject: path, Note: msg.ResetnodeSavedLate})
		}
	}
	plan.Warn(msg.ResetnodeWarnLoss, node.Losses)
	plan.Warn(msg.ResetnodeWarnImages, images)
	plan.Warn(msg.ResetnodeWarnVolumes, volumes)
	plan.Warn(msg.ResetnodeWarnScripts, node.Skipped)
	plan.Warn(msg.ResetnodeStays, node.Kept)
	plan.Warn(msg.ResetnodeWarnSaved, saved)
}

func program(words ...string) change.Program {
	return change.Program{Path: words[0], Arguments: words[1:], Limit: commandLimit}
}

func stopServices(node *resetnode.Node, managers bool) []change.Action {
	var actions []change.Action
	for _, service := range node.Services {
		if service.Manager != managers {
			continue
		}
		disable, stop := program("systemctl", "disable", service.Name+".service"), program("systemctl", "stop", service.Name+".service")
		if service.OpenRC {
			disable, stop = program("rc-update", "delete", service.Name, "default"), program("rc-service", service.Name, "stop")
		}
		actions = append(actions, change.Action{Subject: service.Name, Command: disable.Command() + "\n" + stop.Command(),
			Do: func(ctx context.Context) error {
				// Disabled first, so that a reboot gets past whatever hangs. It fails for one that is masked or not enabled.
				_ = disable.Run(ctx)
				if service.OpenRC {
					return stop.Run(ctx)
				}
				return ifSystemdRuns(stop.Run(ctx))
			}})
	}
	return actions
}

func reloadServices(node *resetnode.Node) []change.Action {
	if len(node.Services) == 0 || node.Services[0].OpenRC {
		return nil
	}
	reload := program("systemctl", "daemon-reload")
	return []change.Action{{Command: reload.Command(), Do: func(ctx context.Context) error { return ifSystemdRuns(reload.Run(ctx)) }}}
}

// ifSystemdRuns drops systemctl's error where no systemd could start the unit again.
func ifSystemdRuns(err error) error {
	const unitNotLoaded = 5
	exit, exited := errors.AsType[command.ExitError](err)
	if _, absent := os.Stat("/run/systemd/system"); absent != nil || exited && exit.Code == unitNotLoaded {
		return nil
	}
	return err
}

func removeInterfaces(node *resetnode.Node) []change.Action {
	var actions []change.Action
	for _, name := range node.Interfaces {
		remove := program("ip", "link", "delete", name)
		actions = append(actions, change.Action{Subject: name, Command: remove.Command(), Do: func(ctx context.Context) error {
			err := remove.Run(ctx)
			// One of a pair goes with the other.
			if _, gone := os.Lstat("/sys/class/net/" + name); gone != nil {
				return nil
			}
			return err
		}})
	}
	return actions
}

// removeRules is one action, because the old iptables lets in only one writer at a time.
func removeRules(node *resetnode.Node) []change.Action {
	if len(node.Firewalls) == 0 {
		return nil
	}
	var names, commands []string
	for _, firewall := range node.Firewalls {
		names, commands = append(names, firewall.Name), append(commands, firewall.Command())
	}
	return []change.Action{{Subject: strings.Join(names, ", "), Command: strings.Join(commands, "\n"), Do: func(ctx context.Context) (err error) {
		for _, firewall := range node.Firewalls {
			restore := program(firewall.Name+"-restore", "--noflush")
			if restore.Input, err = firewall.Removal(ctx); err == nil && restore.Input != "" {
				err = restore.Run(ctx)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}}}
}

func runScript(script resetnode.Script) change.Action {
	action := change.Program{Path: script.Path, Env: script.Env}.Action(script.Path)
	// The script deletes through whatever the commands before it have left mounted.
	if swept := script.Swept(); len(swept) > 0 {
		action.Command = unlessMounted(action.Command, swept...)
	}
	run := action.Do
	action.Do = func(ctx context.Context) error {
		if err := script.CheckSafe(ctx); err != nil {
			return err
		}
		return run(ctx)
	}
	return action
}

// inTime gives up on work that does not return. A call into a dead mount cannot be interrupted, so it is left behind.
func inTime(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
