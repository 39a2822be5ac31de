package evidence

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
)

// helpLink is where a program sends its reader, not where it went itself.
var helpLink = regexp.MustCompile(`(?i)(?:\bsee|here:|\bvisit|refer to|more info\w*(?: at)?):? ?https?://\S+`)

// valuesOf takes all from one line, so that a host is not paired with another line's port.
func (r *Reader) valuesOf(rule *content.Rule, text []byte) content.Values {
	values, line := content.Values{}, helpLink.ReplaceAllString(string(text), "")
	fillIn(values, rule.Set)
	readValues(values, rule.Pattern, line)
	readValues(values, rule.Read, line)
	for _, reader := range r.matcher.signatures.Readers {
		// Nor is it paired with the port of another host in the same line.
		more := content.Values{}
		if readValues(more, reader, line) && (values["host"] == "" || more["host"] == "" || more["host"] == values["host"]) {
			fillIn(values, more)
		}
	}
	if host := values["host"]; host != "" {
		if strings.Contains(line, "http://"+host) {
			values["port"] = cmp.Or(values["port"], "80")
		}
		values["port"] = cmp.Or(values["port"], "443")
		place(values, r.total.facts)
	}
	return values
}

var (
	// The default pod and Service ranges. Some sites use them for machines, which the ports of a node give away.
	rancherRanges, openShiftServices = netip.MustParsePrefix("10.42.0.0/15"), netip.MustParsePrefix("172.30.0.0/16")
	nodePorts                        = []string{"22", "2379", "2380", "6443", "9345", "22623"}
)

// place tells advice when the host is no machine that the user could log in to or open a port on.
func place(values, facts content.Values) {
	host := values["host"]
	address, _ := netip.ParseAddr(host) // A name is in no range.
	inRange := rancherRanges.Contains(address) || facts["distribution"] == "openshift" && openShiftServices.Contains(address)
	switch {
	// A node reaches its servers through a balancer on loopback.
	case IsLoopback(host) && values["joining"] != "":
		if values["host"], values["port"] = facts["joined-host"], facts["joined-port"]; values["host"] == "" {
			values["server-unknown"] = "yes"
		}
	case IsLoopback(host):
		values["loopback"] = "yes"
	case strings.Contains(host+".", ".svc.") || inRange && !slices.Contains(nodePorts, values["port"]):
		values["in-cluster"] = "yes"
	}
}
