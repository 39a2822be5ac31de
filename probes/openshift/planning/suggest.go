// Package planning makes a plan file from answers, and reviews one against what OpenShift needs.
package planning

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"

	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/machine"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/plan"
)

func exists(m machine.Machine, path string) bool {
	_, err := m.Stat(path)
	return err == nil
}

// firstThere is the first of the paths that exists, or else the last.
func firstThere(m machine.Machine, paths ...string) string {
	for _, path := range paths {
		if exists(m, m.UserPath(path)) {
			return m.UserPath(path)
		}
	}
	return m.UserPath(paths[len(paths)-1])
}

// Locate gives the default for the plan's path.
func Locate(_ context.Context, env probes.Env, report *probes.Report) {
	path := firstThere(env.Machine, "plan.yaml", "~/openshift/plan.yaml")
	report.Fact(key.OCPUsualPlan, path)
	there, err := env.Machine.Exists(path)
	report.Unchecked(err)
	report.Flag(key.OCPUsualPlanThere, there)
}

var dnsName = regexp.MustCompile(`^[a-z0-9-]+(\.[a-z0-9-]+)+$`)

// Suggest finds the defaults of a new plan, on the guess that this machine is the helper.
func Suggest(ctx context.Context, env probes.Env, report *probes.Report) {
	folder := filepath.Dir(env.Values[key.Plan])
	there, err := env.Machine.Exists(env.Values[key.Plan])
	report.Unchecked(err)
	report.Flag(key.OCPPlanThere, there)
	here := host.ReadSubnet(ctx, env)
	if here.Address.Is4() {
		report.Fact(key.OCPFoundAddress, here.Address.String())
		report.Fact(key.OCPFoundNetwork, here.Network.String())
	}
	if here.Gateway.IsValid() {
		report.Fact(key.OCPFoundGateway, here.Gateway.String())
	}
	if dnsName.MatchString(here.Domain) {
		report.Fact(key.OCPFoundDomain, here.Domain)
	}
	_, version := ignition.InspectInstaller(ctx, env.Machine, &plan.Plan{WorkFolder: folder})
	report.Fact(key.OCPFoundVersion, version)
	report.Fact(key.OCPFoundKey, firstThere(env.Machine, "~/.ssh/id_ed25519.pub", "~/.ssh/id_ecdsa.pub", "~/.ssh/id_rsa.pub", "~/.ssh/id_ed25519.pub"))
	report.Fact(key.OCPFoundSecret, firstThere(env.Machine, folder+"/pull-secret.json", folder+"/pull-secret.txt", folder+"/pull-secret",
		"~/pull-secret.json", "~/pull-secret.txt", "~/pull-secret", folder+"/pull-secret.json"))
}

// forwarders keep the names that this machine resolves now working, once it asks itself.
func forwarders(ctx context.Context, env probes.Env) (servers []string, err error) {
	own, err := helper.OwnAddresses(env.Machine)
	for _, server := range host.ReadSubnet(ctx, env).Resolvers {
		if server.Is4() && !slices.Contains(own, server) && server.String() != env.Values[key.Helper] {
			servers = append(servers, server.String())
		}
	}
	return servers, err
}
