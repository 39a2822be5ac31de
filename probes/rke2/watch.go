package rke2

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/service"
	"heeler/probes/poll"
)

const (
	watchInterval = 2 * time.Second
	// A fault that persists is logged again within lookBack. What is older may have been fixed.
	lookBack = 30 * time.Second
)

// status is one look at the node.
type status struct {
	name    string
	service service.Unit
	// nodes are all that this machine may see; own is nil until it has registered.
	nodes []corev1.Node
	own   *corev1.Node
	err   error
}

// ready needs the service too, since the record of a node that has stopped says Ready for a while yet.
func (s status) ready() bool {
	return s.service.Active() && s.own != nil && service.Readiness(s.own).Status == corev1.ConditionTrue
}

func (s status) stage() content.Message {
	switch {
	case s.own != nil:
		return msg.RKE2WaitNetwork
	case s.service.Active():
		return msg.RKE2WaitRegister
	}
	return msg.RKE2WaitService(cmp.Or(s.service.State, "unknown"))
}

// kubeconfig is the administrator's on a server. An agent has only its kubelet's, which may read its own node.
func (n *node) kubeconfig() string {
	if n.role == key.NodeRoleIsAgent {
		return n.data("agent/kubelet.kubeconfig")
	}
	return cmp.Or(n.config.Value("write-kubeconfig"), n.etc(n.id+".yaml"))
}

func (n *node) readStatus(ctx context.Context, env probes.Env) (s status) {
	n.readName(ctx, env, &reader{Machine: env.Machine}) // The node gets its certificate during the watch.
	s.name = cmp.Or(n.registeredName, n.values[key.NodeName])
	s.service, _ = service.Show(ctx, env.Machine, n.unitOf(n.kind())) // The stage then says "unknown".
	if !s.service.Active() {
		return s
	}
	env.Values = content.Values{key.Kubeconfig: n.kubeconfig()}
	client, err := cluster.Open(env)
	if err != nil {
		s.err = err
		return s
	}
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	resource := corev1.SchemeGroupVersion.WithResource("nodes")
	if n.role != key.NodeRoleIsAgent {
		s.nodes, s.err = cluster.List[corev1.Node](ctx, client, resource, "", metav1.ListOptions{})
	} else if own, err := cluster.Get[corev1.Node](ctx, client, resource, "", s.name); err != nil {
		s.err = err
	} else {
		s.nodes = []corev1.Node{*own}
	}
	if i := slices.Index(namesOf(s.nodes), s.name); i >= 0 {
		s.own = &s.nodes[i]
	}
	return s
}

// Watch goes on until the node is Ready, its service stops or loops, or the time is up. The logs only say why.
var Watch = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	report.About("node")
	blank, err := gather.New(env)
	if err != nil {
		report.Block(gather.Unreadable(err))
		return
	}
	limit, _ := time.ParseDuration(n.values[key.Wait]) // The answer's format has been checked.
	began, known := time.Now(), content.Values{key.Distribution: n.id, key.Role: n.kind()}
	exits := service.Exits{}
	// The check keeps its own deadline, and a cancelled watch has nothing to report.
	_ = poll.Until(ctx, poll.Forever, poll.Every(watchInterval), func() bool {
		s := n.readStatus(ctx, env)
		if s.ready() {
			n.reportReady(s, report)
			return true
		}
		down := exits.Loops(s.service) || s.service.Stopped()
		logs := blank.Fresh()
		// A service that is down may have said its last word long ago.
		if logs.Since = n.changedAt(env.Machine); !down && logs.Since.Before(began.Add(-lookBack)) {
			logs.Since = began.Add(-lookBack)
		}
		if err := logs.Machine(ctx, installed.Found{Roles: []installed.Role{installed.Role(n.id + "-" + n.kind())}}); err != nil {
			report.Block(gather.Unreadable(err))
			return true
		}
		waited := time.Since(began)
		if down || waited >= limit {
			logs.Report(known, report)
			report.Find(s.unready(down, len(logs.Failures(known)) > 0))
			logs.Account(report)
			return true
		}
		report.Suspect(logs.Failures(known))
		report.Doing(s.stage())
		report.Progress(int64(waited.Seconds()), int64(limit.Seconds()))
		return false
	})
})

// unready is a mere remark once the logs have given the reason.
func (s status) unready(down, explained bool) probes.Finding {
	if down {
		finding := s.service.Down(explained)
		finding.Object = probes.ThisHost()
		return finding
	}
	finding := probes.Finding{Cause: cause.RKE2NotReady, Object: probes.Node(s.name), Detail: []content.Message{s.stage()}}
	if s.own != nil && service.Readiness(s.own).Message != "" {
		finding.Evidence = []probes.Evidence{{Subject: s.own.Name, Text: service.Readiness(s.own).Message}}
	} else if s.err != nil {
		finding.Evidence = []probes.Evidence{{Text: s.err.Error()}}
	}
	if explained {
		finding.Severity = content.Info
	}
	return finding
}

func (n *node) reportReady(s status, report *probes.Report) {
	release, names := s.own.Status.NodeInfo.KubeletVersion, namesOf(s.nodes)
	report.Check(probes.Pass, msg.RKE2Ready(s.own.Name, release))
	report.Flag(key.NodeReady, true)
	report.Fact(key.KnownRelease, release)
	report.Fact(key.KubernetesVersion, release)
	report.Fact(key.NextJoinAddress, n.nextJoinAddress())
	n.reportNames(report, names...)
	if n.role == key.NodeRoleIsAgent {
		return
	}
	report.Fact(key.ClusterNames, strings.Join(names, ","))
	report.Fact(key.NodeKubeconfig, n.kubeconfig())
	report.Fact(key.JoinKeyFile, n.data("server/node-token"))
	grid := probes.Grid{Title: msg.RKE2NodesTitle, Columns: []content.Message{msg.RKE2ColumnState}}
	for _, name := range union(names, n.names(key.PlannedServers), n.names(key.AgentNames)) {
		cell := probes.Cell{Status: probes.Skipped, Text: msg.RKE2StateToCome}
		if i := slices.Index(names, name); i >= 0 && service.Readiness(&s.nodes[i]).Status == corev1.ConditionTrue {
			cell = probes.Cell{Status: probes.Pass, Text: probes.Verbatim("Ready")}
		} else if i >= 0 {
			cell = probes.Cell{Status: probes.Warn, Text: probes.Verbatim("NotReady")}
		}
		report.Flag(key.NodesToCome, cell.Status == probes.Skipped)
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(name), Cells: []probes.Cell{cell}})
	}
	report.Draw(grid)
}
