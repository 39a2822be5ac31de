// Package network tests the paths between the nodes of a cluster, from both ends, and compares the nodes.
//
// It logs in to each node (reach.go), has each examine itself (survey.go), tests the paths (paths.go),
// and folds what failed into as few statements as explain it (faults.go).
package network

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/host"
	"heeler/probes/network/internal/agent"
	"heeler/probes/network/internal/firewall"
	"heeler/probes/network/internal/remote"
	"heeler/probes/network/internal/roster"
)

// NodeCommand is the hidden command that must call Serve.
const NodeCommand = agent.Command

// Serve is the part of Check that runs on each node.
func Serve(ctx context.Context, env probes.Env, in io.Reader, out io.Writer) {
	agent.Serve(ctx, env, in, out)
}

// atOnce bounds the nodes that work at one time, and so the connections that a server gets.
const atOnce = 64

// crowd is the number of nodes past which a path that seems blocked is tried again.
const crowd = 8

type node struct {
	roster.Entry
	// number is its place in the list, from 1.
	number int
	label  string
	link   *remote.Link
	// trouble ends a node's part in the check.
	trouble *remote.Trouble

	portrait host.Portrait
	role     string
	duties   []content.Duty
	address  netip.Addr
	network  netip.Prefix
	// The node's clock is ahead of this machine's by offset, give or take slack.
	offset, slack  time.Duration
	host, endpoint probes.Result
	wall           firewall.Wall
}

func (n *node) isServer() bool {
	return slices.Contains(n.duties, content.EtcdDuty) || slices.Contains(n.duties, content.ControlPlaneDuty)
}

// ask gives an empty reply once the node is lost.
func (n *node) ask(ctx context.Context, request agent.Request) (reply agent.Reply) {
	if n.trouble == nil {
		reply, n.trouble = n.link.Ask(ctx, request)
	}
	return reply
}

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
	f.tellNames()
	defer f.leave()
	if trouble := f.reach(ctx); trouble != nil {
		report.Block(*trouble)
		return
	}
	if len(f.live()) == 0 {
		f.tellTroubles(report.Block)
		return
	}
	if trouble := f.portray(ctx); trouble != nil {
		report.Block(*trouble)
		return
	}
	f.tellNames()
	// Before any listener opens, or the nodes would find their ports taken.
	f.examine(ctx)
	f.testPaths(ctx)
	faults := f.faults()
	f.readFirewalls(ctx, faults)
	if ctx.Err() != nil {
		return
	}
	f.tellTroubles(report.Find)
	f.tellPaths(faults)
	f.tellMTU()
	f.compare()
	f.tellExams()
	report.Draw(f.matrix(), f.board())
}

func (f *fleet) live() []*node {
	return where(f.nodes, func(n *node) bool { return n.trouble == nil })
}

// each moves the progress bar as the nodes finish.
func (f *fleet) each(nodes []*node, limit int, work func(*node)) {
	var group errgroup.Group
	var done atomic.Int64
	group.SetLimit(limit)
	f.report.Progress(0, int64(len(nodes)))
	for _, n := range nodes {
		group.Go(func() error {
			work(n)
			f.report.Progress(done.Add(1), int64(len(nodes)))
			return nil
		})
	}
	_ = group.Wait() // Trouble stays with its node.
}

func (f *fleet) leave() {
	f.report.Doing(msg.NetworkLeaving)
	f.each(where(f.nodes, func(n *node) bool { return n.link != nil }), -1, func(n *node) { n.link.Close() })
}

// tellNames lets a summary alias the names, which it could not tell from other words.
func (f *fleet) tellNames() {
	var names []string
	for _, n := range f.nodes {
		if _, err := netip.ParseAddr(n.Host); err != nil && n.Host != roster.Local {
			names = append(names, n.Host)
		}
		names = append(names, n.portrait.Name)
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
	const few = 4
	nodes = slices.SortedFunc(slices.Values(nodes), func(a, b *node) int { return a.number - b.number })
	names := distinct(nodes, func(n *node) string { return n.label })
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s (+%d)", strings.Join(names[:few-1], ", "), len(names)-few+1)
}

func count[T any](items []T) string { return strconv.Itoa(len(items)) }

func (n *node) name() string { return cmp.Or(n.portrait.Name, n.label) }
