package helper

import (
	"io"
	"io/fs"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/machine"
	"heeler/probes/machine/machinetest"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/plan/plantest"
)

func TestEachRecordIsJudged(t *testing.T) {
	const wrong = "ocp.dns-record-missing Host/192.0.2.7"
	p := plantest.New(t)
	node, api, mirror := Record{p.FQDN(p.Nodes[1]), p.Nodes[1].Address, ReverseNeeded}, Record{p.API(), p.Helper, ReverseAdvised}, Record{Name: "mirror.example.test"}
	for name, c := range map[string]struct {
		record           Record
		got, names, want string
	}{
		"right":              {node, "192.0.2.21", node.Name, "pass"},
		"absent":             {node, "", node.Name, wrong},
		"one too many":       {node, "192.0.2.21 192.0.2.22", node.Name, wrong},
		"a node without PTR": {node, "192.0.2.21", "", wrong},
		"api without PTR":    {api, "192.0.2.7", "", "ocp.dns-ptr-missing Host/192.0.2.7"},
		"api with api-int's": {api, "192.0.2.7", p.APIInt(), "pass"},
		"any address":        {mirror, "198.51.100.1", "", "pass"},
		"from a hosts file":  {mirror, "127.0.1.1", "", wrong},
	} {
		report, words := &probes.Report{}, func(text string) []string { return slices.Collect(strings.FieldsSeq(text)) }
		reportRecords(p, "192.0.2.7:53", []row{c.record.judge(p, words(c.got), words(c.names))}, false, report)
		clustertest.Want(t, name, report, c.want)
	}
}

func TestEachBalancerIsJudged(t *testing.T) {
	const wrong = "ocp.balancer-backends Host/192.0.2.7"
	p := plantest.New(t, "nodes:", "ingress-balancer: 192.0.2.8\nnodes:")
	for name, c := range map[string]struct {
		change func(*balancer)
		want   string
	}{
		"right":               {func(*balancer) {}, "pass; pass"},
		"without root":        {func(b *balancer) { b.err = fs.ErrPermission }, "pass; could-not-check"},
		"both are closed":     {func(b *balancer) { b.ports[0].closed, b.ports[3].closed = io.EOF, io.EOF }, "ocp.balancer-closed Host/192.0.2.7; ocp.balancer-closed Host/192.0.2.8"},
		"a master is absent":  {func(b *balancer) { b.members = slices.Delete(b.members, 1, 2) }, wrong},
		"bootstrap too early": {func(b *balancer) { b.members = b.members[1:] }, wrong},
		"bootstrap retired":   {func(b *balancer) { b.members = b.members[1:]; b.members[0].up = true }, "pass; pass"},
		"denied":              {func(b *balancer) { b.members[0].denied = true }, wrong},
		"a stranger":          {func(b *balancer) { b.members = append(b.members, member{pool: "api", name: "old"}) }, wrong},
		"not forwarded":       {func(b *balancer) { b.ports[0].serving[0] = true }, wrong},
	} {
		var b balancer
		for _, pool := range plan.RulesOf(clustertest.Catalogue()).Pools {
			backends := p.Backends(pool)
			b.ports = append(b.ports, &port{Pool: pool, front: netip.AddrPortFrom(p.Balancer(pool), pool.Port), backends: backends, serving: make([]bool, len(backends))})
			for _, node := range backends {
				b.members = append(b.members, member{pool: pool.Name, name: node.Name, address: netip.AddrPortFrom(node.Address, pool.Port)})
			}
		}
		c.change(&b)
		report := &probes.Report{}
		b.report(p, []netip.Addr{p.Helper, p.IngressBalancer}, report)
		clustertest.Want(t, name, report, c.want)
	}
}

func TestTheFileServerIsJudged(t *testing.T) {
	const broken = "ocp.file-server-broken Host/192.0.2.7"
	for name, c := range map[string]struct {
		marker
		want string
	}{
		"right":          {marker{resolved: true, body: MarkerText}, "pass"},
		"unresolved":     {marker{}, broken},
		"closed":         {marker{resolved: true, err: syscall.ECONNREFUSED}, broken},
		"another folder": {marker{resolved: true, onDisk: true, status: "404"}, broken},
		"failing":        {marker{resolved: true, status: "502"}, broken},
		"no marker":      {marker{resolved: true, status: "404"}, "could-not-check"},
	} {
		report := &probes.Report{}
		c.report(plantest.New(t).FileServer, report)
		clustertest.Want(t, name, report, c.want)
	}
}

func TestWhatCannotBeReadOfTheHostIsNotAbsent(t *testing.T) {
	for name, c := range map[string]struct {
		change       func(*machine.Recording)
		want, server string
	}{
		"the helper":         {func(*machine.Recording) {}, "pass", "dnsmasq"},
		"with only BIND":     {func(r *machine.Recording) { r.Programs["named"] = "/usr/sbin/named" }, "pass", "bind"},
		"another machine":    {func(r *machine.Recording) { r.Interfaces[0].Addresses = nil }, "", "dnsmasq"},
		"unknown interfaces": {func(r *machine.Recording) { r.Interfaces = nil }, "could-not-check", "dnsmasq"},
		"unknown programs":   {func(r *machine.Recording) { r.Programs = nil }, "could-not-check; pass", "dnsmasq"},
		"a closed /etc":      {func(r *machine.Recording) { r.Denied = []string{"/etc"} }, "could-not-check; pass", "dnsmasq"},
	} {
		r := machinetest.Recording(map[string]string{"/srv/plan.yaml": plantest.Text(), "/etc/": ""})
		r.Interfaces = []machine.Interface{{Addresses: []netip.Prefix{netip.MustParsePrefix("192.0.2.7/24")}}}
		r.Programs = map[string]string{"dnsmasq": "", "named": "", "named-checkconf": "", "named-checkzone": "", "haproxy": "", "nginx": ""}
		c.change(&r)
		report := &probes.Report{}
		Look(t.Context(), probes.Env{Machine: machine.Recorded(r), Values: content.Values{key.Plan: "/srv/plan.yaml"}}, report)
		if clustertest.Want(t, name, report, c.want); report.Result().Facts[key.OCPFoundDNSServer] != c.server {
			t.Errorf("%s: got %v", name, report.Result().Facts)
		}
	}
}

func TestOneLoaderWillDo(t *testing.T) {
	for file, want := range map[string]string{"grubx64.efi": "pass", "ldlinux.c32": "ocp.pxe-loader-missing File//var/lib/tftpboot"} {
		report := &probes.Report{}
		CheckLoaders(probes.Env{Catalogue: clustertest.Catalogue(), Machine: machinetest.New(map[string]string{"/var/lib/tftpboot/" + file: "x"})}, plantest.New(t), report)
		clustertest.Want(t, file, report, want)
	}
}
