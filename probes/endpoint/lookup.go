package endpoint

import (
	"context"
	"math/rand/v2"
	"net/netip"

	"golang.org/x/net/dns/dnsmessage"

	"heeler/probes/machine"
)

// Resolve gives the addresses that a program on this machine would use for a name.
func Resolve(ctx context.Context, m machine.Machine, name string) []netip.Addr {
	return ResolveAt(ctx, m, "", name)
}

// ResolveAt is Resolve with a typed host[:port] in place of the servers of resolv.conf. A malformed one gives nothing.
func ResolveAt(ctx context.Context, m machine.Machine, nameserver, name string) []netip.Addr {
	chosen, ok := parseHostPort(tidy(nameserver), "53")
	if nameserver != "" && !ok {
		return nil
	}
	return newResolver(m, chosen).resolve(ctx, name).addresses()
}

// Nameservers turns a typed host[:port] into addresses with ports, or gives those of resolv.conf
// if nothing was typed. It gives none for a host that is malformed or does not resolve.
func Nameservers(ctx context.Context, m machine.Machine, typed string) []string {
	chosen, ok := parseHostPort(typed, "53")
	if typed != "" && !ok {
		return nil
	}
	servers, _ := newResolver(m, chosen).serversToAsk(ctx, true) // Without a server, the caller can check nothing.
	return servers
}

// Ask puts one question to one DNS server. The name ends with a dot.
func Ask(ctx context.Context, server, name string, kind dnsmessage.Type) (dnsmessage.Message, error) {
	fullName, err := dnsmessage.NewName(name)
	if err != nil {
		return dnsmessage.Message{}, err
	}
	question := dnsmessage.Message{
		Header:    dnsmessage.Header{ID: uint16(rand.Uint32()), RecursionDesired: true},
		Questions: []dnsmessage.Question{{Name: fullName, Type: kind, Class: dnsmessage.ClassINET}},
	}
	response, err := exchange(ctx, "udp", server, question)
	if err == nil && response.Truncated {
		return exchange(ctx, "tcp", server, question)
	}
	return response, err
}
