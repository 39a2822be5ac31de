package network

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

const (
	// etcd warns of a second between its members. A minute makes new certificates and tokens invalid for long enough to stop a join.
	skewNoticed, skewFatal = time.Second, time.Minute
)

// compare looks for what must differ between nodes and does not, and for what must agree and does not.
func (f *fleet) compare() {
	// One machine listed under two names would be its own clone.
	nodes := slices.Concat(f.testable(), where(f.live(), func(n *node) bool { return !n.address.IsValid() }))
	findings := differences(f.live(), nodes)
	for _, finding := range findings {
		finding.Measured = true
		f.report.Find(finding)
	}
	switch hidden := where(nodes, func(n *node) bool { return n.info.Hidden }); {
	case len(nodes) < 2:
	case len(hidden) > 0:
		f.report.Check(probes.CouldNotCheck, msg.NetworkComparedPartly(labels(hidden)))
	case len(findings) == 0:
		f.report.Check(probes.Pass, msg.NetworkCompared)
	}
}

// differences takes all that are listed, and the machines that those are.
func differences(listed, nodes []*node) []probes.Finding {
	return slices.Concat(sharedAddresses(listed), sharedNames(nodes),
		shared(cause.NetworkMachineIDDuplicate, "/etc/machine-id", nodes, func(n *node) string { return n.info.MachineID }),
		shared(cause.NetworkAgentIDDuplicate, "/etc/rancher/agent/cattle-id", nodes, func(n *node) string { return n.info.AgentID }),
		clockSkew(nodes), versions(nodes), serverSettings(nodes), otherAddresses(nodes))
}

// signs are what shows a finding, and the nodes that it concerns.
type signs struct {
	evidence []probes.Evidence
	nodes    []*node
}

func (s *signs) add(evidence probes.Evidence, nodes ...*node) {
	s.evidence, s.nodes = append(s.evidence, evidence), append(s.nodes, nodes...)
}

func (s *signs) of(finding probes.Finding) []probes.Finding {
	if finding.Evidence = s.evidence; s.evidence == nil {
		return nil
	}
	return []probes.Finding{concerning(finding, s.nodes)}
}

func twins(nodes []*node, key func(*node) string) [][]*node {
	return where(grouped(nodes, key), func(same []*node) bool { return len(same) > 1 && key(same[0]) != "" })
}

func shared(cause cause.ID, file string, nodes []*node, key func(*node) string) []probes.Finding {
	var seen signs
	for _, same := range twins(nodes, key) {
		seen.add(probes.Evidence{Subject: file, Text: labels(same)}, same...)
	}
	return seen.of(probes.Finding{Cause: cause})
}

func sharedAddresses(nodes []*node) []probes.Finding {
	var seen signs
	for _, same := range twins(where(nodes, func(n *node) bool { return n.address.IsValid() }), func(n *node) string { return n.address.String() }) {
		seen.add(probes.Evidence{Subject: same[0].address.String(), Text: labels(same)}, same...)
	}
	return seen.of(probes.Finding{Cause: cause.NetworkAddressShared})
}

func sharedNames(nodes []*node) []probes.Finding {
	var seen signs
	finding := probes.Finding{Cause: cause.NodeHostnameDuplicate, Severity: content.Warn}
	for _, same := range twins(nodes, func(n *node) string { return n.info.Name }) {
		seen.add(probes.Evidence{Subject: same[0].name(), Text: labels(same)}, same...)
		// Settings that could not be read may give another name.
		if !slices.ContainsFunc(same, func(n *node) bool { return n.info.Hidden }) {
			finding.Severity = content.Fail
		}
		// A node that has been started is known to its cluster by that name.
		renamed := same[max(0, slices.IndexFunc(same[1:], func(n *node) bool { return !n.info.Started })+1)]
		finding.Values = content.Values{key.Compared: content.Yes, key.Host: renamed.label,
			key.NewName: "node-" + strings.NewReplacer(".", "-", "::", "-", ":", "-").Replace(renamed.address.String())}
	}
	return seen.of(finding)
}

