// Package resetnode finds what RKE2, K3s, RKE1 and Rancher's system-agent have left on this machine.
package resetnode

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/installed"
	"heeler/probes/machine"
)

// patience bounds the wait for a call that never returns, as on a dead NFS mount.
const patience = 30 * time.Second

// Node is what a reset would take from this machine, and what it would leave.
type Node struct {
	Host string
	// Services are in the order in which to stop them.
	Services []Service
	Targets  []Target
	Scripts  []Script
	// Mounts are those at or below a target.
	Mounts     Mounts
	Containers []Container
	Processes  []Process
	Interfaces []string
	Firewalls  []Firewall
	// Kept stays, each thing with its reason.
	Kept []probes.Evidence
	// Skipped are the uninstallers that are not safe here, each with its reason.
	Skipped []probes.Evidence
	// Images are archives for an offline install. They go, and are too large to save.
	Images []string
	// Losses are the cluster's databases that the user has agreed to lose.
	Losses []probes.Evidence
	// Obstacles forbid the reset. Cautions do not.
	Obstacles, Cautions []probes.Finding

	machine machine.Machine
	answers content.Values
	// refusals are the errors of the last attempt, and state the folder of heeler's backups.
	refusals []string
	state    string
	table    table
	// name is what the cluster calls the node.
	name      string
	parts     []part
	allMounts Mounts
	lasting   []string
	records   []installed.Record
	protected []string
	gateways  []gateway
	emptied   []string
	homes     []string
	chains    []string
}

// Inspect reads the machine as it is now. The finding is set if it could not.
func Inspect(ctx context.Context, env probes.Env) (*Node, *probes.Finding) {
	switch {
	// Processes, mounts and interfaces have no other root, so a reset cannot be aimed at one.
	case env.Machine.OS() != "linux" || !env.Machine.IsLocal():
		return nil, &probes.Finding{Cause: cause.ResetnodeNotHere}
	case !env.Machine.IsRoot():
		return nil, &probes.Finding{Cause: cause.ResetnodeNeedsRoot}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	node, done := &Node{machine: env.Machine, answers: env.Values, refusals: env.Refusals, state: env.State}, make(chan error, 1)
	go func() { done <- node.read(ctx, env.Catalogue) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return nil, &probes.Finding{Cause: cause.ResetnodeNoAnswer, Object: probes.ThisHost(), Evidence: []probes.Evidence{{Text: err.Error()}}}
	}
	return node, nil
}

func (n *Node) read(ctx context.Context, catalogue *content.Catalogue) (err error) {
	if n.table, err = content.Table[table](catalogue, "resetnode/parts.yaml"); err != nil {
		return err
	}
	if n.allMounts, err = ReadMounts(); err != nil {
		return err
	}
	if n.Host, err = n.machine.Hostname(); err != nil {
		return err
	}
	n.Host = cmp.Or(n.Host, "localhost")
	n.lasting, n.chains = lastingMountPoints(n.machine), n.table.Chains
	if n.records, err = installed.Records(n.machine); err != nil {
		return err
	}
	n.findParts()
	n.findRootless()
	n.name = cmp.Or(n.answers[key.NodeName], n.findName())
	if n.Processes, err = n.Running(); err != nil {
		return err
	}
	if n.hasKubelet() {
		n.findContainers()
		n.findNetwork(ctx)
	}
	n.Mounts = n.allMounts.Below(n.Paths()...)
	n.findSaves()
	n.findScripts(ctx)
	if !n.IsClean() {
		n.findOtherCluster()
		n.judgeBackup(n.readBackup())
		n.judgeCluster(n.runsInPod(), n.readDatabases(ctx))
	}
	return nil
}

// findParts protects for all parts before it claims for any, since one's folder may lie in another's.
func (n *Node) findParts() {
	n.protectOthers()
	var candidates []part
	for _, p := range n.table.Parts {
		p = n.configured(p)
		n.protectWithin(p)
		candidates = append(candidates, p)
	}
	n.protectBoundVolumes(candidates)
	for _, p := range candidates {
		if n.isHere(p) {
			n.adopt(p)
		}
	}
	if n.hasKubelet() || slices.ContainsFunc(n.table.Kubelet.Data, n.isToBeEmptied) {
		n.adopt(n.table.Kubelet)
	}
	n.dropNestedTargets()
	n.findHomes()
}

// isHere also holds for a part that this run found earlier, so that it is followed until all of it is gone.
func (n *Node) isHere(p part) bool {
	switch {
	case slices.Contains(n.names(key.ResetParts), p.ID):
		return true
	case p.Signs != nil:
		return len(n.glob(p.Signs...)) > 0 || slices.ContainsFunc(n.records, installed.Record.IsRKE1) || slices.ContainsFunc(p.Data, n.isToBeEmptied)
	}
	// Both engines use /run/k3s, so it says nothing of either.
	p.Data = slices.DeleteFunc(slices.Clone(p.Data), isVolatile)
	trial := *n
	trial.Targets, trial.gateways = nil, nil
	trial.claimAll(p)
	return len(trial.Targets)+len(trial.gateways) > 0
}

func (n *Node) adopt(p part) {
	n.parts = append(n.parts, p)
	n.Services = append(n.Services, n.servicesOf(p)...)
	n.claimAll(p)
}

func (n *Node) names(list key.ID) []string { return probes.Env{Values: n.answers}.Names(list) }

func (n *Node) hasKubelet() bool {
	return slices.ContainsFunc(n.parts, func(p part) bool { return p.Kubelet })
}

// IsClean reports that a reset has nothing to do. Firewall rules do not count, since a reboot clears them.
func (n *Node) IsClean() bool {
	return len(n.Targets)+len(n.Processes)+len(n.Containers)+len(n.Interfaces)+len(n.Obstacles) == 0
}

// Paths are the targets'.
func (n *Node) Paths() []string { return n.pathsOf(Data, Config, Program) }

func (n *Node) pathsOf(kinds ...Kind) []string {
	var paths []string
	for _, target := range n.Targets {
		if slices.Contains(kinds, target.Kind) {
			paths = append(paths, target.Path)
		}
	}
	return paths
}

func (n *Node) findOtherCluster() {
	finding := probes.Finding{Cause: cause.ResetnodeOtherCluster, Object: probes.ThisHost(), Values: content.Values{}}
	for path, name := range n.table.OtherClusters {
		if n.exists(path) {
			finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: path, Text: name})
			if name == "Harvester" {
				finding.Values[key.Harvester] = content.Yes
			}
		}
	}
	slices.SortFunc(finding.Evidence, func(a, b probes.Evidence) int { return strings.Compare(a.Subject, b.Subject) })
	if finding.Evidence = append(finding.Evidence, n.otherKubelets()...); len(finding.Evidence) > 0 && n.usesKubeletFolders() {
		n.Obstacles = append(n.Obstacles, finding)
	}
}

func (n *Node) usesKubeletFolders() bool {
	return slices.ContainsFunc(n.parts, func(p part) bool { return p.ID == n.table.Kubelet.ID })
}
