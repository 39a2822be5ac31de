package rke2

import (
	"maps"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
)

// source is config.yaml or a drop-in. The former is a source even when it is not there.
type source struct {
	path, text string
	faults     []probes.Finding
}

func (n *node) readConfig(m machine.Machine) *probes.Finding {
	role := strings.Replace(n.role, key.NodeRoleIsFirst, key.RoleIsServer, 1) // Empty until it is chosen.
	if n.service = settings.EngineFor(m, n.id, role); n.service.Faults != nil {
		return new(probes.Unreadable(n.service.Faults[0].Path, n.service.Faults[0].Err))
	}
	if n.id == key.DistributionIsK3s && n.service.Path == "" {
		n.service.Inherit(m.Getenv)
	}
	paths, err := n.service.Paths()
	if err != nil {
		return new(probes.Unreadable(paths[0]+".d", err))
	}
	for _, path := range paths {
		text, err := m.ReadText(path)
		if err != nil && !machine.IsAbsent(err) {
			return new(probes.Unreadable(path, err))
		}
		n.sources = append(n.sources, source{path: path, text: text})
	}
	return n.parseSources()
}

func (n *node) parseSources() *probes.Finding {
	if n.keys == nil && n.configured() {
		signatures, err := n.catalogue.Signatures()
		if err != nil {
			return new(gather.Unreadable(err))
		}
		n.keys = signatures.ConfigKeys
	}
	n.config, n.broken = nil, false
	for i := range n.sources {
		source := &n.sources[i]
		var corrected string
		corrected, source.faults = evidence.CorrectConfig(n.keys, source.path, source.text)
		file, err := settings.Parse(source.path, corrected)
		if err != nil {
			n.broken, source.faults = true, withSyntaxFault(source.faults, source.path, err)
			continue
		}
		n.config = append(n.config, file)
	}
	n.config = n.service.With(n.config)
	return nil
}

func withSyntaxFault(faults []probes.Finding, path string, err error) []probes.Finding {
	if slices.ContainsFunc(faults, func(fault probes.Finding) bool { return fault.Cause == cause.RKE2ConfigSyntax }) {
		return faults
	}
	return append(faults, probes.Finding{Cause: cause.RKE2ConfigSyntax, Object: probes.File(path), Evidence: []probes.Evidence{{Subject: path, Text: err.Error()}}})
}

func (n *node) configured() bool {
	return len(n.service.With(nil).Entries()) > 0 || slices.ContainsFunc(n.sources, func(s source) bool { return strings.TrimSpace(s.text) != "" })
}

// keyBehind names the key that each fault of a value is about.
var keyBehind = map[cause.ID]string{cause.NodeHostnameInvalid: "node-name", cause.NodeHostnameLocalhost: "node-name",
	cause.RKE2ServerPortWrong: "server", cause.RKE2RegistryValueInvalid: "system-default-registry", cause.RKE2NodeLabelForbidden: "node-label"}

// configFaults leaves out a bad value that a later file replaces.
func (n *node) configFaults() []probes.Finding {
	var faults []probes.Finding
	for _, source := range n.sources {
		for _, fault := range source.faults {
			name := keyBehind[fault.Cause]
			replaced := name != "" && !n.broken &&
				!slices.ContainsFunc(n.config.InForce(name), func(e settings.Entry) bool { return e.File.Path == source.path })
			// Here the role is known, and need not be guessed from the file.
			if !replaced && fault.Cause != cause.RKE2FirstServerHasServerURL && (name != "server" || n.role != key.NodeRoleIsFirst) {
				fault.Object = probes.File(source.path)
				faults = append(faults, fault)
			}
		}
	}
	return slices.Concat(faults, n.serviceFaults(), n.joinFaults(), n.unknownPlugin(), n.skippedKeys())
}

