package host

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes"
)

// opening is one rule that lets traffic in. A field that is not set matches everything.
type opening struct {
	protocol string
	// ports is one number or a range, such as 2379-2380.
	ports string
	from  netip.Prefix
}

type openings []opening

// admits counts a port opened to any source: heeler does not know where the other nodes are.
func (o openings) admits(port content.Port, cluster []netip.Prefix) bool {
	return slices.ContainsFunc(o, func(rule opening) bool {
		first, last, _ := strings.Cut(rule.ports, "-")
		forPodsOnly := rule.from.IsValid() && slices.Contains(cluster, rule.from)
		return !forPodsOnly && (rule.protocol == "" || rule.protocol == port.Protocol()) &&
			(rule.ports == "" || number(first) <= port.Number && port.Number <= number(cmp.Or(last, first)))
	})
}

func (o openings) trusts(network netip.Prefix) bool {
	return slices.ContainsFunc(o, func(rule opening) bool {
		return rule.ports == "" && (!rule.from.IsValid() || rule.from.Bits() <= network.Bits() && rule.from.Overlaps(network))
	})
}

func source(text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := netip.ParsePrefix(text)
	return prefix
}

// firewall is a program, its saved rules, and the commands that add to them.
type firewall struct {
	name                string
	rules               func(*exam) openings
	open, trust, reload content.Command
}

var (
	firewalld = firewall{"firewalld", (*exam).firewalldRules, "sudo firewall-cmd --permanent --add-port={port}",
		"sudo firewall-cmd --permanent --zone=trusted --add-source={range}", "sudo firewall-cmd --reload"}
	ufw = firewall{"ufw", (*exam).ufwRules, "sudo ufw allow {port}", "sudo ufw allow from {range}", ""}
)

func checkFirewalls(e *exam) {
	if e.seesProcesses() && e.runs("firewalld") {
		e.checkFirewall(firewalld)
	}
	if strings.EqualFold(assignments(e.read("/etc/ufw/ufw.conf"))["ENABLED"], "yes") {
		e.checkFirewall(ufw)
	}
}

func (e *exam) checkFirewall(wall firewall) {
	var rules openings
	hidden := e.misses(func() { rules = wall.rules(e) })
	closed := slices.DeleteFunc(e.ports(), func(port content.Port) bool {
		return port.Local || port.Ingress || rules.admits(port, e.clusterRanges())
	})
	distrusted := slices.DeleteFunc(e.clusterRanges(), rules.trusts)
	values := content.Values{wall.name: "yes"}
	switch {
	case hidden:
		e.find(probes.Finding{Cause: "node.firewall-active", Detail: detail("host.firewall-unread", "firewall", wall.name), Values: values})
	case len(closed)+len(distrusted) > 0:
		finding := probes.Finding{Cause: "node.firewall-blocks", Severity: failIf(len(closed) > 0 && !e.running()), Values: values,
			Handouts: []probes.Handout{command("host.firewall-open", wall.commands(closed, distrusted))}}
		if len(closed) > 0 {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: wall.name, Note: content.Msg("host.firewall-closed", "ports", joined(closed, " "))})
		}
		if len(distrusted) > 0 {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: wall.name, Note: content.Msg("host.firewall-distrusts", "ranges", joined(distrusted, " "))})
		}
		e.find(finding)
	case wall.name == firewalld.name && e.distribution == rke2 && e.cni == "canal":
		e.find(probes.Finding{Cause: "node.firewall-active", Detail: detail("host.firewalld-clashes"), Values: values})
	}
}

func (f firewall) commands(closed []content.Port, distrusted []netip.Prefix) string {
	var commands []string
	for _, port := range closed {
		commands = append(commands, f.open.Fill(content.Values{"port": port.String()}))
	}
	for _, network := range distrusted {
		commands = append(commands, f.trust.Fill(content.Values{"range": network.String()}))
	}
	return strings.TrimSpace(strings.Join(append(commands, string(f.reload)), "\n"))
}

// ufwRules reads the line that ufw keeps for each rule: action, protocol, ports, target, source port, source.
func (e *exam) ufwRules() openings {
	if assignments(e.read("/etc/default/ufw"))["DEFAULT_INPUT_POLICY"] == "ACCEPT" {
		return openings{{}}
	}
	unlessAny := func(word string) string { return strings.TrimPrefix(word, "any") }
	var rules openings
	for line := range strings.Lines(e.read("/etc/ufw/user.rules")) {
		tuple, isRule := strings.CutPrefix(line, "### tuple ###")
		row := strings.Fields(tuple)
		if !isRule || len(row) < 7 || !strings.HasPrefix(row[0], "allow") && !strings.HasPrefix(row[0], "limit") || slices.Contains(row[6:], "out") {
			continue
		}
		for ports := range strings.SplitSeq(strings.ReplaceAll(row[2], ":", "-"), ",") {
			rules = append(rules, opening{unlessAny(row[1]), unlessAny(ports), source(row[5])})
		}
	}
	return rules
}

// checkIptables is for RKE2 alone: K3s brings its own, and Docker depends on it.
func checkIptables(e *exam) {
	if e.distribution == rke2 && e.cni != "cilium" && !e.hasProgram("iptables") {
		e.find(probes.Finding{Cause: "node.iptables-missing"})
	}
}
