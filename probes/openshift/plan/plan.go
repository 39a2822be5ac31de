// Package plan reads the file that describes one OpenShift cluster on bare metal.
// Every stage of the install takes its names, addresses and folders from it.
package plan

import (
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/probes"
)

// Plan is a plan file that passed validation, with its defaults filled in and its paths absolute.
// Names, addresses, devices and URLs are safe in any generated file; paths need quoting.
type Plan struct {
	// Path is the file that the plan was read from.
	Path string
	// Version is 4.16 or 4.16.20, without a v. Architecture is spelt as in a release's tag: x86_64.
	Version, Architecture string
	Name, Domain          string
	// Helper serves DNS, files and, unless the plan names others, both balancers.
	Helper, APIBalancer, IngressBalancer netip.Addr
	// WorkFolder holds what heeler writes. InstallFolder is the installer's --dir.
	WorkFolder, InstallFolder string
	// TFTPFolder is where machines that boot from the network find their loader and its entries.
	TFTPFolder string
	FileServer FileServer
	Network    Network
	Nodes      []Node
	// SSHKey is the path of a public key, and PullSecret that of the JSON file. Either may be empty.
	SSHKey, PullSecret string
	Mirror             Mirror
	Proxy              Proxy
}

// FileServer serves Folder at URL, which has no slash at its end.
type FileServer struct{ URL, Folder string }

// Network is the machines' own network, and the two ranges that exist only inside the cluster.
type Network struct {
	Machines netip.Prefix
	// Gateway is the zero address on a network without one.
	Gateway netip.Addr
	// DNS are the servers that nodes ask. Forwarders are those that the helper asks for other names.
	DNS, Forwarders []netip.Addr
	Pods, Services  netip.Prefix
	HostPrefix      int
	// Type is SDN or OVN.
	Type string
}

// The network types.
const (
	SDN = "OpenShiftSDN"
	OVN = "OVNKubernetes"
)

// Role is a node's job, and the name of its Ignition file.
type Role string

// The roles.
const (
	Bootstrap Role = "bootstrap"
	Master    Role = "master"
	Worker    Role = "worker"
)

// Roles lists them in the order in which their machines are booted.
func Roles() []Role { return []Role{Bootstrap, Master, Worker} }

// Node is one machine.
type Node struct {
	// Name is one label, without the cluster's domain.
	Name    string
	Role    Role
	Address netip.Addr
	// MAC is in lower case with colons. It and Interface may be empty.
	MAC, Interface string
	// Disk is the device to install on, such as /dev/sda.
	Disk string
	// The sizes are zero where the plan does not give them.
	CPUs, MemoryGB, DiskGB int
}

// Mirror is the registry that holds the release. Registry, a host with its port if any, is empty when there is none.
type Mirror struct {
	Registry, Repository string
	// CA is the path of the certificate that signed the registry's, and may be empty.
	CA string
	// Address is set when the helper's DNS is to know the registry's name.
	Address netip.Addr
}

// Host is the registry without its port.
func (m Mirror) Host() string {
	host, _, _ := strings.Cut(m.Registry, ":")
	return host
}

// HostPort is where the file server listens.
func (f FileServer) HostPort() (host, port string) {
	parsed, _ := url.Parse(f.URL)
	if port = parsed.Port(); port == "" {
		port = map[string]string{"http": "80", "https": "443"}[parsed.Scheme]
	}
	return strings.ToLower(parsed.Hostname()), port
}

// Proxy is how nodes reach the outside. NoProxy has the user's own entries only.
type Proxy struct {
	HTTP, HTTPS string
	NoProxy     []string
}

// Used reports whether the plan names a proxy.
func (p Proxy) Used() bool { return p.HTTP != "" || p.HTTPS != "" }

// AtLeast compares the plan's version with one such as "4.6".
func (p *Plan) AtLeast(other string) bool {
	return version.MustParseGeneric(p.Version).AtLeast(version.MustParseGeneric(other))
}

// ClusterDomain is the name under which all the cluster's records are.
func (p *Plan) ClusterDomain() string { return p.Name + "." + p.Domain }

// API is the name that clients use.
func (p *Plan) API() string { return "api." + p.ClusterDomain() }

// APIInt is the name that nodes use.
func (p *Plan) APIInt() string { return "api-int." + p.ClusterDomain() }

// Apps is the domain of the wildcard record.
func (p *Plan) Apps() string { return "apps." + p.ClusterDomain() }

// HelperName is the helper's own record.
func (p *Plan) HelperName() string { return "helper." + p.ClusterDomain() }

// IsHelper reports whether a name or an address is the helper's.
func (p *Plan) IsHelper(host string) bool {
	return host == p.Helper.String() || host == p.HelperName() || host == p.Mirror.Host() && p.Mirror.Address == p.Helper
}

// FQDN is a node's full name.
func (p *Plan) FQDN(node Node) string { return node.Name + "." + p.ClusterDomain() }

// Ref is a machine as a finding names it. A summary hides that name, and must keep words such as "bootstrap".
func (p *Plan) Ref(node Node) probes.Ref {
	if node.Name == string(node.Role) {
		return HostAt(node.Address)
	}
	return probes.Node(p.FQDN(node))
}

// HostAt is a machine that is known by its address.
func HostAt(address netip.Addr) probes.Ref { return probes.ThisHost().On(address.String()) }

// IgnitionURL is where a booting machine of that role fetches its Ignition file.
func (p *Plan) IgnitionURL(role Role) string { return p.FileServer.URL + "/" + string(role) + ".ign" }

// ServedIgnition is the file behind IgnitionURL.
func (p *Plan) ServedIgnition(role Role) string {
	return filepath.Join(p.FileServer.Folder, string(role)+".ign")
}

// Kubeconfig is the administrator's, once the installer has made the Ignition files.
func (p *Plan) Kubeconfig() string { return filepath.Join(p.InstallFolder, "auth", "kubeconfig") }

// NodesOf lists the nodes of these roles, in the plan's order.
func (p *Plan) NodesOf(roles ...Role) []Node {
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(node Node) bool { return !slices.Contains(roles, node.Role) })
}

// CNI is the network type as the host and network flows spell it.
func (p *Plan) CNI() string {
	if p.Network.Type == SDN {
		return "sdn"
	}
	return "ovn"
}

// DefaultNetworkType is what this version's installer takes when none is named.
func (p *Plan) DefaultNetworkType() string {
	if p.AtLeast("4.12") {
		return OVN
	}
	return SDN
}
