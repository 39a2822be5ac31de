package media

import (
	"fmt"
	"net"
	"strings"

	"heeler/content/key"
	"heeler/probes/openshift/plan"
)

// Arguments install CoreOS on a node, with its static address.
func (k *Kit) Arguments(node plan.Node) []string {
	arguments, servers := []string{"rd.neednet=1"}, k.Network.DNS
	if k.live() {
		arguments = append(arguments, "coreos.inst.install_dev="+node.Disk)
	} else {
		arguments = append(arguments, "coreos.inst=yes", "coreos.inst.install_dev="+strings.TrimPrefix(node.Disk, "/dev/"), "coreos.inst.image_url="+k.url(metal))
		// The old installer hands only one nameserver= on to the installed system.
		servers = servers[:1]
	}
	if k.live() && k.Medium == key.MediaIsPXE {
		arguments = append(arguments, "coreos.live.rootfs_url="+k.url(rootfs))
	}
	gateway := ""
	if k.Network.Gateway.IsValid() {
		gateway = k.Network.Gateway.String()
	}
	mask := net.IP(net.CIDRMask(k.Network.Machines.Bits(), 32))
	arguments = append(arguments, "coreos.inst.ignition_url="+k.IgnitionURL(node.Role),
		fmt.Sprintf("ip=%s::%s:%s:%s:%s:none", node.Address, gateway, mask, k.FQDN(node), node.Interface))
	for _, server := range servers {
		arguments = append(arguments, "nameserver="+server.String())
	}
	return arguments
}