// clockSkew measures from the middle node. Of two in the middle, it is the one nearer to this machine.
func clockSkew(nodes []*node) []probes.Finding {
	if len(nodes) < 2 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(nodes), func(a, b *node) int { return cmp.Compare(a.offset, b.offset) })
	middle := slices.MinFunc(sorted[(len(sorted)-1)/2:len(sorted)/2+1], func(a, b *node) int { return cmp.Compare(a.offset.Abs(), b.offset.Abs()) })
	finding := probes.Finding{Cause: cause.NodeClockSkew, Severity: content.Warn}
	var seen signs
	for _, n := range nodes {
		skew := n.offset - middle.offset
		certain, note := skew.Abs()-n.slack-middle.slack, msg.NetworkClockAhead
		if certain <= skewNoticed {
			continue
		}
		if skew < 0 {
			note = msg.NetworkClockBehind
		}
		if certain > skewFatal {
			finding.Severity = content.Fail
		}
		seen.add(probes.Evidence{Subject: n.label, Note: note(middle.label, skew.Abs().Round(100*time.Millisecond).String())}, n)
	}
	return seen.of(finding)
}

func versions(nodes []*node) []probes.Finding {
	nodes = where(nodes, func(n *node) bool { return n.info.Version != "" })
	groups := grouped(nodes, func(n *node) string { return n.info.Version })
	if len(groups) < 2 {
		return nil
	}
	finding := probes.Finding{Cause: cause.NetworkVersionsDiffer}
	for _, same := range groups {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: same[0].info.Version, Text: labels(same)})
	}
	minor := func(n *node) uint {
		parsed, err := version.ParseGeneric(n.info.Version)
		if err != nil {
			return 0
		}
		return parsed.Minor()
	}
	servers := distinct(where(nodes, (*node).isServer), minor)
	if servers != nil && slices.Max(distinct(nodes, minor)) > slices.Max(servers) {
		finding.Severity, finding.Detail = content.Fail, []content.Message{msg.NetworkAgentNewer}
	}
	return []probes.Finding{concerning(finding, nodes)}
}

func serverSettings(nodes []*node) []probes.Finding {
	servers := where(nodes, func(n *node) bool { return n.isServer() && n.info.Settings != nil })
	if len(servers) < 2 {
		return nil
	}
	var seen signs
	keys := map[string]string{}
	for _, n := range servers {
		maps.Copy(keys, n.info.Settings)
	}
	for _, key := range sortedKeys(keys) {
		deciding := where(servers, func(n *node) bool {
			_, decides := n.info.Settings[key]
			return decides
		})
		groups := grouped(deciding, func(n *node) string { return n.info.Settings[key] })
		for _, same := range where(groups, func([]*node) bool { return len(groups) > 1 }) {
			item := probes.Evidence{Subject: labels(same), Text: fmt.Sprintf("%s: %s", key, same[0].info.Settings[key])}
			if same[0].info.Settings[key] == "" {
				item.Text, item.Note = "", msg.NetworkSettingUnset(key)
			} else if strings.HasSuffix(key, "token") {
				item.Text, item.Note = "", msg.NetworkSettingSecret(key)
			}
			seen.add(item, same...)
		}
	}
	return seen.of(probes.Finding{Cause: cause.RKE2ServerConfigMismatch, Values: content.Values{key.Role: key.RoleIsServer}})
}

// otherAddresses finds nodes that were tested at one address and would join with another.
func otherAddresses(nodes []*node) []probes.Finding {
	var seen signs
	for _, n := range nodes {
		if main := n.info.MainAddress; main.IsValid() && main != n.address && !n.Address.IsValid() && !n.info.NodeIP.IsValid() && !n.info.Hidden {
			seen.add(probes.Evidence{Subject: n.label, Note: msg.NetworkWouldUse(main.String(), n.address.String())}, n)
		}
	}
	return seen.of(probes.Finding{Cause: cause.NetworkOtherAddress})
}
