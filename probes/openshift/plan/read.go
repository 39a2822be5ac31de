package plan

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// maxBytes holds several thousand nodes.
const maxBytes = 1 << 20

// Load reads the plan that the run names, for a probe, and records what a summary needs of it.
// If that fails it blocks the report and gives nil.
func Load(env probes.Env, report *probes.Report) *Plan {
	plan, obstacles := Open(env)
	if plan == nil {
		report.Block(obstacles[0])
		return nil
	}
	var names []string
	for _, node := range plan.Nodes {
		// A summary hides these, and must keep the word "bootstrap".
		if node.Name != string(node.Role) {
			names = append(names, node.Name)
		}
	}
	report.Fact(key.NodeNames, strings.Join(names, " "))
	report.Fact(key.Distribution, key.DistributionIsOpenshift)
	report.Fact(key.OpenshiftVersion, plan.Version)
	return plan
}

// Probe runs examine with the run's plan, or is blocked. The subject may be empty.
func Probe(subject string, examine func(context.Context, probes.Env, *Plan, *probes.Report)) probes.Probe {
	return func(ctx context.Context, env probes.Env, report *probes.Report) {
		report.About(subject)
		if p := Load(env, report); p != nil {
			examine(ctx, env, p, report)
		}
	}
}

// Open reads the plan that the run names, for a fix. It gives either a plan or the obstacles.
func Open(env probes.Env) (*Plan, []probes.Finding) {
	path := env.Values[key.Plan]
	text, err := env.Machine.ReadText(path)
	if err != nil {
		return nil, []probes.Finding{probes.Unreadable(path, err)}
	}
	return Parse(env.Machine, path, text)
}

// Parse reads text as if it were the file at path. It gives either a plan or what is wrong with it.
func Parse(m machine.Machine, path, text string) (*Plan, []probes.Finding) {
	r := &reader{machine: m, path: path, lines: strings.Split(text, "\n")}
	var plan *Plan
	if root := r.parse(text); root != nil {
		plan = r.plan(r.section("", root))
		r.refuseUnknownKeys()
	}
	if len(r.faults) == 0 {
		return plan, nil
	}
	slices.SortStableFunc(r.faults, func(a, b probes.Evidence) int { return a.Line - b.Line })
	return nil, []probes.Finding{{Cause: cause.OCPPlanInvalid, Object: probes.File(path), Evidence: r.faults, Values: content.Values{key.Path: path}}}
}

var (
	wideAfterKey = regexp.MustCompile(`^[\s-]*[\w-]+：|^[^#]*[{,，]\s*[\w-]+：|^\s*[\x{3000}\x{a0}]|^[^#]*:[\x{3000}\x{a0}]|^[^#]*:\s+[“‘]`)
	faultyLine   = regexp.MustCompile(`^yaml: line (\d+): `)
)

func (r *reader) parse(text string) *yaml.Node {
	if len(text) > maxBytes {
		r.fault(0, msg.FileTooLarge(strconv.Itoa(maxBytes>>20)))
		return nil
	}
	for i, line := range r.lines {
		if wideAfterKey.MatchString(line) {
			r.fault(i+1, msg.OCPPlanFullWidth)
		}
	}
	if len(r.faults) > 0 {
		return nil
	}
	var document yaml.Node
	switch err := yaml.Unmarshal([]byte(text), &document); {
	case err != nil:
		line := 0
		if match := faultyLine.FindStringSubmatch(err.Error()); match != nil {
			line, _ = strconv.Atoi(match[1])
		}
		r.fault(line, msg.OCPPlanSyntax(faultyLine.ReplaceAllString(err.Error(), "")))
	case len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode:
		r.fault(0, msg.OCPPlanNotAPlan)
	default:
		return document.Content[0]
	}
	return nil
}

const (
	label = `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`
	host  = label + `(\.` + label + `)*`
	port  = `(:([1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]))?`
)

var (
	versionShape    = regexp.MustCompile(`^v?4\.(0|[1-9]\d?)(\.(0|[1-9]\d{0,2})(-[a-z0-9.-]+)?)?$`)
	machineShape    = regexp.MustCompile(`^(x86_64|aarch64|ppc64le|s390x)$`)
	labelShape      = regexp.MustCompile(`^` + label + `$`)
	domainShape     = regexp.MustCompile(`^` + host + `\.?$`)
	registryShape   = regexp.MustCompile(`^` + host + port + `$`)
	repositoryShape = regexp.MustCompile(`^[a-z0-9]+([._/-][a-z0-9]+)*$`)
	urlShape        = regexp.MustCompile(`^https?://(?i:` + host + `)` + port + `(/[\w.~-]+)*/?$`)
	proxyShape      = regexp.MustCompile(`^https?://([\w.~%!*+=:-]+@)?(?i:` + host + `)` + port + `/?$`)
	bypassShape     = regexp.MustCompile(`^(\*|\.?` + host + `(/\d{1,2})?)$`)
	roleShape       = regexp.MustCompile(`^(bootstrap|master|worker)$`)
	typeShape       = regexp.MustCompile(`^(openshiftsdn|ovnkubernetes)$`)
	interfaceShape  = regexp.MustCompile(`^[a-zA-Z0-9][\w.-]{0,14}$`)
	diskShape       = regexp.MustCompile(`^(/dev/)?\w[\w.:+-]*(/\w[\w.:+-]*)*$`)
)

