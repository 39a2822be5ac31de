package host

import (
	"io/fs"
	"slices"
	"strings"

	"heeler/probes/machine"
)

type process struct{ pid, name string }

func listProcesses(m machine.Machine) []process {
	entries, _ := m.ReadDir("/proc") // seesProcesses reports an empty list.
	var processes []process
	for _, entry := range entries {
		if number(entry.Name()) == 0 {
			continue
		}
		if name, err := m.ReadFile("/proc/" + entry.Name() + "/comm"); err == nil {
			processes = append(processes, process{entry.Name(), strings.TrimSpace(string(name))})
		}
	}
	return processes
}

func (n *node) runs(names ...string) bool {
	return slices.ContainsFunc(n.processes, func(p process) bool { return slices.Contains(names, p.name) })
}

// seesProcesses is false where /proc is mounted with hidepid, so that an absent daemon proves nothing.
func (c *coverage) seesProcesses() bool {
	sees := slices.ContainsFunc(c.processes, func(p process) bool { return p.pid == "1" })
	if !sees {
		c.couldNotRead("/proc/1", fs.ErrPermission)
	}
	return sees
}

// enabled reads systemd's links, which needs neither root nor a running systemd.
func (in *inspector) enabled(unit string) bool {
	return slices.ContainsFunc(in.glob("/etc/systemd/system/*.wants"), func(folder string) bool { return in.exists(folder + "/" + unit) })
}
