package helper

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/endpoint"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// DNS checks the records of the plan, or without one those that follow from a cluster's name and domain.
func DNS(ctx context.Context, env probes.Env, report *probes.Report) {
	p := &plan.Plan{Name: env.Values[key.Cluster], Domain: strings.TrimSuffix(env.Values[key.Domain], "."), Version: strings.TrimPrefix(env.Values[key.Version], "v")}
	if env.Values[key.Plan] != "" {
		if p = plan.Load(env, report); p == nil {
			return
		}
	}
	report.About(p.ClusterDomain())
	report.Fact(key.OpenshiftVersion, p.Version)
	report.Fact(key.Distribution, key.DistributionIsOpenshift)
	servers := chosenServers(ctx, env, p, report)
	if servers == nil {
		return
	}
	report.Draw(checkDNS(ctx, env, p, servers, report)...)
	if p.Nodes == nil {
		report.Check(probes.Skipped, msg.OCPDNSNoPlan)
	}
	if p.Version == "" {
		report.Check(probes.Skipped, msg.OCPDNSNoVersion)
	}
}

func chosenServers(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) []string {
	typed := env.Names(key.Nameserver)
	if len(typed) == 0 && p.Nodes != nil {
		return serversAt(p.Network.DNS...)
	}
	if len(typed) == 0 {
		typed = []string{""}
	}
	var servers []string
	for _, name := range typed {
		found := endpoint.Nameservers(ctx, env.Machine, name)
		if found == nil {
			evidence := probes.Evidence{Subject: name, Note: msg.OCPDNSServerUnknown}
			if name == "" {
				evidence = probes.Evidence{Subject: "/etc/resolv.conf", Note: msg.OCPDNSNoServer}
			}
			report.Block(probes.Finding{Cause: cause.OCPDNSServerSilent, Evidence: []probes.Evidence{evidence}})
			return nil
		}
		servers = append(servers, found...)
	}
	return servers
}

func serversAt(addresses ...netip.Addr) []string {
	var servers []string
	for _, address := range addresses {
		servers = append(servers, net.JoinHostPort(address.String(), "53"))
	}
	return servers
}

// checkDNS asks every server, since a node may use any of them.
func checkDNS(ctx context.Context, env probes.Env, p *plan.Plan, servers []string, report *probes.Report) (grids []probes.Grid) {
	rules := plan.RulesOf(env.Catalogue)
	for _, address := range servers {
		server := &nameserver{address: address, plan: p}
		if rows := server.examine(ctx, rules); server.answered.Load() {
			grids = append(grids, reportRecords(p, address, rows, len(servers) > 1, report))
			continue
		}
		shown := strings.TrimSuffix(address, ":53")
		report.Check(probes.CouldNotCheck, msg.OCPDNSNotChecked(shown))
		report.Find(probes.Finding{Cause: cause.OCPDNSServerSilent, Object: serverRef(address), Evidence: []probes.Evidence{{Subject: shown}}})
	}
	return grids
}

func serverRef(address string) probes.Ref {
	host, _, _ := net.SplitHostPort(address)
	return probes.ThisHost().On(host)
}

// reportRecords is about one server. Where there are several, its evidence names it.
func reportRecords(p *plan.Plan, address string, rows []row, several bool, report *probes.Report) probes.Grid {
	wrong := probes.Finding{Cause: cause.OCPDNSRecordMissing, Object: serverRef(address), Affects: []probes.Ref{probes.ThisHost()},
		Values: content.Values{key.OpenshiftVersion: p.Version}}
	for _, node := range p.Nodes {
		cluster.Affect(&wrong, p.Ref(node))
	}
	advised, shown, right := probes.Finding{Cause: cause.OCPDNSPtrMissing, Object: wrong.Object}, strings.TrimSuffix(address, ":53"), 0
	for _, r := range rows {
		for _, v := range []verdict{r.forward, r.reverse} {
			evidence := probes.Evidence{Subject: v.subject, Note: v.fault}
			if several {
				evidence.Subject += " @" + shown
			}
			switch v.status {
			case probes.Pass:
				right++
			case probes.Warn:
				advised.Evidence = append(advised.Evidence, evidence)
			case probes.Fail:
				wrong.Evidence = append(wrong.Evidence, evidence)
				adviseOn(&wrong, p, r.name)
			}
		}
	}
	stage.Report(report, stage.Seen(wrong, advised), msg.OCPDNSRight(right, shown))
	return recordGrid(p, shown, rows)
}

// adviseOn lets the fix speak of the first name that is wrong. The mirror's comes after the cluster's own.
func adviseOn(finding *probes.Finding, p *plan.Plan, name string) {
	if finding.Values[key.Host] != "" {
		return
	}
	if finding.Values[key.Host] = strings.Replace(name, "*", "test", 1); strings.HasPrefix(name, etcdService) {
		finding.Values[key.Host] = "etcd-0." + p.ClusterDomain()
	}
	if name == p.Mirror.Host() && !p.Mirror.Address.IsValid() {
		finding.Values[key.MirrorHost] = name
	}
}

func recordGrid(p *plan.Plan, server string, rows []row) probes.Grid {
	grid := probes.Grid{Title: msg.OCPDNSGrid(p.ClusterDomain(), server),
		Columns: []content.Message{msg.OCPDNSForward, msg.OCPDNSReverse}}
	short := strings.NewReplacer("."+p.ClusterDomain(), "", ":"+strconv.Itoa(etcdPort), "").Replace
	cell := func(v verdict) probes.Cell {
		switch {
		case v.status == "":
			return probes.Cell{}
		case v.got == nil:
			return probes.Cell{Status: v.status, Text: msg.OCPDNSAbsent}
		}
		return probes.Cell{Status: v.status, Text: probes.Verbatim(short(strings.Join(v.got, " ")))}
	}
	for _, r := range rows {
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(short(r.name)), Cells: []probes.Cell{cell(r.forward), cell(r.reverse)}})
	}
	return grid
}

// checkOwnResolver matters because oc and the installer run here, and find the cluster by name.
func checkOwnResolver(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	if !slices.Contains(endpoint.Resolve(ctx, env.Machine, p.API()), p.APIBalancer) {
		report.Find(probes.Finding{Cause: cause.OCPOwnResolver, Object: probes.File("/etc/resolv.conf"), Evidence: []probes.Evidence{{Subject: p.API()}},
			Values: content.Values{key.Host: p.API(), key.Address: p.Network.DNS[0].String()}})
	}
}
