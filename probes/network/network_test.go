package network

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/internal/probetest"
	"heeler/probes/network/internal/wire"
)

// planned is RKE2 with Canal on so many nodes, of which the first three are servers.
func planned(t testing.TB, nodes int) *fleet {
	catalogue := probetest.Catalogue()
	f := &fleet{env: probes.Env{Catalogue: catalogue}, report: &probes.Report{}, distribution: "rke2"}
	for i := range nodes {
		n := &node{number: i + 1, label: strconv.Itoa(i + 1)}
		n.setRole(map[bool]string{true: "server", false: "agent"}[i < 3])
		f.nodes = append(f.nodes, n)
	}
	if trouble := f.chooseRules(""); trouble != nil {
		t.Fatal(trouble)
	}
	f.paths = plan(f.nodes, f.rules, defaultPeers)
	return f
}

func TestEachRoleGetsItsOwnPorts(t *testing.T) {
	f := planned(t, 5)
	const all = "8472/udp 10250/tcp 80/tcp 443/tcp 30000-32767/tcp"
	for ends, want := range map[[2]int]string{
		{1, 2}: "8472/udp 6443/tcp 9345/tcp 2379/tcp 2380/tcp 10250/tcp 80/tcp 443/tcp 30000-32767/tcp",
		{4, 1}: "8472/udp 6443/tcp 9345/tcp 10250/tcp 80/tcp 443/tcp 30000-32767/tcp",
		{1, 4}: all, {4, 5}: all, {4, 4}: "",
	} {
		between := where(f.paths, func(p *path) bool { return p.from.number == ends[0] && p.to.number == ends[1] })
		if got := portList(distinct(between, (*path).port)); got != want {
			t.Errorf("%v: want %q, got %q", ends, want, got)
		}
	}
}

func TestTheWorkGrowsInStepWithTheNodes(t *testing.T) {
	for _, nodes := range []int{2, 33, 34, 100, 1000} {
		f := planned(t, nodes)
		in, out := byNode(f.paths, (*path).target), byNode(f.paths, (*path).source)
		least := min(nodes-1, defaultPeers)
		for _, n := range f.nodes {
			senders, receivers := len(distinct(in[n], (*path).source)), len(distinct(out[n], (*path).target))
			if senders < least || n.isServer() && senders != nodes-1 || receivers < least || receivers > least+3 {
				t.Fatalf("of %d nodes, %s is tested by %d and tests %d", nodes, n.label, senders, receivers)
			}
		}
	}
}

func TestFaultsOfALargeFleetFoldIntoOneLineEach(t *testing.T) {
	f := planned(t, 200)
	for _, p := range f.paths {
		p.Outcome = wire.Arrived
		if p.to.number == 12 && p.rule.UDP || p.from.number == 70 || p.from.number == 90 && p.to.number == 2 && p.rule.Number == 9345 {
			p.Outcome = wire.Dropped
		}
	}
	var got []string
	for _, fault := range f.faults() {
		got = append(got, fault.cause().String()+" "+fault.evidence().Subject+" "+fault.evidence().Note.ID)
	}
	want := "[net.unreachable 70 network.out-whole-everyone net.overlay-blocked 12 network.in-dropped-everyone net.unreachable 2 network.in-dropped]"
	if fmt.Sprint(got) != want {
		t.Fatalf("want %s, got %s", want, got)
	}
	if grid := f.matrix(); len(grid.Rows) != worstNodes || len(where(grid.Columns, func(m content.Message) bool { return m.Values[key.Text] == "12" || m.Values[key.Text] == "70" })) != 2 {
		t.Fatalf("the matrix lacks the worst nodes: %v", grid.Columns)
	}
}

func TestInACrowdOnlyAPathThatFailsTwiceIsBlocked(t *testing.T) {
	for nodes, want := range map[int]string{crowd: "[1 5]", crowd + 1: "[5]"} {
		f := planned(t, nodes)
		// Node 1 is too busy for the first try, and node 5 has a firewall.
		f.tryPaths(f.nodes, func(_ *node, out []*path) {
			for _, p := range out {
				if p.Outcome == wire.Arrived {
					t.Errorf("the open path to %s is tried again", p.to.label)
				}
				blocked := p.to.number == 5 || p.to.number == 1 && p.Outcome == ""
				p.Outcome = map[bool]wire.Outcome{true: wire.Dropped, false: wire.Arrived}[blocked]
			}
		})
		if got := slices.Sorted(slices.Values(distinct(f.faults(), func(f fault) string { return f.node().label }))); fmt.Sprint(got) != want {
			t.Errorf("of %d nodes, want %s blamed, got %s", nodes, want, got)
		}
	}
}

func TestClockSkewNamesTheOddNode(t *testing.T) {
	const s = time.Second
	for _, c := range []struct {
		offsets []time.Duration
		slack   time.Duration
		want    string
	}{
		{[]time.Duration{3600 * s, 3600 * s, 3600 * s}, 0, ""},
		{[]time.Duration{3600 * s, 0, 3600 * s}, 0, "fail 2 network.clock-behind 1h0m0s"},
		{[]time.Duration{5 * s, 0}, 0, "warn 1 network.clock-ahead 5s"},
		{[]time.Duration{0, -5 * s}, 0, "warn 2 network.clock-behind 5s"},
		{[]time.Duration{0, 2 * s}, s, ""},
	} {
		var nodes []*node
		for i, offset := range c.offsets {
			nodes = append(nodes, &node{label: strconv.Itoa(i + 1), offset: offset, slack: c.slack})
		}
		got := ""
		for _, finding := range clockSkew(nodes) {
			for _, item := range finding.Evidence {
				got += fmt.Sprint(finding.Severity, " ", item.Subject, " ", item.Note.ID, " ", item.Note.Values[key.Named("time")])
			}
		}
		if got != c.want {
			t.Errorf("%v: want %q, got %q", c.offsets, c.want, got)
		}
	}
}
