package host

import (
	"cmp"
	"net/netip"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/settings"
)

const (
	rke2      = key.DistributionIsRKE2
	k3s       = key.DistributionIsK3s
	rke1      = key.DistributionIsRKE1
	openShift = key.DistributionIsOpenshift
)

var dutiesOf = map[string][]content.Duty{
	key.RoleIsServer: {content.EtcdDuty, content.ControlPlaneDuty, content.WorkerDuty},
	key.RoleIsAgent:  {content.WorkerDuty},
	"etcd":           {content.EtcdDuty},
	"controlplane":   {content.ControlPlaneDuty},
	"control-plane":  {content.ControlPlaneDuty},
	"worker":         {content.WorkerDuty},
	"master":         {content.EtcdDuty, content.ControlPlaneDuty},
	"bootstrap":      {content.EtcdDuty, content.ControlPlaneDuty},
}

// node is the machine and what it is meant to be. It does not change once identified.
type node struct {
	table content.Requirements
	needs content.Distribution

	distribution, role, cni string
	// assumed: nothing given or installed says which distribution is meant.
	assumed bool
	duties  []content.Duty
	// version is nil when not known.
	version        *version.Version
	pods, services []netip.Prefix
	// rangesGiven: by an answer or a setting.
	rangesGiven bool
	// nodeIPs are the answer's and then the setting's. server is the URL that the node is to join.
	nodeIPs []string
	server  string
	// portsMeasured: real packets have been sent, which say more of the ports than the rules in force do.
	portsMeasured bool

	config       config
	syntaxErrors []settings.Fault
	service      settings.Service
	dataDir      string
	osRelease    map[string]string
	processes    []process
	// state are the files that show this distribution to have run here.
	state []string
	// configured: there is a config.yaml, a drop-in, a flag or a variable.
	configured bool
	// What only root may read makes heeler less sure, and must not look like a bare machine.
	configHidden, stateHidden bool
	// starting: the service runs, but has not got far enough to leave state.
	starting bool
}

// identify takes each value from the answers, else from what is installed, else from the defaults.
func (in *inspector) identify() *probes.Finding {
	var err error
	if in.table, err = in.env.Catalogue.Requirements(); err != nil {
		return unusable("requirements.yaml", err.Error())
	}
	found := installed.Detect(in.env.Machine)
	named := cmp.Or(in.answer(key.Distribution), found.Distribution())
	in.distribution, in.assumed = cmp.Or(named, rke2), named == ""
	if in.needs = in.table.Distributions[in.distribution]; in.needs.Name == "" {
		return unusable("distribution", in.distribution)
	}
	in.osRelease = assignments(cmp.Or(in.read("/etc/os-release"), in.read("/usr/lib/os-release")))
	in.processes = listProcesses(in.env.Machine)
	in.configHidden = in.misses(in.readConfig)
	in.dataDir = cmp.Or(in.config.Value("data-dir"), in.needs.DataDir)
	in.stateHidden = in.misses(func() { in.state = in.stateOf(in.needs, in.dataDir) })
	in.starting = in.isEngine() && !in.running() && in.runs(in.needs.Daemons...) && in.exists(in.dataDir)
	in.cni = cmp.Or(in.answer(key.CNI), in.config.cni(), in.needs.DefaultCNI)
	in.nodeIPs = append(in.env.Names(key.NodeIP), in.config.Values("node-ip")...)
	in.server, in.portsMeasured = strings.TrimSpace(in.env.Values[key.Server]), in.answer(key.PortsMeasured) != ""
	return cmp.Or(in.identifyRole(found), in.identifyVersion(), in.identifyRanges())
}

func unusable(name, value string) *probes.Finding {
	return &probes.Finding{Cause: cause.HostAnswerUnusable, Evidence: cite(name, value)}
}

func (in *inspector) answer(name key.ID) string {
	return strings.ToLower(strings.TrimSpace(in.env.Values[name]))
}

