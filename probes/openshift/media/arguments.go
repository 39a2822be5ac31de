package media

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"

	"heeler/probes/openshift/plan"
)

// kernelLine is ISOLINUX's "append" or GRUB's "linux", for an entry that boots CoreOS.
var kernelLine = regexp.MustCompile(`(?m)^[ \t]*(?:append|linux(?:efi|16)?)[ \t][^\r\n]*\bcoreos\.(?:inst|liveiso)[^\r\n]*`)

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
	if k.live() && k.Medium == PXE {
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

// With adds to each of the menu's entries the arguments that it lacks.
func (m Menu) With(arguments []string) string {
	return kernelLine.ReplaceAllStringFunc(m.Text, func(line string) string {
		present := strings.Fields(line)
		for _, argument := range arguments {
			if !slices.Contains(present, argument) {
				line += " " + argument
			}
		}
		return line
	})
}

// entries are the words of every kernel line, each line's sorted, since tools differ in order and repetition.
func (i *ISO) entries(added []string) [][]string {
	var entries [][]string
	for _, menu := range i.Menus {
		for _, line := range kernelLine.FindAllString(menu.With(added), -1) {
			entries = append(entries, slices.Compact(slices.Sorted(slices.Values(strings.Fields(line)))))
		}
	}
	return entries
}

// Mentions reports whether a boot menu holds the text.
func (i *ISO) Mentions(text string) bool {
	return slices.ContainsFunc(i.Menus, func(menu Menu) bool { return strings.Contains(menu.Text, text) })
}

// argument is the first value of that name in the boot menus, or "".
func (i *ISO) argument(name string) string {
	for _, word := range slices.Concat(i.entries(nil)...) {
		if value, found := strings.CutPrefix(word, name+"="); found {
			return value
		}
	}
	return ""
}
