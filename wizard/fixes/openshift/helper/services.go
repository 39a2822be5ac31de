package helper

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"strconv"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/plan"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// service is one daemon of the helper. Its first file is the one that it is started with.
type service struct {
	unit, program, packageName string
	files                      []file
	// tests judge the copies in the work folder, before anything in /etc is touched.
	tests []change.Program
	// ports are those of TCP that it takes, and openings all that firewalld must let in.
	ports    []string
	openings []string
	// works is nil for what cannot be tried from here.
	works func(helper.Health) bool
	// offers is nil for a daemon that is heeler's alone. beside are patterns of other files whose effect heeler's changes.
	offers *regexp.Regexp
	beside []string
}

type file struct {
	// draft is in the work folder, and target where the daemon reads it.
	draft, target, text string
}

// servicesOf gives the daemons that the plan needs on the helper, and the zones for a DNS server that is elsewhere.
func servicesOf(ctx context.Context, env probes.Env, host helper.Host, p *plan.Plan) (services []service, forOthers []file, err error) {
	s := newSite(ctx, env, host, p)
	byFamily := func(onRHEL, onDebian string) string {
		if host.IsDebian {
			return onDebian
		}
		return onRHEL
	}
	render := func(name, target string) file {
		text, failure := content.Render(env.Catalogue, "openshift/prepare/"+name, s)
		err = errors.Join(err, failure)
		return file{filepath.Join(helper.Folder(p), name), change.SystemPath(env.Machine, target), text}
	}
	test := func(program string, arguments ...string) change.Program {
		return change.Program{Path: host.Programs[program], Arguments: arguments}
	}
	dnsWorks := func(health helper.Health) bool { return health.DNS }

	if s.ServeDNS || len(s.Leases) > 0 {
		config := render("dnsmasq.conf", "/etc/dnsmasq.d/openshift-"+p.Name+".conf")
		dnsmasq := service{unit: "dnsmasq", program: "dnsmasq", packageName: "dnsmasq",
			offers: dnsmasqOffers, beside: []string{change.SystemPath(env.Machine, "/etc/dnsmasq.conf"), change.SystemPath(env.Machine, "/etc/dnsmasq.d/*")},
			files: []file{config, render("dnsmasq-retry.conf", "/etc/systemd/system/dnsmasq.service.d/openshift-"+p.Name+".conf")},
			tests: []change.Program{test("dnsmasq", "--test", "--conf-file="+config.draft)}}
		if s.ServeDNS {
			dnsmasq.ports, dnsmasq.openings, dnsmasq.works = []string{"53"}, []string{"service=dns"}, dnsWorks
		}
		if len(s.Leases) > 0 {
			dnsmasq.openings, dnsmasq.works = append(dnsmasq.openings, "service=dhcp", "service=tftp"), nil
		}
		services = append(services, dnsmasq)
	}
	if !s.ServeDNS {
		config := render("named.conf", byFamily("/etc/named.conf", "/etc/bind/named.conf"))
		named := service{unit: "named", program: "named", packageName: byFamily("bind", "bind9"), files: []file{config}, offers: namedOffers,
			tests: []change.Program{test("named-checkconf", config.draft)}, ports: []string{"53"}, openings: []string{"service=dns"}, works: dnsWorks}
		for _, z := range s.Zones {
			text, failure := content.Render(env.Catalogue, "openshift/prepare/zone", z)
			written := file{filepath.Join(helper.Folder(p), z.Name+".zone"), filepath.Join(s.ZoneFolder, z.Name+".zone"), text}
			named.files, named.tests, err = append(named.files, written), append(named.tests, test("named-checkzone", z.Name, written.draft)), errors.Join(err, failure)
		}
		if helper.ServesDNS(p) {
			services = append(services, named)
		} else {
			forOthers = named.files[1:]
		}
	}
	if len(s.Pools) > 0 {
		config := render("haproxy.cfg", "/etc/haproxy/haproxy.cfg")
		haproxy := service{unit: "haproxy", program: "haproxy", packageName: "haproxy", files: []file{config}, offers: haproxyOffers,
			tests: []change.Program{test("haproxy", "-c", "-f", config.draft)}, works: func(health helper.Health) bool { return health.Balancer }}
		for _, own := range s.Pools {
			port := strconv.Itoa(int(own.Port))
			haproxy.ports, haproxy.openings = append(haproxy.ports, port), append(haproxy.openings, "port="+port+"/tcp")
		}
		services = append(services, haproxy)
	}
	if helper.ServesFiles(p) {
		config := render("nginx.conf", "/etc/nginx/openshift-files.conf")
		services = append(services, service{unit: "openshift-files", program: "nginx", packageName: "nginx",
			files: []file{config, render("openshift-files.service", "/etc/systemd/system/openshift-files.service"),
				{filepath.Join(helper.Folder(p), helper.Marker), filepath.Join(p.FileServer.Folder, helper.Marker), helper.MarkerText}},
			ports: []string{s.FilePort}, openings: []string{"port=" + s.FilePort + "/tcp"}, works: func(health helper.Health) bool { return health.Files }})
	}
	return services, forOthers, err
}

// Write writes the helper's configuration into the work folder, where no daemon reads it.
var Write = edit.Planner(func(ctx context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	host, unread := helper.InspectHost(env.Machine)
	services, files, err := servicesOf(ctx, env, host, p)
	if edit.Failed(fix, cmp.Or(unread, err)) {
		return
	}
	for _, s := range services {
		files = append(files, s.files...)
	}
	var drafts []change.File
	for _, f := range files {
		drafts = append(drafts, change.File{Path: f.draft, Text: f.text})
	}
	fix.AddFiles(env.Machine, msg.OCPFixWriteHelper, drafts...)
})
