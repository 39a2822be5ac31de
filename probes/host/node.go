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
	rke2      = "rke2"
	k3s       = "k3s"
	rke1      = "rke1"
	openShift = "openshift"
)

var dutiesOf = map[string][]content.Duty{
	"server":        {content.EtcdDuty, content.ControlPlaneDuty, content.WorkerDuty},
	"agent":         {content.WorkerDuty},
	"etcd":          {content.EtcdDuty},
	"controlplane":  {content.ControlPlaneDuty},
	"control-plane": {content.ControlPlaneDuty},
	"worker":        {content.WorkerDuty},
	"master":        {content.EtcdDuty, content.ControlPlaneDuty},
	"bootstrap":     {content.EtcdDuty, content.ControlPlaneDuty},
}

// node is the machine and what it is meant to be. It does not change once identified.
type node struct {
	env   probes.Env
	table content.Requirements
	needs content.Distribution

	distribution, role, cni string
	// assumed: nothing given or installed says which distribution is meant.
	assumed bool
	duties  []content.Duty
	// version is nil when not known.
	version        *version.Version
	pods, services []netip.Prefix

	config    config
	service   settings.Service
	dataDir   string
	osRelease map[string]string
	processes []process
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
func (e *exam) identify() *probes.Finding {
	var err error
	if e.table, err = e.env.Catalogue.Requirements(); err != nil {
		return unusable("requirements.yaml", err.Error())
	}
	found := installed.Detect(e.env.Machine)
	named := cmp.Or(e.answer(key.Distribution), found.Distribution())
	e.distribution, e.assumed = cmp.Or(named, rke2), named == ""
	if e.needs = e.table.Distributions[e.distribution]; e.needs.Name == "" {
		return unusable("distribution", e.distribution)
	}
	e.osRelease = assignments(cmp.Or(e.read("/etc/os-release"), e.read("/usr/lib/os-release")))
	e.processes = listProcesses(e.env.Machine)
	e.configHidden = e.misses(e.readConfig)
	e.dataDir = cmp.Or(e.config.Value("data-dir"), e.needs.DataDir)
	e.stateHidden = e.misses(func() { e.state = e.stateOf(e.needs, e.dataDir) })
	e.starting = e.isEngine() && !e.running() && e.runs(e.needs.Daemons...) && e.exists(e.dataDir)
	e.cni = cmp.Or(e.answer(key.CNI), e.config.cni(), e.needs.DefaultCNI)
	return cmp.Or(e.identifyRole(found), e.identifyVersion(), e.identifyRanges())
}

func unusable(key, value string) *probes.Finding {
	return &probes.Finding{Cause: cause.HostAnswerUnusable, Evidence: cite(key, value)}
}

func (n *node) answer(key key.ID) string {
	return strings.ToLower(strings.TrimSpace(n.env.Values[key]))
}

func (e *exam) identifyRole(found installed.Found) *probes.Finding {
	names := e.env.Names(key.Role)
	if len(names) == 0 {
		names = []string{e.installedRole(found)}
	}
	e.role = strings.ToLower(strings.Join(names, ","))
	for name := range strings.SplitSeq(e.role, ",") {
		if dutiesOf[name] == nil {
			return unusable("role", name)
		}
		e.duties = append(e.duties, dutiesOf[name]...)
	}
	if e.distribution == k3s && e.role == "server" && !e.config.On("cluster-init") && e.config.Value("server") == "" {
		// A lone K3s server keeps its data in SQLite.
		e.duties = slices.DeleteFunc(e.duties, func(duty content.Duty) bool { return duty == content.EtcdDuty })
	}
	return nil
}

func (e *exam) installedRole(found installed.Found) string {
	switch {
	case found.Has(installed.Role(e.distribution + "-agent")):
		return "agent"
	case !e.isEngine() && e.running() && !e.runs("etcd", "kube-apiserver"):
		return "worker"
	}
	return "server"
}

func (n *node) identifyVersion() *probes.Finding {
	text := n.answer(key.Version)
	if text == "" {
		return nil
	}
	var err error
	if n.version, err = version.ParseGeneric(text); err != nil {
		return unusable("version", text)
	}
	return nil
}

func (n *node) identifyRanges() (trouble *probes.Finding) {
	ranges := func(key key.ID, standard netip.Prefix) []netip.Prefix {
		var prefixes []netip.Prefix
		for _, text := range n.env.Names(key) {
			prefix, err := netip.ParsePrefix(text)
			if err != nil {
				trouble = unusable(key.String(), text)
			}
			prefixes = append(prefixes, prefix.Masked())
		}
		if prefixes == nil {
			prefixes = n.config.prefixes(key.String())
		}
		if prefixes == nil {
			return []netip.Prefix{standard}
		}
		return prefixes
	}
	n.pods = ranges(key.ClusterCIDR, n.needs.PodRange)
	n.services = ranges(key.ServiceCIDR, n.needs.ServiceRange)
	return trouble
}

func (e *exam) stateOf(distribution content.Distribution, dataDir string) []string {
	var found []string
	for _, name := range distribution.State {
		if name = below(dataDir, name); e.exists(name) {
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
