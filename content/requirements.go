package content

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
)

// Requirements is what each distribution asks of a machine.
type Requirements struct {
	Distributions map[string]Distribution `yaml:"distributions"`
	// Modules are needed whatever the distribution and network plugin.
	Modules []Module `yaml:"modules"`
	// CISSysctls are checked, instead of set, under a hardening profile.
	CISSysctls []Sysctl `yaml:"cis-sysctls"`
	// Remnants are patterns of paths that any kind of cluster leaves behind.
	Remnants []string `yaml:"remnants"`
}

// Distribution is one way to run Kubernetes.
type Distribution struct {
	Name   string `yaml:"name"`
	Server Size   `yaml:"server"`
	Agent  Size   `yaml:"agent"`
	// DataDir holds the images. EtcdDir is below it unless absolute.
	DataDir string `yaml:"data-dir"`
	EtcdDir string `yaml:"etcd-dir"`

	PodRange     netip.Prefix   `yaml:"pod-range"`
	ServiceRange netip.Prefix   `yaml:"service-range"`
	Ports        []Port         `yaml:"ports"`
	DefaultCNI   string         `yaml:"default-cni"`
	CNIs         map[string]CNI `yaml:"cnis"`
	// Ranges must be open between nodes too, though nothing need listen there.
	Ranges []Port `yaml:"ranges"`
	// SameOnServers are the keys of config.yaml on which servers must agree, with their defaults.
	SameOnServers map[string]string `yaml:"same-on-servers"`

	// CPUv2 says which releases need x86-64-v2; nil if none is known to.
	CPUv2 *Threshold `yaml:"cpu-v2"`
	// CloudSetupToleratedFrom lists, for each minor release, the first that starts beside nm-cloud-setup.
	CloudSetupToleratedFrom []string `yaml:"cloud-setup-tolerated-from"`

	// State are paths that exist once the machine has been a node; relative ones are below DataDir.
	State []string `yaml:"state"`
	// Daemons are the process names that show the node to be running.
	Daemons []string `yaml:"daemons"`
}

// Size is a minimum. Zero asks for nothing.
type Size struct {
	CPUs     int     `yaml:"cpus"`
	MemoryGB float64 `yaml:"memory-gb"`
	// DiskGB is the size of the whole disk, FreeGB the room needed to install.
	DiskGB float64 `yaml:"disk-gb"`
	FreeGB float64 `yaml:"free-gb"`
}

// Threshold is the release from which something is certain, and an earlier one from which it is possible.
type Threshold struct {
	Possible string `yaml:"possible"`
	Certain  string `yaml:"certain"`
}

// Duty is a part of a node's role.
type Duty string

// The duties, as Rancher names them.
const (
	EtcdDuty         Duty = "etcd"
	ControlPlaneDuty Duty = "controlplane"
	WorkerDuty       Duty = "worker"
)

// Port is one that a node listens on.
type Port struct {
	Number int  `yaml:"port"`
	UDP    bool `yaml:"udp"`
	// First makes it a range, which ends at Number.
	First int `yaml:"first"`
	// Duties limits the port to nodes that have one of them, and From the nodes that connect to it.
	Duties []Duty `yaml:"duties"`
	From   []Duty `yaml:"from"`
	// Local ports need not be open to other nodes. Without an Ingress port the node still joins.
	Local   bool `yaml:"local"`
	Ingress bool `yaml:"ingress"`
	// BeforeJoining: once it has joined, a node blocks its own way to the port.
	BeforeJoining bool `yaml:"before-joining"`
}

// Protocol is tcp or udp.
func (p Port) Protocol() string {
	if p.UDP {
		return "udp"
	}
	return "tcp"
}

// Numbers is the port, or the ends of its range with a dash between.
func (p Port) Numbers() string {
	if p.First > 0 {
		return fmt.Sprintf("%d-%d", p.First, p.Number)
	}
	return strconv.Itoa(p.Number)
}

func (p Port) String() string { return p.Numbers() + "/" + p.Protocol() }

// ServedBy reports whether a node with these duties listens on the port.
func (p Port) ServedBy(duties []Duty) bool { return anyOf(p.Duties, duties) }

// UsedBy reports whether a node with these duties connects to the port on other nodes.
func (p Port) UsedBy(duties []Duty) bool { return !p.Local && anyOf(p.From, duties) }

func anyOf(wanted, duties []Duty) bool {
	return wanted == nil || slices.ContainsFunc(wanted, func(duty Duty) bool { return slices.Contains(duties, duty) })
}

// CNI is a network plugin as one distribution sets it up.
type CNI struct {
	Ports   []Port   `yaml:"ports"`
	Modules []Module `yaml:"modules"`
	// Kernel is the oldest that any release of the plugin runs on.
	Kernel string `yaml:"kernel"`
	// Unmanaged are the interfaces that NetworkManager must leave alone.
	Unmanaged []string `yaml:"unmanaged"`
}

// Module is a part of the kernel, with the build option that compiles it in.
type Module struct {
	Name   string `yaml:"name"`
	Option string `yaml:"option"`
	// Or does as well.
	Or *Module `yaml:"or"`
}

// Sysctl is a kernel parameter and its value.
type Sysctl struct {
	Name  string `yaml:"name"`
	Value string `yaml:"value"`
}

// Requirements reads the table afresh; few runs need it, so Load leaves it alone.
func (c *Catalogue) Requirements() (Requirements, error) {
	return Table[Requirements](c, "host/requirements.yaml")
}

// PortsFor lists what a node with these duties listens on. An unknown plugin adds nothing.
func (d Distribution) PortsFor(duties []Duty, cni string) []Port {
	return slices.DeleteFunc(slices.Concat(d.Ports, d.CNIs[cni].Ports), func(port Port) bool { return !port.ServedBy(duties) })
}
