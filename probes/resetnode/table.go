package resetnode

import (
	"path/filepath"
	"regexp"
)

// table is tables/parts.yaml.
type table struct {
	Parts      []part `yaml:"parts"`
	Kubelet    part   `yaml:"kubelet"`
	DataFolder struct {
		Own, Saved, Databases      []string
		Snapshots, Volumes, Images string
	} `yaml:"data-folder"`
	MovedData    proofs `yaml:"moved-data"`
	MovedKubelet proofs `yaml:"moved-kubelet"`
	MovedAgent   struct {
		Data   map[string]string
		Config []string
	} `yaml:"moved-agent"`
	UnitFolders         []string          `yaml:"unit-folders"`
	PackagedUnitFolders []string          `yaml:"packaged-unit-folders"`
	OtherClusters       map[string]string `yaml:"other-clusters"`
	OtherCNI            struct {
		Signs, Shared []string
		Chain         string
	} `yaml:"other-cni"`
	SystemFolders []string `yaml:"system-folders"`

	Daemons, Interfaces, Chains, Comments, Foreign, Volumes, Rootless, Shares []string
}

// proofs maps each entry of a folder to the patterns that show it to be the cluster's.
type proofs map[string][]string

// part is one installed thing.
type part struct {
	ID, Name string
	// Kubelet: it runs one, and so also owns what any kubelet leaves.
	Kubelet bool
	// Signs, if given, say whether the part is here. Otherwise any of its files does.
	Signs      []string
	Units      []string
	UnitProof  *regexp.Regexp `yaml:"unit-proof"`
	DataFolder string         `yaml:"data-folder"`

	Data, Config, Programs []string
	// Links go only if they lead to the part's program. Packaged files are the package manager's to remove.
	Links, Packaged             []string
	Saved, Snapshots, Databases []string
	Etcd                        etcd
	Uninstaller                 uninstaller
	// Prefixed are its paths once more, for each of Prefixes and any other prefix that it was given.
	Prefixes []string
	Prefixed struct{ Signs, Data, Config, Databases []string }

	// What the part's configuration adds.
	folders  folders
	nodeName string
}

// etcd is where this machine's etcd reports on itself, and the files that let heeler ask.
type etcd struct{ Metrics, Members, CA, Keys string }

type uninstaller struct {
	Paths []string
	// Helper is a script beside it that it runs.
	Helper         string
	PrefixVariable string `yaml:"prefix-variable"`
	Env            []string
	// Sweeps are what it deletes or unmounts under names that are only known when it runs.
	Sweeps []string
	// Units are those that it stops or deletes by their name alone, and Drops the firewall rules.
	Units []string
	Drops *regexp.Regexp
	// Disturbs are other programs whose settings it clears, if it names them.
	Disturbs []string
}

// names are the scripts' own, without a folder.
func (u uninstaller) names() []string {
	var names []string
	for _, path := range append([]string{u.Helper}, u.Paths...) {
		if path != "" {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}
