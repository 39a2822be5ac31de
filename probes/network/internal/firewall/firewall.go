// Package firewall finds what filters a machine's packets, and writes the commands that open a port in it.
package firewall

import (
	"context"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/probes/machine"
)

// Wall is the firewall of one machine.
type Wall struct {
	// Manager is firewalld, ufw or empty.
	Manager string
	// In and Out are the nftables chains that can stop a packet. Each must let it pass.
	In, Out []Chain
	// IptablesIn and IptablesOut: the same of iptables' INPUT and OUTPUT.
	IptablesIn, IptablesOut bool
	// Unread: the rules could not be listed.
	Unread bool
	// Elsewhere: the machine could not be asked at all.
	Elsewhere bool
}

// Chain is a base chain of nftables.
type Chain struct{ Family, Table, Name string }

var (
	chainLine = regexp.MustCompile(`table (\w+) (\S+) \{|chain (\S+) \{\s+(?:comment .*\s+)?type filter hook (input|prerouting|output) `)
	// These tables belong to iptables or to the cluster, and are not for editing with nft.
	foreignTable = regexp.MustCompile(`^ip6? (filter (INPUT|OUTPUT)|(raw|mangle|security) [A-Z]+|(kube-proxy|calico) .*)$`)
	stops        = regexp.MustCompile(`\b(drop|reject|jump|goto)\b`)
	iptablesRule = regexp.MustCompile(`(?m)^-P \w+ DROP|-[jg] (\S+)`)
	harmless     = regexp.MustCompile(`^(ACCEPT|LOG|RETURN|KUBE-|cali-|CILIUM|FLANNEL|DOCKER)`)
)

// Read lists rules and changes none. It needs root unless the machine has a manager.
func Read(ctx context.Context, m machine.Machine, manager string) Wall {
	wall := Wall{Manager: manager}
	if manager != "" {
		return wall
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	chains, nftWorks := output(ctx, m, "nft", "list", "chains")
	var chain Chain
	for _, match := range chainLine.FindAllStringSubmatch(chains, -1) {
		if match[1] != "" {
			chain.Family, chain.Table = match[1], match[2]
			continue
		}
		if chain.Name = match[3]; foreignTable.MatchString(chain.Family + " " + chain.Table + " " + chain.Name) {
			continue
		}
		switch rules, _ := output(ctx, m, "nft", "list", "chain", chain.Family, chain.Table, chain.Name); {
		case !stops.MatchString(rules):
		case match[4] == "output":
			wall.Out = append(wall.Out, chain)
		default:
			wall.In = append(wall.In, chain)
		}
	}
	in, iptablesWorks := output(ctx, m, "iptables", "-w", "-S", "INPUT")
	out, _ := output(ctx, m, "iptables", "-w", "-S", "OUTPUT")
	wall.IptablesIn, wall.IptablesOut, wall.Unread = iptablesStops(in), iptablesStops(out), !nftWorks && !iptablesWorks
	return wall
}

func iptablesStops(rules string) bool {
	return slices.ContainsFunc(iptablesRule.FindAllStringSubmatch(rules, -1), func(match []string) bool { return !harmless.MatchString(match[1]) })
}

// output looks in sbin too, which is not on the PATH of every SSH session.
func output(ctx context.Context, m machine.Machine, program string, arguments ...string) (string, bool) {
	path, err := m.LookPath(program, "/usr/sbin", "/sbin")
	if err != nil || !m.IsRoot() {
		return "", false
	}
	text, err := m.Output(ctx, path, arguments...)
	return string(text), err == nil
}

// Opening lets ports in from a network, or out to it.
type Opening struct {
	Ports []content.Port
	Peer  netip.Prefix
	Out   bool
}

// Commands are empty if nothing in the wall could stop such packets.
func (w Wall) Commands(openings []Opening) []string {
	var commands []string
	for _, opening := range openings {
		for _, port := range opening.Ports {
			commands = append(commands, w.open(opening, port)...)
		}
	}
	if w.Manager == "firewalld" && commands != nil {
		commands = append(commands, "sudo firewall-cmd --reload")
	}
	return commands
}

func (w Wall) open(o Opening, port content.Port) (commands []string) {
	peer, protocol, colons := o.Peer.String(), port.Protocol(), strings.ReplaceAll(port.Numbers(), "-", ":")
	if o.Peer.IsSingleIP() {
		peer = o.Peer.Addr().String()
	}
	version, family, iptables := "ipv4", "ip", "iptables"
	if o.Peer.Addr().Is6() {
		version, family, iptables = "ipv6", "ip6", "ip6tables"
	}
	add := func(format string, arguments ...any) { commands = append(commands, fmt.Sprintf(format, arguments...)) }
	chains, field, filtered, where := w.In, "saddr", w.IptablesIn, "INPUT -s"
	if o.Out {
		chains, field, filtered, where = w.Out, "daddr", w.IptablesOut, "OUTPUT -d"
	}
	switch {
	case w.Manager == "firewalld" && !o.Out:
		add("sudo firewall-cmd --permanent --add-rich-rule='rule family=%s source address=%s port port=%s protocol=%s accept'", version, peer, port.Numbers(), protocol)
	case w.Manager == "ufw" && o.Out:
		add("sudo ufw allow out to %s port %s proto %s", peer, colons, protocol)
	case w.Manager == "ufw":
		add("sudo ufw allow from %s to any port %s proto %s", peer, colons, protocol)
	case filtered:
		add("sudo %s -I %s %s -p %s --dport %s -j ACCEPT", iptables, where, peer, protocol, colons)
	}
	for _, chain := range chains {
		if chain.Family == family || chain.Family == "inet" {
			add("sudo nft insert rule %s %s %s %s %s %s %s dport %s accept",
				chain.Family, content.Quote(chain.Table), content.Quote(chain.Name), family, field, peer, protocol, port.Numbers())
		}
	}
	return commands
}
