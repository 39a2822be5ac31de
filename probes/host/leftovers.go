package host

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// leftovers are the state of another distribution, or else the files and interfaces of some cluster.
type leftovers struct {
	distribution        string
	state, files, links []string
}

func (in *inspector) leftovers() (l leftovers) {
	if in.running() {
		return l
	}
	for _, id := range slices.Sorted(maps.Keys(in.table.Distributions)) {
		if other := in.table.Distributions[id]; id != in.distribution {
			if state := in.stateOf(other, other.DataDir); state != nil {
				return leftovers{distribution: id, state: state}
			}
		}
	}
	if in.wasNode() {
		return l
	}
	for _, pattern := range in.table.Remnants {
		l.files = append(l.files, in.glob(pattern)...)
	}
	l.links = slices.DeleteFunc([]string{"cni0", "flannel.1", "vxlan.calico", "cilium_host"}, func(name string) bool { return !in.exists("/sys/class/net/" + name) })
	return l
}

// checkLeftovers is careful with the word "stale", since the fix for it destroys the node.
func (a *analysis) checkLeftovers(l leftovers) {
	switch {
	case a.running():
		a.remark(probes.Pass, msg.HostNodeRunning(a.needs.Name))
	case l.state != nil:
		other, message := a.table.Distributions[l.distribution], msg.HostOtherLeft
		if a.runs(other.Daemons...) {
			message = msg.HostOtherRunning
		}
		// The fix must remove the distribution that is there, not the one that is wanted.
		a.find(probes.Finding{Cause: cause.NodeStaleState, Evidence: paths(l.state), Values: content.Values{key.Distribution: l.distribution},
			Detail: detail(message(a.needs.Name, other.Name))})
	case a.starting:
	case !a.wasNode():
		a.checkRemnants(l.files, l.links)
	case len(a.state) == 0:
		a.couldNotRead(a.dataDir, fs.ErrPermission)
	case a.seesProcesses():
		a.find(probes.Finding{Cause: cause.NodeStaleState, Severity: content.Warn, Evidence: paths(a.state), Detail: detail(msg.HostNodeStopped(a.needs.Name))})
	}
}

func (a *analysis) checkRemnants(files, links []string) {
	if a.runs("rancher-system-") { // The agent is at work on this very registration.
		files = slices.DeleteFunc(files, func(name string) bool { return strings.HasPrefix(name, "/etc/rancher/") })
	}
	switch {
	case len(files)+len(links) == 0:
	case a.runs("kubelet"):
		a.find(probes.Finding{Cause: cause.NodeStaleState, Evidence: paths(files), Values: content.Values{key.Distribution: key.DistributionIsKubeadm, key.Kubeadm: content.Yes},
			Detail: detail(msg.HostOtherRunning(a.needs.Name, "kubelet"))})
	default:
		a.find(probes.Finding{Cause: cause.NodeClusterRemnants, Evidence: paths(slices.Concat(files, links)),
			Handouts: []probes.Handout{command(msg.HostRemnantsAside, settingAside(files, links))}})
	}
}

// settingAside moves files out of their folder, because CNI reads every file in its own.
func settingAside(files, links []string) string {
	var commands []string
	for _, file := range files {
		values := content.Values{key.File: file, key.Folder: path.Join("/root/old-cluster", path.Dir(file))}
		commands = append(commands, content.Command("sudo mkdir -p {folder} && sudo mv {file} {folder}").Fill(values))
	}
	for _, link := range links {
		commands = append(commands, "sudo ip link delete "+link)
	}
	return strings.Join(commands, "\n")
}

func paths(names []string) []probes.Evidence {
	var items []probes.Evidence
	for _, name := range names {
		items = append(items, probes.Evidence{Subject: name})
	}
	return items
}
