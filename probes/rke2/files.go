package rke2

import (
	"cmp"
	"context"
	"slices"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/settings"
	"heeler/probes/rke2/internal/supervisor"
)

// File is a file that has to change, with its new text.
type File struct {
	Path, Text string
	// Private: it holds a secret.
	Private bool
}

// wantedConfig fills templates/config.yaml.
type wantedConfig struct {
	Server, Token, AgentToken, Name, Address string
	Labels, OtherNames                       []string
	Shared                                   []setting
	Charts                                   []list
	ClusterInit, SELinux                     bool
}

// PlanFiles gives the files that are not yet as the answers want them, or what keeps them from being written.
func PlanFiles(ctx context.Context, env probes.Env) ([]File, []probes.Finding) {
	n, trouble := load(env)
	switch {
	case trouble != nil:
		return nil, []probes.Finding{*trouble}
	case n.broken:
		return nil, n.configFaults(ctx)
	}
	before := n.asStarted()
	if trouble := n.edit(ctx); trouble != nil {
		return nil, []probes.Finding{*trouble}
	}
	files, obstacles := n.registryFiles(ctx)
	obstacles = append(obstacles, n.unchangeable(ctx, before)...)
	for i, file := range n.config.YAML() {
		text, err := file.Text()
		if err != nil {
			return nil, withSyntaxFault(nil, file.Path, err)
		}
		if text != n.sources[i].text {
			own := settings.Config{file}
			files = append(files, File{file.Path, text, own.Value("token")+own.Value("agent-token") != ""})
		}
		n.sources[i].text = text
	}
	// Nothing is written that would fail the check which follows.
	if trouble := n.parseSources(); trouble != nil {
		obstacles = append(obstacles, *trouble)
	}
	if obstacles = append(obstacles, n.failures(n.configFaults(ctx))...); obstacles != nil {
		return nil, obstacles
	}
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return files, nil
}

func (n *node) failures(findings []probes.Finding) []probes.Finding {
	return slices.DeleteFunc(findings, func(f probes.Finding) bool {
		return cmp.Or(f.Severity, n.env.Catalogue.Cause(f.Cause).Severity) != content.Fail
	})
}

// edit brings n.config in line with the answers.
func (n *node) edit(ctx context.Context) *probes.Finding {
	wanted, trouble := n.wantedConfig(ctx)
	if trouble != nil {
		return trouble
	}
	if n.hasForeignToken() {
		n.config.Remove("token")
	}
	if n.startsCluster() {
		n.config.Remove("server")
	}
	if wanted.Token != "" {
		n.config.Remove("token-file")
	}
	if wanted.AgentToken != "" {
		n.config.Remove("agent-token-file")
	}
	for _, charts := range wanted.Charts {
		// A single value changes where it stands.
		if len(charts.Items) != 1 || charts.Key == "disable" {
			n.config.Remove(charts.Key)
		}
	}
	file, err := parsed(content.Render(n.env.Catalogue, "rke2/config.yaml", wanted))
	if err != nil {
		return new(gather.Unreadable(err))
	}
	return n.overruled(append(n.config.Adopt(file), n.stillDiffering(wanted)...))
}

// stillDiffering are the keys that the service gives although the files no longer do.
func (n *node) stillDiffering(wanted wantedConfig) []string {
	var keys []string
	for _, charts := range wanted.Charts {
		have := n.config.Values(charts.Key)
		if charts.Key == "disable" {
			have = slices.Compact(slices.Sorted(slices.Values(have)))
		}
		if !slices.Equal(have, charts.Items) {
			keys = append(keys, charts.Key)
		}
	}
	for _, token := range []setting{{"token", wanted.Token}, {"agent-token", wanted.AgentToken}} {
		if token.Value != "" && n.configuredToken(token.Key) != token.Value {
			keys = append(keys, token.Key+"-file")
		}
	}
	return keys
}

// overruled names the flags and variables that keep config.yaml from deciding those keys. heeler edits no service.
func (n *node) overruled(keys []string) *probes.Finding {
	finding := &probes.Finding{Cause: cause.RKE2SettingOverruled}
	for _, key := range union(keys) {
		entries := n.config.InForce(key)
		if i := slices.IndexFunc(entries, func(entry settings.Entry) bool { return !entry.File.IsYAML() }); i >= 0 {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: entries[i].File.Path, Text: key})
		}
	}
	if finding.Evidence == nil {
		return nil
	}
	return finding
}

// parsed takes what a template gave.
func parsed(text string, err error) (*settings.File, error) {
	if err != nil {
		return nil, err
	}
	return settings.Parse("", text)
}

func (n *node) wantedConfig(ctx context.Context) (wantedConfig, *probes.Finding) {
	wanted := wantedConfig{Address: n.answer(key.NodeIP), Labels: n.env.Names(key.NodeLabels)}
	if n.registeredName(ctx) == "" {
		wanted.Name = n.answer(key.NodeName)
	}
	live := n.liveKind(ctx) != ""
	wanted.SELinux = !live && textOf(n.env.Machine, "/sys/fs/selinux/enforce") == "1" &&
		exists(n.env.Machine, "/usr/share/selinux/packages/"+n.id+".pp")
	var cluster *supervisor.Cluster
	if n.role != first && !live {
		a, trouble := n.knock(ctx)
		if trouble != nil {
			return wanted, trouble
		}
		wanted.Server, wanted.Token, wanted.AgentToken, cluster = n.joinURL().String(), n.typedToken(key.JoinToken), a.agentToken, a.cluster
	}
	if n.role == agent {
		return wanted, nil
	}
	wanted.OtherNames, wanted.Shared = n.env.Names(key.FixedAddress), n.sharedSettings(cluster)
	// A lone K3s server keeps its data in SQLite, which no other server can join.
	wanted.ClusterInit = n.id == "k3s" && n.startsCluster() && n.answer(key.Servers) != "1" && n.config.Value("datastore-endpoint") == ""
	var trouble *probes.Finding
	if wanted.Charts = n.ownCharts(); cluster != nil {
		wanted.Charts, trouble = n.clusterCharts(cluster)
	}
	return wanted, trouble
}
