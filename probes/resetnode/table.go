package resetnode

import "regexp"

// table is tables/resetnode.yaml.
type table struct {
	Parts      []part `yaml:"parts"`
	Kubelet    part   `yaml:"kubelet"`
	DataFolder struct {
		Own, Saved, Databases      []string
		Snapshots, Volumes, Images string
	} `yaml:"data-folder"`
	MovedData           proofs            `yaml:"moved-data"`
	MovedKubelet        proofs            `yaml:"moved-kubelet"`
	UnitFolders         []string          `yaml:"unit-folders"`
	PackagedUnitFolders []string          `yaml:"packaged-unit-folders"`
	OtherClusters       map[string]string `yaml:"other-clusters"`
	OtherCNI            struct {
		Signs, Shared []string
		Chain         string
	} `yaml:"other-cni"`
	SystemFolders []string `yaml:"system-folders"`

	Daemons, Interfaces, Chains, Foreign, Volumes []string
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

	// What the part's configuration adds.
	folders  folders
	nodeName string
}

// etcd is where this machine's etcd tells of itself, and the files that let heeler ask.
type etcd struct{ Metrics, Members, CA, Keys string }

type uninstaller struct {
	Paths []string
	// Helper is a script beside it that it runs.
	Helper         string
	PrefixVariable string `yaml:"prefix-variable"`
	Env            []string
	// Sweeps are what it deletes or unmounts under names that are only known when it runs.
	Sweeps []string
}
