package helper

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/plan"
)

// Folder takes the files that heeler writes for the helper.
func Folder(p *plan.Plan) string { return filepath.Join(p.WorkFolder, "helper") }

// ServesDNS reports whether the nodes ask the helper, and not only the site's own servers.
func ServesDNS(p *plan.Plan) bool { return slices.Contains(p.Network.DNS, p.Helper) }

// ServesFiles reports whether the file server is one that heeler can set up.
func ServesFiles(p *plan.Plan) bool {
	host, _ := p.FileServer.HostPort()
	return p.IsHelper(host) && strings.HasPrefix(p.FileServer.URL, "http:")
}

// Leases are the machines that get their address by DHCP, and can boot over the network.
func Leases(p *plan.Plan) []plan.Node {
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(node plan.Node) bool { return node.MAC == "" })
}

// Look finds out what the questions of the stage need.
var Look = plan.Probe("", func(_ context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	report.Fact(key.OCPHelper, p.Helper.String())
	report.Fact(key.OCPHelperFolder, Folder(p))
	report.Flag(key.OCPSiteDNS, !ServesDNS(p))
	host, err := InspectHost(env.Machine)
	report.Unchecked(err)
	wroteBIND, err := env.Machine.Exists(filepath.Join(Folder(p), "named.conf"))
	report.Unchecked(err)
	server := key.DNSServerIsDnsmasq
	if wroteBIND || host.Programs["named"] != "" && host.Programs["dnsmasq"] == "" {
		server = key.DNSServerIsBind
	}
	report.Fact(key.OCPFoundDNSServer, server)
	if slices.Contains(host.Addresses, p.Helper) {
		report.Flag(key.OCPHelperHere, true)
		report.Check(probes.Pass, msg.OCPHelperHere(p.Helper.String(), p.ClusterDomain()))
	}
})

// Verify asks the running services for every record, port and backend, and for a file.
var Verify = plan.Probe("", func(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	report.About(p.ClusterDomain())
	checkDNS(ctx, env, p, serversAt(p.Network.DNS...), report)
	if !fails(env, report) {
		checkOwnResolver(ctx, env, p, report)
	}
	own, err := OwnAddresses(env.Machine)
	report.Unchecked(err)
	inspectBalancer(ctx, env.Machine, p, plan.RulesOf(env.Catalogue).Pools).report(p, own, report)
	checkFileServer(ctx, env, p, report)
	if len(Leases(p)) > 0 && slices.Contains(own, p.Helper) {
		CheckLoaders(env, p, report)
	}
	findings := report.Result().Findings
	if len(findings) > 0 && !slices.ContainsFunc(findings, func(f probes.Finding) bool { return f.Cause == cause.OCPBalancerBackends }) {
		// The table would push the advice on something else off the screen.
		report.Draw()
	}
	report.Flag(key.OCPHelperClean, len(findings) == 0)
	report.Flag(key.OCPHelperDone, !fails(env, report))
})

// Health says which of the helper's own services do their job as they are.
type Health struct{ DNS, Balancer, Files bool }

// Health is for a fix, which leaves alone what works.
func (h Host) Health(ctx context.Context, env probes.Env, p *plan.Plan) Health {
	var dns, balancer, files probes.Report
	if ServesDNS(p) {
		checkDNS(ctx, env, p, serversAt(p.Helper), &dns)
	}
	inspectBalancer(ctx, env.Machine, p, h.OwnPools(env.Catalogue, p)).report(p, h.Addresses, &balancer)
	if ServesFiles(p) {
		checkFileServer(ctx, env, p, &files)
	}
	return Health{!fails(env, &dns), !fails(env, &balancer), !fails(env, &files)}
}

// OwnPools are those that the helper balances, at its main address or at a further one.
func (h Host) OwnPools(catalogue *content.Catalogue, p *plan.Plan) []plan.Pool {
	return slices.DeleteFunc(plan.RulesOf(catalogue).Pools, func(pool plan.Pool) bool {
		return p.Balancer(pool) != p.Helper && !slices.Contains(h.Addresses, p.Balancer(pool))
	})
}

func fails(env probes.Env, report *probes.Report) bool {
	return slices.ContainsFunc(report.Result().Findings, func(f probes.Finding) bool {
		return env.Catalogue.Cause(f.Cause).Severity == content.Fail
	})
}
