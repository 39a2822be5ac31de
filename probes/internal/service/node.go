package service

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/settings"
	"heeler/probes/machine"
)

const apiTimeout = 5 * time.Second

// Node is this machine as a node of RKE2 or K3s.
type Node struct {
	// Name is the one that it has in the cluster.
	Name string
	// Unit is the distribution's, and Agent is Rancher's system-agent.
	Unit, Agent Unit
	// Record is nil unless the unit is active and the API has given it.
	Record *corev1.Node
}

// Look leaves out what this machine does not run. It asks the API as the kubelet, which servers and agents both have.
func Look(ctx context.Context, env probes.Env, found installed.Found) (node Node) {
	if found.Has(installed.SystemAgent) {
		node.Agent, _ = Show(ctx, env.Machine, "rancher-system-agent") // Its state is then empty.
	}
	var folder string
	if node.Name, folder = identify(env.Machine, found); folder == "" {
		return node
	}
	node.Unit, _ = Show(ctx, env.Machine, content.WithEngine(found.Facts())[key.Unit]) // Its state is then empty.
	if !node.Unit.Active() {
		return node
	}
	env.Values = content.Values{key.Kubeconfig: filepath.Join(folder, "kubelet.kubeconfig")}
	client, err := cluster.Open(env)
	if err != nil {
		return node
	}
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	if record, err := cluster.Get[corev1.Node](ctx, client, corev1.SchemeGroupVersion.WithResource("nodes"), "", node.Name); err == nil {
		node.Record = record
	}
	return node
}

// NodeName is this machine's name in its cluster, which need not be its host name. It is empty on a machine that is no node.
func NodeName(m machine.Machine, found installed.Found) string {
	name, _ := identify(m, found)
	return name
}

// identify also gives the folder of the kubelet's credentials, under RKE2 and K3s.
func identify(m machine.Machine, found installed.Found) (name, folder string) {
	hostname, _ := m.ReadFile("/proc/sys/kernel/hostname") // Without a name, no node is taken for this machine.
	name = strings.ToLower(strings.TrimSpace(string(hostname)))
	engine := found.Distribution()
	switch engine {
	case "":
		return "", ""
	case key.DistributionIsRKE1:
		name, _, _ = strings.Cut(name, ".")
		return name, ""
	case key.DistributionIsOpenshift:
		return name, ""
	}
	config, _ := settings.EngineFor(m, engine, cmp.Or(found.Facts()[key.Role], key.RoleIsServer)).Read() // Its faults are found with the logs.
	folder = filepath.Join(cmp.Or(config.Value("data-dir"), "/var/lib/rancher/"+engine), "agent")
	text, _ := m.ReadFile(filepath.Join(folder, "client-kubelet.crt")) // A node that never joined has none.
	if certificates, err := cert.ParseCertsPEM(text); err == nil {
		return strings.TrimPrefix(certificates[0].Subject.CommonName, "system:node:"), folder
	}
	return cmp.Or(strings.ToLower(config.Value("node-name")), name), folder
}

// Down has a finding for each of the units that is down.
func (n Node) Down(explained bool) []probes.Finding {
	var findings []probes.Finding
	for _, unit := range []Unit{n.Unit, n.Agent} {
		if unit.IsDown() {
			finding := unit.Down(explained)
			// A node goes on without Rancher's agent.
			if unit == n.Unit && n.Name != "" {
				finding.Affects = []probes.Ref{probes.Node(n.Name)}
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// Readiness is the node's Ready condition, or zero.
func Readiness(node *corev1.Node) corev1.NodeCondition {
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition
		}
	}
	return corev1.NodeCondition{}
}

// Working is nil unless the unit is active and the node is Ready.
func (n Node) Working(now time.Time) *evidence.Working {
	if n.Record == nil || Readiness(n.Record).Status != corev1.ConditionTrue {
		return nil
	}
	since := slices.MaxFunc([]time.Time{n.Unit.ActiveSince, Readiness(n.Record).LastTransitionTime.Time}, time.Time.Compare)
	return &evidence.Working{Since: since, Now: now}
}
