package helper

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"slices"
	"strings"

	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/wizard/internal/change"
)

// site is what the templates of the helper's files are filled with.
type site struct {
	*plan.Plan
	// Heading marks a file as heeler's, and as this cluster's.
	Heading string

	// ServeDNS is for dnsmasq, which may be wanted for DHCP alone.
	ServeDNS         bool
	Hosts, Etcd      []helper.Record
	BalancerPointers []entry
	Zones            []*zone
	ZoneFolder       string

	Leases  []plan.Node
	Netmask string

	Pools       []pool
	StatsSocket string

	Nginx, NginxConfig, WebUser, FilePort, FilePath string
}

type pool struct {
	plan.Pool
	Nodes []plan.Node
}

type zone struct {
	Heading, Name, Server string
	Entries               []entry
}

type entry struct{ Name, Type, Target string }

func newSite(ctx context.Context, env probes.Env, host helper.Host, p *plan.Plan) *site {
	rules := plan.RulesOf(env.Catalogue)
	s := &site{
		Plan: p, Heading: "Written by heeler for " + p.ClusterDomain() + ". To change it, change the plan.",
		ServeDNS: helper.ServesDNS(p) && env.Values[key.DNSServer] != key.DNSServerIsBind, Etcd: helper.EtcdRecords(p, rules),
		Leases:      helper.Leases(p),
		Netmask:     net.IP(net.CIDRMask(p.Network.Machines.Bits(), 32)).String(),
		StatsSocket: change.SystemPath(env.Machine, helper.StatsSocket), NginxConfig: change.SystemPath(env.Machine, "/etc/nginx/openshift-files.conf"),
		Nginx: cmp.Or(host.Programs["nginx"], "/usr/sbin/nginx"), WebUser: "nginx", ZoneFolder: change.SystemPath(env.Machine, "/var/named"),
	}
	if host.IsDebian {
		s.WebUser, s.ZoneFolder = "www-data", change.SystemPath(env.Machine, "/var/cache/bind")
	}
	files, _ := url.Parse(p.FileServer.URL)
	s.FilePath = files.Path
	_, s.FilePort = p.FileServer.HostPort()
	s.addRecords(helper.Records(p, rules))
	retired := helper.BootstrapRetired(ctx, env, p)
	for _, own := range host.OwnPools(env.Catalogue, p) {
		s.Pools = append(s.Pools, pool{own, slices.DeleteFunc(p.Backends(own), func(node plan.Node) bool { return retired && node.Role == plan.Bootstrap })})
	}
	return s
}

func (s *site) addRecords(records []helper.Record) {
	if !slices.ContainsFunc(records, func(record helper.Record) bool { return record.Name == s.HelperName() }) {
		records = append(records, helper.Record{Name: s.HelperName(), Address: s.Helper})
	}
	for _, record := range records {
		if !record.Address.IsValid() {
			continue
		}
		if !strings.HasPrefix(record.Name, "*") {
			s.Hosts = append(s.Hosts, record)
		}
		// A mirror in another domain gets a zone of its one name, which hides none of that domain's others.
		origin := record.Name
		if strings.HasSuffix(record.Name, "."+s.ClusterDomain()) {
			origin = s.ClusterDomain()
		}
		s.addEntry(origin, entry{record.Name, "A", record.Address.String()})
		if record.Reverse == helper.NoReverse {
			continue
		}
		reverse := helper.ReverseName(record.Address)
		_, network, _ := strings.Cut(reverse, ".")
		s.addEntry(network, entry{reverse, "PTR", record.Name + "."})
		if record.Reverse == helper.ReverseAdvised {
			s.BalancerPointers = append(s.BalancerPointers, entry{Name: reverse, Target: record.Name})
		}
	}
	for _, member := range s.Etcd {
		s.addEntry(s.ClusterDomain(), entry{"_etcd-server-ssl._tcp." + s.ClusterDomain(), "SRV", "0 10 2380 " + member.Name + "."})
	}
}

func (s *site) addEntry(origin string, e entry) {
	i := slices.IndexFunc(s.Zones, func(z *zone) bool { return z.Name == origin })
	if i < 0 {
		i, s.Zones = len(s.Zones), append(s.Zones, &zone{Heading: s.Heading, Name: origin, Server: s.HelperName()})
	}
	s.Zones[i].Entries = append(s.Zones[i].Entries, e)
}
