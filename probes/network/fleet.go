// Package network tests the paths between the nodes of a cluster, from both ends, and compares the nodes.
//
// It has each node examine itself (survey.go), tests the paths (paths.go),
// and folds what failed into as few statements as explain it (faults.go).
package network

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/site"
)

// atOnce bounds the nodes that work at one time, and so the connections that a server gets.
const atOnce = 64

// crowd is the number of nodes past which a path that seems blocked is tried again.
const crowd = 8

type node struct {
	site.Node
	// number is its place in the list, from 1.
	number int
	label  string
	remote probes.Remote

	info    host.Description
	role    string
	duties  []content.Duty
	address netip.Addr
	network netip.Prefix
	// The node's clock is ahead of this machine's by offset, give or take slack.
	offset, slack  time.Duration
	host, endpoint probes.Result
	wall           firewall.Wall
}

func (n *node) isServer() bool {
	return slices.Contains(n.duties, content.EtcdDuty) || slices.Contains(n.duties, content.ControlPlaneDuty)
}

// live is false once trouble has ended its part in the check.
func (n *node) live() bool { return n.remote == nil || n.remote.Trouble() == nil }

// fleet is one check of several nodes.
type fleet struct {
	env    probes.Env
	report *probes.Report
	nodes  []*node

	distribution, cni string
	needs             content.Distribution
	rules             []*rule
	paths             []*path
}

// Check tests the nodes that the answer "nodes" lists.
func Check(ctx context.Context, env probes.Env, report *probes.Report) {
	f := &fleet{env: env, report: report}
	if trouble := f.readNodes(); trouble != nil {
		report.Block(*trouble)
		return
	}
	report.About(env.Values[key.Nodes])
	f.reportNames()
	defer f.leave()
	if trouble := f.reach(ctx); trouble != nil {
		report.Block(*trouble)
		return
	}
	if len(f.live()) == 0 {
		f.reportTroubles()
		return
	}
	if trouble := f.describe(ctx); trouble != nil {
		report.Block(*trouble)
		return
	}
	f.reportNames()
	// Before any listener opens, or the nodes would find their ports taken.
	f.examine(ctx)
	f.testPaths(ctx)
	faults := f.faults()
	f.readFirewalls(ctx, faults)
	if ctx.Err() != nil {
		return
	}
	f.reportTroubles()
	f.reportPaths(faults)
	f.reportMTU()
	f.compare()
	f.reportExams()
	report.Draw(f.matrix(), f.board())
}

func (f *fleet) live() []*node {
	return where(f.nodes, func(n *node) bool { return n.live() })
}

func (f *fleet) each(nodes []*node, work func(*node)) { probes.Each(nodes, atOnce, f.report, work) }

func (f *fleet) reach(ctx context.Context) *probes.Finding {
	remotes, trouble := f.env.Fleet.Reach(ctx, f.env.Values, distinct(f.nodes, func(n *node) probes.Login { return n.Login }), f.report)
	for i, remote := range remotes {
		f.nodes[i].remote = remote
	}
	if live := f.live(); trouble == nil && len(live) > 0 && ctx.Err() == nil {
		f.report.Check(probes.Pass, msg.NetworkReached(len(live), len(f.nodes)))
	}
	return trouble
}

// leave frees the ports of a check that was cancelled, too.
func (f *fleet) leave() {
	f.report.Doing(msg.NetworkLeaving)
	probes.Each(where(f.nodes, func(n *node) bool { return n.remote != nil }), -1, f.report, func(n *node) { n.remote.Close() })
}

func (f *fleet) reportTroubles() {
	var troubles []probes.Finding
	for _, n := range where(f.nodes, func(n *node) bool { return !n.live() }) {
		troubles = append(troubles, *n.remote.Trouble())
	}
	site.ReportTroubles(troubles, len(f.nodes), f.report)
}

// concerning makes a single node the finding's object, and several what it affects.
func concerning(finding probes.Finding, nodes []*node) probes.Finding {
	refs := distinct(nodes, func(n *node) probes.Ref { return n.Ref() })
	if finding.Object, finding.Affects = (probes.Ref{}), refs; len(refs) == 1 {
		finding.Object, finding.Affects = refs[0], nil
	}
	return finding
}

// reportNames lets a summary alias the names, which it could not tell from other words.
func (f *fleet) reportNames() {
	var names []string
	for _, n := range f.nodes {
		if _, err := netip.ParseAddr(n.Host); err != nil && n.Host != probes.LocalHost {
			names = append(names, n.Host)
		}
		names = append(names, n.info.Name)
	}
	f.report.Fact(key.NodeNames, strings.TrimSpace(strings.Join(names, " ")))
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// grouped keeps the order in which the keys first appear.
func grouped[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		place, seen := places[key(item)]
		if !seen {
			place, groups = len(groups), append(groups, nil)
			places[key(item)] = place
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// distinct maps the items, and drops repeats.
func distinct[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	for _, group := range grouped(items, key) {
		keys = append(keys, key(group[0]))
	}
	return keys
}

// commonest is the zero value only if every item gives that.
func commonest[T any, K comparable](items []T, key func(T) K) (most K) {
	var zero K
	count := 0
	for _, group := range grouped(items, key) {
		if key(group[0]) != zero && len(group) > count {
			most, count = key(group[0]), len(group)
		}
	}
	return most
}

func labels(nodes []*node) string {
	nodes = slices.SortedFunc(slices.Values(nodes), func(a, b *node) int { return a.number - b.number })
	return site.Few(distinct(nodes, func(n *node) string { return n.label }))
}

func count[T any](items []T) string { return strconv.Itoa(len(items)) }

func (n *node) name() string { return cmp.Or(n.info.Name, n.label) }
