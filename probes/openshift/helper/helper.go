package helper

import (
	"context"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
)

// The programs that can serve the cluster's DNS, as the answer dns-server spells them.
const (
	Dnsmasq = "dnsmasq"
	BIND    = "bind"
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

// IsHere reports whether this machine has the address.
func IsHere(m machine.Machine, address netip.Addr) bool {
	devices, _ := m.Interfaces() // Without them, the helper is taken for another machine.
	return slices.ContainsFunc(devices, func(device machine.Interface) bool {
		return slices.ContainsFunc(device.Addresses, func(own netip.Prefix) bool { return own.Addr() == address })
	})
}

// Program is the path of an installed program, or "". An ordinary user's PATH lacks /usr/sbin.
func Program(m machine.Machine, name string) string {
	for _, folder := range append(filepath.SplitList(m.Getenv("PATH")), "/usr/sbin") {
		if path, err := m.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// IsDebian tells Debian's family, whose paths and packages differ from RHEL's.
func IsDebian(m machine.Machine) bool {
	_, err := m.Stat("/etc/debian_version")
	return err == nil
}

// Look finds out what the questions of the stage need.
func Look(_ context.Context, env probes.Env, report *probes.Report) {
	p := plan.Load(env, report)
	if p == nil {
		return
	}
	report.Fact(key.OCPHelper, p.Helper.String())
	report.Fact(key.OCPHelperFolder, Folder(p))
	report.Flag(key.OCPHelperHere, IsHere(env.Machine, p.Helper))
	report.Flag(key.OCPSiteDNS, !ServesDNS(p))
	server := Dnsmasq
	if _, err := env.Machine.Stat(filepath.Join(Folder(p), "named.conf")); err == nil || Program(env.Machine, "named") != "" && Program(env.Machine, Dnsmasq) == "" {
		server = BIND
	}
	report.Fact(key.OCPFoundDNSServer, server)
	if IsHere(env.Machine, p.Helper) {
		report.Check(probes.Pass, msg.OCPHelperHere(p.Helper.String(), p.ClusterDomain()))
	}
}

// Verify asks the running services for every record, port and backend, and for a file.
func Verify(ctx context.Context, env probes.Env, report *probes.Report) {
	p := plan.Load(env, report)
	if p == nil {
		return
	}
	report.About(p.ClusterDomain())
	checkDNS(ctx, env, p, serversAt(p.Network.DNS...), report)
	if !fails(env, report) {
		checkOwnResolver(ctx, env, p, report)
	}
	checkBalancer(ctx, env, p, plan.RulesOf(env.Catalogue).Pools, report)
	checkFileServer(ctx, env, p, report)
	if len(Leases(p)) > 0 && IsHere(env.Machine, p.Helper) {
		CheckLoaders(env, p, report)
	}
	findings := report.Result().Findings
	if len(findings) > 0 && !slices.ContainsFunc(findings, func(f probes.Finding) bool { return f.Cause == cause.OCPBalancerBackends }) {
		// The table would push the advice on something else off the screen.
		report.Draw()
	}
	report.Flag(key.OCPHelperClean, len(findings) == 0)
	report.Flag(key.OCPHelperDone, !fails(env, report))
}

// Health says which of the helper's own services do their job as they are.
type Health struct{ DNS, Balancer, Files bool }

// HealthOf is for a fix, which leaves alone what works.
func HealthOf(ctx context.Context, env probes.Env, p *plan.Plan) Health {
	var dns, balancer, files probes.Report
	if ServesDNS(p) {
		checkDNS(ctx, env, p, serversAt(p.Helper), &dns)
	}
	checkBalancer(ctx, env, p, OwnPools(env, p), &balancer)
	if ServesFiles(p) {
		checkFileServer(ctx, env, p, &files)
	}
	return Health{!fails(env, &dns), !fails(env, &balancer), !fails(env, &files)}
}

// OwnPools are those that the helper balances, at its main address or at a further one.
func OwnPools(env probes.Env, p *plan.Plan) []plan.Pool {
	return slices.DeleteFunc(plan.RulesOf(env.Catalogue).Pools, func(pool plan.Pool) bool {
		return p.Balancer(pool) != p.Helper && !IsHere(env.Machine, p.Balancer(pool))
	})
}

func fails(env probes.Env, report *probes.Report) bool {
	return slices.ContainsFunc(report.Result().Findings, func(f probes.Finding) bool {
		return env.Catalogue.Cause(f.Cause).Severity == content.Fail
	})
}
