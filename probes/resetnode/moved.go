package resetnode

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content/cause"
	"heeler/probes"
	"heeler/probes/internal/settings"
)

// withAgentFolders adds what the system-agent's installer put where its CATTLE_AGENT_* variables said.
func (n *Node) withAgentFolders(p part) part {
	service := settings.ReadService(n.machine, p.Name, "")
	if words := service.Command().Words; len(words) > 0 && filepath.Base(words[0]) == p.Name {
		p.folders.Programs = append(p.folders.Programs, words[0])
	}
	for _, path := range absolute([]string{service.Variable("CATTLE_AGENT_CONFIG").Value, p.Config[0] + "/config.yaml"}) {
		text, _ := n.machine.ReadText(path) // Without it, the agent has no folder to work in.
		if file, _ := settings.Parse(path, text); file != nil && text != "" {
			p.folders.Config = append(p.folders.Config, filepath.Dir(path))
			config := settings.Config{file}
			for _, entry := range config.Entries() {
				// A folder of another name was set by hand, and may hold other things too.
				if named := config.Value(entry.Key); n.table.MovedAgent.Data[entry.Key] == filepath.Base(named) {
					p.folders.State = append(p.folders.State, named)
				}
			}
		}
	}
	p.folders.Config, p.folders.State = absolute(p.folders.Config), absolute(p.folders.State)
	p.Data = append(p.Data, p.folders.State...)
	p.Saved = append(p.Saved, slices.DeleteFunc(slices.Clone(p.folders.State), func(path string) bool { return isFolder(n.machine, path) })...)
	for _, folder := range p.folders.Config {
		files := n.globIn(folder, n.table.MovedAgent.Config...)
		p.Config, p.Saved = append(p.Config, files...), append(p.Saved, files...)
	}
	return p
}

// withPrefixes adds RKE1's folders under its prefix_path, which shows in what its containers are given as /etc/kubernetes.
func (n *Node) withPrefixes(p part) part {
	for _, record := range n.records {
		for _, bind := range record.Binds {
			if prefix, under := strings.CutSuffix(bind.Source, "/etc/kubernetes"); record.IsRKE1() && under && bind.Destination == "/etc/kubernetes" {
				p.folders.Prefixes = append(p.folders.Prefixes, prefix)
			}
		}
	}
	p.folders.Prefixes = absolute(p.Prefixes, p.folders.Prefixes)
	for _, prefix := range p.folders.Prefixes {
		add := func(paths *[]string, patterns []string) { *paths = append(*paths, n.globIn(prefix, patterns...)...) }
		add(&p.Signs, p.Prefixed.Signs)
		add(&p.Data, p.Prefixed.Data)
		add(&p.Config, p.Prefixed.Config)
		add(&p.Saved, p.Prefixed.Config)
		add(&p.Databases, p.Prefixed.Databases)
	}
	return p
}

// withPrograms adds a program that a unit runs from a folder of the user's choice, and the scripts beside it.
func (n *Node) withPrograms(p part) part {
	p.folders.Programs = slices.DeleteFunc(absolute(p.folders.Programs), func(path string) bool { return slices.Contains(p.Packaged, resolved(n.machine, path)) })
	for _, program := range p.folders.Programs {
		p.Programs = append(p.Programs, program)
		p.Programs = append(p.Programs, n.globIn(filepath.Dir(program), p.Uninstaller.names()...)...)
	}
	return p
}

var unpacked = regexp.MustCompile(`^(/.+)/data/([^/]+)/bin/[^/]+$`)

// foldersInUse are the data folders whose programs run, as when the engine was started by hand or its configuration is gone.
func (n *Node) foldersInUse(p part) []string {
	var folders []string
	all, _ := allProcesses(n.machine) // Running reports the error.
	for _, process := range all {
		match := unpacked.FindStringSubmatch(process.Program)
		// K3s unpacks a copy of itself, and RKE2 names the folder after its release.
		if match != nil && matchesAny(n.table.Daemons, filepath.Base(process.Program)) && process.isOnHost() && match[1] != resolved(n.machine, p.DataFolder) &&
			(strings.Contains(match[2], "-"+p.ID) || n.exists(filepath.Join(filepath.Dir(process.Program), p.ID))) {
			folders = append(folders, match[1])
		}
	}
	return folders
}

// findRootless refuses beside a user's own K3s, whose services and data root's reset does not reach.
func (n *Node) findRootless() {
	finding := probes.Finding{Cause: cause.ResetnodeRootless, Object: probes.ThisHost()}
	// Rootless K3s cannot run on a share, and one that is dead must not be touched.
	isShare := func(path string) bool { return matchesAny(n.table.Shares, n.allMounts.holder(path).FSType) }
	if isShare("/home") {
		return
	}
	for _, home := range slices.DeleteFunc(entries(n.machine, "/home"), isShare) {
		for _, path := range n.globIn(home, n.table.Rootless...) {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: path})
		}
	}
	if finding.Evidence != nil {
		n.Obstacles = append(n.Obstacles, finding)
	}
}
