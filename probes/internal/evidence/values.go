package evidence

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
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
		if readValues(more, reader, line) && (values[key.Host] == "" || more[key.Host] == "" || more[key.Host] == values[key.Host]) {
			fillIn(values, more)
		}
	}
	if host := values[key.Host]; host != "" {
		if strings.Contains(line, "http://"+host) {
			values[key.Port] = cmp.Or(values[key.Port], "80")
		}
		values[key.Port] = cmp.Or(values[key.Port], "443")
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
	host := values[key.Host]
	address, _ := netip.ParseAddr(host) // A name is in no range.
	inRange := rancherRanges.Contains(address) || facts[key.Distribution] == key.DistributionIsOpenshift && openShiftServices.Contains(address)
	switch {
	// A node reaches its servers through a balancer on loopback.
	case IsLoopback(host) && values[key.Joining] != "":
		if values[key.Host], values[key.Port] = facts[key.JoinedHost], facts[key.JoinedPort]; values[key.Host] == "" {
			values[key.ServerUnknown] = content.Yes
		}
	case IsLoopback(host):
		values[key.Loopback] = content.Yes
	case strings.Contains(host+".", ".svc.") || inRange && !slices.Contains(nodePorts, values[key.Port]):
		values[key.InCluster] = content.Yes
	}
}
