package installed

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"heeler/probes/machine"
)

var (
	rancherImage = regexp.MustCompile(`(?:^|/)rancher/rancher(?:[:@](.*))?$`)
	agentImage   = regexp.MustCompile(`(?:^|/)rancher/rancher-agent(?:[:@]|$)`)
	rke1Names    = []string{"kubelet", "kube-apiserver", "etcd", "nginx-proxy"}
)

// Container is one of Rancher's or RKE1's in Docker, running or not.
type Container struct {
	Name, Image string
	// LogPath is empty unless Docker logs to a file.
	LogPath string
	Args    []string
	running bool
	created time.Time
	// dead: it has failed for good or keeps failing, and nobody stopped it.
	dead bool
}

// IsRancher reports the server in Docker, and not a pod of it that Docker runs for Kubernetes.
func (c Container) IsRancher() bool {
	return rancherImage.MatchString(c.Image) && !strings.HasPrefix(c.Name, "k8s_")
}

// IsAgent reports Rancher's node or cluster agent.
func (c Container) IsAgent() bool { return agentImage.MatchString(c.Image) }

// RancherContainer prefers a running one, since an upgrade leaves the old one stopped. It is zero if there is none.
func (f Found) RancherContainer() Container { return f.container(Container.IsRancher) }

// RegisteringAgent is the container that a registration command started, or zero.
func (f Found) RegisteringAgent() Container { return f.container(Container.registers) }

// DeadAgent is such a container, made since then, that has failed. It is zero if there is none.
func (f Found) DeadAgent(since time.Time) Container {
	return f.container(func(c Container) bool { return c.registers() && c.dead && !c.created.Before(since) })
}

func (c Container) registers() bool { return c.IsAgent() && slices.Contains(c.Args, "--server") }

func (f Found) container(wanted func(Container) bool) Container {
	var found Container
	for _, container := range f.Containers {
		if wanted(container) && !found.running {
			found = container
		}
	}
	return found
}

// Record is what Docker keeps of any container.
type Record struct {
	Container
	ID     string
	Binds  []Bind
	labels map[string]string
}

// Bind is a path of the host's that a container is given.
type Bind struct {
	Source, Destination string
	RW                  bool
}

// IsPod reports a container that a kubelet started.
func (r Record) IsPod() bool { return r.labels["io.kubernetes.pod.uid"] != "" }

// IsRKE1 reports a container that RKE or Rancher started to make the node.
func (r Record) IsRKE1() bool {
	return !r.IsPod() && (r.labels["io.rancher.rke.container.name"] != "" || r.labels["io.cattle.process.name"] != "" || r.IsAgent() || r.hasRKE1Name())
}

func (c Container) hasRKE1Name() bool {
	return slices.Contains(rke1Names, c.Name) && strings.Contains(c.Image, "rancher/")
}

// Records reads Docker's own files, which works even when its daemon is down. Without Docker there are none.
func Records(m machine.Machine) ([]Record, error) {
	folder := containersFolder(m)
	entries, err := m.ReadDir(folder)
	if machine.IsAbsent(err) {
		return nil, nil
	}
	var records []Record
	for _, entry := range entries {
		var file struct {
			Name, LogPath string
			Args          []string
			MountPoints   map[string]Bind
			Config        struct {
				Image  string
				Labels map[string]string
			}
			Created                time.Time
			RestartCount           int
			HasBeenManuallyStopped bool
			State                  struct {
				Running, Restarting bool
				ExitCode            int
			}
		}
		if readJSON(m, filepath.Join(folder, entry.Name(), "config.v2.json"), &file) != nil {
			continue
		}
		loops, failed := file.State.Restarting && file.RestartCount > 1, !file.State.Running && file.State.ExitCode != 0
		record := Record{ID: entry.Name(), labels: file.Config.Labels,
			Container: Container{strings.TrimPrefix(file.Name, "/"), file.Config.Image, file.LogPath, file.Args, file.State.Running,
				file.Created, (loops || failed) && !file.HasBeenManuallyStopped}}
		for _, destination := range slices.Sorted(maps.Keys(file.MountPoints)) {
			if bind := file.MountPoints[destination]; filepath.IsAbs(bind.Source) {
				record.Binds = append(record.Binds, Bind{filepath.Clean(bind.Source), destination, bind.RW})
			}
		}
		records = append(records, record)
	}
	return records, err
}

func containersFolder(m machine.Machine) string {
	var daemon struct {
		DataRoot string `json:"data-root"`
		Graph    string `json:"graph"`
	}
	_ = readJSON(m, "/etc/docker/daemon.json", &daemon) // Usually absent.
	return filepath.Join(cmp.Or(daemon.DataRoot, daemon.Graph, "/var/lib/docker"), "containers")
}

func (f *Found) findContainers(m machine.Machine) {
	records, err := Records(m)
	if err != nil {
		f.Hidden = append(f.Hidden, containersFolder(m))
	}
	for _, record := range records {
		role := RKE1Node
		switch {
		case record.IsRancher():
			role = RancherDocker
		case !record.IsAgent() && !record.hasRKE1Name():
			continue
		}
		f.Containers = append(f.Containers, record.Container)
		if !f.Has(role) {
			f.Roles = append(f.Roles, role)
		}
	}
}

func readJSON[T any](m machine.Machine, path string, into *T) error {
	data, err := m.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
