package resetnode

import (
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
)

func (n *Node) keep(path string, why content.Message) {
	if !slices.ContainsFunc(n.Kept, func(kept probes.Evidence) bool { return kept.Subject == path }) {
		n.Kept = append(n.Kept, probes.Evidence{Subject: path, Note: why})
	}
}

func (n *Node) protect(why content.Message, paths ...string) {
	for _, path := range paths {
		n.protected = append(n.protected, n.spellings(path)...)
		n.keep(path, why)
	}
}

// protectOthers finds what is somebody else's, although it lies where a node keeps its own.
func (n *Node) protectOthers() {
	n.protect(msg.ResetnodeKeptForeign, n.glob(n.table.Foreign...)...)
	n.protect(msg.ResetnodeKeptVolumes, n.glob(n.table.Volumes...)...)
	if other := n.table.OtherCNI; len(n.glob(other.Signs...)) > 0 {
		n.protect(msg.ResetnodeKeptCNI, n.glob(slices.Concat(other.Signs, other.Shared)...)...)
		n.chains = slices.DeleteFunc(slices.Clone(n.chains), func(chain string) bool { return strings.HasPrefix(chain, other.Chain) })
	}
	n.protectContainers()
}

// protectWithin finds the volumes, and whatever else is not the engine's, in RKE2's or K3s's data folder.
func (n *Node) protectWithin(p part) {
	if p.DataFolder == "" {
		return
	}
	volumes := slices.Clone(p.folders.Volumes)
	for _, folder := range p.folders.Data {
		volumes = append(volumes, filepath.Join(folder, n.table.DataFolder.Volumes))
	}
	for _, folder := range volumes {
		if n.allMounts.hides(located(n.machine, folder)) || len(entries(n.machine, folder)) > 0 {
			n.protect(msg.ResetnodeKeptVolumes, folder)
		}
	}
	for _, folder := range p.Snapshots {
		if n.allMounts.hides(located(n.machine, folder)) {
			n.protect(msg.ResetnodeKeptSnapshots, folder)
		}
	}
	for _, entry := range entries(n.machine, p.DataFolder) {
		if !slices.Contains(n.table.DataFolder.Own, filepath.Base(entry)) && !slices.Contains(p.folders.Kubelet, entry) {
			n.protect(msg.ResetnodeKeptForeign, entry)
		}
	}
}

// protectBoundVolumes finds a local volume that was put among the node's own files. Only its mount shows it, so the run remembers it.
func (n *Node) protectBoundVolumes(parts []part) {
	kubelet := &n.table.Kubelet
	folders := slices.Clone(kubelet.Data)
	for _, p := range parts {
		folders = slices.Concat(folders, p.Data, p.folders.Data, p.folders.Kubelet)
	}
	volumes := n.earlierFolders()[kubelet.ID].Volumes
	for _, folder := range folders {
		for _, spelling := range n.spellings(folder) {
			volumes = append(volumes, n.allMounts.volumesFrom(spelling)...)
		}
	}
	kubelet.folders.Volumes = absolute(volumes)
	for _, volume := range kubelet.folders.Volumes {
		if !withinAny(volume, n.protected) {
			n.protect(msg.ResetnodeKeptVolumes, volume)
		}
	}
}
