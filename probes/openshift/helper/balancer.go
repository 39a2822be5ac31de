package helper

import (
	"context"
	"errors"
	"io/fs"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/plan"
)

func checkBalancer(ctx context.Context, env probes.Env, p *plan.Plan, pools []plan.Pool, report *probes.Report) {
	ports := tryPorts(ctx, p, pools)
	closed, wrong := probes.Finding{Cause: cause.OCPBalancerClosed}, probes.Finding{Cause: cause.OCPBalancerBackends, Values: content.Values{}}
	grid := newBalancerGrid(p, ports)
	members, unreadable := readMembers(ctx, env.Machine)
	var open, unknown []string
	for column, seen := range ports {
		number := strconv.Itoa(int(seen.Port))
		if seen.closed != nil {
			closed.Evidence = append(closed.Evidence, probes.Evidence{Subject: seen.front.String(), Note: whyClosed(seen.closed)})
			continue
		}
		open = append(open, number)
		known := unreadable == nil && IsHere(env.Machine, seen.front.Addr()) && seen.isAmong(members)
		if !known {
			unknown = append(unknown, number)
		}
		var faults []probes.Evidence
		for i, node := range seen.backends {
			cell, fault := seen.judge(p, i, members, known)
			if grid.set(node, column, cell); fault.ID != "" {
				faults = append(faults, probes.Evidence{Subject: node.Name + " " + netip.AddrPortFrom(node.Address, seen.Port).String(), Note: fault})
			}
		}
		if known {
			faults = append(faults, seen.strangers(p, members)...)
		}
		// From outside the machines' network, an internal port is right to hang up.
		if faults == nil && slices.Contains(seen.serving, true) && !seen.forwards && (!seen.Internal || IsHere(env.Machine, p.Helper)) {
			faults = []probes.Evidence{{Subject: seen.front.String(), Note: msg.OCPBalancerNotForwarded}}
		}
		wrong.Evidence = append(wrong.Evidence, faults...)
	}
	if slices.ContainsFunc(members, func(m member) bool { return m.denied }) {
		wrong.Values[key.Denied] = content.Yes
	}
	if open != nil {
		report.Check(probes.Pass, msg.OCPBalancerOpen(strings.Join(open, ", ")))
		report.Draw(grid.Grid)
	}
	switch {
	case unknown != nil && errors.Is(unreadable, fs.ErrPermission):
		report.Check(probes.CouldNotCheck, msg.OCPBalancerNeedsRoot)
	case unknown != nil:
		report.Check(probes.CouldNotCheck, msg.OCPBalancerUnknown(strings.Join(unknown, ", ")))
	case closed.Evidence == nil && wrong.Evidence == nil:
		report.Check(probes.Pass, msg.OCPBalancerRight)
	}
	findAny(report, closed, wrong)
}

// isAmong is false for an old HAProxy whose pools have other names than heeler gives them.
func (s *port) isAmong(members []member) bool {
	return len(members) == 0 || slices.ContainsFunc(members, func(m member) bool { return m.address.IsValid() || m.pool == s.Name })
}

// judge takes a backend that does not answer for one that has not been installed yet.
func (s *port) judge(p *plan.Plan, index int, members []member, known bool) (probes.Cell, content.Message) {
	node := s.backends[index]
	at := slices.IndexFunc(members, func(m member) bool { return m.is(s.Pool, node) })
	switch {
	case known && at < 0 && node.Role == plan.Bootstrap && mastersServe(p, s.Pool, members):
		return probes.Cell{Status: probes.Skipped, Text: msg.OCPBalancerCellRetired}, content.Message{}
	case known && at < 0:
		return probes.Cell{Status: probes.Fail, Text: msg.OCPBalancerCellAbsent}, msg.OCPBalancerAbsent
	case known && members[at].denied:
		return probes.Cell{Status: probes.Fail, Text: msg.OCPBalancerCellDenied}, msg.OCPBalancerDenied
	case s.serving[index]:
		return probes.Cell{Status: probes.Pass, Text: msg.OCPBalancerCellUp}, content.Message{}
	}
	return probes.Cell{Text: msg.OCPBalancerCellWaiting}, content.Message{}
}

// strangers share a pool with the planned machines without being one, or have another port.
func (s *port) strangers(p *plan.Plan, members []member) []probes.Evidence {
	ours := map[string]bool{}
	for _, m := range members {
		ours[m.pool] = ours[m.pool] || slices.ContainsFunc(s.backends, func(node plan.Node) bool { return m.is(s.Pool, node) })
	}
	var found []probes.Evidence
	for _, m := range members {
		if ours[m.pool] && !slices.ContainsFunc(p.Nodes, func(node plan.Node) bool { return m.is(s.Pool, node) }) {
			subject := m.name
			if m.address.IsValid() {
				subject += " " + m.address.String()
			}
			found = append(found, probes.Evidence{Subject: subject, Note: msg.OCPBalancerStranger})
		}
	}
	return found
}

type balancerGrid struct {
	probes.Grid
	rowOf map[string]int
}

func newBalancerGrid(p *plan.Plan, ports []*port) balancerGrid {
	grid := balancerGrid{probes.Grid{Title: msg.OCPBalancerGrid, Legend: msg.OCPBalancerLegend}, map[string]int{}}
	for _, seen := range ports {
		grid.Columns = append(grid.Columns, probes.Verbatim(strconv.Itoa(int(seen.Port))))
	}
	for i, node := range p.Nodes {
		grid.rowOf[node.Name] = i
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(node.Name), Cells: make([]probes.Cell, len(ports))})
	}
	return grid
}

func (g balancerGrid) set(node plan.Node, column int, cell probes.Cell) {
	g.Rows[g.rowOf[node.Name]].Cells[column] = cell
}
