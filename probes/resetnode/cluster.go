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

// database is one of the cluster's on this node. vote is nil for SQLite, and for an etcd that does not answer.
type database struct {
	path, part string
	vote       *vote
}

// readDatabases stops at the first that the cluster cannot do without.
func (n *Node) readDatabases(ctx context.Context) (found []database) {
	for _, p := range n.parts {
		for _, path := range n.databasesOf(p) {
			d := database{path: path, part: p.ID}
			if !isSQLite(path) {
				d.vote = n.askEtcd(ctx, p)
			}
			found = append(found, d)
			if _, spared := d.judge(); !spared {
				return found
			}
		}
	}
	return found
}

// judgeCluster says what the reset does to the cluster that the node is in.
func (n *Node) judgeCluster(inPod bool, databases []database) {
	if inPod {
		n.Obstacles = append(n.Obstacles, probes.Finding{Cause: cause.ResetnodeInsidePod})
	}
	running := probes.Finding{Cause: cause.ResetnodeRunning, Object: probes.Node(n.name), Values: content.Values{key.Node: n.name, key.Distribution: n.answers[key.ResetDistribution]}}
	for _, d := range databases {
		detail, spared := d.judge()
		if spared {
			running.Detail = []content.Message{detail}
			continue
		}
		loss := probes.Finding{Cause: cause.ResetnodeLastMember, Object: probes.Node(n.name), Detail: []content.Message{detail}, Evidence: []probes.Evidence{{Subject: d.path}},
			Values: content.Values{key.Node: n.name, key.Distribution: d.part}}
		if !isSQLite(d.path) {
			loss.Values[key.Etcd] = content.Yes
		}
		if n.acceptsLoss() {
			loss.Severity, loss.Values[key.Accepted] = content.Warn, content.Yes
			n.Cautions, n.Losses = slices.Insert(n.Cautions, 0, loss), append(n.Losses, loss.Evidence...)
		} else {
			if given := n.answers[key.AcceptLoss]; given != "" {
				loss.Detail = append(loss.Detail, msg.ResetnodeNotItsName(given, n.name))
			}
			n.Obstacles = append(n.Obstacles, loss)
		}
		return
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
		return n.exists(filepath.Join(filepath.Dir(database), "tombstone")) || withinAny(located(n.machine, database), n.protected)
	})
}

func isSQLite(database string) bool { return filepath.Ext(database) == ".db" }

func (n *Node) acceptsLoss() bool {
	return slices.ContainsFunc(n.names(key.AcceptLoss), func(name string) bool {
		return strings.EqualFold(name, n.name) || strings.EqualFold(name, n.Host)
	})
}

func (d database) judge() (detail content.Message, spared bool) {
	switch vote := d.vote; {
	case isSQLite(d.path):
		return msg.ResetnodeSqlite, false
	case vote == nil:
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
