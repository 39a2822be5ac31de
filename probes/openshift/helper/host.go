package helper

import (
	"cmp"
	"errors"
	"net/netip"

	"heeler/probes/command"
	"heeler/probes/machine"
)

// Host is the machine that heeler runs on, as a helper.
type Host struct {
	Addresses []netip.Addr
	// IsDebian is for Debian's family, whose paths and packages differ from RHEL's.
	IsDebian bool
	// Programs are the paths of the daemons and their tools. One that is not installed has none.
	Programs map[string]string
}

// InspectHost fails if any of that cannot be read.
func InspectHost(m machine.Machine) (Host, error) {
	host, errs := Host{Programs: map[string]string{}}, make([]error, 2)
	host.Addresses, errs[0] = OwnAddresses(m)
	host.IsDebian, errs[1] = m.Exists("/etc/debian_version")
	for _, name := range []string{"dnsmasq", "named", "named-checkconf", "named-checkzone", "haproxy", "nginx"} {
		// An ordinary user's PATH lacks /usr/sbin.
		if path, err := m.LookPath(name, "/usr/sbin"); !errors.Is(err, command.ErrNotFound) {
			host.Programs[name], errs = path, append(errs, err)
		}
	}
	return host, cmp.Or(errs...)
}

// OwnAddresses are those of all the machine's interfaces.
func OwnAddresses(m machine.Machine) (addresses []netip.Addr, err error) {
	devices, err := m.Interfaces()
	for _, device := range devices {
		for _, own := range device.Addresses {
			addresses = append(addresses, own.Addr())
		}
	}
	return addresses, err
}
