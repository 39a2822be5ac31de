package helper

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/sync/errgroup"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/endpoint"
	"heeler/probes/openshift/plan"
)

const (
	// dnsPatience is for all the questions to one server.
	dnsPatience = 5 * time.Second
	sideBySide  = 64
)

// verdict is on one question. fault is empty when the answer is right.
type verdict struct {
	subject string
	status  probes.Status
	got     []string
	fault   content.Message
}

// row is a name with the verdicts on its own record and, if it should have one, on its PTR.
type row struct {
	name             string
	forward, reverse verdict
}

type nameserver struct {
	address string
	plan    *plan.Plan
	// answered: any response came, even a refusal.
	answered atomic.Bool
}

func (n *nameserver) examine(ctx context.Context, rules plan.Rules) []row {
	ctx, cancel := context.WithTimeout(ctx, dnsPatience)
	defer cancel()
	records := Records(n.plan, rules)
	rows := make([]row, len(records)+1)
	var group errgroup.Group
	group.SetLimit(sideBySide)
	if members := EtcdRecords(n.plan, rules); members != nil {
		group.Go(func() error { rows[len(records)] = n.service(ctx, members); return nil })
	}
	for i, record := range records {
		group.Go(func() error { rows[i] = n.record(ctx, record); return nil })
	}
	_ = group.Wait()
	return slices.DeleteFunc(rows, func(r row) bool { return r.name == "" })
}

func (n *nameserver) record(ctx context.Context, record Record) row {
	// A made-up label distinguishes a wildcard from a few records such as the console's.
	asked := strings.Replace(record.Name, "*", "heeler-"+strings.ToLower(rand.Text()[:8]), 1)
	got := n.ask(ctx, asked, dnsmessage.TypeA)
	if got == nil && !record.Address.IsValid() {
		got = n.ask(ctx, asked, dnsmessage.TypeAAAA)
	}
	var names []string
	if address := record.addressAmong(got); record.Reverse != NoReverse && address.IsValid() {
		names = n.ask(ctx, ReverseName(address), dnsmessage.TypePTR)
	}
	return record.judge(n.plan, got, names)
}

// addressAmong is the planned address or, where any will do, the first that came.
func (r Record) addressAmong(got []string) netip.Addr {
	if r.Address.IsValid() || got == nil {
		return r.Address
	}
	return netip.MustParseAddr(got[0])
}

// judge takes the addresses that came for the name, and the names that came for its address.
func (r Record) judge(p *plan.Plan, got, names []string) row {
	result, address := row{name: r.Name, forward: judge(r.Name, got, nil)}, r.addressAmong(got)
	if r.Address.IsValid() {
		result.forward = judge(r.Name, got, []string{address.String()})
	} else if address.IsLoopback() && p.Nodes != nil && !p.Helper.IsLoopback() {
		// dnsmasq passes on what its own hosts file says.
		result.forward.status, result.forward.fault = probes.Fail, msg.OCPDNSLoopback(got[0])
	}
	if r.Reverse == NoReverse || !address.IsValid() {
		return result
	}
	result.reverse = judge("PTR "+address.String(), names, []string{r.Name})
	if r.Reverse == ReverseAdvised {
		// The two names usually share an address, and many servers give an address only one PTR.
		if result.reverse.status = probes.Warn; slices.Contains(names, p.API()) || slices.Contains(names, p.APIInt()) {
			result.reverse = verdict{status: probes.Pass, got: names}
		}
	}
	return result
}

func (n *nameserver) service(ctx context.Context, members []Record) row {
	var want []string
	for _, member := range members {
		want = append(want, fmt.Sprintf("%s:%d", member.Name, etcdPort))
	}
	slices.Sort(want)
	name := etcdService + n.plan.ClusterDomain()
	return row{name: name, forward: judge("SRV "+name, n.ask(ctx, name, dnsmessage.TypeSRV), want)}
}

// judge wants exactly these answers, since a client may pick any; with none named, it takes whatever came.
func judge(subject string, got, want []string) verdict {
	v := verdict{subject: subject, status: probes.Fail, got: got}
	switch {
	case got == nil && want == nil:
		v.fault = msg.OCPDNSAbsent
	case got == nil:
		v.fault = msg.OCPDNSAbsentWant(strings.Join(want, ", "))
	case want != nil && !slices.Equal(got, want):
		v.fault = msg.OCPDNSOther(strings.Join(got, ", "), strings.Join(want, ", "))
	default:
		v.status = probes.Pass
	}
	return v
}

// ask gives the answers in words, sorted. A server that cannot reach its forwarder refuses
// or stays silent on a name that it lacks, so either is taken for "no such record".
func (n *nameserver) ask(ctx context.Context, name string, kind dnsmessage.Type) []string {
	response, err := endpoint.Ask(ctx, n.address, name+".", kind)
	if err != nil {
		return nil
	}
	n.answered.Store(true)
	plain := func(name dnsmessage.Name) string { return strings.ToLower(strings.TrimSuffix(name.String(), ".")) }
	var answers []string
	for _, answer := range response.Answers {
		if answer.Header.Type != kind {
			continue
		}
		switch body := answer.Body.(type) {
		case *dnsmessage.AResource:
			answers = append(answers, netip.AddrFrom4(body.A).String())
		case *dnsmessage.AAAAResource:
			answers = append(answers, netip.AddrFrom16(body.AAAA).String())
		case *dnsmessage.PTRResource:
			answers = append(answers, plain(body.PTR))
		case *dnsmessage.SRVResource:
			answers = append(answers, fmt.Sprintf("%s:%d", plain(body.Target), body.Port))
		}
	}
	slices.Sort(answers)
	return slices.Compact(answers)
}
