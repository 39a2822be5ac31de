package resetnode

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

// judgeCluster says what the reset does to the cluster that the node is in.
func (n *Node) judgeCluster(ctx context.Context) {
	if n.runsInPod() {
		n.Obstacles = append(n.Obstacles, probes.Finding{Cause: cause.ResetnodeInsidePod})
	}
	running := probes.Finding{Cause: cause.ResetnodeRunning, Values: content.Values{key.Node: n.name, key.Distribution: n.env.Values[key.ResetDistribution]}}
	for _, p := range n.parts {
		for _, database := range n.databasesOf(p) {
			detail, spared := n.judgeDatabase(ctx, database, p)
			if spared {
				running.Detail = []content.Message{detail}
				continue
			}
			loss := probes.Finding{Cause: cause.ResetnodeLastMember, Detail: []content.Message{detail}, Evidence: []probes.Evidence{{Subject: database}},
				Values: content.Values{key.Node: n.name, key.Distribution: p.ID}}
			if !isSQLite(database) {
				loss.Values[key.Etcd] = content.Yes
			}
			if n.acceptsLoss() {
				loss.Severity, loss.Values[key.Accepted] = content.Warn, "yes"
				n.Cautions, n.Losses = slices.Insert(n.Cautions, 0, loss), append(n.Losses, loss.Evidence...)
			} else {
				if given := n.env.Values[key.AcceptLoss]; given != "" {
					loss.Detail = append(loss.Detail, msg.ResetnodeNotItsName(given, n.name))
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
		return n.exists(filepath.Join(filepath.Dir(database), "tombstone")) || withinAny(located(n.env.Machine, database), n.protected)
	})
}

func isSQLite(database string) bool { return filepath.Ext(database) == ".db" }

func (n *Node) acceptsLoss() bool {
	return slices.ContainsFunc(n.env.Names(key.AcceptLoss), func(name string) bool {
		return strings.EqualFold(name, n.name) || strings.EqualFold(name, n.Host)
	})
}

func (n *Node) judgeDatabase(ctx context.Context, database string, p part) (detail content.Message, spared bool) {
	if isSQLite(database) {
		return msg.ResetnodeSqlite, false
	}
	switch vote, err := n.askEtcd(ctx, p); {
	case err != nil:
		return msg.ResetnodeEtcdSilent, false
	case vote.others == 0:
		return msg.ResetnodeEtcdAlone, false
	case vote.majority == 0:
		return msg.ResetnodeEtcdUnlisted(vote.others), false
	case vote.others < vote.majority || !vote.hasLeader:
		return msg.ResetnodeEtcdNoMajority(vote.others), false
	default:
		return msg.ResetnodeEtcdSpared(vote.others), true
	}
}
