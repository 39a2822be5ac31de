// Package rke2 looks at a machine that is to be a node of RKE2 or K3s, and works out what it still lacks.
package rke2

import (
	"cmp"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/settings"
	"heeler/probes/rke2/internal/artifacts"
	"heeler/probes/rke2/internal/supervisor"
)

// table is tables/distributions.yaml.
type table struct {
	Engines    map[string]engine `yaml:"engines"`
	MoreKeys   []string          `yaml:"more-keys"`
	ServerKeys []string          `yaml:"server-keys"`

	TraefikFrom       firstReleases `yaml:"traefik-from"`
	TraefikInCoreFrom firstReleases `yaml:"traefik-in-core-from"`
	RegistryPathFrom  firstReleases `yaml:"registry-path-from"`
}

// engine is what sets RKE2 and K3s apart.
type engine struct {
	JoinPort      string              `yaml:"join-port"`
	ScriptURL     string              `yaml:"script-url"`
	DownloadHosts []string            `yaml:"download-hosts"`
	FirstBuild    string              `yaml:"first-build"`
	Programs      []string            `yaml:"programs"`
	Artifacts     artifacts.Names     `yaml:"artifacts"`
	Shared        []supervisor.Shared `yaml:"shared"`
}

// node is what inspect read of this machine, with the answers so far. Judging it reads nothing more.
type node struct {
	values    content.Values
	catalogue *content.Catalogue
	table     table
	engine
	needs    content.Distribution
	id, role string

	service settings.Engine
	// sources are the files as they lie on disk; config is what is in force, with the service's own, once their typos are corrected.
	sources []source
	config  settings.Config
	// broken: some file does not parse even then, and config lacks it.
	broken bool
	// keys are those that config.yaml may have. They are loaded only if there is one.
	keys []string
	// tokenFiles are the texts of those that the settings name, by path.
	tokenFiles map[string]string

	hostName, selinuxMode string
	addresses             []netip.Addr
	// program is the installed one's path. installed needs the role's unit too, since K3s and RKE2's packages install only the one asked for.
	program   string
	installed bool
	// hasDatabase: this server has a cluster's data, and so ignores its "server" line. hasOwnCA: it has the cluster's CA.
	hasDatabase, hasOwnCA bool
	// managed: Rancher writes this node's configuration, and would undo any change.
	managed bool
	// certifiedName is the one under which the node last started. registeredName is the same, unless a cluster would refuse it.
	certifiedName, registeredName string
	// liveKind is server or agent if the machine is at work as that in a cluster.
	liveKind string
}

func (n *node) names(list key.ID) []string { return probes.Env{Values: n.values}.Names(list) }

// kind is the role as the programs know it: server or agent.
func (n *node) kind() string {
	return strings.Replace(cmp.Or(n.role, key.RoleIsServer), key.NodeRoleIsFirst, key.RoleIsServer, 1)
}

func (n *node) unitOf(kind string) string {
	return content.WithEngine(content.Values{key.Distribution: n.id, key.Role: kind})[key.Unit]
}

func (n *node) etc(name string) string { return filepath.Join("/etc/rancher", n.id, name) }

func (n *node) data(name string) string {
	return filepath.Join(cmp.Or(n.config.Value("data-dir"), n.needs.DataDir), name)
}

func (n *node) registriesPath() string {
	return cmp.Or(n.config.Value("private-registry"), n.etc("registries.yaml"))
}

// settled: the machine belongs to a cluster, so some settings can no longer change.
func (n *node) settled() bool { return n.hasDatabase || n.certifiedName != "" }

// configuredCNI skips Multus, which only fronts the real plugin.
func (n *node) configuredCNI() string {
	plugins := slices.DeleteFunc(n.config.Values("cni"), func(name string) bool { return name == "multus" })
	return cmp.Or(append(plugins, n.needs.DefaultCNI)...)
}

func detail(message content.Message) []content.Message { return []content.Message{message} }

// unusable is the finding for an answer that has the right shape and still cannot be used.
func unusable(key, value string, why content.Message) probes.Finding {
	return probes.Finding{Cause: cause.RKE2AnswerUnusable, Evidence: []probes.Evidence{{Subject: key, Text: value}}, Detail: []content.Message{why}}
}

// perFile makes a finding for each file that the evidence cites. The shell's variables are in no file.
func perFile(finding probes.Finding, cited []probes.Evidence) []probes.Finding {
	var findings []probes.Finding
	for _, line := range cited {
		if finding.Object = probes.File(line.Subject); !filepath.IsAbs(line.Subject) {
			finding.Object = probes.ThisHost()
		}
		i := slices.IndexFunc(findings, finding.Persists)
		if i < 0 {
			i, findings = len(findings), append(findings, finding)
		}
		findings[i].Evidence = append(findings[i].Evidence, line)
	}
	return findings
}
