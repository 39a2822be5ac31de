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

// checkFirewalls judges the saved rules, which hold after a reload or a reboot, and those in the kernel.
func checkFirewalls(e *exam) {
	manager, blocked := "", false
	var limited []content.Port
	// The network flow sends real packets, which say more of the ports than the rules in force do.
	measured := e.answer(key.PortsMeasured) != ""
	check := func(wall firewall, read func(*exam, firewall) firewall) {
		manager = wall.name
		if e.misses(func() { wall = read(e, wall) }) {
			e.find(probes.Finding{Cause: cause.NodeFirewallActive, Detail: detail(msg.HostFirewallUnread(wall.name)), Values: content.Values{wall.advice: content.Yes}})
			blocked = true
			return
		}
		j := e.judge(wall.filter)
		if limited = append(limited, j.limited...); j.blocks() {
			e.find(e.blocking(wall, j))
			blocked = true
		}
	}
	if e.seesProcesses() && e.runs(firewalld.name) {
		check(firewalld, (*exam).readFirewalld)
	}
	if e.hasUfw() {
		check(ufw, (*exam).readUfw)
	}
	for _, filter := range e.filtersInKernel() {
		j := e.judge(filter)
		if measured {
			j = judgement{distrusted: j.distrusted}
		}
		limited = append(limited, j.limited...)
		// One finding is enough, and the manager's own comes first, since its rules are among these.
		if j.blocks() && !blocked {
			e.find(e.blockingNow(handWritten(filter), j, manager))
			blocked = true
		}
	}
	if !blocked && manager == firewalld.name && e.distribution == rke2 && e.cni == "canal" {
		e.find(probes.Finding{Cause: cause.NodeFirewallActive, Detail: detail(msg.HostFirewalldClashes), Values: content.Values{firewalld.advice: content.Yes}})
	}
	if limited != nil && !measured {
		ports := slices.DeleteFunc(e.ports(), func(port content.Port) bool {
			return !slices.ContainsFunc(limited, func(other content.Port) bool { return other.String() == port.String() })
		})
		e.remark(probes.CouldNotCheck, msg.HostFirewallLimited(joined(ports, " ")))
	}
	if slices.ContainsFunc(e.clusterRanges(), func(network netip.Prefix) bool { return network.Addr().Is6() }) {
		e.remark(probes.CouldNotCheck, msg.HostFirewallIpv6)
	}
}

// filtersInKernel has none for a machine under another root, whose kernel this is not.
func (e *exam) filtersInKernel() []netfilter.Filter {
	if root, err := e.env.Machine.LocalPath("/"); err == nil && root != "/" {
		return nil
	}
	filters, err := netfilter.InKernel(e.ctx, e.env.Machine)
	if err != nil {
		e.couldNotRead("iptables, nftables", err)
	}
	return filters
}

var everywhere, loopback = netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("127.0.0.0/8")

func (e *exam) judge(filter netfilter.Filter) judgement {
	var j judgement
	address, link := e.nodeLink()
	for _, port := range e.ports() {
		anyone := netfilter.Packet{Protocol: port.Protocol(), Port: port.Number, From: everywhere, NotFrom: append(e.clusterRanges(), loopback), To: address, Device: link.device}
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
	for _, network := range e.clusterRanges() {
		if network.Addr().Is4() && filter.Passes(netfilter.Packet{Protocol: "tcp", From: network, To: address}) == netfilter.No {
			j.distrusted = append(j.distrusted, network)
		}
	}
	return j
}

func (e *exam) blocking(wall firewall, j judgement) probes.Finding {
	_, link := e.nodeLink()
	finding := probes.Finding{Cause: cause.NodeFirewallBlocks, Severity: failIf(len(j.closed) > 0 && !e.running()), Values: content.Values{wall.advice: content.Yes},
		Handouts: []probes.Handout{command(msg.HostFirewallOpen, wall.commands(j, cmp.Or(link.to, everywhere)))}}
	note := func(applies bool, message content.Message) {
		if applies {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: wall.name, Note: message})
		}
	}
	note(j.closed != nil, msg.HostFirewallClosed(joined(j.closed, " ")))
	note(j.distant != nil, msg.HostFirewallDistant(link.to.String(), joined(j.distant, " ")))
	note(j.distrusted != nil, msg.HostFirewallDistrusts(joined(j.distrusted, " ")))
	if wall.denies {
		finding.Detail = detail(msg.HostFirewallDenies)
	}
	return finding
}

// blockingNow is about rules in the kernel that the manager's saved ones, if it has any, do not explain.
func (e *exam) blockingNow(wall firewall, j judgement, manager string) probes.Finding {
	finding := e.blocking(wall, j)
	finding.Values, finding.Handouts[0].Title = nil, msg.HostFirewallUntilReboot
	if manager != "" {
		reload := command(msg.HostFirewallReload, string(cmp.Or(map[string]content.Command{ufw.name: "sudo ufw reload"}[manager], firewalld.reload)))
		finding.Detail, finding.Handouts = detail(msg.HostFirewallDiffers(manager)), append([]probes.Handout{reload}, finding.Handouts...)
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
func checkIptables(e *exam) {
	if e.distribution == rke2 && e.cni != "cilium" && !e.hasProgram("iptables") {
		e.find(probes.Finding{Cause: cause.NodeIptablesMissing})
	}
}
