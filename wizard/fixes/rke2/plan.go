// Package rke2 configures, installs and starts RKE2 or K3s on this machine.
package rke2

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/rke2"
	"heeler/wizard/internal/atomicfile"
	"heeler/wizard/internal/change"
)

// installLimit allows for a download over a slow link.
const installLimit = time.Hour

// Configure writes config.yaml, its drop-ins and registries.yaml.
func Configure(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	files, obstacles := rke2.PlanFiles(ctx, env)
	plan := &change.Plan{Obstacles: obstacles}
	var writes []change.File
	for _, file := range files {
		writes = append(writes, change.File(file))
	}
	plan.AddFiles(env.Machine, msg.RKE2WriteFiles, writes...)
	return plan
}

// Install runs the makers' own script, and copies what that would leave behind.
func Install(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	install, obstacles := rke2.PlanInstall(ctx, env)
	plan := &change.Plan{Obstacles: obstacles}
	var copies []change.Action
	for _, file := range install.Copies {
		copies = append(copies, copyAction(file))
	}
	plan.Add(msg.RKE2CopyFiles, copies...)
	if install.Relabel != nil {
		relabel := change.Program{Path: "restorecon", Arguments: install.Relabel}
		plan.Add(msg.RKE2Relabel, relabel.Action(relabel.Command()))
	}
	if install.ScriptURL != "" {
		var hosts []probes.Evidence
		for _, host := range append([]string{install.ScriptURL}, install.Hosts...) {
			hosts = append(hosts, probes.Evidence{Subject: host})
		}
		plan.Warn(msg.RKE2Contacts, hosts)
		plan.Add(msg.RKE2FetchScript, download(install.ScriptURL, install.Script).Action(install.ScriptURL))
	}
	if install.Script != "" {
		script := change.Program{Path: "sh", Arguments: []string{install.Script}, Env: install.Variables, Limit: installLimit}
		// What is kept may hold the token, so it is no part of the subject, which a run saves.
		subject := script.Command()
		script.Arguments, script.Env = append(script.Arguments, install.Arguments...), slices.Concat(install.Kept, script.Env)
		action := script.Action(subject)
		action.Saves = install.Replaced
		plan.Add(msg.RKE2RunScript(install.Distribution, cmp.Or(install.Release, "stable")), action)
	}
	return plan
}

// download uses the program that the script will need too, and so the same proxy and trust.
func download(url, to string) change.Program {
	_, noCurl := exec.LookPath("curl")
	if _, noWget := exec.LookPath("wget"); noCurl != nil && noWget == nil {
		return change.Program{Path: "wget", Arguments: []string{"-nv", "-O", to, url}}
	}
	return change.Program{Path: "curl", Arguments: []string{"-fsSL", "--connect-timeout", "20", "-o", to, url}}
}

func copyAction(file rke2.Copy) change.Action {
	byHand := change.Program{Path: "install", Arguments: []string{"-D", "-m", strconv.FormatUint(uint64(file.Mode), 8), file.From, file.To}}
	return change.Action{Subject: file.To, Command: byHand.Command(), UID: file.From, Saves: []string{file.To}, Do: func(ctx context.Context) error {
		from, err := os.Open(file.From)
		if err != nil {
			return err
		}
		defer func() { _ = from.Close() }()
		defer context.AfterFunc(ctx, func() { _ = from.Close() })()
		if err := os.MkdirAll(filepath.Dir(file.To), 0o755); err != nil {
			return err
		}
		return atomicfile.Write(file.To, func(to *os.File) error {
			_, err := io.Copy(to, from)
			return errors.Join(err, to.Chmod(file.Mode))
		})
	}}
}

// Start does not wait for the service, which reports in only once the node is up, or never.
func Start(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	start, obstacles := rke2.PlanStart(ctx, env)
	plan := &change.Plan{Obstacles: obstacles}
	systemctl := func(title content.Message, arguments ...string) {
		program := change.Program{Path: "systemctl", Arguments: append(arguments, start.Unit)}
		plan.Add(title, program.Action(program.Command()))
	}
	if start.Enable {
		systemctl(msg.RKE2Enable, "enable")
	}
	if start.Start {
		systemctl(msg.RKE2Start, "start", "--no-block")
	}
	if start.Restart {
		systemctl(msg.RKE2Restart, "restart", "--no-block")
	}
	if start.Restart && start.Live {
		plan.Warn(msg.RKE2RestartInterrupts, []probes.Evidence{{Subject: start.Unit}})
	}
	return plan
}
