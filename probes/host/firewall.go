package host

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/host/internal/netfilter"
)

// firewall is a program with its rules, and the commands that add to them.
type firewall struct {
	name string
	// advice is the flag that picks the steps for this program, if it has any.
	advice              key.ID
	open, trust, reload content.Command
	filter              netfilter.Filter
	// denies: the user has rules that come before those which the commands add.
	denies bool
	// unread: some of its rules could not be read.
	unread bool
}

var (
	firewalld = firewall{name: "firewalld", advice: key.Firewalld, open: "sudo firewall-cmd --permanent --add-port={port}",
		trust: "sudo firewall-cmd --permanent --zone=trusted --add-source={range}", reload: "sudo firewall-cmd --reload"}
	ufw = firewall{name: "ufw", advice: key.Ufw, open: "sudo ufw allow {port}", trust: "sudo ufw allow from {range}"}
)

// handWritten gets its rules at the top, for this machine's own network.
func handWritten(f netfilter.Filter) firewall {
	if f.Program == "nft" {
		family, table, _ := strings.Cut(f.Table, " ")
		insert := content.Command("sudo nft insert rule " + family + " " + content.Quote(table) + " " + content.Quote(f.Chain) + " ip saddr {range}")
		return firewall{name: "nft " + f.Table + " " + f.Chain, open: insert + " {protocol} dport {number} accept", trust: insert + " accept", filter: f}
	}
	insert := content.Command("sudo " + f.Program + " -t " + content.Quote(f.Table) + " -I " + f.Chain + " -s {range}")
	return firewall{name: f.Program + " " + f.Chain, open: insert + " -p {protocol} --dport {number} -j ACCEPT", trust: insert + " -j ACCEPT", filter: f}
}

// judgement is what a firewall does to the node's ports and the cluster's ranges.
type judgement struct {
	// closed are open to no node, distant only to other networks, and limited to some sources or under a condition.
	closed, distant, limited []content.Port
	distrusted               []netip.Prefix
}

func (j judgement) blocks() bool { return len(j.closed)+len(j.distant)+len(j.distrusted) > 0 }

// firewalls are the saved rules, which hold after a reload or a reboot, and those in the kernel.
type firewalls struct {
	saved    []firewall
	inKernel []netfilter.Filter
	link     link
}

func (in *inspector) firewalls() firewalls {
	all := firewalls{link: in.network().linkOf(in.nodeIPs)}
	add := func(wall firewall, read func(firewall) firewall) {
		unread := in.misses(func() { wall = read(wall) })
		wall.unread = unread
		all.saved = append(all.saved, wall)
	}
	if in.seesProcesses() && in.runs(firewalld.name) {
		add(firewalld, func(wall firewall) firewall { return in.readFirewalld(wall, all.link.device) })
	}
	if in.hasUfw() {
		add(ufw, in.readUfw)
	}
	all.inKernel = in.filtersInKernel()
	return all
}

func (a *analysis) checkFirewalls(all firewalls) {
	var manager firewall
	var limited []content.Port
	blocked := false
	for _, manager = range all.saved {
		if manager.unread {
			a.find(probes.Finding{Cause: cause.NodeFirewallActive, Detail: detail(msg.HostFirewallUnread(manager.name)), Values: content.Values{manager.advice: content.Yes}})
			blocked = true
			continue
		}
		j := a.judge(manager.filter, all.link)
		if limited = append(limited, j.limited...); j.blocks() {
			a.find(a.blocking(manager, j, all.link))
			blocked = true
		}
	}
	for _, filter := range all.inKernel {
		j := a.judge(filter, all.link)
		if a.portsMeasured {
			j = judgement{distrusted: j.distrusted}
		}
		limited = append(limited, j.limited...)
		// One finding is enough, and the manager's own comes first, since its rules are among these.
		if j.blocks() && !blocked {
			a.find(a.blockingNow(handWritten(filter), j, all.link, manager))
			blocked = true
		}
	}
	if !blocked && manager.name == firewalld.name && a.distribution == rke2 && a.cni == "canal" {
		a.find(probes.Finding{Cause: cause.NodeFirewallActive, Detail: detail(msg.HostFirewalldClashes), Values: content.Values{firewalld.advice: content.Yes}})
	}
	if limited != nil && !a.portsMeasured {
		ports := slices.DeleteFunc(a.ports(), func(port content.Port) bool {
			return !slices.ContainsFunc(limited, func(other content.Port) bool { return other.String() == port.String() })
		})
		a.remark(probes.CouldNotCheck, msg.HostFirewallLimited(joined(ports, " ")))
	}
	if slices.ContainsFunc(a.clusterRanges(), func(network netip.Prefix) bool { return network.Addr().Is6() }) {
		a.remark(probes.CouldNotCheck, msg.HostFirewallIpv6)
	}
}

