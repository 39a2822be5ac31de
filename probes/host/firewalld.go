package host

import (
	"cmp"
	"encoding/xml"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes/host/internal/netfilter"
)

// zone is a firewalld zone's file. A service's file and a rich rule have the same shape.
type zone struct {
	Target   string `xml:"target,attr"`
	Family   string `xml:"family,attr"`
	Priority int    `xml:"priority,attr"`
	Ports    []struct {
		Protocol string `xml:"protocol,attr"`
		Port     string `xml:"port,attr"`
	} `xml:"port"`
	Protocols []struct {
		Value string `xml:"value,attr"`
	} `xml:"protocol"`
	Includes []struct {
		Service string `xml:"service,attr"`
	} `xml:"include"`
	Sources      []zoneAddress `xml:"source"`
	Destinations []zoneAddress `xml:"destination"`
	Services     []named       `xml:"service"`
	Interfaces   []named       `xml:"interface"`
	Rules        []zone        `xml:"rule"`
	Accept       *struct{}     `xml:"accept"`
	Reject       *struct{}     `xml:"reject"`
	Drop         *struct{}     `xml:"drop"`
	ICMP         *struct{}     `xml:"icmp-type"`
	SourcePort   *struct{}     `xml:"source-port"`
}

type named struct {
	Name string `xml:"name,attr"`
}

// zoneAddress has no Address if it is an IP set or a MAC address.
type zoneAddress struct {
	Address string `xml:"address,attr"`
	Invert  string `xml:"invert,attr"`
}

func (a zoneAddress) test(field netfilter.Field) netfilter.Test {
	if strings.EqualFold(a.Invert, "true") || a.Invert == "yes" {
		return netfilter.Not(netfilter.Is(field, a.Address))
	}
	return netfilter.Is(field, a.Address)
}

// readFirewalld reads the saved rules: firewall-cmd is slow, and asks a plain user for a password.
// A packet goes to the zone of its source, else to that of its interface, else to the default one.
func (in *inspector) readFirewalld(wall firewall, nodeDevice string) firewall {
	conf := assignments(in.read("/etc/firewalld/firewalld.conf"))
	standard, zoneOf := cmp.Or(conf["DefaultZone"], "public"), in.connectionZones()
	names := []string{standard, cmp.Or(zoneOf[nodeDevice], standard)}
	for _, file := range in.glob("/etc/firewalld/zones/*.xml") {
		names = append(names, strings.TrimSuffix(path.Base(file), ".xml"))
	}
	chains := map[string][]netfilter.Rule{}
	var bySource, byDevice []netfilter.Rule
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		z := in.firewalldFile("zones", name+".xml")
		chains[name] = in.zoneRules(z)
		wall.denies = wall.denies || slices.ContainsFunc(z.Rules, func(rule zone) bool { return rule.Reject != nil || rule.Drop != nil })
		for _, source := range z.Sources {
			from := []netfilter.Test{source.test(netfilter.Source)}
			bySource = append(bySource, netfilter.Rule{Tests: from, Action: netfilter.Jump, Target: name})
			// Before 1.0, what the zone leaves open may drift on to the interface's.
			if conf["AllowZoneDrifting"] == "" {
				from = append(slices.Clone(from), netfilter.Unknown)
			}
			if conf["AllowZoneDrifting"] != "yes" {
				bySource = append(bySource, netfilter.Rule{Tests: from, Action: netfilter.Drop})
			}
		}
		for _, device := range z.Interfaces {
			zoneOf[device.Name] = cmp.Or(zoneOf[device.Name], name)
		}
	}
	for device, name := range zoneOf {
		byDevice = append(byDevice, netfilter.Rule{Tests: []netfilter.Test{netfilter.Is(netfilter.Device, device)}, Action: netfilter.Goto, Target: name})
	}
	chains[""] = slices.Concat(bySource, byDevice, []netfilter.Rule{{Action: netfilter.Goto, Target: standard}})
	wall.filter = netfilter.Filter{Chains: chains, DropsByDefault: true}
	if own := cmp.Or(zoneOf[nodeDevice], standard); own != standard {
		wall.open += content.Command(" --zone=" + content.Quote(own))
	}
	return wall
}

