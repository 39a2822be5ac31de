package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"heeler/tui/internal/lab/fleet"
)

// networkSite is an admin with SSH to some hosts, of which the first is the server.
type networkSite struct {
	*user
	*fleet.Fleet
	nodes []string
}

func newNetworkSite(t testing.TB, hosts int) *networkSite {
	if err := fleet.Available(); err != nil {
		missing(t, err)
	}
	s := &networkSite{user: newUser(t), Fleet: fleet.Start(t, hosts)}
	s.program = s.Wrap(binary)
	for _, host := range s.Hosts {
		s.nodes = append(s.nodes, "root@"+host.Address+"=agent")
	}
	s.nodes[0] = "root@" + s.Hosts[0].Address + "=server"
	return s
}

// onNetworks runs each case on three hosts of its own.
func onNetworks(t *testing.T, cases map[string]func(*networkSite)) {
	t.Parallel()
	for name, play := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play(newNetworkSite(t, 3))
		})
	}
}

func (s *networkSite) arguments(answers ...string) []string {
	arguments := []string{"run", "network", "--ssh-config", s.SSHConfig, "--set", "nodes=" + strings.Join(s.nodes, ",")}
	for _, answer := range answers {
		arguments = append(arguments, "--set", answer)
	}
	return arguments
}

// check leaves out what the hosts have from the kernel and hardware that they share with the test.
func (s *networkSite) check(answers ...string) networkResult {
	s.t.Helper()
	return networkResultOf(s.json(anyVerdict, s.arguments(answers...)...))
}

func (s *networkSite) leftNothing() {
	s.t.Helper()
	for _, host := range s.Hosts {
		host.AwaitClean(patience)
	}
}

type networkResult struct{ document }

func networkResultOf(d document) networkResult {
	inherited := []string{"node.clock-unsynchronised", "node.too-small", "node.swap-on", "node.kernel-module-missing", "node.cgroup-unsupported",
		"node.cpu-level", "node.selinux-policy-missing", "node.sysctl-wrong", "etcd.slow-disk"}
	d.Findings = slices.DeleteFunc(d.Findings, func(f finding) bool { return slices.Contains(inherited, f.ID) })
	return networkResult{d}
}

// names demands a finding's severity and exactly these lines of evidence.
func (r networkResult) names(id, severity string, lines ...string) networkResult {
	r.t.Helper()
	var got []string
	for _, item := range r.finding(id).Evidence {
		got = append(got, item.Subject+" "+item.Text)
	}
	if r.finding(id).Severity != severity || !slices.Equal(got, lines) {
		r.t.Fatalf("%s: want %s %q, got %s %q", id, severity, lines, r.finding(id).Severity, got)
	}
	return r
}

func (r networkResult) only(ids ...string) networkResult {
	r.t.Helper()
	r.open(ids...)
	return r
}

// draws demands the matrix: a row for each sender, with + for open, x for failed, ! for a warning and ? for not checked.
func (r networkResult) draws(rows ...string) networkResult {
	r.t.Helper()
	var drawn struct {
		Grids []struct {
			Rows []struct{ Cells []struct{ Status string } }
		}
	}
	must(r.t, json.Unmarshal([]byte(r.stdout), &drawn))
	var got []string
	for _, row := range drawn.Grids[0].Rows {
		marks := ""
		for _, cell := range row.Cells {
			marks += map[string]string{"": ".", "pass": "+", "fail": "x", "warn": "!", "could-not-check": "?"}[cell.Status]
		}
		got = append(got, marks)
	}
	if !slices.Equal(got, rows) {
		r.t.Fatalf("want the matrix %q, got %q:\n%s", rows, got, r.stdout)
	}
	return r
}

// repair runs a finding's firewall commands on a host, as the user would.
func (r networkResult) repair(id string, host *fleet.Host) {
	r.t.Helper()
	ran := false
	for _, command := range r.finding(id).Commands {
		if strings.HasPrefix(command, "sudo nft insert") {
			host.Run(`sudo() { "$@"; }` + "\n" + command)
			ran = true
		}
	}
	if !ran || !strings.Contains(r.finding(id).Fix, "On "+host.Address+".") {
		r.t.Fatalf("no commands for %s in:\n%s", host.Address, r.finding(id).Fix)
	}
}

func (r networkResult) says(parts ...string) networkResult {
	r.t.Helper()
	r.document.says(parts...)
	return r
}