// serviceFaults judges the flags and variables that are in force as it would the same lines of config.yaml.
func (n *node) serviceFaults() []probes.Finding {
	var faults []probes.Finding
	for _, name := range union(slices.Sorted(maps.Values(keyBehind))) {
		inFiles := !slices.ContainsFunc(n.config.InForce(name), func(entry settings.Entry) bool { return !entry.File.IsYAML() })
		if inFiles || name == "server" && n.role == key.NodeRoleIsFirst {
			continue
		}
		for _, item := range n.config.Items(name) {
			_, found := evidence.CorrectConfig(n.keys, n.etc("config.yaml"), name+": "+strconv.Quote(item))
			for _, fault := range found {
				if fault.Evidence = nil; keyBehind[fault.Cause] == name {
					faults = append(faults, perFile(fault, n.cite(name))...)
				}
			}
		}
	}
	return faults
}

func (n *node) cite(name string) []probes.Evidence {
	var cited []probes.Evidence
	for _, entry := range slices.CompactFunc(n.config.InForce(name), func(a, b settings.Entry) bool { return a.File == b.File }) {
		cited = append(cited, probes.Evidence{Subject: entry.File.Path, Text: name + ": " + n.config.Value(name)})
	}
	return cited
}

// startsCluster: this is a first server that has no data yet.
func (n *node) startsCluster() bool { return n.role == key.NodeRoleIsFirst && !n.hasDatabase }

// hasForeignToken: a full token pins a CA, which a new cluster has only if one was put there for it.
func (n *node) hasForeignToken() bool {
	return n.startsCluster() && strings.HasPrefix(n.config.Value("token"), "K10") && !n.hasOwnCA
}

func (n *node) joinFaults() []probes.Finding {
	var faults []probes.Finding
	if n.config.Value("server") != "" && (n.startsCluster() || !n.hasDatabase && n.isItself(n.config.Value("server"))) {
		faults = perFile(probes.Finding{Cause: cause.RKE2FirstServerHasServerURL}, n.cite("server"))
	}
	if n.hasForeignToken() {
		faults = append(faults, perFile(probes.Finding{Cause: cause.RKE2FirstServerFullToken}, []probes.Evidence{{Subject: n.config.InForce("token")[0].File.Path}})...)
	}
	return faults
}

// isItself reports a URL that names this machine. No name is looked up, since a fixed address may rightly lead here too.
func (n *node) isItself(address string) bool {
	parsed, err := url.Parse(strings.ToLower(address))
	if err != nil {
		return false
	}
	if ip, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		// On another port, the loopback address is a tunnel.
		return slices.Contains(n.addresses, ip) || ip.IsLoopback() && parsed.Port() == n.JoinPort
	}
	short, _, _ := strings.Cut(n.hostName, ".")
	return slices.Contains([]string{"localhost", n.hostName, short, strings.ToLower(n.config.Value("node-name"))}, parsed.Hostname())
}

// unknownPlugin leaves alone a node that has started, whose release may know more plugins than heeler.
func (n *node) unknownPlugin() []probes.Finding {
	if _, known := n.needs.CNIs[n.configuredCNI()]; known || n.configuredCNI() == "none" || n.id != key.DistributionIsRKE2 || n.role == key.NodeRoleIsAgent || n.settled() {
		return nil
	}
	return perFile(probes.Finding{Cause: cause.RKE2CNIUnknown}, n.cite("cni"))
}

// skippedKeys only warn, because a newer release may know more keys than heeler.
func (n *node) skippedKeys() []probes.Finding {
	var cited []probes.Evidence
	byFile := map[string][]string{}
	for _, entry := range n.config.YAML().Entries() {
		note := msg.RKE2KeyUnknown
		if n.role == key.NodeRoleIsAgent && matchesAny(n.table.ServerKeys, entry.Key) {
			note = msg.RKE2KeyForServers
		} else if slices.Contains(n.keys, entry.Key) || matchesAny(n.table.MoreKeys, entry.Key) {
			continue
		}
		byFile[entry.File.Path] = append(byFile[entry.File.Path], entry.Key)
		cited = append(cited, probes.Evidence{Subject: entry.File.Path, Text: entry.Key, Note: note})
	}
	findings := perFile(probes.Finding{Cause: cause.RKE2UnknownKey, Severity: content.Warn}, cited)
	for i, finding := range findings {
		findings[i].Values = content.Values{key.Key: strings.Join(byFile[finding.Object.Name], ", ")}
	}
	return findings
}

func matchesAny(patterns []string, key string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, key) // The patterns are heeler's own.
		return matched
	})
}
