package resetnode

import (
	"path/filepath"
	"slices"
	"strings"
)

// Service is a unit of systemd's, or a script of OpenRC's.
type Service struct {
	Name   string
	OpenRC bool
	// Manager: it would start the others again.
	Manager bool
	file    string
}

func (n *Node) servicesOf(p part) []Service {
	var services []Service
	for _, file := range n.unitsIn(p, slices.Concat(n.table.UnitFolders, n.table.PackagedUnitFolders)) {
		service := Service{strings.TrimSuffix(filepath.Base(file), ".service"), within(file, "/etc/init.d"), !p.Kubelet, file}
		if !slices.ContainsFunc(services, func(known Service) bool { return known.Name == service.Name }) {
			services = append(services, service)
		}
	}
	return services
}

func (n *Node) unitsIn(p part, folders []string) []string {
	var files []string
	for _, folder := range folders {
		for _, file := range n.globIn(folder, p.Units...) {
			text, _ := n.machine.ReadText(file) // Without its text it is not proven.
			isUnit := strings.HasSuffix(file, ".service") != (folder == "/etc/init.d")
			if isUnit && !slices.Contains(files, file) && (p.UnitProof == nil || p.UnitProof.MatchString(text)) {
				files = append(files, file)
			}
		}
	}
	return files
}

// companionsOf are a service's environment, its drop-ins and the link that enables it.
func (n *Node) companionsOf(service Service) []string {
	unit := service.Name + ".service"
	return n.globIn("/etc/systemd/system", unit+".env", unit+".d", "multi-user.target.wants/"+unit)
}

// unitFilesOf leaves out the units that a package brought.
func (n *Node) unitFilesOf(p part) []string {
	files := n.unitsIn(p, n.table.UnitFolders)
	for _, service := range n.servicesOf(p) {
		files = append(files, n.companionsOf(service)...)
	}
	return files
}
