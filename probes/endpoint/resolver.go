package endpoint

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/probes/machine"
)

const (
	// dnsTimeout leaves most of the walk's time for an address that the hosts file or a second server gives.
	dnsTimeout = 3 * time.Second
	// The C library reads no more nameserver lines than this.
	maxNameservers = 3
	// systemd-resolved answers from the hosts file too; pods are given the servers behind it.
	resolvedStub     = "127.0.0.53:53"
	resolvedUpstream = "/run/systemd/resolve/resolv.conf"
	hostsFile        = "/etc/hosts"
)

// resolver keeps the hosts file and DNS apart, which the standard one does not: pods see only DNS.
type resolver struct {
	machine machine.Machine
	// chosen replaces the servers of resolv.conf, if it has a host.
	chosen hostPort
	resolvConf
}

type resolvConf struct {
	servers, search []string
	ndots           int
	err             error
}

// lookup is what the hosts file and DNS say of one name.
type lookup struct {
	// fixed is set for an IP address or localhost, which nobody is asked about.
	fixed, hosts []netip.Addr
	// answers are in the order of the servers, up to the first that gave a definite one.
	answers []dnsAnswer
	// err is of a file of the resolver's that could not be read, and may have said otherwise.
	err error
}

func (l lookup) dns() []netip.Addr {
	if len(l.answers) == 0 {
		return nil
	}
	return l.answers[len(l.answers)-1].addresses
}

// addresses are those that a program on this machine would use.
func (l lookup) addresses() []netip.Addr {
	if local := slices.Concat(l.fixed, l.hosts); len(local) > 0 {
		return local
	}
	return l.dns()
}

func newResolver(m machine.Machine, chosen hostPort) resolver {
	return resolver{m, chosen, readResolvConf(m, "/etc/resolv.conf")}
}

func (r resolver) resolve(ctx context.Context, name string) lookup {
	if name == "" {
		return lookup{}
	}
	if address, err := netip.ParseAddr(name); err == nil {
		return lookup{fixed: []netip.Addr{address}}
	}
	if name == "localhost" {
		return lookup{fixed: []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}}
	}
	ctx, cancel := context.WithTimeout(ctx, dnsTimeout)
	defer cancel()
	hosts, hostsErr := readHosts(r.machine, name)
	servers, serversErr := r.serversToAsk(ctx, hosts != nil)
	return lookup{hosts: hosts, answers: askInOrder(ctx, servers, r.candidates(name)), err: cmp.Or(hostsErr, r.err, serversErr)}
}

func (r resolver) serversToAsk(ctx context.Context, inHostsFile bool) (servers []string, err error) {
	if r.chosen.host != "" {
		for _, address := range (resolver{machine: r.machine, resolvConf: r.resolvConf}).resolve(ctx, r.chosen.host).addresses() {
			servers = append(servers, hostPort{address.String(), r.chosen.port}.String())
		}
		return servers, nil
	}
	if inHostsFile && slices.Equal(r.servers, []string{resolvedStub}) {
		upstream := readResolvConf(r.machine, resolvedUpstream)
		return upstream.servers, upstream.err
	}
	return r.servers, nil
}

// candidates are the full names to try, in the C library's order.
func (c resolvConf) candidates(name string) []string {
	var searched []string
	for _, domain := range c.search {
		if domain = strings.Trim(domain, "."); domain != "" {
			searched = append(searched, name+"."+domain+".")
		}
	}
	if strings.Count(name, ".") >= c.ndots {
		return slices.Insert(searched, 0, name+".")
	}
	return append(searched, name+".")
}

func readResolvConf(m machine.Machine, path string) resolvConf {
	table, err := readTable(m, path)
	conf := resolvConf{ndots: 1, err: err}
	for _, fields := range table {
		switch fields[0] {
		case "nameserver":
			if address, err := netip.ParseAddr(fields[1]); err == nil && len(conf.servers) < maxNameservers {
				conf.servers = append(conf.servers, netip.AddrPortFrom(address, 53).String())
			}
		case "search", "domain":
			conf.search = fields[1:]
		case "options":
			for _, option := range fields[1:] {
				if number, found := strings.CutPrefix(option, "ndots:"); found {
					conf.ndots, _ = strconv.Atoi(number)
				}
			}
		}
	}
	return conf
}

func readHosts(m machine.Machine, name string) (addresses []netip.Addr, err error) {
	table, err := readTable(m, hostsFile)
	isName := func(listed string) bool { return strings.EqualFold(strings.TrimSuffix(listed, "."), name) }
	for _, fields := range table {
		if address, err := netip.ParseAddr(fields[0]); err == nil && slices.ContainsFunc(fields[1:], isName) {
			addresses = append(addresses, address)
		}
	}
	return sortedOnce(addresses), err
}

// readTable returns the lines with two fields or more. An absent file has none.
func readTable(m machine.Machine, path string) (table [][]string, err error) {
	data, err := m.ReadFile(path)
	if machine.IsAbsent(err) {
		return nil, nil
	}
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) >= 2 {
			table = append(table, fields)
		}
	}
	return table, err
}

func sortedOnce(addresses []netip.Addr) []netip.Addr {
	slices.SortFunc(addresses, netip.Addr.Compare)
	return slices.Compact(addresses)
}
