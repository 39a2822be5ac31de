package wizard

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/network"
	"heeler/probes/site"
	"heeler/wizard/fleet"
)

// NodeCommand is the command by which heeler is started on another machine. It must call ServeNode.
const NodeCommand = fleet.Command

// ServeNode works for the heeler at the other end of its input, until that ends or falls silent. It saves no run.
func (w *Wizard) ServeNode(ctx context.Context, in io.Reader, out io.Writer) {
	fleet.Node{Local: w.local(w.env()), Handlers: network.Handlers(), Version: w.version, Survey: w.survey().Facts}.Serve(ctx, in, out)
}

func (w *Wizard) env() probes.Env {
	return probes.Env{Catalogue: w.Catalogue, Machine: w.machine, State: w.store.Folder}
}

func (w *Wizard) local(env probes.Env) *fleet.Local {
	return &fleet.Local{Env: env, Probes: w.probes, Fixes: w.fixes}
}

func (w *Wizard) newFleet(options Options) fleet.Fleet {
	return fleet.Fleet{Unattended: options.Unattended, Machine: w.machine, State: w.store.Folder, Version: w.version}
}

// target is a host that a step works on, with its job.
type target struct {
	fleet.Host
	job fleet.Job
	// remote is nil for this machine.
	remote *fleet.Remote
	login  probes.Login
}

// label is empty for this machine.
func (t target) label() string {
	if t.remote == nil {
		return ""
	}
	return t.login.Label()
}

// targets are the hosts that the current step is on, or this machine. There are none if report has been blocked.
func (s *Session) targets(ctx context.Context, task string, report *probes.Report) []target {
	env := s.env()
	here := target{Host: s.wizard.local(env), job: fleet.Job{Task: task, Values: env.Values, Refusals: env.Refusals}}
	list := s.step().On
	if env.Values[list] == "" {
		return []target{here}
	}
	nodes, trouble := site.Read(env, list)
	if trouble == nil && list == key.SSHHost && len(nodes) > 1 {
		trouble = &probes.Finding{Cause: cause.NetworkListInvalid, Evidence: []probes.Evidence{{Subject: list.String(), Note: msg.FleetOnlyOne}}}
	}
	var logins []probes.Login
	for _, node := range nodes {
		if node.Host != probes.LocalHost {
			logins = append(logins, node.Login)
		}
	}
	var remotes []*fleet.Remote
	if trouble == nil {
		remotes, trouble = s.fleet.Connect(ctx, env.Values, logins, report)
	}
	if trouble != nil {
		report.Block(*trouble)
		return nil
	}
	s.noteMachines(logins, remotes)
	var targets []target
	for _, node := range nodes {
		t := here
		if t.login, t.job.Values = node.Login, maps.Clone(env.Values); node.Roles != nil {
			t.job.Values[key.Role] = strings.Join(node.Roles, ",")
		}
		if i := slices.Index(logins, node.Login); i >= 0 {
			t.Host, t.remote = remotes[i], remotes[i]
			delete(t.job.Values, key.SudoPassword)
			if !s.sendFiles(ctx, t, report) {
				return nil
			}
		}
		targets = append(targets, t)
	}
	return targets
}

// hostsInSight names the machines that the current flow last worked on, or nothing for this one.
func (s *Session) hostsInSight(values content.Values) string {
	for _, visit := range slices.Backward(s.run.Trail) {
		step := s.stepAt(visit.At.Place())
		if step == nil || step.On.IsZero() || visit.At.Place().Flow != s.visit().At.Place().Flow {
			continue
		}
		nodes, faults := site.Parse(values[step.On], false)
		if faults != nil {
			return site.Short(values[step.On])
		}
		var labels []string
		for _, node := range nodes {
			labels = append(labels, node.Label())
		}
		return site.Few(labels)
	}
	return ""
}

// noteMachines has the summary describe the machines that were worked on, where they agree, and alias their names.
func (s *Session) noteMachines(logins []probes.Login, remotes []*fleet.Remote) {
	var shared content.Values
	for i, remote := range remotes {
		s.run.Names.Add(hostNames(logins[i].Host, remote.Survey()[key.ThisHost]))
		if remote.Survey() == nil {
			continue
		}
		if shared == nil {
			shared = maps.Clone(remote.Survey())
		}
		maps.DeleteFunc(shared, func(name key.ID, value string) bool { return remote.Survey()[name] != value })
	}
	if shared != nil {
		shared[key.ThisHost], s.run.Machine = s.run.Machine[key.ThisHost], shared
	}
}

// sendFiles gives the host copies of the files that the user named here. A path that is not here is the host's own.
func (s *Session) sendFiles(ctx context.Context, t target, report *probes.Report) bool {
	for _, answer := range s.wizard.Catalogue.Flow(s.visit().At.Place().Flow).Answers {
		path := t.job.Values[answer.Key]
		// A default is what a probe found on that host.
		if answer.Send == nil || path == "" || path == answer.Default.Fill(t.job.Values) && !s.given[answer.Key] {
			continue
		}
		if here, err := s.wizard.machine.Exists(path); !here && err == nil {
			continue
		}
		report.Doing(msg.FleetSending(t.label(), path))
		copied, err := t.remote.Send(ctx, path, answer.Send, report.Progress)
		report.Doing(content.Message{})
		if _, lost := errors.AsType[*fleet.Trouble](err); err != nil && !lost {
			report.Block(probes.Finding{Cause: cause.SSHNotSent, Object: t.login.Ref(), Evidence: []probes.Evidence{{Subject: path, Text: err.Error()}}})
			return false
		}
		t.job.Values[answer.Key] = copied
	}
	return true
}

// troublesOf are those of the targets that could not be reached, or were lost.
func troublesOf(targets []target) []probes.Finding {
	var troubles []probes.Finding
	for _, t := range targets {
		if t.remote != nil && t.remote.Trouble() != nil {
			troubles = append(troubles, *t.remote.Trouble())
		}
	}
	return troubles
}

// found puts a finding on the target that it came from.
func (t target) found(finding probes.Finding) probes.Finding {
	if t.remote == nil {
		return finding
	}
	finding.Object, finding.Affects = finding.Object.On(t.label()), slices.Clone(finding.Affects)
	for i, affected := range finding.Affects {
		finding.Affects[i] = affected.On(t.label())
	}
	return finding
}
