package resetnode

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/probes"
)

// judgeCluster says what the reset does to the cluster that the node is in.
func (n *Node) judgeCluster(ctx context.Context) {
	if n.runsInPod() {
		n.Obstacles = append(n.Obstacles, probes.Finding{Cause: "resetnode.inside-pod"})
	}
	running := probes.Finding{Cause: "resetnode.running", Values: content.Values{"node": n.name, "distribution": n.env.Values["reset-distribution"]}}
	for _, p := range n.parts {
		for _, database := range n.databasesOf(p) {
			detail, spared := n.judgeDatabase(ctx, database, p)
			if spared {
				running.Detail = []content.Message{detail}
				continue
			}
			loss := probes.Finding{Cause: "resetnode.last-member", Detail: []content.Message{detail}, Evidence: []probes.Evidence{{Subject: database}},
				Values: content.Values{"node": n.name, "distribution": p.ID}}
			if !isSQLite(database) {
				loss.Values["etcd"] = "yes"
			}
			if n.acceptsLoss() {
				loss.Severity, loss.Values["accepted"] = content.Warn, "yes"
				n.Cautions, n.Losses = slices.Insert(n.Cautions, 0, loss), append(n.Losses, loss.Evidence...)
			} else {
				if given := n.env.Values["accept-loss"]; given != "" {
					loss.Detail = append(loss.Detail, content.Msg("resetnode.not-its-name", "given", given, "node", n.name))
				}
				n.Obstacles = append(n.Obstacles, loss)
			}
			return
		}
	}
	if n.hasKubelet() && len(n.Processes)+len(n.Containers)+len(running.Detail) > 0 {
		n.Cautions = append(n.Cautions, running)
	}
}

// databasesOf leaves out a member that its cluster has removed, and what belongs to Rancher in Docker.
func (n *Node) databasesOf(p part) []string {
	databases := n.glob(p.Databases...)
	for _, folder := range p.folders.Data {
		databases = append(databases, n.globIn(folder, n.table.DataFolder.Databases...)...)
	}
	return slices.DeleteFunc(databases, func(database string) bool {
		return n.exists(filepath.Join(filepath.Dir(database), "tombstone")) || withinAny(located(database), n.protected)
	})
}

func isSQLite(database string) bool { return filepath.Ext(database) == ".db" }

func (n *Node) acceptsLoss() bool {
	return slices.ContainsFunc(n.env.Names("accept-loss"), func(name string) bool {
		return strings.EqualFold(name, n.name) || strings.EqualFold(name, n.Host)
	})
}

func (n *Node) judgeDatabase(ctx context.Context, database string, p part) (detail content.Message, spared bool) {
	if isSQLite(database) {
		return content.Msg("resetnode.sqlite"), false
	}
	switch vote, err := n.askEtcd(ctx, p); {
	case err != nil:
		return content.Msg("resetnode.etcd-silent"), false
	case vote.others == 0:
		return content.Msg("resetnode.etcd-alone"), false
	case vote.majority == 0:
		return content.Msg("resetnode.etcd-unlisted", "count", strconv.Itoa(vote.others)), false
	case vote.others < vote.majority || !vote.hasLeader:
		return content.Msg("resetnode.etcd-no-majority", "count", strconv.Itoa(vote.others)), false
	default:
		return content.Msg("resetnode.etcd-spared", "count", strconv.Itoa(vote.others)), true
	}
}
