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
	n, trouble := inspect(ctx, env)
	past, unread := n.readHistory(env.Machine)
	var joined admission
	if trouble = cmp.Or(trouble, unread); trouble == nil && !n.broken && n.role != key.NodeRoleIsFirst && n.liveKind == "" {
		joined, trouble = n.knock(ctx)
	}
	if trouble != nil {
		return nil, []probes.Finding{*trouble}
	}
	files, obstacles := n.planConfig(past, joined, exists(env.Machine, "/usr/share/selinux/packages/"+n.id+".pp"))
	registryFiles, more := n.registryFiles(ctx, env.Machine)
	if obstacles = append(obstacles, more...); obstacles != nil {
		return nil, obstacles
	}
	return slices.SortedStableFunc(slices.Values(append(files, registryFiles...)), func(a, b File) int { return cmp.Compare(a.Path, b.Path) }), nil
}

// planConfig takes no admission for a node that joins nothing. hasPolicy is about SELinux.
func (n *node) planConfig(past history, joined admission, hasPolicy bool) (files []File, obstacles []probes.Finding) {
	if n.broken {
		return nil, n.configFaults()
	}
	wanted, trouble := n.wantedConfig(joined, hasPolicy)
	if trouble != nil {
		return nil, []probes.Finding{*trouble}
	}
	if obstacles = n.edit(wanted); obstacles != nil {
		return nil, obstacles
	}
	obstacles = n.unchangeable(past)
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
	return files, append(obstacles, n.failures(n.configFaults())...)
}

func (n *node) failures(findings []probes.Finding) []probes.Finding {
	return slices.DeleteFunc(findings, func(f probes.Finding) bool {
		return cmp.Or(f.Severity, n.catalogue.Cause(f.Cause).Severity) != content.Fail
	})
}

// edit brings n.config in line with the answers.
func (n *node) edit(wanted wantedConfig) []probes.Finding {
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
	file, err := parsed(content.Render(n.catalogue, "rke2/config.yaml", wanted))
	if err != nil {
		return []probes.Finding{gather.Unreadable(err)}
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
func (n *node) overruled(names []string) []probes.Finding {
	var cited []probes.Evidence
	for _, name := range union(names) {
		entries := n.config.InForce(name)
		if i := slices.IndexFunc(entries, func(entry settings.Entry) bool { return !entry.File.IsYAML() }); i >= 0 {
			cited = append(cited, probes.Evidence{Subject: entries[i].File.Path, Text: name})
		}
	}
	return perFile(probes.Finding{Cause: cause.RKE2SettingOverruled}, cited)
}

// parsed takes what a template gave.
func parsed(text string, err error) (*settings.File, error) {
	if err != nil {
		return nil, err
	}
	return settings.Parse("", text)
}

func (n *node) wantedConfig(joined admission, hasPolicy bool) (wantedConfig, *probes.Finding) {
	wanted := wantedConfig{Address: n.values[key.NodeIP], Labels: n.names(key.NodeLabels)}
	if n.registeredName == "" {
		wanted.Name = n.values[key.NodeName]
	}
	wanted.SELinux = n.liveKind == "" && n.selinuxMode == "1" && hasPolicy
	cluster := joined.cluster
	if cluster != nil {
		wanted.Server, wanted.Token, wanted.AgentToken = n.joinURL().String(), n.typedToken(key.JoinToken), joined.agentToken
	}
	if n.role == key.NodeRoleIsAgent {
		return wanted, nil
	}
	wanted.OtherNames, wanted.Shared = n.names(key.FixedAddress), n.sharedSettings(cluster)
	// A lone K3s server keeps its data in SQLite, which no other server can join.
	wanted.ClusterInit = n.id == key.DistributionIsK3s && n.startsCluster() && n.values[key.Servers] != key.ServersIs1 && n.config.Value("datastore-endpoint") == ""
	var trouble *probes.Finding
	if wanted.Charts = n.ownCharts(); cluster != nil {
		wanted.Charts, trouble = n.clusterCharts(cluster)
	}
	return wanted, trouble
}