// connectionZones are those that NetworkManager gives to interfaces, which overrule the zones' own files.
func (in *inspector) connectionZones() map[string]string {
	zones := map[string]string{}
	for _, file := range append(in.glob("/etc/sysconfig/network-scripts/ifcfg-*"), in.glob("/etc/NetworkManager/system-connections/*")...) {
		values := assignments(in.read(file))
		if name := cmp.Or(values["ZONE"], values["zone"]); name != "" {
			zones[cmp.Or(values["DEVICE"], values["interface-name"], values["id"], strings.TrimPrefix(path.Base(file), "ifcfg-"))] = name
		}
	}
	return zones
}

func (in *inspector) firewalldFile(kind, name string) zone {
	own := path.Join("/etc/firewalld", kind, name)
	var z zone
	if text := cmp.Or(in.read(own), in.read(path.Join("/usr/lib/firewalld", kind, name))); text != "" {
		if err := xml.Unmarshal([]byte(text), &z); err != nil {
			in.couldNotRead(own, err)
		}
	}
	return z
}

// zoneRules are in the order of firewalld.richlanguage(5): by priority, and at priority 0 what denies before what allows.
func (in *inspector) zoneRules(z zone) []netfilter.Rule {
	plain := zone{Ports: z.Ports, Protocols: z.Protocols, Services: z.Services, Accept: &struct{}{}}
	rich := z.Rules
	if len(plain.Ports)+len(plain.Protocols)+len(plain.Services) > 0 {
		rich = append(rich, plain)
	}
	rank := func(rule zone) int {
		if rule.Accept != nil {
			return 2*rule.Priority + 1
		}
		return 2 * rule.Priority
	}
	slices.SortStableFunc(rich, func(a, b zone) int { return rank(a) - rank(b) })
	var rules []netfilter.Rule
	for _, rule := range rich {
		rules = append(rules, in.richRules(rule)...)
	}
	return append(rules, netfilter.Rule{Action: map[string]netfilter.Action{"ACCEPT": netfilter.Accept, "DROP": netfilter.Drop, "%%REJECT%%": netfilter.Drop}[z.Target]})
}

func (in *inspector) richRules(rich zone) []netfilter.Rule {
	action := netfilter.Drop
	switch {
	case rich.Family == "ipv6" || rich.ICMP != nil || cmp.Or(rich.Accept, rich.Reject, rich.Drop) == nil:
		return nil
	case rich.Accept != nil:
		action = netfilter.Accept
	}
	var tests []netfilter.Test
	for _, source := range rich.Sources {
		tests = append(tests, source.test(netfilter.Source))
	}
	for _, destination := range rich.Destinations {
		tests = append(tests, destination.test(netfilter.Destination))
	}
	if rich.SourcePort != nil {
		tests = append(tests, netfilter.Unknown)
	}
	if len(rich.Ports)+len(rich.Protocols)+len(rich.Services) == 0 {
		return []netfilter.Rule{{Tests: tests, Action: action}}
	}
	var rules []netfilter.Rule
	for _, traffic := range in.trafficOf(rich, map[string]bool{}) {
		rules = append(rules, netfilter.Rule{Tests: slices.Concat(tests, traffic), Action: action})
	}
	return rules
}

// trafficOf gives the tests for each port and protocol, those of services included.
func (in *inspector) trafficOf(z zone, seen map[string]bool) [][]netfilter.Test {
	var traffic [][]netfilter.Test
	for _, port := range z.Ports {
		traffic = append(traffic, []netfilter.Test{netfilter.Is(netfilter.Protocol, port.Protocol), netfilter.Is(netfilter.Port, cmp.Or(port.Port, "0"))})
	}
	for _, protocol := range z.Protocols {
		traffic = append(traffic, []netfilter.Test{netfilter.Is(netfilter.Protocol, protocol.Value)})
	}
	for _, included := range z.Includes {
		z.Services = append(z.Services, named{included.Service})
	}
	for _, service := range z.Services {
		if !seen[service.Name] {
			seen[service.Name] = true
			traffic = append(traffic, in.trafficOf(in.firewalldFile("services", service.Name+".xml"), seen)...)
		}
	}
	return traffic
}