// filtersInKernel has none for a machine under another root, whose kernel this is not.
func (in *inspector) filtersInKernel() []netfilter.Filter {
	if root, err := in.env.Machine.LocalPath("/"); err == nil && root != "/" {
		return nil
	}
	filters, err := netfilter.InKernel(in.ctx, in.env.Machine)
	if err != nil {
		in.couldNotRead("iptables, nftables", err)
	}
	return filters
}

var everywhere, loopback = netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("127.0.0.0/8")

func (n *node) judge(filter netfilter.Filter, link link) judgement {
	var j judgement
	for _, port := range n.ports() {
		anyone := netfilter.Packet{Protocol: port.Protocol(), Port: port.Number, From: everywhere, NotFrom: append(n.clusterRanges(), loopback), To: link.address, Device: link.device}
		neighbour := anyone
		neighbour.From = cmp.Or(link.to, everywhere)
		switch passes := filter.Passes(anyone); {
		case port.Local || port.Ingress || passes == netfilter.Yes:
		case passes == netfilter.No:
			j.closed = append(j.closed, port)
		case filter.Passes(neighbour) == netfilter.No:
			j.distant = append(j.distant, port)
		default:
			j.limited = append(j.limited, port)
		}
	}
	for _, network := range n.clusterRanges() {
		if network.Addr().Is4() && filter.Passes(netfilter.Packet{Protocol: "tcp", From: network, To: link.address}) == netfilter.No {
			j.distrusted = append(j.distrusted, network)
		}
	}
	return j
}

func (n *node) blocking(wall firewall, j judgement, link link) probes.Finding {
	finding := probes.Finding{Cause: cause.NodeFirewallBlocks, Severity: failIf(len(j.closed) > 0 && !n.running()),
		Handouts: []probes.Handout{command(msg.HostFirewallOpen, wall.commands(j, cmp.Or(link.to, everywhere)))}}
	note := func(applies bool, message content.Message) {
		if applies {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: wall.name, Note: message})
		}
	}
	note(j.closed != nil, msg.HostFirewallClosed(joined(j.closed, " ")))
	note(j.distant != nil, msg.HostFirewallDistant(link.to.String(), joined(j.distant, " ")))
	note(j.distrusted != nil, msg.HostFirewallDistrusts(joined(j.distrusted, " ")))
	if !wall.advice.IsZero() {
		finding.Values = content.Values{wall.advice: content.Yes}
	}
	if wall.denies {
		finding.Detail = detail(msg.HostFirewallDenies)
	}
	return finding
}

// blockingNow is about rules in the kernel that the manager's saved ones, if it has any, do not explain.
func (n *node) blockingNow(wall firewall, j judgement, link link, manager firewall) probes.Finding {
	finding := n.blocking(wall, j, link)
	finding.Handouts[0].Title = msg.HostFirewallUntilReboot
	if manager.name != "" {
		reload := command(msg.HostFirewallReload, string(cmp.Or(map[string]content.Command{ufw.name: "sudo ufw reload"}[manager.name], firewalld.reload)))
		finding.Detail, finding.Handouts = detail(msg.HostFirewallDiffers(manager.name)), append([]probes.Handout{reload}, finding.Handouts...)
		if strings.HasSuffix(wall.filter.Table, " firewalld") {
			finding.Handouts = finding.Handouts[:1]
		}
	}
	return finding
}

func (f firewall) commands(j judgement, nodes netip.Prefix) string {
	var commands []string
	for _, port := range slices.Concat(j.closed, j.distant) {
		commands = append(commands, f.open.Fill(content.Values{key.Port: port.String(), key.Protocol: port.Protocol(), key.Number: strconv.Itoa(port.Number), key.Range: nodes.String()}))
	}
	for _, network := range j.distrusted {
		commands = append(commands, f.trust.Fill(content.Values{key.Range: network.String()}))
	}
	return strings.TrimSpace(strings.Join(append(commands, string(f.reload)), "\n"))
}

// checkIptables is for RKE2 alone: K3s brings its own, and Docker depends on it.
func (a *analysis) checkIptables(installed bool) {
	if a.distribution == rke2 && a.cni != "cilium" && !installed {
		a.find(probes.Finding{Cause: cause.NodeIptablesMissing})
	}
}