func (in *inspector) identifyRole(found installed.Found) *probes.Finding {
	names := in.env.Names(key.Role)
	if len(names) == 0 {
		names = []string{in.installedRole(found)}
	}
	in.role = strings.ToLower(strings.Join(names, ","))
	for name := range strings.SplitSeq(in.role, ",") {
		if dutiesOf[name] == nil {
			return unusable("role", name)
		}
		in.duties = append(in.duties, dutiesOf[name]...)
	}
	if in.distribution == k3s && in.role == key.RoleIsServer && !in.config.On("cluster-init") && in.config.Value("server") == "" {
		// A lone K3s server keeps its data in SQLite.
		in.duties = slices.DeleteFunc(in.duties, func(duty content.Duty) bool { return duty == content.EtcdDuty })
	}
	return nil
}

func (in *inspector) installedRole(found installed.Found) string {
	switch {
	case found.Has(installed.Role(in.distribution + "-agent")):
		return key.RoleIsAgent
	case !in.isEngine() && in.running() && !in.runs("etcd", "kube-apiserver"):
		return "worker"
	}
	return key.RoleIsServer
}

func (in *inspector) identifyVersion() *probes.Finding {
	text := in.answer(key.Version)
	if text == "" {
		return nil
	}
	var err error
	if in.version, err = version.ParseGeneric(text); err != nil {
		return unusable("version", text)
	}
	return nil
}

func (in *inspector) identifyRanges() (trouble *probes.Finding) {
	ranges := func(name key.ID, standard netip.Prefix) []netip.Prefix {
		var prefixes []netip.Prefix
		for _, text := range in.env.Names(name) {
			prefix, err := netip.ParsePrefix(text)
			if err != nil {
				trouble = unusable(name.String(), text)
			}
			prefixes = append(prefixes, prefix.Masked())
		}
		if prefixes == nil {
			prefixes = in.config.prefixes(name.String())
		}
		if prefixes == nil {
			return []netip.Prefix{standard}
		}
		in.rangesGiven = true
		return prefixes
	}
	in.pods = ranges(key.ClusterCIDR, in.needs.PodRange)
	in.services = ranges(key.ServiceCIDR, in.needs.ServiceRange)
	return trouble
}

func (in *inspector) stateOf(distribution content.Distribution, dataDir string) []string {
	var found []string
	for _, name := range distribution.State {
		if name = below(dataDir, name); in.exists(name) {
			found = append(found, name)
		}
	}
	return found
}

func below(folder, name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(folder, name)
}

// running needs the files too, because Rancher in Docker has a k3s process of its own.
func (n *node) running() bool {
	return (len(n.state) > 0 || n.stateHidden) && n.runs(n.needs.Daemons...)
}

// wasNode: the distribution has been started here, so ports and routes may be its own.
func (n *node) wasNode() bool { return len(n.state) > 0 || n.stateHidden || n.starting }

// isEngine is true of RKE2 and K3s, which share their code and their config.yaml.
func (n *node) isEngine() bool { return n.distribution == rke2 || n.distribution == k3s }

func (n *node) has(duty content.Duty) bool { return slices.Contains(n.duties, duty) }

func (n *node) isServer() bool { return n.has(content.EtcdDuty) || n.has(content.ControlPlaneDuty) }

func (n *node) size() content.Size {
	if n.isServer() {
		return n.needs.Server
	}
	return n.needs.Agent
}

func (n *node) ports() []content.Port { return n.needs.PortsFor(n.duties, n.cni) }

func (n *node) clusterRanges() []netip.Prefix { return slices.Concat(n.pods, n.services) }

// awaitsCoreOS: OpenShift will wipe this system, so only the hardware matters.
func (n *node) awaitsCoreOS() bool {
	return n.distribution == openShift && !n.wasNode() && n.osRelease["ID"] != "rhcos" && n.osRelease["VARIANT_ID"] != "coreos"
}

// from and before are both false when the version is not known.
func (n *node) from(release string) bool {
	return n.version != nil && n.version.AtLeast(version.MustParseGeneric(release))
}

func (n *node) before(release string) bool { return n.version != nil && !n.from(release) }
