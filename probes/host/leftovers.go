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

// checkLeftovers is careful with the word "stale", since the fix for it destroys the node.
func checkLeftovers(e *exam) {
	switch {
	case e.running():
		e.remark(probes.Pass, msg.HostNodeRunning(e.needs.Name))
	case e.findOtherDistribution(), e.starting:
	case !e.wasNode():
		e.findRemnants()
	case len(e.state) == 0:
		e.couldNotRead(e.dataDir, fs.ErrPermission)
	case e.seesProcesses():
		e.find(probes.Finding{Cause: cause.NodeStaleState, Severity: content.Warn, Evidence: paths(e.state),
			Detail: detail(msg.HostNodeStopped(e.needs.Name))})
	}
}

func (e *exam) findOtherDistribution() bool {
	for _, id := range slices.Sorted(maps.Keys(e.table.Distributions)) {
		if id == e.distribution {
			continue
		}
		other := e.table.Distributions[id]
		state := e.stateOf(other, other.DataDir)
		if state == nil {
			continue
		}
		message := msg.HostOtherLeft
		if e.runs(other.Daemons...) {
			message = msg.HostOtherRunning
		}
		// The fix must remove the distribution that is there, not the one that is wanted.
		e.find(probes.Finding{Cause: cause.NodeStaleState, Evidence: paths(state), Values: content.Values{key.Distribution: id},
			Detail: detail(message(e.needs.Name, other.Name))})
		return true
	}
	return false
}

func (e *exam) findRemnants() {
	var files []string
	for _, pattern := range e.table.Remnants {
		files = append(files, e.glob(pattern)...)
	}
	if e.runs("rancher-system-") { // The agent is at work on this very registration.
		files = slices.DeleteFunc(files, func(name string) bool { return strings.HasPrefix(name, "/etc/rancher/") })
	}
	links := slices.DeleteFunc([]string{"cni0", "flannel.1", "vxlan.calico", "cilium_host"}, func(name string) bool {
		return !e.exists("/sys/class/net/" + name)
	})
	switch {
	case len(files)+len(links) == 0:
	case e.runs("kubelet"):
		e.find(probes.Finding{Cause: cause.NodeStaleState, Evidence: paths(files), Values: content.Values{key.Distribution: key.DistributionIsKubeadm, key.Kubeadm: content.Yes},
			Detail: detail(msg.HostOtherRunning(e.needs.Name, "kubelet"))})
	default:
		e.find(probes.Finding{Cause: cause.NodeClusterRemnants, Evidence: paths(slices.Concat(files, links)),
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
