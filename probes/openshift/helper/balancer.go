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
	"heeler/probes/machine"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/stage"
)

// balancer is what the ports showed from outside, and what this machine's HAProxy says of itself unless that gave err.
type balancer struct {
	ports   []*port
	members []member
	err     error
}

func inspectBalancer(ctx context.Context, m machine.Machine, p *plan.Plan, pools []plan.Pool) balancer {
	ports := tryPorts(ctx, p, pools)
	members, err := readMembers(ctx, m)
	return balancer{ports, members, err}
}

// report has its findings for each balancer's address. own are this machine's addresses.
func (b balancer) report(p *plan.Plan, own []netip.Addr, report *probes.Report) {
	grid := probes.Grid{Title: msg.OCPBalancerGrid, Legend: msg.OCPBalancerLegend}
	for _, node := range p.Nodes {
		grid.Rows = append(grid.Rows, probes.Row{Label: probes.Verbatim(node.Name), Cells: make([]probes.Cell, len(b.ports))})
	}
	closed, wrong := map[netip.Addr][]probes.Evidence{}, map[netip.Addr][]probes.Evidence{}
	var open, unknown []string
	for column, seen := range b.ports {
		number, front := strconv.Itoa(int(seen.Port)), seen.front.Addr()
		if grid.Columns = append(grid.Columns, probes.Verbatim(number)); seen.closed != nil {
			closed[front] = append(closed[front], probes.Evidence{Subject: seen.front.String(), Note: whyClosed(seen.closed)})
			continue
		}
		open = append(open, number)
		known := b.err == nil && slices.Contains(own, front) && seen.isAmong(b.members)
		var faults []probes.Evidence
		for i, node := range seen.backends {
			cell, fault := seen.judge(p, i, b.members, known)
			if grid.Rows[slices.Index(p.Nodes, node)].Cells[column] = cell; fault.ID != "" {
				faults = append(faults, probes.Evidence{Subject: node.Name + " " + netip.AddrPortFrom(node.Address, seen.Port).String(), Note: fault})
			}
		}
		if known {
			faults = append(faults, seen.strangers(p, b.members)...)
		} else {
			unknown = append(unknown, number)
		}
		// From outside the machines' network, an internal port is right to hang up.
		if faults == nil && slices.Contains(seen.serving, true) && !seen.forwards && (!seen.Internal || slices.Contains(own, p.Helper)) {
			faults = []probes.Evidence{{Subject: seen.front.String(), Note: msg.OCPBalancerNotForwarded}}
		}
		wrong[front] = append(wrong[front], faults...)
	}
	values := content.Values{}
	if slices.ContainsFunc(b.members, func(m member) bool { return m.denied }) {
		values[key.Denied] = content.Yes
	}
	var findings []probes.Finding
	for _, front := range slices.Compact([]netip.Addr{p.APIBalancer, p.IngressBalancer}) {
		findings = append(findings, stage.Seen(probes.Finding{Cause: cause.OCPBalancerClosed, Object: plan.HostAt(front), Evidence: closed[front]},
			probes.Finding{Cause: cause.OCPBalancerBackends, Object: plan.HostAt(front), Evidence: wrong[front], Values: values})...)
	}
	if open != nil {
		report.Check(probes.Pass, msg.OCPBalancerOpen(strings.Join(open, ", ")))
		report.Draw(grid)
	}
	switch {
	case unknown != nil && errors.Is(b.err, fs.ErrPermission):
		report.Check(probes.CouldNotCheck, msg.OCPBalancerNeedsRoot)
	case unknown != nil:
		report.Check(probes.CouldNotCheck, msg.OCPBalancerUnknown(strings.Join(unknown, ", ")))
	case findings == nil:
		report.Check(probes.Pass, msg.OCPBalancerRight)
	}
	stage.Report(report, findings)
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
