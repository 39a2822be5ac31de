package host

import (
	"slices"
	"strings"

	"heeler/probes/host/internal/netfilter"
)

func (in *inspector) hasUfw() bool {
	return strings.EqualFold(assignments(in.read("/etc/ufw/ufw.conf"))["ENABLED"], "yes")
}

// readUfw reads the line that ufw keeps for each rule: action, protocol, ports, target, source port, source and, last, direction.
func (in *inspector) readUfw(wall firewall) firewall {
	var rules []netfilter.Rule
	for line := range strings.Lines(in.read("/etc/ufw/user.rules")) {
		tuple, isRule := strings.CutPrefix(line, "### tuple ###")
		row := slices.DeleteFunc(strings.Fields(tuple), func(word string) bool { return strings.HasPrefix(word, "comment=") })
		if !isRule || len(row) < 7 || strings.HasPrefix(row[0], "route:") || !strings.HasPrefix(row[len(row)-1], "in") {
			continue
		}
		rule := netfilter.Rule{Action: netfilter.Accept, Tests: []netfilter.Test{netfilter.Is(netfilter.Destination, row[3]), netfilter.Is(netfilter.Source, row[5])}}
		if strings.HasPrefix(row[0], "deny") || strings.HasPrefix(row[0], "reject") {
			rule.Action, wall.denies = netfilter.Drop, true
		}
		only := func(applies bool, test netfilter.Test) {
			if applies {
				rule.Tests = append(rule.Tests, test)
			}
		}
		device, onDevice := strings.CutPrefix(row[len(row)-1], "in_")
		only(row[1] != "any", netfilter.Is(netfilter.Protocol, row[1]))
		only(row[2] != "any", netfilter.Is(netfilter.Port, strings.Split(row[2], ",")...))
		only(row[4] != "any", netfilter.Unknown)
		only(onDevice, netfilter.Is(netfilter.Device, device))
		rules = append(rules, rule)
	}
	wall.filter = netfilter.Filter{Chains: map[string][]netfilter.Rule{"": rules},
		DropsByDefault: assignments(in.read("/etc/default/ufw"))["DEFAULT_INPUT_POLICY"] != "ACCEPT"}
	return wall
}
