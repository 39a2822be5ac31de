package helper

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heeler/probes"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// preparations are what the daemons need of the system, beside their files.
func preparations(ctx context.Context, env probes.Env, p *plan.Plan, services, due []service) []change.Action {
	actions := openFirewall(ctx, services)
	run := func(subject, program string, arguments ...string) {
		actions = append(actions, change.Program{Path: program, Arguments: arguments}.Action(subject))
	}
	boolean, _ := os.ReadFile(change.SystemPath(env.Machine, "/sys/fs/selinux/booleans/haproxy_connect_any"))
	if strings.HasPrefix(string(boolean), "0") && slices.ContainsFunc(due, func(s service) bool { return s.unit == "haproxy" }) {
		run("SELinux haproxy_connect_any", "setsebool", "-P", "haproxy_connect_any", "1")
	}
	if len(due) > 0 {
		run("systemctl daemon-reload", "systemctl", "daemon-reload")
	}
	if len(helper.Leases(p)) == 0 {
		return actions
	}
	if edit.Absent(p.TFTPFolder) {
		run(p.TFTPFolder, "mkdir", "-p", "-m", "755", p.TFTPFolder)
	}
	for _, loader := range plan.RulesOf(env.Catalogue).Loaders {
		source := func(folder string) string { return change.SystemPath(env.Machine, filepath.Join(folder, loader.Name)) }
		i := slices.IndexFunc(loader.From, func(folder string) bool {
			_, err := os.Stat(source(folder))
			return err == nil
		})
		if target := filepath.Join(p.TFTPFolder, loader.Name); i >= 0 && edit.Absent(target) {
			run(target, "install", "-D", "-m", "644", source(loader.From[i]), target)
		}
	}
	return actions
}

// openFirewall is for every service, since a check from the helper itself never meets its firewall.
func openFirewall(ctx context.Context, services []service) []change.Action {
	firewall := func(arguments ...string) change.Program {
		return change.Program{Path: "firewall-cmd", Arguments: arguments, Limit: time.Minute}
	}
	if firewall("--state").Run(ctx) != nil {
		return nil
	}
	var closed []string
	var calls []change.Program
	for _, s := range services {
		for _, opening := range s.openings {
			if firewall("--query-"+opening).Run(ctx) != nil {
				_, name, _ := strings.Cut(opening, "=")
				// Added twice instead of reloading, which would drop the rules of a mirror registry's container.
				closed, calls = append(closed, name), append(calls, firewall("--permanent", "--add-"+opening), firewall("--add-"+opening))
			}
		}
	}
	if closed == nil {
		return nil
	}
	open := edit.InTurn("firewalld", calls...)
	open.Detail = strings.Join(closed, " ")
	return []change.Action{open}
}
