// Package helper checks what a bare-metal OpenShift needs around it: DNS, the balancers and the file server.
package helper

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"heeler/probes/openshift/plan"
)

// Record is a name with its address, which is zero where any will do.
type Record struct {
	Name    string
	Address netip.Addr
	Reverse Reverse
}

// Reverse says how much the record's PTR matters.
type Reverse int

// A node takes its host name from its PTR. The balancer's are asked for by the manual, but nothing is known to break without.
const (
	NoReverse Reverse = iota
	ReverseAdvised
	ReverseNeeded
)

// etcd's members find each other through this SRV record, up to 4.3.
const (
	etcdService = "_etcd-server-ssl._tcp."
	etcdPort    = 2380
	// usualMasters is assumed without a plan.
	usualMasters = 3
)

// Records lists the A records that the cluster needs, those of the machines first. The wildcard's name starts with "*.".
func Records(p *plan.Plan, rules plan.Rules) []Record {
	var records []Record
	for _, node := range p.Nodes {
		records = append(records, Record{p.FQDN(node), node.Address, ReverseNeeded})
	}
	records = append(records, Record{p.API(), p.APIBalancer, ReverseAdvised}, Record{p.APIInt(), p.APIBalancer, ReverseAdvised},
		Record{Name: "*." + p.Apps(), Address: p.IngressBalancer})
	records = append(records, EtcdRecords(p, rules)...)
	if p.Nodes == nil {
		return records
	}
	fileHost, _ := p.FileServer.HostPort()
	for _, host := range []string{p.Mirror.Host(), fileHost} {
		record := Record{Name: host}
		if host == p.Mirror.Host() {
			record.Address = p.Mirror.Address
		}
		if p.IsHelper(host) {
			record.Address = p.Helper
		}
		_, notAnAddress := netip.ParseAddr(host)
		if host != "" && notAnAddress != nil && !slices.ContainsFunc(records, func(known Record) bool { return known.Name == host }) {
			records = append(records, record)
		}
	}
	return records
}

// EtcdRecords are also the targets of the SRV record. From 4.4 there are none.
func EtcdRecords(p *plan.Plan, rules plan.Rules) []Record {
	if p.Version == "" || p.AtLeast(rules.Since.EtcdOperator) {
		return nil
	}
	masters := p.NodesOf(plan.Master)
	if p.Nodes == nil {
		masters = make([]plan.Node, usualMasters)
	}
	var records []Record
	for i, master := range masters {
		records = append(records, Record{Name: fmt.Sprintf("etcd-%d.%s", i, p.ClusterDomain()), Address: master.Address})
	}
	return records
}

// ReverseName is the name of an address's PTR record, without the last dot.
func ReverseName(address netip.Addr) string {
	var labels []string
	for _, octet := range slices.Backward(address.AsSlice()) {
		if address.Is4() {
			labels = append(labels, fmt.Sprint(octet))
		} else {
			labels = append(labels, fmt.Sprintf("%x.%x", octet&15, octet>>4))
		}
	}
	if address.Is4() {
		return strings.Join(labels, ".") + ".in-addr.arpa"
	}
	return strings.Join(labels, ".") + ".ip6.arpa"
}
