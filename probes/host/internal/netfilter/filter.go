// Package netfilter works out what a firewall's rules do to the first packet of an IPv4 connection.
package netfilter

import (
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Answer is Maybe where it depends on something that the packet leaves open, or that this package does not know.
type Answer uint8

// The answers, as a set of the first two.
const (
	Yes Answer = 1 << iota
	No
	Maybe = Yes | No
)

func answer(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

// Packet stands for all that come from a network.
type Packet struct {
	Protocol string
	// Port 0 is one that no rule names.
	Port int
	From netip.Prefix
	// NotFrom are left out of From, with any wider network that is not this machine's.
	NotFrom []netip.Prefix
	To      netip.Addr
	// Device is empty for any but the loopback.
	Device string
}

// Test is one condition of a rule.
type Test func(Packet) Answer

// Unknown is a condition that may or may not hold.
func Unknown(Packet) Answer { return Maybe }

// Not holds where the test does not.
func Not(test Test) Test {
	return func(p Packet) Answer { return map[Answer]Answer{Yes: No, No: Yes, Maybe: Maybe}[test(p)] }
}

// Field is the part of a packet that a test is about.
type Field int

// The fields. Of the last three, a new IPv4 connection to this machine has the values new, local and ipv4.
const (
	Source Field = iota + 1
	Destination
	Device
	Protocol
	Port
	State
	AddressType
	Family
)

// Is holds if the field has one of the values: names, numbers, ranges such as 1-9, or networks.
func Is(field Field, values ...string) Test {
	return func(p Packet) Answer {
		result := No
		for _, value := range values {
			switch p.has(field, value) {
			case Yes:
				return Yes
			case Maybe:
				result = Maybe
			}
		}
		return result
	}
}

func (p Packet) has(field Field, value string) Answer {
	switch field {
	case Source, Destination:
		return p.hasAddress(field, value)
	case Device:
		matched, _ := path.Match(strings.Replace(value, "+", "*", 1), p.Device)
		if p.Device == "" && value != "lo" && !matched {
			return Maybe
		}
		return answer(matched)
	case Protocol:
		return answer(slices.Contains([]string{p.Protocol, "all", map[string]string{"tcp": "6", "udp": "17"}[p.Protocol]}, value))
	case Port:
		first, last, isRange := strings.Cut(strings.Replace(value, ":", "-", 1), "-")
		if !isRange {
			last = first
		}
		low, errLow := strconv.Atoi(first)
		high, errHigh := strconv.Atoi(last)
		if errLow != nil || errHigh != nil {
			return Maybe
		}
		return answer(low <= p.Port && p.Port <= high)
	}
	return answer(strings.EqualFold(value, map[Field]string{State: "new", AddressType: "local", Family: "ipv4"}[field]))
}

func (p Packet) hasAddress(field Field, value string) Answer {
	network, err := netip.ParsePrefix(value)
	if address, errAddress := netip.ParseAddr(value); errAddress == nil {
		network, err = netip.PrefixFrom(address, address.BitLen()), nil
	}
	switch {
	case err != nil || field == Destination && !p.To.IsValid() && network.Bits() > 0:
		return Maybe
	case field == Destination:
		return answer(network.Contains(p.To) || network.Bits() == 0 && network.Addr().Is4())
	case !network.Overlaps(p.From):
		return No
	case network.Bits() <= p.From.Bits():
		return Yes
	case slices.ContainsFunc(p.NotFrom, network.Overlaps) && !network.Contains(p.To):
		return No
	}
	return Maybe
}

// Action is what a rule does when all its tests hold. Those of the first three that a packet may meet make a set.
type Action uint8

// The actions. A rule that only counts or logs has none.
const (
	Accept Action = 1 << iota
	Drop
	Return
	Jump
	Goto
)

// Rule has a Target if it jumps or goes to a chain.
type Rule struct {
	Tests  []Test
	Action Action
	Target string
}

// Filter is a base chain with those that it leads to. A packet has to pass every filter of a machine.
type Filter struct {
	// Program, Table and Chain say where a rule would be added.
	Program, Table, Chain string
	DropsByDefault        bool
	Chains                map[string][]Rule
}

// ofCluster are chains that only concern pods and services, by marks that this package does not follow.
var ofCluster = regexp.MustCompile(`^(KUBE-(FIREWALL|PROXY-FIREWALL|ROUTER-INPUT|NODE-?PORTS?|(EXTERNAL-)?SERVICES|IPVS-FILTER)$|cali-|CILIUM_)`)

// Passes says whether the packet gets through.
func (f Filter) Passes(p Packet) Answer {
	ends := f.walk(f.Chain, p, map[string]Action{})
	var result Answer
	if ends&Accept != 0 || ends&Return != 0 && !f.DropsByDefault {
		result |= Yes
	}
	if ends&Drop != 0 || ends&Return != 0 && f.DropsByDefault {
		result |= No
	}
	return result
}

// walk gives the ways in which the chain may end. It follows both sides of a rule that may or may not match.
func (f Filter) walk(chain string, p Packet, known map[string]Action) (ends Action) {
	if ofCluster.MatchString(chain) {
		return Return
	}
	if known[chain] != 0 {
		return known[chain]
	}
	known[chain] = Return // The kernel takes no loop, but a saved file may have one.
	defer func() { known[chain] = ends }()
	for _, rule := range f.Chains[chain] {
		matches, does := rule.matches(p), rule.Action
		if matches == No || does == 0 {
			continue
		}
		goesOn := matches == Maybe
		if does == Jump || does == Goto {
			does = f.walk(rule.Target, p, known)
		}
		if rule.Action == Jump && does&Return != 0 {
			does, goesOn = does&^Return, true
		}
		if ends |= does; !goesOn {
			return ends
		}
	}
	return ends | Return
}

func (r Rule) matches(p Packet) Answer {
	result := Yes
	for _, test := range r.Tests {
		switch test(p) {
		case No:
			return No
		case Maybe:
			result = Maybe
		}
	}
	return result
}
