package resetnode

import (
	"cmp"
	"slices"

	"heeler/content/msg"
	"heeler/probes/internal/installed"
)

// Container is one of the cluster's in Docker.
type Container struct {
	ID, Name string
	// Pod: the kubelet started it, and starts another when it goes.
	Pod bool
}

// findContainers leaves the records of a Docker that is gone, which can start nothing.
func (n *Node) findContainers() {
	n.Containers = clusterContainers(n.records)
	if _, err := n.machine.LookPath("docker"); err != nil && !n.exists("/run/docker.sock") && len(n.Containers) > 0 {
		n.keep("Docker", msg.ResetnodeKeptRecords)
		n.Containers = nil
	}
}

// InDocker lists the cluster's containers as they are now.
func (n *Node) InDocker() ([]Container, error) {
	records, err := installed.Records(n.machine)
	return clusterContainers(records), err
}

func clusterContainers(records []installed.Record) []Container {
	var containers []Container
	for _, record := range records {
		if record.IsPod() || record.IsRKE1() {
			containers = append(containers, Container{record.ID, record.Name, record.IsPod()})
		}
	}
	slices.SortFunc(containers, func(a, b Container) int { return cmp.Compare(a.Name, b.Name) })
	return containers
}

// protectContainers keeps the folders that other containers write to. Rancher in Docker, given
// /var/lib/rancher, keeps all its data in what looks like a K3s node's folder.
func (n *Node) protectContainers() {
	var folders []string
	for _, p := range append(slices.Clone(n.table.Parts), n.table.Kubelet) {
		for _, folder := range absolute(p.Data, p.Config, []string{p.DataFolder}) {
			if !isVolatile(folder) {
				folders = append(folders, located(n.machine, folder))
			}
		}
	}
	for _, record := range n.records {
		if record.IsPod() || record.IsRKE1() {
			continue
		}
		why := msg.ResetnodeKeptContainer(record.Name)
		for _, bind := range record.Binds {
			switch {
			case record.IsRancher() && bind.Destination == "/var/lib/rancher":
				n.protect(why, n.globIn(bind.Source, "k3s", "management-state")...)
			case (bind.RW || record.IsRancher()) && withinAny(located(n.machine, bind.Source), folders):
				n.protect(why, bind.Source)
			}
		}
	}
}
