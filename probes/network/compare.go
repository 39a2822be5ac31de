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
	findings := slices.Concat(sharedAddresses(f.live()), sharedNames(nodes),
		shared(cause.NetworkMachineIDDuplicate, "/etc/machine-id", nodes, func(n *node) string { return n.portrait.MachineID }),
		shared(cause.NetworkAgentIDDuplicate, "/etc/rancher/agent/cattle-id", nodes, func(n *node) string { return n.portrait.AgentID }),
		clockSkew(nodes), versions(nodes), serverSettings(nodes), otherAddresses(nodes))
	for _, finding := range findings {
		finding.Measured = true
		f.report.Find(finding)
	}
	switch hidden := where(nodes, func(n *node) bool { return n.portrait.Hidden }); {
	case len(nodes) < 2:
	case len(hidden) > 0:
		f.report.Check(probes.CouldNotCheck, msg.NetworkComparedPartly(labels(hidden)))
	case len(findings) == 0:
		f.report.Check(probes.Pass, msg.NetworkCompared)
	}
}

func findingIf(evidence []probes.Evidence, finding probes.Finding) []probes.Finding {
	if finding.Evidence = evidence; evidence == nil {
		return nil
	}
	return []probes.Finding{finding}
}

func twins(nodes []*node, key func(*node) string) [][]*node {
	return where(grouped(nodes, key), func(same []*node) bool { return len(same) > 1 && key(same[0]) != "" })
}

func shared(cause cause.ID, file string, nodes []*node, key func(*node) string) []probes.Finding {
	var evidence []probes.Evidence
	for _, same := range twins(nodes, key) {
		evidence = append(evidence, probes.Evidence{Subject: file, Text: labels(same)})
	}
	return findingIf(evidence, probes.Finding{Cause: cause})
}

func sharedAddresses(nodes []*node) []probes.Finding {
	var evidence []probes.Evidence
	for _, same := range twins(where(nodes, func(n *node) bool { return n.address.IsValid() }), func(n *node) string { return n.address.String() }) {
		evidence = append(evidence, probes.Evidence{Subject: same[0].address.String(), Text: labels(same)})
	}
	return findingIf(evidence, probes.Finding{Cause: cause.NetworkAddressShared})
}

func sharedNames(nodes []*node) []probes.Finding {
	var evidence []probes.Evidence
	finding := probes.Finding{Cause: cause.NodeHostnameDuplicate, Severity: content.Warn}
	for _, same := range twins(nodes, func(n *node) string { return n.portrait.Name }) {
		evidence = append(evidence, probes.Evidence{Subject: same[0].name(), Text: labels(same)})
		// Settings that could not be read may give another name.
		if !slices.ContainsFunc(same, func(n *node) bool { return n.portrait.Hidden }) {
			finding.Severity = content.Fail
		}
		// A node that has been started is known to its cluster by that name.
		renamed := same[max(0, slices.IndexFunc(same[1:], func(n *node) bool { return !n.portrait.Started })+1)]
		finding.Values = content.Values{key.Compared: content.Yes, key.Host: renamed.label,
			key.NewName: "node-" + strings.NewReplacer(".", "-", "::", "-", ":", "-").Replace(renamed.address.String())}
	}
	return findingIf(evidence, finding)
}

// clockSkew measures from the middle node. Of two in the middle, it is the one nearer to this machine.
func clockSkew(nodes []*node) []probes.Finding {
	if len(nodes) < 2 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(nodes), func(a, b *node) int { return cmp.Compare(a.offset, b.offset) })
	middle := slices.MinFunc(sorted[(len(sorted)-1)/2:len(sorted)/2+1], func(a, b *node) int { return cmp.Compare(a.offset.Abs(), b.offset.Abs()) })
	finding := probes.Finding{Cause: cause.NodeClockSkew, Severity: content.Warn}
	var evidence []probes.Evidence
	for _, n := range nodes {
		skew := n.offset - middle.offset
		certain, id := skew.Abs()-n.slack-middle.slack, msg.NetworkClockAhead
		if certain <= skewNoticed {
			continue
		}
		if skew < 0 {
			id = msg.NetworkClockBehind
		}
		if certain > skewFatal {
			finding.Severity = content.Fail
		}
		evidence = append(evidence, probes.Evidence{Subject: n.label, Note: id(middle.label, skew.Abs().Round(100*time.Millisecond).String())})
	}
	return findingIf(evidence, finding)
}

func versions(nodes []*node) []probes.Finding {
	nodes = where(nodes, func(n *node) bool { return n.portrait.Version != "" })
	groups := grouped(nodes, func(n *node) string { return n.portrait.Version })
	if len(groups) < 2 {
		return nil
	}
	finding := probes.Finding{Cause: cause.NetworkVersionsDiffer}
	for _, same := range groups {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: same[0].portrait.Version, Text: labels(same)})
	}
	minor := func(n *node) uint {
		parsed, err := version.ParseGeneric(n.portrait.Version)
		if err != nil {
			return 0
		}
		return parsed.Minor()
	}
	servers := distinct(where(nodes, (*node).isServer), minor)
	if servers != nil && slices.Max(distinct(nodes, minor)) > slices.Max(servers) {
		finding.Severity, finding.Detail = content.Fail, []content.Message{msg.NetworkAgentNewer}
	}
	return []probes.Finding{finding}
}

func serverSettings(nodes []*node) []probes.Finding {
	servers := where(nodes, func(n *node) bool { return n.isServer() && n.portrait.Settings != nil })
	if len(servers) < 2 {
		return nil
	}
	var evidence []probes.Evidence
	keys := map[string]string{}
	for _, n := range servers {
		maps.Copy(keys, n.portrait.Settings)
	}
	for _, key := range sortedKeys(keys) {
		deciding := where(servers, func(n *node) bool {
			_, decides := n.portrait.Settings[key]
			return decides
		})
		groups := grouped(deciding, func(n *node) string { return n.portrait.Settings[key] })
		for _, same := range where(groups, func([]*node) bool { return len(groups) > 1 }) {
			item := probes.Evidence{Subject: labels(same), Text: fmt.Sprintf("%s: %s", key, same[0].portrait.Settings[key])}
			if same[0].portrait.Settings[key] == "" {
				item.Text, item.Note = "", msg.NetworkSettingUnset(key)
			} else if strings.HasSuffix(key, "token") {
				item.Text, item.Note = "", msg.NetworkSettingSecret(key)
			}
			evidence = append(evidence, item)
		}
	}
	return findingIf(evidence, probes.Finding{Cause: cause.RKE2ServerConfigMismatch, Values: content.Values{key.Role: key.RoleIsServer}})
}

// otherAddresses finds nodes that were tested at one address and would join with another.
func otherAddresses(nodes []*node) []probes.Finding {
	var evidence []probes.Evidence
	for _, n := range nodes {
		if main := n.portrait.MainAddress; main.IsValid() && main != n.address && !n.Address.IsValid() && !n.portrait.NodeIP.IsValid() && !n.portrait.Hidden {
			evidence = append(evidence, probes.Evidence{Subject: n.label, Note: msg.NetworkWouldUse(main.String(), n.address.String())})
		}
	}
	return findingIf(evidence, probes.Finding{Cause: cause.NetworkOtherAddress})
}
