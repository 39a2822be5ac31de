// Package helper writes the helper host's configuration, and starts its daemons.
package helper

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
	"heeler/probes/poll"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// startPatience is how long a restarted daemon may take to listen. What is still closed then is for the probe to report.
const startPatience = 10 * time.Second

// Start puts the helper's files in place and restarts their daemons. One that the user set up, and that works, is left alone.
var Start = edit.Planner(func(ctx context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	host, unread := helper.InspectHost(env.Machine)
	services, _, err := servicesOf(ctx, env, host, p)
	if edit.Failed(fix, cmp.Or(unread, err)) {
		return
	}
	health := host.Health(ctx, env, p)
	due := slices.DeleteFunc(slices.Clone(services), func(s service) bool { return !s.isDue(ctx, env.Machine, health) })
	atStake, shared := sharing(ctx, env, p, due)
	fix.Obstacles = stage.About(probes.ThisHost(), append(obstaclesTo(ctx, host, p, due), shared...))
	var files []change.File
	var tests, restarts []change.Action
	var replaced []probes.Evidence
	var ports []string
	for _, s := range due {
		for _, f := range s.files {
			files = append(files, change.File{Path: f.target, Text: f.text})
			if !edit.Absent(f.target) && !f.isOurs(env.Machine) {
				replaced = append(replaced, probes.Evidence{Subject: f.target})
			}
		}
		if s.tests != nil {
			tests = append(tests, edit.InTurn(s.program, s.tests...))
		}
		restarts, ports = append(restarts, edit.InTurn(s.unit, systemctl("enable", s.unit), systemctl("restart", s.unit))), append(ports, s.ports...)
	}
	fix.Warn(msg.OCPFixEndsOthers, atStake)
	if fix.Warn(msg.OCPFixReplaces, replaced); fix.Warnings != nil {
		fix.Confirm = p.Name
	}
	fix.Add(msg.OCPFixTestHelper, tests...)
	fix.AddFiles(env.Machine, msg.OCPFixPlaceHelper, files...)
	fix.Add(msg.OCPFixPrepareHelper, preparations(ctx, env, p, services, due)...)
	if fix.Add(msg.OCPFixRestart, restarts...); restarts != nil {
		fix.AddWait(msg.OCPFixWait, change.Action{Do: func(ctx context.Context) error { return awaitPorts(ctx, p, ports) }})
	}
})

// isOurs goes by the first line, which names the cluster.
func (f file) isOurs(m machine.Machine) bool {
	text, _ := m.ReadText(f.target)
	heading, _, _ := strings.Cut(f.text, "\n")
	return strings.HasPrefix(text, heading+"\n")
}

func (s service) isDue(ctx context.Context, m machine.Machine, health helper.Health) bool {
	outdated := slices.ContainsFunc(s.files, func(f file) bool {
		text, _ := m.ReadText(f.target)
		return text != f.text
	})
	if s.works == nil {
		return outdated || !s.isActive(ctx) || s.ports != nil && !health.DNS
	}
	return !s.works(health) || outdated && s.files[0].isOurs(m)
}

func (s service) isActive(ctx context.Context) bool {
	return systemctl("is-active", s.unit).Run(ctx) == nil
}

func systemctl(arguments ...string) change.Program {
	return change.Program{Path: "systemctl", Arguments: arguments, Limit: 2 * time.Minute}
}

func obstaclesTo(ctx context.Context, host helper.Host, p *plan.Plan, due []service) []probes.Finding {
	lacking := probes.Finding{Cause: cause.OCPHelperProgramMissing}
	taken := probes.Finding{Cause: cause.NodePortInUse}
	install := "sudo yum install -y"
	if host.IsDebian {
		install = "sudo apt-get install -y"
	}
	for _, s := range due {
		if host.Programs[s.program] == "" {
			lacking.Evidence, install = append(lacking.Evidence, probes.Evidence{Subject: s.program}), install+" "+s.packageName
		}
		if s.isActive(ctx) {
			continue
		}
		for _, port := range s.ports {
			if address := net.JoinHostPort(p.Helper.String(), port); helper.Connect(ctx, address) == nil {
				taken.Evidence = append(taken.Evidence, probes.Evidence{Subject: address, Note: msg.OCPHelperPortWanted(s.program)})
				taken.Values = content.Values{key.Port: port}
			}
		}
	}
	lacking.Handouts = []probes.Handout{{Title: msg.OCPHelperInstall, Text: install, Shell: true}}
	return stage.Seen(lacking, taken)
}

func awaitPorts(ctx context.Context, p *plan.Plan, ports []string) error {
	isOpen := func(port string) bool { return helper.Connect(ctx, net.JoinHostPort(p.Helper.String(), port)) == nil }
	closed := slices.Clone(ports)
	err := poll.Until(ctx, startPatience, poll.Every(100*time.Millisecond), func() bool {
		closed = slices.DeleteFunc(closed, isOpen)
		return len(closed) == 0
	})
	if errors.Is(err, poll.ErrTimeout) {
		return nil
	}
	return err
}
