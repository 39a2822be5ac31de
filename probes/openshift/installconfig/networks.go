package installconfig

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
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// defaultMachines is what the installer assumes, whatever the real network.
const defaultMachines = "10.0.0.0/16"

// Range is an address range under the name that its file gives it.
type Range struct {
	Field  string
	Prefix netip.Prefix
}

// MachinesField is the name under which this version takes the machines' network.
func MachinesField(p *plan.Plan, rules plan.Rules) string {
	if p.AtLeast(rules.Since.MachineNetwork) {
		return "machineNetwork"
	}
	return "machineCIDR"
}

// machineTexts are the ranges that this version reads. Later ones still accept the old field.
func (x *comparison) machineTexts() []string {
	var texts []string
	if x.plan.AtLeast(x.rules.Since.MachineNetwork) {
		for _, entry := range x.Networking.MachineNetwork {
			texts = append(texts, entry.CIDR)
		}
	}
	if texts == nil && x.Networking.MachineCIDR != "" {
		return []string{x.Networking.MachineCIDR}
	}
	return texts
}

func (x *comparison) ranges(field string, texts []string, otherwise string) []Range {
	if len(texts) == 0 {
		texts = []string{otherwise}
	}
	var ranges []Range
	for _, text := range texts {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			ranges = append(ranges, Range{field, prefix})
		} else {
			x.fail(cause.OCPInstallConfigInvalid, field, msg.OCPConfigNotARange(text))
		}
	}
	return ranges
}

func (x *comparison) checkNetworks() {
	field := MachinesField(x.plan, x.rules)
	machines := x.ranges(field, x.machineTexts(), defaultMachines)
	x.checkMachines(field, machines)
	var pods []string
	for _, entry := range x.Networking.ClusterNetwork {
		pods = append(pods, entry.CIDR)
		if prefix, _ := netip.ParsePrefix(entry.CIDR); prefix.Addr().Is4() && len(x.Networking.ClusterNetwork) == 1 {
			x.findings = append(x.findings, CheckPodRoom(x.plan, Range{"clusterNetwork", prefix}, entry.HostPrefix)...)
		}
	}
	inner := slices.Concat(x.ranges("clusterNetwork", pods, x.rules.PodRanges[0].String()),
		x.ranges("serviceNetwork", x.Networking.ServiceNetwork, x.rules.ServiceRanges[0].String()))
	site := *x.plan
	site.Proxy = plan.Proxy{HTTP: x.Proxy.HTTPProxy, HTTPS: x.Proxy.HTTPSProxy}
	site.Network.Type = cmp.Or(x.Networking.NetworkType, x.plan.DefaultNetworkType())
	x.findings = slices.Concat(x.findings, CheckRanges(&site, x.rules, inner, machines), CheckNetworkType(&site, x.rules, "networkType"))
}

func (x *comparison) checkMachines(field string, machines []Range) {
	outside := slices.DeleteFunc(slices.Clone(x.plan.Nodes), func(node plan.Node) bool {
		return slices.ContainsFunc(machines, func(r Range) bool { return r.Prefix.Contains(node.Address) })
	})
	if len(outside) == 0 || machines == nil {
		return
	}
	note := msg.OCPConfigNodesOutside(outside[0].Address.String(), strings.Join(x.machineTexts(), ", "), outside[0].Name)
	if x.machineTexts() == nil {
		note = msg.OCPConfigMachinesAssumed(defaultMachines)
	}
	x.findings = append(x.findings, probes.Finding{Cause: cause.OCPMachineNetworkWrong, Evidence: []probes.Evidence{{Subject: field, Note: note}},
		Values: content.Values{key.Field: field, key.Range: x.plan.Network.Machines.String()}})
}

// SiteAddresses are the real addresses that pods must be able to reach.
func SiteAddresses(p *plan.Plan) []netip.Addr {
	addresses := slices.Concat([]netip.Addr{p.Helper, p.APIBalancer, p.IngressBalancer, p.Mirror.Address}, p.Network.DNS)
	for _, host := range []string{p.Mirror.Host(), hostOf(p.Proxy.HTTP), hostOf(p.Proxy.HTTPS)} {
		address, _ := netip.ParseAddr(host)
		addresses = append(addresses, address)
	}
	return addresses
}

// CheckRanges compares the cluster's inner ranges with each other, with the machines' as given and as they really are, and with what OVN reserves.
func CheckRanges(p *plan.Plan, rules plan.Rules, inner, machines []Range) []probes.Finding {
	var clashes []probes.Evidence
	all, site := slices.Concat(inner, machines), SiteAddresses(p)
	for i, r := range all {
		clash := func(note content.Message) {
			clashes = append(clashes, probes.Evidence{Subject: r.Field + " " + r.Prefix.String(), Note: note})
		}
		if at := slices.IndexFunc(rules.OVNRanges, r.Prefix.Overlaps); at >= 0 && p.Network.Type == plan.OVN {
			clash(msg.OCPRangesReserved(rules.OVNRanges[at].String()))
		}
		if i >= len(inner) {
			continue
		}
		other := slices.IndexFunc(all[i+1:], func(other Range) bool { return other.Prefix.Overlaps(r.Prefix) })
		switch held := slices.IndexFunc(site, r.Prefix.Contains); {
		case r.Prefix.Overlaps(p.Network.Machines):
			clash(msg.OCPRangesMachines(p.Network.Machines.String()))
		case other >= 0:
			clash(msg.OCPRangesOther(all[i+1+other].Field, all[i+1+other].Prefix.String()))
		case held >= 0:
			clash(msg.OCPRangesAddress(site[held].String()))
		}
	}
	return stage.Seen(probes.Finding{Cause: cause.NetCIDROverlap, Evidence: clashes})
}

// CheckPodRoom sees that each node gets its slice of the pod range.
func CheckPodRoom(p *plan.Plan, pods Range, hostPrefix int) []probes.Finding {
	nodes, spare := len(p.NodesOf(plan.Master, plan.Worker)), hostPrefix-pods.Prefix.Bits()
	if spare >= 0 && hostPrefix <= 30 && 1<<spare >= nodes {
		return nil
	}
	note := msg.OCPRangesRoom(nodes, strconv.Itoa(hostPrefix), pods.Prefix.String())
	return []probes.Finding{{Cause: cause.OCPPodRangeSmall, Evidence: []probes.Evidence{{Subject: pods.Field, Note: note}}}}
}

// CheckNetworkType leaves another maker's plugin alone, unless its name is one of OpenShift's own in the wrong case.
func CheckNetworkType(p *plan.Plan, rules plan.Rules, field string) []probes.Finding {
	finding := probes.Finding{Cause: cause.OCPNetworkType, Values: content.Values{key.Field: field, key.Type: p.DefaultNetworkType()}}
	var note content.Message
	switch named := p.Network.Type; {
	case named == plan.SDN && p.AtLeast(rules.Since.SDNRefused):
		note = msg.OCPTypeRefused(rules.Since.SDNRefused)
	case named == plan.OVN && !p.AtLeast(rules.Since.OVN):
		finding.Severity, note = content.Warn, msg.OCPTypePreview(rules.Since.OVN)
	case named == plan.SDN || named == plan.OVN:
		return nil
	case strings.EqualFold(named, plan.SDN) || strings.EqualFold(named, plan.OVN):
		note = msg.OCPTypeCase
	default:
		finding.Severity, note = content.Warn, msg.OCPTypeForeign
	}
	finding.Evidence = []probes.Evidence{{Subject: field + " " + p.Network.Type, Note: note}}
	return []probes.Finding{finding}
}