func (r *reader) plan(top *section) *Plan {
	top.require("version", "name", "domain", "helper", "nodes")
	p := &Plan{
		Path:         r.path,
		Version:      strings.TrimPrefix(top.lower("version", versionShape, msg.OCPPlanBadVersion), "v"),
		Architecture: cmp.Or(top.lower("architecture", machineShape, msg.OCPPlanBadArchitecture), "x86_64"),
		Name:         top.lower("name", labelShape, msg.OCPPlanBadLabel),
		Domain:       strings.TrimSuffix(top.lower("domain", domainShape, msg.OCPPlanBadDomain), "."),
		Helper:       top.address("helper"),
		WorkFolder:   cmp.Or(top.file("work-folder"), filepath.Dir(r.path)),
		TFTPFolder:   top.servedFolder("tftp-folder", "/var/lib/tftpboot"),
		SSHKey:       top.file("ssh-key"),
		PullSecret:   top.file("pull-secret"),
		Mirror:       readMirror(top.sub("mirror")),
		Proxy:        readProxy(top.sub("proxy")),
	}
	p.APIBalancer = cmp.Or(top.address("api-balancer"), p.Helper)
	p.IngressBalancer = cmp.Or(top.address("ingress-balancer"), p.Helper)
	p.InstallFolder = cmp.Or(top.file("install-folder"), filepath.Join(p.WorkFolder, "install"))
	files := top.sub("file-server")
	p.FileServer = FileServer{
		URL:    cmp.Or(strings.TrimSuffix(files.shaped("url", files.text("url"), urlShape, msg.OCPPlanBadURL), "/"), "http://"+p.Helper.String()+":8080"),
		Folder: files.servedFolder("folder", "/var/www/html"),
	}
	p.readNetwork(top.sub("network"))
	p.readNodes(top)
	p.checkFolders(top)
	return p
}

func readMirror(s *section) Mirror {
	mirror := Mirror{
		Registry:   s.lower("registry", registryShape, msg.OCPPlanBadRegistry),
		Repository: s.lower("repository", repositoryShape, msg.OCPPlanBadRepository),
		CA:         s.file("ca"),
		Address:    s.address("address"),
	}
	if mirror.Registry != "" {
		mirror.Repository = cmp.Or(mirror.Repository, "ocp4/openshift4")
	} else if mirror.Repository != "" || mirror.Address.IsValid() {
		s.require("registry")
	}
	return mirror
}

func readProxy(s *section) Proxy {
	proxy := Proxy{
		HTTP:  s.shaped("http", s.text("http"), proxyShape, msg.OCPPlanBadProxy),
		HTTPS: s.shaped("https", s.text("https"), proxyShape, msg.OCPPlanBadProxy),
	}
	if strings.HasPrefix(proxy.HTTP, "https:") {
		s.refuse("http", msg.OCPPlanBadProxy(s.prefix+"http"))
	}
	for _, bypass := range s.list("no-proxy") {
		proxy.NoProxy = append(proxy.NoProxy, s.shaped("no-proxy", strings.ToLower(bypass), bypassShape, msg.OCPPlanBadBypass))
	}
	return proxy
}

func (p *Plan) readNetwork(s *section) {
	s.require("machines")
	p.Network = Network{
		Machines: s.addressRange("machines"), Gateway: s.address("gateway"),
		DNS: s.addresses("dns"), Forwarders: s.addresses("forwarders"),
		Pods:       cmp.Or(s.addressRange("pods"), netip.MustParsePrefix("10.128.0.0/14")),
		Services:   cmp.Or(s.addressRange("services"), netip.MustParsePrefix("172.30.0.0/16")),
		HostPrefix: cmp.Or(s.number("host-prefix"), 23),
		Type:       OVN,
	}
	if p.Network.DNS == nil {
		p.Network.DNS = []netip.Addr{p.Helper}
	}
	if named := s.lower("type", typeShape, msg.OCPPlanBadType); strings.EqualFold(named, SDN) {
		p.Network.Type = SDN
	} else if named == "" && p.Version != "" {
		p.Network.Type = p.DefaultNetworkType()
	}
	p.checkOnNetwork(s, "gateway", p.Network.Gateway)
	if p.Network.HostPrefix < p.Network.Pods.Bits() || p.Network.HostPrefix > 30 {
		s.refuse("host-prefix", msg.OCPPlanBadHostPrefix(strconv.Itoa(p.Network.Pods.Bits()), s.prefix+"host-prefix"))
	}
}

func (p *Plan) readNode(s *section) Node {
	s.require("name", "role", "address")
	name := strings.TrimSuffix(strings.ToLower(s.text("name")), "."+p.ClusterDomain())
	disk := s.shaped("disk", s.text("disk"), diskShape, msg.OCPPlanBadDisk)
	node := Node{
		Name:      s.shaped("name", name, labelShape, msg.OCPPlanBadLabel),
		Role:      Role(s.lower("role", roleShape, msg.OCPPlanBadRole)),
		Address:   s.address("address"),
		Interface: s.shaped("interface", s.text("interface"), interfaceShape, msg.OCPPlanBadInterface),
		Disk:      "/dev/" + strings.TrimPrefix(cmp.Or(disk, "sda"), "/dev/"),
		CPUs:      s.number("cpus"), MemoryGB: s.number("memory-gb"), DiskGB: s.number("disk-gb"),
	}
	if text := s.text("mac"); text != "" {
		mac, _ := net.ParseMAC(text)
		if node.MAC = mac.String(); len(mac) != 6 {
			s.refuse("mac", msg.OCPPlanBadMac(s.prefix+"mac"))
		}
	}
	return node
}
