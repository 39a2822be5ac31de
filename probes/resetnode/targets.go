package resetnode

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// Kind says when a target goes.
type Kind int

// The kinds, in the order in which they go.
const (
	Data Kind = iota
	Config
	Program
)

// Target is a file, link or folder that goes whole. No link is above it, and nothing in it is to stay.
type Target struct {
	Path string
	Kind Kind
	// Saves are backed up first, and Databases once nothing writes to them. Proofs show whose it is, and so go last.
	Saves, Databases, Proofs []string
}

// gateway is a folder of the node's whose content lies behind a link or a mount.
type gateway struct{ path, leadsTo string }

func (n *Node) claimAll(p part) {
	claim := func(kind Kind, paths []string) {
		for _, path := range paths {
			n.claimNamed(Target{Path: path, Kind: kind, Proofs: n.glob(p.Signs...)})
		}
	}
	claim(Data, n.glob(p.Data...))
	for _, folder := range p.folders.Data {
		if folder == p.DataFolder {
			claim(Data, n.glob(folder))
			continue
		}
		n.claimProven(folder, n.table.MovedData)
		if link, _ := n.machine.ReadLink(folder + "/bin"); strings.HasPrefix(link, folder+"/data/") {
			n.claim(Target{Path: located(n.machine, folder+"/bin")})
		}
	}
	for _, folder := range p.folders.Kubelet {
		n.claimProven(folder, n.table.MovedKubelet)
	}
	claim(Config, n.glob(p.Config...))
	claim(Program, slices.Concat(n.glob(p.Programs...), n.linksOf(p), n.unitFilesOf(p)))
}

func (n *Node) claimProven(folder string, known proofs) {
	for _, entry := range slices.Sorted(maps.Keys(known)) {
		if path, found := filepath.Join(folder, entry), n.globIn(folder, known[entry]...); len(found) > 0 && n.exists(path) {
			n.claimNamed(Target{Path: path, Proofs: found})
		}
	}
}

func (n *Node) linksOf(p part) []string {
	return slices.DeleteFunc(slices.Clone(p.Links), func(link string) bool {
		target, _ := n.machine.ReadLink(link)
		return filepath.Base(target) != p.ID
	})
}

// claimNamed takes a path that the table or the configuration names. If that is a mount point, or a link to a folder, an administrator made it so.
func (n *Node) claimNamed(target Target) {
	named := target.Path
	target.Path = located(n.machine, named)
	for i, proof := range target.Proofs {
		target.Proofs[i] = located(n.machine, proof)
	}
	switch {
	case withinAny(target.Path, n.protected):
	case n.allMounts.hides(target.Path) && !isVolatile(target.Path), n.isLink(target.Path) && isFolder(n.machine, target.Path):
		n.stopAt(named, target.Kind)
	default:
		n.claim(target)
	}
}

func isFolder(m machine.Machine, path string) bool {
	info, err := m.Stat(path)
	return err == nil && info.IsDir()
}

// claim splits a folder around what must stay in it.
func (n *Node) claim(target Target) {
	path := target.Path
	inside := func(other string) bool { return within(other, path) }
	isDisk := func(point string) bool { return inside(point) && n.allMounts.hides(point) }
	switch {
	case withinAny(path, n.protected):
	case matchesAny(n.table.SystemFolders, path):
		n.keep(path, msg.ResetnodeKeptSystem)
	case !slices.ContainsFunc(n.protected, inside) && !slices.ContainsFunc(n.lasting, isDisk):
		n.Targets = append(n.Targets, target)
	case n.allMounts.hides(path):
		n.stopAt(path, target.Kind)
	default:
		for _, target.Path = range entries(n.machine, path) {
			n.claim(target)
		}
	}
}

// stopAt goes on into a gateway only if the user has named it.
func (n *Node) stopAt(path string, kind Kind) {
	behind := resolved(n.machine, path)
	switch {
	case matchesAny(n.table.SystemFolders, behind):
		n.keep(path, msg.ResetnodeKeptSystem)
	case n.isToBeEmptied(path):
		n.emptied = append(n.emptied, path)
		for _, entry := range entries(n.machine, behind) {
			n.claim(Target{Path: entry, Kind: kind})
		}
	case slices.ContainsFunc(entries(n.machine, behind), func(entry string) bool { return !withinAny(entry, n.protected) }):
		found := gateway{path, behind}
		if mounts := n.allMounts.at(located(n.machine, path)); len(mounts) > 0 {
			found.leadsTo = mounts[0].Source
		}
		if !slices.Contains(n.gateways, found) {
			n.gateways = append(n.gateways, found)
		}
	}
}

func (n *Node) toBeEmptied() []string {
	var paths []string
	for _, path := range probes.Entries(n.answers[key.AlsoEmpty]) {
		paths = append(paths, filepath.Clean(path))
	}
	return paths
}

func (n *Node) isToBeEmptied(path string) bool { return slices.Contains(n.toBeEmptied(), path) }

func (n *Node) dropNestedTargets() {
	all := n.Targets
	n.Targets = nil
	for i, target := range all {
		covers := func(other Target) bool { return within(target.Path, other.Path) }
		above := func(other Target) bool { return covers(other) && other.Path != target.Path }
		if !slices.ContainsFunc(all[:i], covers) && !slices.ContainsFunc(all, above) {
			n.Targets = append(n.Targets, target)
		}
	}
}
