package service

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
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

// AgentUnit is Rancher's system-agent.
const AgentUnit = "rancher-system-agent"

// Node is this machine as a node.
type Node struct {
	// Name is the one that it has in the cluster.
	Name string
	// Unit is RKE2's or K3s's. Others are Rancher's agent, and the runtime and kubelet where systemd runs those.
	Unit   Unit
	Others []Unit
	// Record is nil unless the unit is active and the API has given it.
	Record *corev1.Node
	// ServesAPI: the API server that was asked at APIAddress is this machine's own.
	ServesAPI  bool
	APIAddress string
	APIError   error
	// Silent is for how long the kubelet has not renewed its lease, if that is known.
	Silent time.Duration
	// Skew is the API server's clock minus this machine's.
	Skew time.Duration
}

var unitsOf = map[installed.Role][]string{installed.SystemAgent: {AgentUnit}, installed.RKE1Node: {"docker"}, installed.OpenShiftNode: {"crio", "kubelet"}}

// Look leaves out what this machine does not run. It asks the API as the kubelet, which servers and agents both have.
func Look(ctx context.Context, env probes.Env, found installed.Found) Node {
	engine := ReadEngine(env.Machine, found)
	node := Node{Name: engine.nodeName(env.Machine, found)}
	for _, role := range found.Roles {
		for _, name := range unitsOf[role] {
			unit, _ := Show(ctx, env.Machine, name) // Its state is then empty.
			node.Others = append(node.Others, unit)
		}
	}
	if engine.DataFolder == "" {
		return node
	}
	node.Unit, _ = Show(ctx, env.Machine, content.WithEngine(found.Facts())[key.Unit]) // Its state is then empty.
	if !node.Unit.Active() && !node.Unit.Starting() {
		return node
	}
	env.Values = content.Values{key.Kubeconfig: filepath.Join(engine.DataFolder, "agent/kubelet.kubeconfig")}
	client, err := cluster.Open(env)
	if err != nil {
		return node
	}
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	record, err := cluster.Get[corev1.Node](ctx, client, corev1.SchemeGroupVersion.WithResource("nodes"), "", node.Name)
	node.ServesAPI = found.Facts()[key.Role] != key.RoleIsAgent && !engine.Config.On("disable-apiserver")
	node.APIAddress, node.APIError, node.Skew = client.Server(), err, time.Until(client.Now())
	if err != nil || !node.Unit.Active() {
		return node
	}
	node.Record = record
	lease, err := cluster.Get[coordinationv1.Lease](ctx, client, coordinationv1.SchemeGroupVersion.WithResource("leases"), corev1.NamespaceNodeLease, node.Name)
	if err == nil && lease.Spec.RenewTime != nil {
		node.Silent = env.Machine.Now().Sub(lease.Spec.RenewTime.Time)
	}
	return node
}

// Engine is RKE2 or K3s as it is set up here, or zero.
type Engine struct {
	Name, DataFolder string
	Config           settings.Config
}

// ReadEngine passes over faults in the settings, which are found with the logs.
func ReadEngine(m machine.Machine, found installed.Found) Engine {
	name := found.Distribution()
	if name != key.DistributionIsRKE2 && name != key.DistributionIsK3s {
		return Engine{}
	}
	config, _ := settings.EngineFor(m, name, cmp.Or(found.Facts()[key.Role], key.RoleIsServer)).Read()
	return Engine{name, cmp.Or(config.Value("data-dir"), "/var/lib/rancher/"+name), config}
}

// NodeName is this machine's name in its cluster, which need not be its host name. It is empty on a machine that is no node.
func NodeName(m machine.Machine, found installed.Found) string {
	return ReadEngine(m, found).nodeName(m, found)
}

func (e Engine) nodeName(m machine.Machine, found installed.Found) string {
	hostname, _ := m.ReadFile("/proc/sys/kernel/hostname") // Without a name, no node is taken for this machine.
	name := strings.ToLower(strings.TrimSpace(string(hostname)))
	switch found.Distribution() {
	case "":
		return ""
	case key.DistributionIsRKE1:
		name, _, _ = strings.Cut(name, ".")
		return name
	case key.DistributionIsOpenshift:
		return name
	}
	text, _ := m.ReadFile(filepath.Join(e.DataFolder, "agent/client-kubelet.crt")) // A node that never joined has none.
	if certificates, err := cert.ParseCertsPEM(text); err == nil {
		return strings.TrimPrefix(certificates[0].Subject.CommonName, "system:node:")
	}
	return cmp.Or(strings.ToLower(e.Config.Value("node-name")), name)
}

// Units are all that were asked for.
func (n Node) Units() []Unit { return append([]Unit{n.Unit}, n.Others...) }

// Down has a finding for each of the units that is down.
func (n Node) Down(explained bool) []probes.Finding {
	var findings []probes.Finding
	for _, unit := range n.Units() {
		if unit.IsDown() {
			finding := unit.Down(explained)
			// A node goes on without Rancher's agent.
			if unit.Name != AgentUnit && n.Name != "" {
				finding.Affects = []probes.Ref{probes.Node(n.Name)}
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// Readiness is the node's Ready condition, or zero.
func Readiness(node *corev1.Node) corev1.NodeCondition { return Condition(node, corev1.NodeReady) }

// Condition is zero if the node has none of that kind.
func Condition(node *corev1.Node, kind corev1.NodeConditionType) corev1.NodeCondition {
	for _, condition := range node.Status.Conditions {
		if condition.Type == kind {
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
