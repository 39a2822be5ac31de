package resetnode

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heeler/probes"
	"heeler/probes/machine"
)

// Process is one of the node's daemons, or something that one of them started.
type Process struct {
	PID     int
	Program string
	// Main: it is a daemon, or the first process of a container, and so knows how to stop what it started.
	Main bool
	// Started distinguishes it from a later process with the same number.
	Started string
	parent  int
	machine machine.Machine
}

func readProcess(m machine.Machine, pid int) (process Process, alive bool) {
	const state, parent, started = 0, 1, 19 // Fields of /proc/PID/stat, counted from after the name.
	folder := "/proc/" + strconv.Itoa(pid)
	stat, _ := m.ReadFile(folder + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= started || fields[state] == "Z" {
		return Process{}, false
	}
	program, _ := m.ReadLink(folder + "/exe") // Kernel threads have none.
	process = Process{machine: m, PID: pid, Program: strings.TrimSuffix(program, " (deleted)"), Started: fields[started]}
	process.parent, _ = strconv.Atoi(fields[parent])
	return process, true
}

// IsAlive is false once the process has ended, even if another has its number.
func (p Process) IsAlive() bool {
	now, alive := readProcess(p.machine, p.PID)
	return alive && now.Started == p.Started
}

// isShim reports the keeper of a pod, which outlives the containers in it.
func (p Process) isShim() bool { return strings.HasPrefix(filepath.Base(p.Program), "containerd-shim") }

// isOnHost is false in a container, such as Rancher's own, where K3s has the same paths.
func (p Process) isOnHost() bool {
	own, _ := p.machine.ReadLink("/proc/self/ns/pid")
	its, _ := p.machine.ReadLink("/proc/" + strconv.Itoa(p.PID) + "/ns/pid")
	return own == its
}

func allProcesses(m machine.Machine) ([]Process, error) {
	found, err := m.ReadDir("/proc")
	var processes []Process
	for _, entry := range found {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && pid > 1 {
			if process, alive := readProcess(m, pid); alive {
				processes = append(processes, process)
			}
		}
	}
	return processes, err
}

// Running lists the node's processes as they are now, each after the one that started it.
// A daemon is known by where its program lies, never by its name alone.
func (n *Node) Running() ([]Process, error) {
	all, err := allProcesses(n.machine)
	var found []Process
	children := map[int][]Process{}
	for _, process := range all {
		if n.isDaemon(process) {
			process.Main = !process.isShim()
			found = append(found, process)
		} else {
			children[process.parent] = append(children[process.parent], process)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, child := range children[found[i].PID] {
			child.Main = found[i].isShim()
			found = append(found, child)
		}
	}
	return found, err
}

func (n *Node) isDaemon(process Process) bool {
	return matchesAny(n.table.Daemons, filepath.Base(process.Program)) && withinAny(process.Program, n.homes) && process.isOnHost()
}

// findHomes notes where the daemons' programs lie, while the links that lead there still exist.
func (n *Node) findHomes() {
	for _, p := range n.parts {
		homes := slices.Concat(p.Programs, p.Packaged)
		for _, folder := range p.folders.Data {
			homes = append(homes, filepath.Join(folder, "data"))
		}
		for _, home := range homes {
			n.homes = append(n.homes, resolved(n.machine, home))
		}
	}
}

// otherKubelets are those that no part explains.
func (n *Node) otherKubelets() []probes.Evidence {
	all, _ := allProcesses(n.machine) // Running has reported the error.
	var others []probes.Evidence
	for _, process := range all {
		inRKE1 := slices.ContainsFunc(n.Containers, func(container Container) bool { return container.Name == "kubelet" })
		if filepath.Base(process.Program) == "kubelet" && process.isOnHost() && !n.isDaemon(process) && !inRKE1 {
			others = append(others, probes.Evidence{Subject: process.Program, Text: "pid " + strconv.Itoa(process.PID)})
		}
	}
	return others
}

// runsInPod reports that stopping the node's containers would stop heeler too.
func (n *Node) runsInPod() bool {
	cgroups, _ := n.machine.ReadFile("/proc/self/cgroup") // Without it, the line of parents still shows it.
	return slices.ContainsFunc(n.Processes, func(process Process) bool { return process.PID == n.machine.PID() }) ||
		slices.ContainsFunc(n.Containers, func(container Container) bool { return strings.Contains(string(cgroups), container.ID) })
}
