// Package rke2 looks at a machine that is to be a node of RKE2 or K3s, and works out what it still lacks.
package rke2

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
	"heeler/probes/rke2/internal/artifacts"
	"heeler/probes/rke2/internal/supervisor"
)

// The roles. The first server starts the cluster, and the others join it.
const (
	first  = "first"
	server = "server"
	agent  = "agent"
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

// node is this machine, with the answers so far.
type node struct {
	env   probes.Env
	table table
	engine
	needs    content.Distribution
	id, role string

	service settings.Engine
	// sources are the files as they lie on disk; config is what is in force, with the service's own, once their slips are mended.
	sources []source
	config  settings.Config
	// broken: some file does not parse even then, and config lacks it.
	broken bool
	// keys are those that config.yaml may have. They are loaded only if there is one.
	keys []string
}

// load returns the finding that keeps it from reading the configuration, if any.
func load(env probes.Env) (*node, *probes.Finding) {
	n := &node{env: env, id: env.Values[key.Distribution], role: env.Values[key.NodeRole]}
	requirements, err := env.Catalogue.Requirements()
	table, tableErr := content.Table[table](env.Catalogue, "rke2/distributions.yaml")
	if err = errors.Join(err, tableErr); err != nil {
		return n, new(gather.Unreadable(err))
	}
	n.table, n.engine, n.needs = table, table.Engines[n.id], requirements.Distributions[n.id]
	if trouble := n.readConfig(); trouble != nil {
		return n, trouble
	}
	// A node whose state is hidden must not pass for a fresh one.
	for _, path := range append([]string{n.data("server/db/etcd"), n.data("agent/client-kubelet.crt")}, n.Programs...) {
		if _, err := env.Machine.Exists(path); err != nil {
			return n, new(probes.Unreadable(path, err))
		}
	}
	return n, nil
}

// loadFor blocks the report instead.
func loadFor(env probes.Env, report *probes.Report) (*node, bool) {
	n, trouble := load(env)
	if trouble != nil {
		report.Block(*trouble)
	}
	return n, trouble == nil
}

func (n *node) answer(key key.ID) string { return n.env.Values[key] }

// kind is the role as the programs know it: server or agent.
func (n *node) kind() string {
	if n.role == agent {
		return agent
	}
	return server
}

func (n *node) unitOf(kind string) string {
	return content.WithEngine(content.Values{key.Distribution: n.id, key.Role: kind})[key.Unit]
}

func (n *node) etc(name string) string {
	return filepath.Join("/etc/rancher", n.id, name)
}

func (n *node) data(name string) string {
	return filepath.Join(cmp.Or(n.config.Value("data-dir"), n.needs.DataDir), name)
}

func (n *node) registriesPath() string {
	if path := n.config.Value("private-registry"); path != "" {
		return path
	}
	return n.etc("registries.yaml")
}

func exists(m machine.Machine, path string) bool {
	_, err := m.Stat(path)
	return err == nil
}

// textOf is empty for a file that cannot be read.
func textOf(m machine.Machine, path string) string {
	text, _ := m.ReadText(path)
	return strings.TrimSpace(text)
}

// program is the installed one's path, or "".
func (n *node) program() string {
	for _, path := range n.Programs {
		if exists(n.env.Machine, path) {
			return path
		}
	}
	return ""
}

// installed needs the role's unit too, since K3s and RKE2's packages install only the one asked for.
func (n *node) installed() bool {
	return n.program() != "" && slices.ContainsFunc([]string{"/etc", "/usr/local/lib", "/usr/lib"}, func(top string) bool {
		return exists(n.env.Machine, top+"/systemd/system/"+n.unitOf(n.kind())+".service")
	})
}

// hasDatabase: this server has a cluster's data, and so ignores its "server" line.
// One whose database is elsewhere shows it by the token that it stores once it is up.
func (n *node) hasDatabase() bool {
	return exists(n.env.Machine, n.data("server/db/etcd/member")) || exists(n.env.Machine, n.data("server/db/state.db")) || exists(n.env.Machine, n.data("server/token"))
}

// certifiedName is the name under which the node last started, or "".
func (n *node) certifiedName() string {
	certificates, err := cert.ParseCertsPEM([]byte(textOf(n.env.Machine, n.data("agent/client-kubelet.crt"))))
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(certificates[0].Subject.CommonName, "system:node:")
}

// settled: the machine belongs to a cluster, so some settings can no longer change.
func (n *node) settled() bool { return n.hasDatabase() || n.certifiedName() != "" }

// managed: Rancher writes this node's configuration, and would undo any change.
func (n *node) managed() bool { return exists(n.env.Machine, n.etc("config.yaml.d/50-rancher.yaml")) }

func (n *node) hostName() string {
	return strings.ToLower(textOf(n.env.Machine, "/proc/sys/kernel/hostname"))
}

// configuredCNI skips Multus, which only fronts the real plugin.
func (n *node) configuredCNI() string {
	plugins := slices.DeleteFunc(n.config.Values("cni"), func(name string) bool { return name == "multus" })
	return cmp.Or(append(plugins, n.needs.DefaultCNI)...)
}

func detail(message content.Message) []content.Message {
	return []content.Message{message}
}

// unusable is the finding for an answer that has the right shape and still cannot be used.
func unusable(key, value string, why content.Message) probes.Finding {
	return probes.Finding{Cause: cause.RKE2AnswerUnusable, Evidence: []probes.Evidence{{Subject: key, Text: value}}, Detail: []content.Message{why}}
}
