package host

import (
	"cmp"
	"encoding/xml"
	"path"
	"slices"
)

// zone is a firewalld zone's file. A service's file and a rich rule have the same shape.
type zone struct {
	Target string `xml:"target,attr"`
	Ports  []struct {
		Protocol string `xml:"protocol,attr"`
		Port     string `xml:"port,attr"`
	} `xml:"port"`
	Sources []struct {
		Address string `xml:"address,attr"`
	} `xml:"source"`
	Services   []named   `xml:"service"`
	Interfaces []named   `xml:"interface"`
	Rules      []zone    `xml:"rule"`
	Accept     *struct{} `xml:"accept"`
}

type named struct {
	Name string `xml:"name,attr"`
}

// firewalldRules reads the saved rules: firewall-cmd is slow, and asks a plain user for a password.
// Any zone that has been edited counts, since NetworkManager may put an interface in it.
func (e *exam) firewalldRules() openings {
	standard := cmp.Or(assignments(e.read("/etc/firewalld/firewalld.conf"))["DefaultZone"], "public") + ".xml"
	routes, _ := e.routes()
	var rules openings
	for _, file := range append(e.glob("/etc/firewalld/zones/*.xml"), standard) {
		z := e.firewalldFile("zones", path.Base(file))
		rules = append(rules, e.portsOf(z)...)
		for _, rule := range z.Rules {
			if rule.Accept != nil && len(rule.Ports)+len(rule.Services) == 0 {
				rules = append(rules, rule.trusted()...)
			} else if rule.Accept != nil {
				rules = append(rules, e.portsOf(rule)...)
			}
		}
		if z.Target != "ACCEPT" {
			continue
		}
		rules = append(rules, z.trusted()...)
		if file == standard || slices.ContainsFunc(routes, func(r route) bool { return r.isDefault() && slices.Contains(z.Interfaces, named{r.device}) }) {
			rules = append(rules, opening{})
		}
	}
	return rules
}

func (e *exam) firewalldFile(kind, name string) zone {
	own := path.Join("/etc/firewalld", kind, name)
	var z zone
	if text := cmp.Or(e.read(own), e.read(path.Join("/usr/lib/firewalld", kind, name))); text != "" {
		if err := xml.Unmarshal([]byte(text), &z); err != nil {
			e.couldNotRead(own, err)
		}
	}
	return z
}

func (e *exam) portsOf(z zone) openings {
	ports := z.Ports
	for _, service := range z.Services {
		ports = append(ports, e.firewalldFile("services", service.Name+".xml").Ports...)
	}
	var rules openings
	for _, port := range ports {
		rules = append(rules, opening{protocol: port.Protocol, ports: cmp.Or(port.Port, "0")})
	}
	return rules
}

func (z zone) trusted() openings {
	var rules openings
	for _, from := range z.Sources {
		rules = append(rules, opening{from: source(from.Address)})
	}
	return rules
}
